// ARGS: run
func.func @main() -> tensor<2xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<2xf32>
  return %w : tensor<2xf32>
}
// STDERR: fail_elided_weights.mlir:3:8: error: the data of `dense_resource<__elided__>` is elided: the file does not have it
// STDERR:   %w = arith.constant dense_resource<__elided__> : tensor<2xf32>
// STDERR:        ^
// STATUS: 1
