// ARGS: opt --sccp --check
func.func @regions(%n: index) -> (index, index) {
  %one = arith.constant 1 : index
  %ten = arith.constant 10 : index
  %r:2 = scf.for %i = %one to %n step %one iter_args(%x = %one, %count = %one) -> (index, index) {
    %small = arith.cmpi slt, %x, %ten : index
    %y = scf.if %small -> index {
      scf.yield %x : index
    } else {
      scf.yield %i : index
    }
    %more = arith.addi %count, %y : index
    scf.yield %y, %more : index, index
  }
  return %r#0, %r#1 : index, index
}
func.func @blocks(%c: i1) -> i32 {
  %two = arith.constant 2 : i32
  cf.cond_br %c, ^join(%two : i32), ^other
^other:
  %four = arith.addi %two, %two : i32
  %half = arith.divsi %four, %two : i32
  cf.br ^join(%half : i32)
^join(%x: i32):
  return %x : i32
}
// STDOUT: module {
// STDOUT:   func.func @regions(%n: index) -> (index, index) {
// STDOUT:     %one = arith.constant 1 : index
// STDOUT:     %ten = arith.constant 10 : index
// STDOUT:     %true = arith.constant true
// STDOUT:     %r:2 = scf.for %i = %one to %n step %one iter_args(%x = %one, %count = %one) -> (index, index) {
// STDOUT:       %y = scf.if %true -> (index) {
// STDOUT:         scf.yield %one : index
// STDOUT:       } else {
// STDOUT:         scf.yield %i : index
// STDOUT:       }
// STDOUT:       %more = arith.addi %count, %one : index
// STDOUT:       scf.yield %one, %more : index, index
// STDOUT:     }
// STDOUT:     return %one, %r#1 : index, index
// STDOUT:   }
// STDOUT:   func.func @blocks(%c: i1) -> i32 {
// STDOUT:     %two = arith.constant 2 : i32
// STDOUT:     %c4_i32 = arith.constant 4 : i32
// STDOUT:     cf.cond_br %c, ^join(%two : i32), ^other
// STDOUT:   ^other:  // pred: ^bb0
// STDOUT:     cf.br ^join(%two : i32)
// STDOUT:   ^join(%x: i32):  // 2 preds: ^bb0, ^other
// STDOUT:     return %two : i32
// STDOUT:   }
// STDOUT: }
// STDERR: sccp.mlir:2:1: warning: after `--sccp`, @regions is not checked: in the first program, a branch at line 7 never ran
// STDERR: func.func @regions(%n: index) -> (index, index) {
// STDERR: ^
// STDERR: sccp.mlir:7:10: note: the `else` of this `scf.if` never ran
// STDERR:     %y = scf.if %small -> index {
// STDERR:          ^
// STDERR: help: give an input that leads there with --arg
// STDERR: check `--sccp`: 1 of 2 functions the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 1 unchecked
