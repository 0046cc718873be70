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
// STDERR: check `--sccp`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
