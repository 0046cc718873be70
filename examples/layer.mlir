// A small network: out + tanh(x * w + bias) * v.
func.func @layer(%x: tensor<8x4xf32>, %w: tensor<4x16xf32>, %bias: tensor<8x16xf32>,
                 %v: tensor<16xf32>, %out: tensor<8xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<8x16xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<8x16xf32>) -> tensor<8x16xf32>
  %product = linalg.matmul ins(%x, %w : tensor<8x4xf32>, tensor<4x16xf32>)
                           outs(%zeros : tensor<8x16xf32>) -> tensor<8x16xf32>
  %sum = arith.addf %product, %bias : tensor<8x16xf32>
  %hidden = math.tanh %sum : tensor<8x16xf32>
  %y = linalg.matvec ins(%hidden, %v : tensor<8x16xf32>, tensor<16xf32>)
                     outs(%out : tensor<8xf32>) -> tensor<8xf32>
  return %y : tensor<8xf32>
}
