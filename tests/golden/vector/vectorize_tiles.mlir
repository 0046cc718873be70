// ARGS: opt -e 'tile %i,%j 2,8; vectorize %j 4; jam %i 2' --check
func.func @scale(%A: memref<4x?xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %n {
      %a = affine.load %A[%i, %j] : memref<4x?xf32>
      %b = arith.mulf %a, %x : f32
      affine.store %b, %A[%i, %j] : memref<4x?xf32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @scale(%A: memref<4x?xf32>, %n: index, %x: f32) {
// STDOUT:     affine.for %i_tile = 0 to 4 step 2 {
// STDOUT:       affine.for %j_tile = 0 to %n step 8 {
// STDOUT:         %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i_tile)
// STDOUT:         %x_vec = vector.broadcast %x : f32 to vector<4xf32>
// STDOUT:         %x_vec_1 = vector.broadcast %x : f32 to vector<4xf32>
// STDOUT:         affine.for %j = affine_map<(d0) -> (d0)>(%j_tile) to min affine_map<(d0)[s0] -> (d0 + 8, d0 + ((-d0 + s0) floordiv 4) * 4)>(%j_tile)[%n] step 4 {
// STDOUT:           %a = affine.vector_load %A[%i_tile, %j] : memref<4x?xf32>, vector<4xf32>
// STDOUT:           %b = arith.mulf %a, %x_vec : vector<4xf32>
// STDOUT:           affine.vector_store %b, %A[%i_tile, %j] : memref<4x?xf32>, vector<4xf32>
// STDOUT:           %a_1 = affine.vector_load %A[%i_1, %j] : memref<4x?xf32>, vector<4xf32>
// STDOUT:           %b_1 = arith.mulf %a_1, %x_vec_1 : vector<4xf32>
// STDOUT:           affine.vector_store %b_1, %A[%i_1, %j] : memref<4x?xf32>, vector<4xf32>
// STDOUT:         }
// STDOUT:         affine.for %j_2 = affine_map<(d0)[s0] -> (d0 + ((-d0 + s0) floordiv 4) * 4)>(%j_tile)[%n] to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%j_tile)[%n] {
// STDOUT:           %a = affine.load %A[%i_tile, %j_2] : memref<4x?xf32>
// STDOUT:           %b = arith.mulf %a, %x : f32
// STDOUT:           affine.store %b, %A[%i_tile, %j_2] : memref<4x?xf32>
// STDOUT:           %a_2 = affine.load %A[%i_1, %j_2] : memref<4x?xf32>
// STDOUT:           %b_2 = arith.mulf %a_2, %x : f32
// STDOUT:           affine.store %b_2, %A[%i_1, %j_2] : memref<4x?xf32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `tile %i,%j 2,8`: 1 of 1 function the same, on 24 inputs (tested, not proved)
// STDERR: check `vectorize %j 4`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check `jam %i 2`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
