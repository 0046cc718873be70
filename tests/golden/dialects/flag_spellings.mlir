// ARGS: opt --cse --mlir-print-op-generic
// A set of flags is one attribute however it is spelled, so these pairs merge.
func.func @f(%x: f32, %a: i32) -> (f32, f32, i32, i32) {
  %y = "arith.addf"(%x, %x) <{fastmath = #arith.fastmath<ninf, nnan>}> : (f32, f32) -> f32
  %z = arith.addf %x, %x fastmath<nnan,ninf> : f32
  %b = "arith.addi"(%a, %a) <{overflowFlags = #arith.overflow<nuw,nsw>}> : (i32, i32) -> i32
  %c = arith.addi %a, %a overflow<nsw, nuw> : i32
  return %y, %z, %b, %c : f32, f32, i32, i32
}
// STDOUT: "builtin.module"() ({
// STDOUT:   "func.func"() <{function_type = (f32, i32) -> (f32, f32, i32, i32), sym_name = "f"}> ({
// STDOUT:   ^bb0(%x: f32, %a: i32):
// STDOUT:     %y = "arith.addf"(%x, %x) <{fastmath = #arith.fastmath<nnan,ninf>}> : (f32, f32) -> f32
// STDOUT:     %b = "arith.addi"(%a, %a) <{overflowFlags = #arith.overflow<nsw, nuw>}> : (i32, i32) -> i32
// STDOUT:     "func.return"(%y, %y, %b, %b) : (f32, f32, i32, i32) -> ()
// STDOUT:   }) : () -> ()
// STDOUT: }) : () -> ()
