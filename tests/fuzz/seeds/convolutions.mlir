// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-affine-loops --check
func.func @grouped(%a: tensor<1x2x1x3x3xi8>, %b: tensor<2x2x1x2x2xi8>, %za: i32, %zb: i32, %out: tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32> {
  %r = linalg.conv_2d_ngchw_gfchw_q ins(%a, %b, %za, %zb : tensor<1x2x1x3x3xi8>, tensor<2x2x1x2x2xi8>, i32, i32)
      outs(%out : tensor<1x2x2x2x2xi32>) -> tensor<1x2x2x2x2xi32>
  return %r : tensor<1x2x2x2x2xi32>
}
func.func @volume(%a: tensor<1x3x3x3x1xf32>, %b: tensor<2x2x2x1x2xf32>, %out: tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32> {
  %r = linalg.conv_3d_ndhwc_dhwcf ins(%a, %b : tensor<1x3x3x3x1xf32>, tensor<2x2x2x1x2xf32>)
      outs(%out : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  return %r : tensor<1x2x2x2x2xf32>
}
func.func @depthwise(%a: tensor<1x3x3x2xf32>, %b: tensor<2x2x2x2xf32>, %out: tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32> {
  %r = linalg.depthwise_conv_2d_nhwc_hwcm ins(%a, %b : tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>)
      outs(%out : tensor<1x2x2x2x2xf32>) -> tensor<1x2x2x2x2xf32>
  return %r : tensor<1x2x2x2x2xf32>
}
func.func @pool(%a: tensor<1x5x5x2xf32>, %b: tensor<2x2xf32>, %out: tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32> {
  %r = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>, dilations = dense<2> : tensor<2xi64>}
      ins(%a, %b : tensor<1x5x5x2xf32>, tensor<2x2xf32>)
      outs(%out : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}
func.func @pool_row(%a: tensor<1x2x4xi32>, %b: tensor<2xi32>, %out: tensor<1x2x3xi32>) -> tensor<1x2x3xi32> {
  %r = linalg.pooling_ncw_sum ins(%a, %b : tensor<1x2x4xi32>, tensor<2xi32>)
      outs(%out : tensor<1x2x3xi32>) -> tensor<1x2x3xi32>
  return %r : tensor<1x2x3xi32>
}
func.func @quotient(%a: tensor<4xi32>, %b: tensor<4xi32>, %out: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.div_unsigned ins(%a, %b : tensor<4xi32>, tensor<4xi32>)
      outs(%out : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
