// ARGS: opt --renumber --mlir-print-op-generic
func.func @first(%x: f32) -> f32 {
  %sum = arith.addf %x, %x {note} : f32
  return %sum : f32
}
func.func @second(%n: index) {
  %buffer = memref.alloc(%n) {alignment = 16} : memref<?xi8>
  "test.regions"() <{mode = 1 : i8}> ({}, {^empty:}) : () -> ()
  return
}
// STDOUT: "builtin.module"() ({
// STDOUT:   "func.func"() <{function_type = (f32) -> f32, sym_name = "first"}> ({
// STDOUT:   ^bb0(%arg1: f32):
// STDOUT:     %1 = "arith.addf"(%arg1, %arg1) <{fastmath = #arith.fastmath<none>}> {note} : (f32, f32) -> f32
// STDOUT:     "func.return"(%1) : (f32) -> ()
// STDOUT:   }) : () -> ()
// STDOUT:   "func.func"() <{function_type = (index) -> (), sym_name = "second"}> ({
// STDOUT:   ^bb0(%arg0: index):
// STDOUT:     %0 = "memref.alloc"(%arg0) <{alignment = 16 : i64, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?xi8>
// STDOUT:     "test.regions"() <{mode = 1 : i8}> ({
// STDOUT:     }, {
// STDOUT:     ^bb0:
// STDOUT:     }) : () -> ()
// STDOUT:     "func.return"() : () -> ()
// STDOUT:   }) : () -> ()
// STDOUT: }) : () -> ()
