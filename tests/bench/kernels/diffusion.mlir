// Forty steps of diffusion on a grid, each written to a second grid and copied back.
func.func @diffusion(%A: memref<2000x2000xf64>, %B: memref<2000x2000xf64>) {
  %quarter = arith.constant 0.25 : f64
  affine.for %t = 0 to 40 {
    affine.for %i = 1 to 1999 {
      affine.for %j = 1 to 1999 {
        %north = affine.load %A[%i - 1, %j] : memref<2000x2000xf64>
        %south = affine.load %A[%i + 1, %j] : memref<2000x2000xf64>
        %west = affine.load %A[%i, %j - 1] : memref<2000x2000xf64>
        %east = affine.load %A[%i, %j + 1] : memref<2000x2000xf64>
        %column = arith.addf %north, %south : f64
        %row = arith.addf %west, %east : f64
        %all = arith.addf %column, %row : f64
        %mean = arith.mulf %all, %quarter : f64
        affine.store %mean, %B[%i, %j] : memref<2000x2000xf64>
      }
    }
    affine.for %i = 1 to 1999 {
      affine.for %j = 1 to 1999 {
        %mean = affine.load %B[%i, %j] : memref<2000x2000xf64>
        affine.store %mean, %A[%i, %j] : memref<2000x2000xf64>
      }
    }
  }
  return
}
