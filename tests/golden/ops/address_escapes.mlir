// ARGS: opt --memref-alloc-to-alloca --remarks=all --check
// ARGS: opt --promote-buffers-to-stack --remarks=all
// Whoever has the address may keep it, so only a dealloc says when the buffer may end.
func.func @kept() -> index {
  %A = memref.alloc() : memref<3xi64>
  %address = memref.extract_aligned_pointer_as_index %A : memref<3xi64> -> index
  return %address : index
}
func.func @main() -> index {
  %c4096 = arith.constant 4096 : index
  %A = memref.alloc() {alignment = 4096} : memref<3xi64>
  %address = memref.extract_aligned_pointer_as_index %A : memref<3xi64> -> index
  %rest = arith.remui %address, %c4096 : index
  memref.dealloc %A : memref<3xi64>
  return %rest : index
}
// STDOUT: module {
// STDOUT:   func.func @kept() -> index {
// STDOUT:     %A = memref.alloc() : memref<3xi64>
// STDOUT:     %address = memref.extract_aligned_pointer_as_index %A : memref<3xi64> -> index
// STDOUT:     return %address : index
// STDOUT:   }
// STDOUT:   func.func @main() -> index {
// STDOUT:     %c4096 = arith.constant 4096 : index
// STDOUT:     %A = memref.alloca() {alignment = 4096 : i64} : memref<3xi64>
// STDOUT:     %address = memref.extract_aligned_pointer_as_index %A : memref<3xi64> -> index
// STDOUT:     %rest = arith.remui %address, %c4096 : index
// STDOUT:     return %rest : index
// STDOUT:   }
// STDOUT: }
// STDERR: address_escapes.mlir:5:8: remark: cannot move to the stack (unsupported): no dealloc of %A follows in its block
// STDERR:   %A = memref.alloc() : memref<3xi64>
// STDERR:        ^
// STDERR: address_escapes.mlir:11:8: remark: moved to the stack
// STDERR:   %A = memref.alloc() {alignment = 4096} : memref<3xi64>
// STDERR:        ^
// STDERR: check `--memref-alloc-to-alloca`: 2 of 2 functions the same, on 2 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func @kept() -> index {
// STDOUT:     %A = memref.alloc() : memref<3xi64>
// STDOUT:     %address = memref.extract_aligned_pointer_as_index %A : memref<3xi64> -> index
// STDOUT:     return %address : index
// STDOUT:   }
// STDOUT:   func.func @main() -> index {
// STDOUT:     %c4096 = arith.constant 4096 : index
// STDOUT:     %A = memref.alloca() {alignment = 4096 : i64} : memref<3xi64>
// STDOUT:     %address = memref.extract_aligned_pointer_as_index %A : memref<3xi64> -> index
// STDOUT:     %rest = arith.remui %address, %c4096 : index
// STDOUT:     return %rest : index
// STDOUT:   }
// STDOUT: }
// STDERR: address_escapes.mlir:5:8: remark: cannot move to the stack (unknown): %A is used by `memref.extract_aligned_pointer_as_index`, which may keep it
// STDERR:   %A = memref.alloc() : memref<3xi64>
// STDERR:        ^
// STDERR: address_escapes.mlir:6:14: note: it gets out of sight here
// STDERR:   %address = memref.extract_aligned_pointer_as_index %A : memref<3xi64> -> index
// STDERR:              ^
// STDERR: address_escapes.mlir:11:8: remark: moved to the stack
// STDERR:   %A = memref.alloc() {alignment = 4096} : memref<3xi64>
// STDERR:        ^
