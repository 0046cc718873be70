// ARGS: opt
// ARGS: opt --mlir-print-op-generic
module @library attributes {my.version = 2} {
  func.func private @declared(i32 {my.unit}, f32) -> (i32 {my.result}) attributes {no_inline}
  func.func nested @"two words"(%a: i32 {my.unit}, %x: f32, %ok: i1) -> (i32, i64) {
    cf.assert %ok, "not \"ok\""
    %called = call @declared(%a, %x) {no_inline} : (i32, f32) -> i32
    cf.cond_br %ok weights([3, 1]), ^exit(%called : i32), ^other
  ^other:
    cf.br ^exit(%a : i32) {my.note}
  ^exit(%result: i32):
    %wide = builtin.unrealized_conversion_cast %result : i32 to i64
    return %result, %wide : i32, i64
  }
}
// STDOUT: module @library attributes {my.version = 2 : i64} {
// STDOUT:   func.func private @declared(i32 {my.unit}, f32) -> (i32 {my.result}) attributes {no_inline}
// STDOUT:   func.func nested @"two words"(%a: i32 {my.unit}, %x: f32, %ok: i1) -> (i32, i64) {
// STDOUT:     cf.assert %ok, "not \22ok\22"
// STDOUT:     %called = call @declared(%a, %x) {no_inline} : (i32, f32) -> i32
// STDOUT:     cf.cond_br %ok weights([3, 1]), ^exit(%called : i32), ^other
// STDOUT:   ^other:  // pred: ^bb0
// STDOUT:     cf.br ^exit(%a : i32) {my.note}
// STDOUT:   ^exit(%result: i32):  // 2 preds: ^bb0, ^other
// STDOUT:     %wide = builtin.unrealized_conversion_cast %result : i32 to i64
// STDOUT:     return %result, %wide : i32, i64
// STDOUT:   }
// STDOUT: }
// STDOUT: "builtin.module"() <{sym_name = "library"}> ({
// STDOUT:   "func.func"() <{arg_attrs = [{my.unit}, {}], function_type = (i32, f32) -> i32, no_inline, res_attrs = [{my.result}], sym_name = "declared", sym_visibility = "private"}> ({
// STDOUT:   }) : () -> ()
// STDOUT:   "func.func"() <{arg_attrs = [{my.unit}, {}, {}], function_type = (i32, f32, i1) -> (i32, i64), sym_name = "two words", sym_visibility = "nested"}> ({
// STDOUT:   ^bb0(%a: i32, %x: f32, %ok: i1):
// STDOUT:     "cf.assert"(%ok) <{msg = "not \22ok\22"}> : (i1) -> ()
// STDOUT:     %called = "func.call"(%a, %x) <{callee = @declared, no_inline}> : (i32, f32) -> i32
// STDOUT:     "cf.cond_br"(%ok, %called)[^exit, ^other] <{branch_weights = array<i32: 3, 1>, operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, i32) -> ()
// STDOUT:   ^other:  // pred: ^bb0
// STDOUT:     "cf.br"(%a)[^exit] {my.note} : (i32) -> ()
// STDOUT:   ^exit(%result: i32):  // 2 preds: ^bb0, ^other
// STDOUT:     %wide = "builtin.unrealized_conversion_cast"(%result) : (i32) -> i64
// STDOUT:     "func.return"(%result, %wide) : (i32, i64) -> ()
// STDOUT:   }) : () -> ()
// STDOUT: }) {my.version = 2 : i64} : () -> ()
