// ARGS: opt --split-input-file --verify-diagnostics
func.func @f() -> i32 {
  return %x : i32  // expected-error {{use of undeclared name}}
}
// -----
// expected-warning @+1 {{never said}}
func.func private @fine()
// STDOUT: // -----
// STDOUT: module {
// STDOUT:   func.func private @fine()
// STDOUT: }
// STDERR: fail_unexpected_diagnostics.mlir:3:10: error: unexpected error: undefined value `%x`
// STDERR:   return %x : i32  // expected-error {{use of undeclared name}}
// STDERR:          ^
// STDERR: help: minir's words are not MLIR's; --verify-diagnostics=any-text compares only lines
// STDERR: fail_unexpected_diagnostics.mlir:3:23: error: expected error "use of undeclared name" was not produced
// STDERR:   return %x : i32  // expected-error {{use of undeclared name}}
// STDERR:                       ^
// STDERR: fail_unexpected_diagnostics.mlir:6:4: error: expected warning "never said" was not produced
// STDERR: // expected-warning @+1 {{never said}}
// STDERR:    ^
// STATUS: 1
