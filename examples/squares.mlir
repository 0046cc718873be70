// B[j] += A[j] squared, in two loops, with the squares in a temporary buffer.
func.func @squares(%A: memref<16xi32>, %B: memref<16xi32>) {
  %T = memref.alloc() : memref<16xi32>
  affine.for %i = 0 to 16 {
    %a = affine.load %A[%i] : memref<16xi32>
    %square = arith.muli %a, %a : i32
    affine.store %square, %T[%i] : memref<16xi32>
  }
  affine.for %j = 0 to 16 {
    %t = affine.load %T[%j] : memref<16xi32>
    %b = affine.load %B[%j] : memref<16xi32>
    %sum = arith.addi %b, %t : i32
    affine.store %sum, %B[%j] : memref<16xi32>
  }
  memref.dealloc %T : memref<16xi32>
  return
}
