// C += A * B, small enough to follow in a simulated cache.
func.func @product(%A: memref<12x24xf64>, %B: memref<24x32xf64>, %C: memref<12x32xf64>) {
  affine.for %i = 0 to 12 {
    affine.for %j = 0 to 32 {
      affine.for %k = 0 to 24 {
        %a = affine.load %A[%i, %k] : memref<12x24xf64>
        %b = affine.load %B[%k, %j] : memref<24x32xf64>
        %c = affine.load %C[%i, %j] : memref<12x32xf64>
        %term = arith.mulf %a, %b : f64
        %sum = arith.addf %c, %term : f64
        affine.store %sum, %C[%i, %j] : memref<12x32xf64>
      }
    }
  }
  return
}
