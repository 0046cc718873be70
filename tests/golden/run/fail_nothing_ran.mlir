// ARGS: equiv %s %s
func.func @wide(%x: i128) -> i128 {
  %y = arith.addi %x, %x : i128
  return %y : i128
}
// STDOUT: @wide  not checked: "arith.addi" cannot be executed
// STDERR: fail_nothing_ran.mlir:3:8: warning: "arith.addi" cannot be executed
// STDERR:   %y = arith.addi %x, %x : i128
// STDERR:        ^
// STATUS: 3
