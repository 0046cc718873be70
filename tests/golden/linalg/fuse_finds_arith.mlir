// ARGS: opt --linalg-fuse-elementwise-ops
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %sum = arith.addf %a, %b : tensor<4xf32>
  %power = math.exp %sum : tensor<4xf32>
  return %power : tensor<4xf32>
}
// STDOUT: module {
// STDOUT:   func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
// STDOUT:     %sum = arith.addf %a, %b : tensor<4xf32>
// STDOUT:     %power = math.exp %sum : tensor<4xf32>
// STDOUT:     return %power : tensor<4xf32>
// STDOUT:   }
// STDOUT: }
// STDERR: fuse_finds_arith.mlir:3:10: remark: cannot fuse (unsupported): `arith.addf` is not a linalg op
// STDERR:   %sum = arith.addf %a, %b : tensor<4xf32>
// STDERR:          ^
// STDERR: help: run --convert-elementwise-to-linalg first
