// ARGS: opt --mlir-print-local-scope --affine-loop-coalescing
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
// STDOUT:     %j_trips = affine.max affine_map<()[s0] -> (s0, 0)>()[%n]
// STDOUT:     %total = affine.for %i_j = 0 to affine_map<()[s0] -> (s0 * 5)>()[%j_trips] iter_args(%outer = %start) -> (f32) {
// STDOUT:       %i = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%i_j)[%j_trips]
// STDOUT:       %j = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%i_j)[%j_trips]
// STDOUT:       %x = affine.load %A[%i, %j] : memref<5x?xf32>
// STDOUT:       %next = arith.addf %outer, %x fastmath<reassoc> : f32
// STDOUT:       affine.yield %next : f32
// STDOUT:     }
// STDOUT:     return %total : f32
// STDOUT:   }
// STDOUT: }
