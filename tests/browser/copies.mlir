func.func @update(%x: f32, %i: index, %j: index,
                  %t: tensor<4xf32>) -> (tensor<4xf32>, f32) {
  %u = tensor.insert %x into %t[%i] : tensor<4xf32>
  %y = tensor.extract %t[%j] : tensor<4xf32>
  %z = arith.addf %y, %x : f32
  return %u, %z : tensor<4xf32>, f32
}
