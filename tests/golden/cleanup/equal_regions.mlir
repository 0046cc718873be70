// ARGS: opt --cse --check
func.func @f(%a: i32, %b: i32, %m: memref<i32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %p = tensor.generate {
  ^bb0(%i: index):
    %x = arith.muli %a, %a : i32
    tensor.yield %x : i32
  } : tensor<2xi32>
  %same = tensor.generate {
  ^bb0(%j: index):
    %y = arith.muli %a, %a : i32
    tensor.yield %y : i32
  } : tensor<2xi32>
  %other = tensor.generate {
  ^bb0(%j: index):
    %y = arith.muli %a, %b : i32
    tensor.yield %y : i32
  } : tensor<2xi32>
  return %p, %same, %other : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}
// STDOUT: module {
// STDOUT:   func.func @f(%a: i32, %b: i32, %m: memref<i32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
// STDOUT:     %p = tensor.generate  {
// STDOUT:     ^bb0(%i: index):
// STDOUT:       %x = arith.muli %a, %a : i32
// STDOUT:       tensor.yield %x : i32
// STDOUT:     } : tensor<2xi32>
// STDOUT:     %other = tensor.generate  {
// STDOUT:     ^bb0(%j: index):
// STDOUT:       %y = arith.muli %a, %b : i32
// STDOUT:       tensor.yield %y : i32
// STDOUT:     } : tensor<2xi32>
// STDOUT:     return %p, %p, %other : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
// STDOUT:   }
// STDOUT: }
// STDERR: check `--cse`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
