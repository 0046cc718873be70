// Puts %x at %i and at %j, and also returns the element that was at %i.
func.func @replace(%t: tensor<8xi32>, %x: i32, %i: index, %j: index) -> (tensor<8xi32>, i32) {
  %once = tensor.insert %x into %t[%i] : tensor<8xi32>
  %twice = tensor.insert %x into %once[%j] : tensor<8xi32>
  %old = tensor.extract %t[%i] : tensor<8xi32>
  return %twice, %old : tensor<8xi32>, i32
}
