// ARGS: run --max-call-depth 50
func.func @main() {
  call @main() : () -> ()
  return
}
// STDERR: fail_deep_recursion.mlir:3:3: error: calls nest more than 50 deep, the limit
// STDERR:   call @main() : () -> ()
// STDERR:   ^
// STDERR: fail_deep_recursion.mlir:3:3: note: in @main, called here, 49 calls deep
// STDERR:   call @main() : () -> ()
// STDERR:   ^
// STDERR: help: --max-call-depth changes the limit
// STATUS: 1
