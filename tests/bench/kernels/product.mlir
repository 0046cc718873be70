// A product of matrices, with the sum in a carried value.
func.func @product(%A: memref<600x700xf64>, %B: memref<700x800xf64>, %C: memref<600x800xf64>) {
  %zero = arith.constant 0.0 : f64
  affine.for %i = 0 to 600 {
    affine.for %j = 0 to 800 {
      %total = affine.for %k = 0 to 700 iter_args(%sum = %zero) -> (f64) {
        %a = affine.load %A[%i, %k] : memref<600x700xf64>
        %b = affine.load %B[%k, %j] : memref<700x800xf64>
        %term = arith.mulf %a, %b : f64
        %next = arith.addf %sum, %term : f64
        affine.yield %next : f64
      }
      affine.store %total, %C[%i, %j] : memref<600x800xf64>
    }
  }
  return
}
