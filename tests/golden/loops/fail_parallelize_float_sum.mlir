// ARGS: opt --mlir-print-local-scope -e 'parallelize %j'
func.func @total(%n: index, %A: memref<5x?xf32>, %start: f32) -> f32 {
  %total = affine.for %i = 0 to 5 iter_args(%outer = %start) -> f32 {
    %row = affine.for %j = 0 to %n iter_args(%sum = %outer) -> f32 {
      %x = affine.load %A[%i, %j] : memref<5x?xf32>
      %next = arith.addf %sum, %x : f32
      affine.yield %next : f32
    }
    affine.yield %row : f32
  }
  return %total : f32
}
// STDERR: fail_parallelize_float_sum.mlir:4:12: error: cannot parallelize (illegal): each iteration needs the %sum of the one before it
// STDERR:     %row = affine.for %j = 0 to %n iter_args(%sum = %outer) -> f32 {
// STDERR:            ^
// STDERR: fail_parallelize_float_sum.mlir:7:7: note: its next value is yielded here
// STDERR:       affine.yield %next : f32
// STDERR:       ^
// STDERR: fail_parallelize_float_sum.mlir:6:15: note: it cannot be split into partial results: `arith.addf` rounds at each step, and lacks `fastmath<reassoc>`
// STDERR:       %next = arith.addf %sum, %x : f32
// STDERR:               ^
// STATUS: 1
