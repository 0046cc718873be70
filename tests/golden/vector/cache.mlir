// ARGS: opt -e 'vectorize %i 4' --cache 256,2,16
// Vectors are not in memory, so the same elements miss as before.
func.func @scale(%A: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 64 {
    %a = affine.load %A[%i] : memref<64xf32>
    %b = arith.mulf %a, %x : f32
    affine.store %b, %A[%i] : memref<64xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @scale(%A: memref<64xf32>, %x: f32) {
// STDOUT:     %x_vec = vector.broadcast %x : f32 to vector<4xf32>
// STDOUT:     affine.for %i = 0 to 64 step 4 {
// STDOUT:       %a = affine.vector_load %A[%i] : memref<64xf32>, vector<4xf32>
// STDOUT:       %b = arith.mulf %a, %x_vec : vector<4xf32>
// STDOUT:       affine.vector_store %b, %A[%i] : memref<64xf32>, vector<4xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: cache at the start: 16 misses in 128 accesses
// STDERR: cache after `vectorize %i 4`: 16 misses in 128 accesses
