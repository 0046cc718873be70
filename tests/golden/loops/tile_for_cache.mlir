// ARGS: opt --mlir-print-local-scope --affine-loop-tile --remarks=all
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
// STDOUT:     affine.for %i_tile = 0 to 512 step 128 {
// STDOUT:       affine.for %j_tile = 0 to 512 step 128 {
// STDOUT:         affine.for %k_tile = 0 to 500 step 128 {
// STDOUT:           affine.for %i = affine_map<(d0) -> (d0)>(%i_tile) to affine_map<(d0) -> (d0 + 128)>(%i_tile) {
// STDOUT:             affine.for %j = affine_map<(d0) -> (d0)>(%j_tile) to affine_map<(d0) -> (d0 + 128)>(%j_tile) {
// STDOUT:               affine.for %k = affine_map<(d0) -> (d0)>(%k_tile) to min affine_map<(d0) -> (d0 + 128, 500)>(%k_tile) {
// STDOUT:                 %a = affine.load %A[%i, %k] : memref<512x512xf32>
// STDOUT:                 %b = affine.load %B[%k, %j] : memref<512x512xf32>
// STDOUT:                 %c = affine.load %C[%i, %j] : memref<512x512xf32>
// STDOUT:                 %p = arith.mulf %a, %b : f32
// STDOUT:                 %s = arith.addf %c, %p : f32
// STDOUT:                 affine.store %s, %C[%i, %j] : memref<512x512xf32>
// STDOUT:               }
// STDOUT:             }
// STDOUT:           }
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: tile_for_cache.mlir:3:3: remark: tiled %i,%j,%k by 128,128,128
// STDERR:   affine.for %i = 0 to 512 {
// STDERR:   ^
