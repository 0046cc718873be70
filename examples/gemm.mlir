// C = alpha * A * B + beta * C, as a C front end writes it: the sum lives in memory, and the
// statement that scales C stands between the loops.
func.func @gemm(%alpha: f64, %beta: f64, %C: memref<240x256xf64>, %A: memref<240x200xf64>,
                %B: memref<200x256xf64>) {
  affine.for %i = 0 to 240 {
    affine.for %j = 0 to 256 {
      %old = affine.load %C[%i, %j] : memref<240x256xf64>
      %scaled = arith.mulf %old, %beta : f64
      affine.store %scaled, %C[%i, %j] : memref<240x256xf64>
      affine.for %k = 0 to 200 {
        %a = affine.load %A[%i, %k] : memref<240x200xf64>
        %b = affine.load %B[%k, %j] : memref<200x256xf64>
        %weight = arith.mulf %alpha, %a : f64
        %term = arith.mulf %weight, %b : f64
        %sum = affine.load %C[%i, %j] : memref<240x256xf64>
        %next = arith.addf %sum, %term : f64
        affine.store %next, %C[%i, %j] : memref<240x256xf64>
      }
    }
  }
  return
}
