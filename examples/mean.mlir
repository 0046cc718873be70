// The mean of eight integers, rounded towards zero.
func.func @mean(%A: memref<8xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  %eight = arith.constant 8 : i32
  %total = affine.for %i = 0 to 8 iter_args(%sum = %zero) -> i32 {
    %a = affine.load %A[%i] : memref<8xi32>
    %next = arith.addi %sum, %a : i32
    affine.yield %next : i32
  }
  %mean = arith.divsi %total, %eight : i32
  return %mean : i32
}
