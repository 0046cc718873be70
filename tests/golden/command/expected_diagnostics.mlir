// ARGS: opt -split-input-file -verify-diagnostics --verify-each --mlir-disable-threading
func.func @f() -> i32 {
  // expected-error @+1 {{undefined value `%x`}}
  return %x : i32
}
// -----
// expected-note @below {{first defined}}
%a = arith.constant 1 : i32
%a = arith.constant 2 : i32
// expected-error-re @above {{`%{{[a-z]+}}` is defined twice}}
// -----
func.func private @fine()
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: module {
// STDOUT:   func.func private @fine()
// STDOUT: }
