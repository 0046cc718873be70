// Three results from one loop: the sum, the greatest element, and a hash.
func.func @statistics(%A: memref<8xi32>) -> (i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %base = arith.constant 31 : i32
  %r:3 = affine.for %i = 0 to 8
      iter_args(%sum = %zero, %max = %zero, %hash = %zero) -> (i32, i32, i32) {
    %a = affine.load %A[%i] : memref<8xi32>
    %new_sum = arith.addi %sum, %a : i32
    %new_max = arith.maxui %max, %a : i32
    %scaled = arith.muli %hash, %base : i32
    %new_hash = arith.addi %scaled, %a : i32
    affine.yield %new_sum, %new_max, %new_hash : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}
