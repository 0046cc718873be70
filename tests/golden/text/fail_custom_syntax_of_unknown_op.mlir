// ARGS: opt
func.func @f(%a: f32) {
  vector.shuffle %a, %a [0] : f32, f32
  return
}
// STDERR: fail_custom_syntax_of_unknown_op.mlir:3:3: error: unknown op `vector.shuffle`: it is an op of MLIR's that minir lacks
// STDERR:   vector.shuffle %a, %a [0] : f32, f32
// STDERR:   ^
// STDERR: help: the custom syntax of other ops is left out of minir; it reads any op in generic form, which `mlir-opt --mlir-print-op-generic` writes
// STATUS: 1
