// ARGS: opt
func.func @f(%a: f32) -> f32 {
  %b = addf %a, %a : f32
  return %b : f32
}
// STDERR: fail_old_spelling.mlir:3:8: error: unknown op `addf`; did you mean `arith.addf`?
// STDERR:   %b = addf %a, %a : f32
// STDERR:        ^
// STATUS: 1
