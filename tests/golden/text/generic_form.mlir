// ARGS: opt
"func.func"() <{function_type = (i32) -> i32, sym_name = "twice"}> ({
^entry(%x: i32):
  %two = "arith.constant"() {value = 2 : i32, note = "a property among the attributes"} : () -> i32
  %y = "arith.muli"(%x, %two) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
  %z = "arith.not_an_op"(%y) <{mode = #my.mode<fast>}> {mode = 1} : (i32) -> i32
  "func.return"(%z) : (i32) -> ()
}) : () -> ()
// STDOUT: module {
// STDOUT:   func.func @twice(%x: i32) -> i32 {
// STDOUT:     %two = arith.constant {note = "a property among the attributes"} 2 : i32
// STDOUT:     %y = arith.muli %x, %two : i32
// STDOUT:     %z = "arith.not_an_op"(%y) <{mode = #my.mode<fast>}> {mode = 1 : i64} : (i32) -> i32
// STDOUT:     return %z : i32
// STDOUT:   }
// STDOUT: }
