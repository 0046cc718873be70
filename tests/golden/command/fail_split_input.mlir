// ARGS: opt --split-input-file
func.func private @first()
// -----
func.func private @second(i33x)
// -----
func.func private @third()
// STDOUT: module {
// STDOUT:   func.func private @first()
// STDOUT: }
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: module {
// STDOUT:   func.func private @third()
// STDOUT: }
// STDERR: fail_split_input.mlir:4:27: error: expected a type, found `i33x`
// STDERR: func.func private @second(i33x)
// STDERR:                           ^
// STATUS: 1
