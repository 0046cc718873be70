// ARGS: opt --canonicalize --check
func.func @kernel() -> i64 {
  %debug = arith.constant false
  cf.cond_br %debug, ^loop, ^exit
^loop:
  cf.cond_br %debug, ^loop, ^exit
^exit:
  %r = arith.constant 7 : i64
  return %r : i64
}
func.func @main() -> i64 {
  %r = call @kernel() : () -> i64
  return %r : i64
}
// STDOUT: module {
// STDOUT:   func.func @kernel() -> i64 {
// STDOUT:     %r = arith.constant 7 : i64
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT:   func.func @main() -> i64 {
// STDOUT:     %r = call @kernel() : () -> i64
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT: }
// STDERR: check `--canonicalize`: 2 of 2 functions the same, on 2 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
