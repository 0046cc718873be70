// ARGS: opt --mlir-print-local-scope -e 'copy %j'
// The loop's own bounds cannot be clamped, but %limit + 1 in the box must not overflow.
func.func @shifted(%A: memref<40xi64>, %start: index, %limit: index, %x: i64) {
  affine.for %j = %start to min affine_map<()[s0] -> (9, s0)>()[%limit] {
    %old = affine.load %A[%j + 1] : memref<40xi64>
    %new = arith.addi %old, %x : i64
    affine.store %new, %A[%j + 1] : memref<40xi64>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @shifted(%A: memref<40xi64>, %start: index, %limit: index, %x: i64) {
// STDOUT:     %0 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%start]
// STDOUT:     %start_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%0]
// STDOUT:     %1 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%limit]
// STDOUT:     %limit_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%1]
// STDOUT:     %A_fast = memref.alloc() : memref<40xi64>
// STDOUT:     affine.for %A_0 = affine_map<()[s0] -> (s0 + 1)>()[%start_near] to min affine_map<()[s0] -> (10, s0 + 1)>()[%limit_near] {
// STDOUT:       %2 = affine.load %A[%A_0] : memref<40xi64>
// STDOUT:       affine.store %2, %A_fast[%A_0] : memref<40xi64>
// STDOUT:     } {copy_nest}
// STDOUT:     affine.for %j = %start to min affine_map<()[s0] -> (9, s0)>()[%limit] {
// STDOUT:       %old = affine.load %A_fast[%j + 1] : memref<40xi64>
// STDOUT:       %new = arith.addi %old, %x : i64
// STDOUT:       affine.store %new, %A_fast[%j + 1] : memref<40xi64>
// STDOUT:     }
// STDOUT:     affine.for %A_0_2 = affine_map<()[s0] -> (s0 + 1)>()[%start_near] to min affine_map<()[s0] -> (10, s0 + 1)>()[%limit_near] {
// STDOUT:       %3 = affine.load %A_fast[%A_0_2] : memref<40xi64>
// STDOUT:       affine.store %3, %A[%A_0_2] : memref<40xi64>
// STDOUT:     } {copy_nest}
// STDOUT:     memref.dealloc %A_fast : memref<40xi64>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
