// ARGS: opt -e 'inline %r'
func.func private @elsewhere() -> i8
func.func @main() -> i8 {
  %r = func.call @elsewhere() : () -> i8
  return %r : i8
}
// STDERR: fail_inline_declaration.mlir:4:8: error: cannot inline (unsupported): @elsewhere has no body
// STDERR:   %r = func.call @elsewhere() : () -> i8
// STDERR:        ^
// STATUS: 1
