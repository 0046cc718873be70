// ARGS: opt
func.func @f(%a: f32) -> f64 {
  %b = arith.negf %a : f64
  return %b : f64
}
// STDERR: fail_type_mismatch.mlir:3:19: error: `%a` is used as `f64`, but has type `f32`
// STDERR:   %b = arith.negf %a : f64
// STDERR:                   ^
// STDERR: fail_type_mismatch.mlir:2:14: note: defined here
// STDERR: func.func @f(%a: f32) -> f64 {
// STDERR:              ^
// STATUS: 1
