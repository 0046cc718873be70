// ARGS: opt -e 'vectorize %i 2 ordered' --check
// Without `reassoc`, both terms of one iteration are added before those of the next.
func.func @sum(%A: memref<?xf32>, %B: memref<?xf32>, %n: index, %start: f32) -> f32 {
  %total = affine.for %i = 0 to %n iter_args(%acc = %start) -> f32 {
    %a = affine.load %A[%i] : memref<?xf32>
    %part = arith.addf %acc, %a : f32
    %b = affine.load %B[%i] : memref<?xf32>
    %p = arith.mulf %a, %b : f32
    %next = arith.addf %p, %part : f32
    affine.yield %next : f32
  }
  return %total : f32
}
// STDOUT: module {
// STDOUT:   func.func @sum(%A: memref<?xf32>, %B: memref<?xf32>, %n: index, %start: f32) -> f32 {
// STDOUT:     %total = affine.for %i = 0 to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%n] step 2 iter_args(%acc = %start) -> (f32) {
// STDOUT:       %a = affine.vector_load %A[%i] : memref<?xf32>, vector<2xf32>
// STDOUT:       %a_lane1 = vector.extract %a[1] : f32 from vector<2xf32>
// STDOUT:       %a_lane0 = vector.extract %a[0] : f32 from vector<2xf32>
// STDOUT:       %b = affine.vector_load %B[%i] : memref<?xf32>, vector<2xf32>
// STDOUT:       %p = arith.mulf %a, %b : vector<2xf32>
// STDOUT:       %p_lane1 = vector.extract %p[1] : f32 from vector<2xf32>
// STDOUT:       %p_lane0 = vector.extract %p[0] : f32 from vector<2xf32>
// STDOUT:       %part_lane0 = arith.addf %acc, %a_lane0 : f32
// STDOUT:       %next_lane0 = arith.addf %p_lane0, %part_lane0 : f32
// STDOUT:       %part_lane1 = arith.addf %next_lane0, %a_lane1 : f32
// STDOUT:       %next_lane1 = arith.addf %p_lane1, %part_lane1 : f32
// STDOUT:       affine.yield %next_lane1 : f32
// STDOUT:     }
// STDOUT:     %total_1 = affine.for %i_2 = max affine_map<()[s0] -> (0, (s0 floordiv 2) * 2)>()[%n] to %n iter_args(%acc = %total) -> (f32) {
// STDOUT:       %a = affine.load %A[%i_2] : memref<?xf32>
// STDOUT:       %part = arith.addf %acc, %a : f32
// STDOUT:       %b = affine.load %B[%i_2] : memref<?xf32>
// STDOUT:       %p = arith.mulf %a, %b : f32
// STDOUT:       %next = arith.addf %p, %part : f32
// STDOUT:       affine.yield %next : f32
// STDOUT:     }
// STDOUT:     return %total_1 : f32
// STDOUT:   }
// STDOUT: }
// STDERR: check `vectorize %i 2 ordered`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
