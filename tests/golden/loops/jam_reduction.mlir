// ARGS: opt --mlir-print-local-scope -e 'jam %i 2'
func.func @total(%n: index, %A: memref<5x?xf32>, %start: f32) -> f32 {
  %total = affine.for %i = 0 to 5 iter_args(%outer = %start) -> f32 {
    %row = affine.for %j = 0 to %n iter_args(%sum = %outer) -> f32 {
      %x = affine.load %A[%i, %j] : memref<5x?xf32>
      %next = arith.addf %sum, %x fastmath<reassoc> : f32
      affine.yield %next : f32
    }
    affine.yield %row : f32
  }
  return %total : f32
}
// STDOUT: module {
// STDOUT:   func.func @total(%n: index, %A: memref<5x?xf32>, %start: f32) -> f32 {
// STDOUT:     %cst = arith.constant -0.000000e+00 : f32
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %total:2 = affine.for %i = 0 to 4 step 2 iter_args(%outer = %start, %outer_1 = %cst) -> (f32, f32) {
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       %row:2 = affine.for %j = 0 to %n iter_args(%sum = %outer, %sum_1 = %outer_1) -> (f32, f32) {
// STDOUT:         %x = affine.load %A[%i, %j] : memref<5x?xf32>
// STDOUT:         %next = arith.addf %sum, %x fastmath<reassoc> : f32
// STDOUT:         %x_1 = affine.load %A[%i_1, %j] : memref<5x?xf32>
// STDOUT:         %next_1 = arith.addf %sum_1, %x_1 fastmath<reassoc> : f32
// STDOUT:         affine.yield %next, %next_1 : f32, f32
// STDOUT:       }
// STDOUT:       affine.yield %row#0, %row#1 : f32, f32
// STDOUT:     }
// STDOUT:     %next = arith.addf %total#0, %total#1 fastmath<reassoc> : f32
// STDOUT:     %row = affine.for %j_2 = 0 to %n iter_args(%sum = %next) -> (f32) {
// STDOUT:       %x = affine.load %A[%c4, %j_2] : memref<5x?xf32>
// STDOUT:       %next_2 = arith.addf %sum, %x fastmath<reassoc> : f32
// STDOUT:       affine.yield %next_2 : f32
// STDOUT:     }
// STDOUT:     return %row : f32
// STDOUT:   }
// STDOUT: }
