// ARGS: show bounds
func.func @f(%a: tensor<?x?xf32>, %b: tensor<3x?xf32>) -> tensor<?x?xf32> {
  %both = tensor.concat dim(0) %a, %b : (tensor<?x?xf32>, tensor<3x?xf32>) -> tensor<?x?xf32>
  return %both : tensor<?x?xf32>
}
// STDOUT: @f
// STDOUT:   line 2  dim(%a, 0)     0 .. ?
// STDOUT:   line 2  dim(%a, 1)     0 .. ?
// STDOUT:   line 2  dim(%b, 1)     0 .. ?
// STDOUT:   line 3  dim(%both, 0)  3 .. ?  dim(%a, 0) + 3
// STDOUT:   line 3  dim(%both, 1)  0 .. ?  dim(%a, 1)
