// ARGS: opt -e 'inline %r; inline 16' --check
func.func @sum(%n: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %done = arith.cmpi sle, %n, %zero : i8
  cf.cond_br %done, ^end, ^more
^end:
  return %zero : i8
^more:
  %less = arith.subi %n, %one : i8
  %r = func.call @sum(%less) : (i8) -> i8
  return %r : i8
}
func.func private @nothing() { return }
func.func @main() {
  func.call @nothing() : () -> ()
  return
}
// STDOUT: module {
// STDOUT:   func.func @sum(%n: i8) -> i8 {
// STDOUT:     %zero = arith.constant 0 : i8
// STDOUT:     %one = arith.constant 1 : i8
// STDOUT:     %done = arith.cmpi sle, %n, %zero : i8
// STDOUT:     cf.cond_br %done, ^end, ^more
// STDOUT:   ^end:  // pred: ^bb0
// STDOUT:     return %zero : i8
// STDOUT:   ^more:  // pred: ^bb0
// STDOUT:     %less = arith.subi %n, %one : i8
// STDOUT:     %zero_sum = arith.constant 0 : i8
// STDOUT:     %one_sum = arith.constant 1 : i8
// STDOUT:     %done_sum = arith.cmpi sle, %less, %zero_sum : i8
// STDOUT:     cf.cond_br %done_sum, ^bb1, ^bb2
// STDOUT:   ^bb1:  // pred: ^more
// STDOUT:     cf.br ^bb3(%zero_sum : i8)
// STDOUT:   ^bb2:  // pred: ^more
// STDOUT:     %less_sum = arith.subi %less, %one_sum : i8
// STDOUT:     %r_sum = call @sum(%less_sum) : (i8) -> i8
// STDOUT:     cf.br ^bb3(%r_sum : i8)
// STDOUT:   ^bb3(%r: i8):  // 2 preds: ^bb1, ^bb2
// STDOUT:     return %r : i8
// STDOUT:   }
// STDOUT:   func.func private @nothing() {
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @main() {
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `inline %r`: 3 of 3 functions the same, on 28 inputs (tested, not proved)
// STDERR: check `inline 16`: 3 of 3 functions the same, on 22 inputs (tested, not proved)
// STDERR: check: 3 functions checked, 0 unchecked
