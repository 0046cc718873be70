// ARGS: opt --mlir-print-local-scope --affine-parallelize=max-nested=1 --remarks=all
func.func @matmul(%A: memref<512x512xf32>, %B: memref<512x512xf32>, %C: memref<512x512xf32>) {
  affine.for %i = 0 to 512 {
    affine.for %j = 0 to 512 {
      affine.for %k = 0 to 500 {
        %a = affine.load %A[%i, %k] : memref<512x512xf32>
        %b = affine.load %B[%k, %j] : memref<512x512xf32>
        %c = affine.load %C[%i, %j] : memref<512x512xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %C[%i, %j] : memref<512x512xf32>
      }
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @matmul(%A: memref<512x512xf32> {llvm.noalias}, %B: memref<512x512xf32> {llvm.noalias}, %C: memref<512x512xf32> {llvm.noalias}) {
// STDOUT:     affine.parallel (%i) = (0) to (512) {
// STDOUT:       affine.for %j = 0 to 512 {
// STDOUT:         affine.for %k = 0 to 500 {
// STDOUT:           %a = affine.load %A[%i, %k] : memref<512x512xf32>
// STDOUT:           %b = affine.load %B[%k, %j] : memref<512x512xf32>
// STDOUT:           %c = affine.load %C[%i, %j] : memref<512x512xf32>
// STDOUT:           %p = arith.mulf %a, %b : f32
// STDOUT:           %s = arith.addf %c, %p : f32
// STDOUT:           affine.store %s, %C[%i, %j] : memref<512x512xf32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: parallelize_max_nested.mlir:3:3: remark: made %i parallel
// STDERR:   affine.for %i = 0 to 512 {
// STDERR:   ^
