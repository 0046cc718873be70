// ARGS: opt --canonicalize --check
func.func @f(%t: tensor<4xi32>, %x: i32, %y: i32, %i: index) -> (tensor<4xi32>, i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dead = tensor.insert %y into %t[%c0] : tensor<4xi32>
  %a = tensor.insert %x into %dead[%c0] : tensor<4xi32>
  %b = tensor.insert %y into %a[%c1] : tensor<4xi32>
  %known = tensor.extract %b[%c0] : tensor<4xi32>
  %open = tensor.extract %b[%i] : tensor<4xi32>
  %same = tensor.insert %open into %b[%i] : tensor<4xi32>
  %filled = linalg.fill ins(%y : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %any = tensor.extract %filled[%c1] : tensor<4xi32>
  return %same, %known, %open, %any : tensor<4xi32>, i32, i32, i32
}
// STDOUT: module {
// STDOUT:   func.func @f(%t: tensor<4xi32>, %x: i32, %y: i32, %i: index) -> (tensor<4xi32>, i32, i32, i32) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %a = tensor.insert %x into %t[%c0] : tensor<4xi32>
// STDOUT:     %b = tensor.insert %y into %a[%c1] : tensor<4xi32>
// STDOUT:     %open = tensor.extract %b[%i] : tensor<4xi32>
// STDOUT:     return %b, %x, %open, %y : tensor<4xi32>, i32, i32, i32
// STDOUT:   }
// STDOUT: }
// STDERR: check `--canonicalize`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
