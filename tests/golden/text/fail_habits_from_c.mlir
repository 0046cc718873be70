// ARGS: opt --split-input-file -o /dev/null
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  %v = memref.load %A[0] : memref<?xf32>
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  scf.for %j = 0 to 10 {}
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  %v = arith.mulf %x, -2.0 : f32
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  return 0 : index
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  affine.for %j = 0 to n {}
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  %v = affine.load %A[n-1] : memref<?xf32>
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  return x : f32
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  %v = affine.load %A[%n / 2] : memref<?xf32>
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  %v = affine.load %A[%n % 2] : memref<?xf32>
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  %v = affine.apply affine_map<(d0) -> (d0 / 2)>(%n)
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  %v = memref.load %A[%n + 1] : memref<?xf32>
}
// -----
// No hint would be right for the rest.
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  scf.for 0 to 10 {}
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  affine.for %j = 0 to m {}
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  %v = arith.constant n : index
}
// -----
func.func @f(%A: memref<?xf32>, %n: index, %x: f32) {
  affine.for %j = 0 to %n { /* C */ }
}
// STDERR: fail_habits_from_c.mlir:3:23: error: expected a value such as `%x`, found `0`
// STDERR:   %v = memref.load %A[0] : memref<?xf32>
// STDERR:                       ^
// STDERR: help: an operand cannot be a literal; define it first, as in `%c1 = arith.constant 1 : index`
// STDERR: fail_habits_from_c.mlir:7:16: error: expected a value such as `%x`, found `0`
// STDERR:   scf.for %j = 0 to 10 {}
// STDERR:                ^
// STDERR: help: an operand cannot be a literal; define it first, as in `%c1 = arith.constant 1 : index`
// STDERR: fail_habits_from_c.mlir:11:23: error: expected a value such as `%x`, found `-`
// STDERR:   %v = arith.mulf %x, -2.0 : f32
// STDERR:                       ^
// STDERR: help: an operand cannot be a literal; define it first, as in `%c1 = arith.constant 1 : index`
// STDERR: fail_habits_from_c.mlir:15:10: error: expected an op, found `0`
// STDERR:   return 0 : index
// STDERR:          ^
// STDERR: help: an operand cannot be a literal; define it first, as in `%c1 = arith.constant 1 : index`
// STDERR: fail_habits_from_c.mlir:19:24: error: expected an attribute, found `n`
// STDERR:   affine.for %j = 0 to n {}
// STDERR:                        ^
// STDERR: help: write `%n`
// STDERR: fail_habits_from_c.mlir:23:23: error: expected a value such as `%x`, found `n`
// STDERR:   %v = affine.load %A[n-1] : memref<?xf32>
// STDERR:                       ^
// STDERR: help: write `%n`
// STDERR: fail_habits_from_c.mlir:27:10: error: unknown op `x`
// STDERR:   return x : f32
// STDERR:          ^
// STDERR: help: write `%x`
// STDERR: fail_habits_from_c.mlir:31:26: error: unexpected `/`
// STDERR:   %v = affine.load %A[%n / 2] : memref<?xf32>
// STDERR:                          ^
// STDERR: help: an affine expression divides with `floordiv` or `ceildiv`
// STDERR: fail_habits_from_c.mlir:35:26: error: expected a name right after `%`
// STDERR:   %v = affine.load %A[%n % 2] : memref<?xf32>
// STDERR:                          ^
// STDERR: help: an affine expression takes a remainder with `mod`
// STDERR: fail_habits_from_c.mlir:39:44: error: unexpected `/`
// STDERR:   %v = affine.apply affine_map<(d0) -> (d0 / 2)>(%n)
// STDERR:                                            ^
// STDERR: help: an affine expression divides with `floordiv` or `ceildiv`
// STDERR: fail_habits_from_c.mlir:43:26: error: expected `,` or `]`, found `+`
// STDERR:   %v = memref.load %A[%n + 1] : memref<?xf32>
// STDERR:                          ^
// STDERR: help: only `affine` ops take expressions as subscripts; compute this one first, with `arith` ops or `affine.apply`
// STDERR: fail_habits_from_c.mlir:48:11: error: expected a name such as `%x`, found `0`
// STDERR:   scf.for 0 to 10 {}
// STDERR:           ^
// STDERR: fail_habits_from_c.mlir:52:24: error: expected an attribute, found `m`
// STDERR:   affine.for %j = 0 to m {}
// STDERR:                        ^
// STDERR: fail_habits_from_c.mlir:56:23: error: expected an attribute, found `n`
// STDERR:   %v = arith.constant n : index
// STDERR:                       ^
// STDERR: fail_habits_from_c.mlir:60:29: error: unexpected `/`
// STDERR:   affine.for %j = 0 to %n { /* C */ }
// STDERR:                             ^
// STATUS: 1
