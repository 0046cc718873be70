// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries test-analysis-only print-conflicts'
// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries test-analysis-only dump-alias-sets analysis-heuristic=top-down'
func.func @f(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<2xf32>, tensor<4xf32>, tensor<f32>) {
  %part = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %u = tensor.insert %x into %part[%i] : tensor<2xf32>
  %one = arith.constant dense<1.0> : tensor<f32>
  %v = tensor.insert %x into %one[] : tensor<f32>
  return %u, %t, %v : tensor<2xf32>, tensor<4xf32>, tensor<f32>
}
// STDOUT: module {
// STDOUT:   func.func @f(%t: tensor<4xf32> {bufferization.access = "read"}, %x: f32, %i: index) -> (tensor<2xf32>, tensor<4xf32>, tensor<f32>) attributes {"C_0[DEF: bbArg 0]"} {
// STDOUT:     %part = tensor.extract_slice %t[0] [2] [1] {__inplace_operands_attr__ = ["false"]} : tensor<4xf32> to tensor<2xf32>
// STDOUT:     %u = tensor.insert %x into %part[%i] {"C_0[CONFL-WRITE: 1]", __inplace_operands_attr__ = ["none", "true", "none"]} : tensor<2xf32>
// STDOUT:     %one = arith.constant {"W_0[NOT-WRITABLE: result 0]"} dense<1.000000e+00> : tensor<f32>
// STDOUT:     %v = tensor.insert %x into %one[] {__inplace_operands_attr__ = ["none", "false"]} : tensor<f32>
// STDOUT:     return {"C_0[READ: 1]", __equivalent_func_args__ = [-1, 0, -1], __inplace_operands_attr__ = ["true", "true", "true"]} %u, %t, %v : tensor<2xf32>, tensor<4xf32>, tensor<f32>
// STDOUT:   }
// STDOUT: }
// STDOUT: module {
// STDOUT:   func.func @f(%t: tensor<4xf32> {bufferization.access = "read"}, %x: f32, %i: index) -> (tensor<2xf32>, tensor<4xf32>, tensor<f32>) attributes {__bbarg_alias_set_attr__ = [[[["%t", "%part"]]]]} {
// STDOUT:     %part = tensor.extract_slice %t[0] [2] [1] {__inplace_operands_attr__ = ["true"], __opresult_alias_set_attr__ = [["%t", "%part"]]} : tensor<4xf32> to tensor<2xf32>
// STDOUT:     %u = tensor.insert %x into %part[%i] {__inplace_operands_attr__ = ["none", "false", "none"], __opresult_alias_set_attr__ = [["%u"]]} : tensor<2xf32>
// STDOUT:     %one = arith.constant {__opresult_alias_set_attr__ = [["%one"]]} dense<1.000000e+00> : tensor<f32>
// STDOUT:     %v = tensor.insert %x into %one[] {__inplace_operands_attr__ = ["none", "false"], __opresult_alias_set_attr__ = [["%v"]]} : tensor<f32>
// STDOUT:     return {__equivalent_func_args__ = [-1, 0, -1], __inplace_operands_attr__ = ["true", "true", "true"]} %u, %t, %v : tensor<2xf32>, tensor<4xf32>, tensor<f32>
// STDOUT:   }
// STDOUT: }
