// ARGS: opt -e 'schedule %i' --check
func.func @sums(%A: memref<2x200xf32>, %y: memref<2xf32>) {
  affine.for %i = 0 to 2 {
    affine.for %k = 0 to 200 {
      %sum = affine.load %y[%i] : memref<2xf32>
      %a = affine.load %A[%i, %k] : memref<2x200xf32>
      %next = arith.addf %sum, %a : f32
      affine.store %next, %y[%i] : memref<2xf32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @sums(%A: memref<2x200xf32> {llvm.noalias}, %y: memref<2xf32> {llvm.noalias}) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%c0)
// STDOUT:     %sum_first = affine.load %y[0] : memref<2xf32>
// STDOUT:     %sum_1_first = affine.load %y[1] : memref<2xf32>
// STDOUT:     %sum_last, %sum_1_last = affine.for %k = 0 to 200 step 4 iter_args(%sum = %sum_first, %sum_1 = %sum_1_first) -> (f32, f32) {
// STDOUT:       %a = affine.vector_load %A[%c0, %k] : memref<2x200xf32>, vector<4xf32>
// STDOUT:       %a_lane3 = vector.extract %a[3] : f32 from vector<4xf32>
// STDOUT:       %a_lane2 = vector.extract %a[2] : f32 from vector<4xf32>
// STDOUT:       %a_lane1 = vector.extract %a[1] : f32 from vector<4xf32>
// STDOUT:       %a_lane0 = vector.extract %a[0] : f32 from vector<4xf32>
// STDOUT:       %a_1 = affine.vector_load %A[%i_1, %k] : memref<2x200xf32>, vector<4xf32>
// STDOUT:       %a_1_lane3 = vector.extract %a_1[3] : f32 from vector<4xf32>
// STDOUT:       %a_1_lane2 = vector.extract %a_1[2] : f32 from vector<4xf32>
// STDOUT:       %a_1_lane1 = vector.extract %a_1[1] : f32 from vector<4xf32>
// STDOUT:       %a_1_lane0 = vector.extract %a_1[0] : f32 from vector<4xf32>
// STDOUT:       %next_lane0 = arith.addf %sum, %a_lane0 : f32
// STDOUT:       %next_lane1 = arith.addf %next_lane0, %a_lane1 : f32
// STDOUT:       %next_lane2 = arith.addf %next_lane1, %a_lane2 : f32
// STDOUT:       %next_lane3 = arith.addf %next_lane2, %a_lane3 : f32
// STDOUT:       %next_1_lane0 = arith.addf %sum_1, %a_1_lane0 : f32
// STDOUT:       %next_1_lane1 = arith.addf %next_1_lane0, %a_1_lane1 : f32
// STDOUT:       %next_1_lane2 = arith.addf %next_1_lane1, %a_1_lane2 : f32
// STDOUT:       %next_1_lane3 = arith.addf %next_1_lane2, %a_1_lane3 : f32
// STDOUT:       affine.yield %next_lane3, %next_1_lane3 : f32, f32
// STDOUT:     }
// STDOUT:     affine.store %sum_last, %y[0] : memref<2xf32>
// STDOUT:     affine.store %sum_1_last, %y[1] : memref<2xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `schedule %i`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
