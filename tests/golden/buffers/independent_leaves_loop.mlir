// ARGS: opt -e 'independent %b %i; hoist %b' --check
// The first iteration needs 8 KB and the others 8 bytes: 40 KB in all. Afterwards each takes 8 KB: 32 MB.
func.func @kernel() -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %c0 = arith.constant 0 : index
  %r = affine.for %i = 0 to 4000 iter_args(%a = %zero) -> i64 {
    %n = affine.max affine_map<(i) -> (1000 - 1000 * i, 1)>(%i)
    %b = memref.alloca(%n) : memref<?xi64>
    memref.store %one, %b[%c0] : memref<?xi64>
    %x = memref.load %b[%c0] : memref<?xi64>
    %s = arith.addi %a, %x : i64
    affine.yield %s : i64
  }
  return %r : i64
}
func.func @main() -> i64 {
  %r = call @kernel() : () -> i64
  return %r : i64
}
// STDOUT: module {
// STDOUT:   func.func @kernel() -> i64 {
// STDOUT:     %zero = arith.constant 0 : i64
// STDOUT:     %one = arith.constant 1 : i64
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %b = memref.alloca() : memref<1000xi64>
// STDOUT:     %r = affine.for %i = 0 to 4000 iter_args(%a = %zero) -> (i64) {
// STDOUT:       %n = affine.max affine_map<(d0) -> (d0 * -1000 + 1000, 1)>(%i)
// STDOUT:       %b_part = memref.subview %b[0] [%n] [1] : memref<1000xi64> to memref<?xi64, strided<[1]>>
// STDOUT:       memref.store %one, %b_part[%c0] : memref<?xi64, strided<[1]>>
// STDOUT:       %x = memref.load %b_part[%c0] : memref<?xi64, strided<[1]>>
// STDOUT:       %s = arith.addi %a, %x : i64
// STDOUT:       affine.yield %s : i64
// STDOUT:     }
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT:   func.func @main() -> i64 {
// STDOUT:     %r = call @kernel() : () -> i64
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT: }
// STDERR: check `independent %b %i`: 2 of 2 functions the same, on 2 inputs (tested, not proved)
// STDERR: independent_leaves_loop.mlir:9:10: remark: cannot hoist further (unprofitable): %b is in no loop
// STDERR:     %b = memref.alloca(%n) : memref<?xi64>
// STDERR:          ^
// STDERR: check `hoist %b`: nothing changed, so nothing was run
// STDERR: check: 2 functions checked, 0 unchecked
