// ARGS: opt --mlir-print-local-scope --affine-parallelize=parallel-reductions
func.func @total(%n: index, %A: memref<5x?xf32>, %start: f32) -> f32 {
  %total = affine.for %i = 0 to 5 iter_args(%outer = %start) -> f32 {
    %row = affine.for %j = 0 to %n iter_args(%sum = %outer) -> f32 {
      %x = affine.load %A[%i, %j] : memref<5x?xf32>
      %next = arith.addf %sum, %x fastmath<reassoc,nsz> : f32
      affine.yield %next : f32
    }
    affine.yield %row : f32
  }
  return %total : f32
}
// STDOUT: module {
// STDOUT:   func.func @total(%n: index, %A: memref<5x?xf32>, %start: f32) -> f32 {
// STDOUT:     %cst = arith.constant -0.000000e+00 : f32
// STDOUT:     %1 = affine.parallel (%i) = (0) to (5) reduce ("addf") -> (f32) {
// STDOUT:       %0 = affine.parallel (%j) = (0) to (symbol(%n)) reduce ("addf") -> (f32) {
// STDOUT:         %x = affine.load %A[%i, %j] : memref<5x?xf32>
// STDOUT:         affine.yield %x : f32
// STDOUT:       }
// STDOUT:       %row = arith.addf %cst, %0 fastmath<reassoc,nsz> : f32
// STDOUT:       affine.yield %row : f32
// STDOUT:     }
// STDOUT:     %total = arith.addf %start, %1 fastmath<reassoc,nsz> : f32
// STDOUT:     return %total : f32
// STDOUT:   }
// STDOUT: }
