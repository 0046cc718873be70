// ARGS: opt
func.func @f(%count: i32) -> i32 {
  return %cuont : i32
}
// STDERR: fail_misspelt_value.mlir:3:10: error: undefined value `%cuont`; did you mean `%count`?
// STDERR:   return %cuont : i32
// STDERR:          ^
// STATUS: 1
