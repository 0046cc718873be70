// ARGS: opt
func.func @blocks_out_of_order(%flag: i1) -> i32 {
  cf.br ^define
^use:
  %sum = arith.addi %pair#0, %pair#1 : i32
  return %sum : i32
^define:
  %pair:2, %again = "my.produce"() : () -> (i32, i32, i1)
  cf.cond_br %again, ^define, ^use
}
"my.graph"() ({
  %a = "my.node"(%b) : (i8) -> i8
  %b = "my.node"(%a) : (i8) -> i8
}) : () -> ()
// STDOUT: module {
// STDOUT:   func.func @blocks_out_of_order(%flag: i1) -> i32 {
// STDOUT:     cf.br ^define
// STDOUT:   ^use:  // pred: ^define
// STDOUT:     %sum = arith.addi %pair#0, %pair#1 : i32
// STDOUT:     return %sum : i32
// STDOUT:   ^define:  // 2 preds: ^bb0, ^define
// STDOUT:     %pair:2, %again = "my.produce"() : () -> (i32, i32, i1)
// STDOUT:     cf.cond_br %again, ^define, ^use
// STDOUT:   }
// STDOUT:   "my.graph"() ({
// STDOUT:     %a = "my.node"(%b) : (i8) -> i8
// STDOUT:     %b = "my.node"(%a) : (i8) -> i8
// STDOUT:   }) : () -> ()
// STDOUT: }
