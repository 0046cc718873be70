// A small convolutional network, as an exporter writes it: eight 32x32 colour images in, and for
// each ten logits and ten probabilities out.
//
//   convolution 3x3, relu, max pool 2x2;  the same again;  flatten, linear layer, softmax
#nchw = affine_map<(n, c, h, w) -> (n, c, h, w)>
func.func @forward(%image: tensor<8x3x32x32xf32>,
                   %w1: tensor<8x3x3x3xf32>, %b1: tensor<8xf32>,
                   %w2: tensor<16x8x3x3xf32>, %b2: tensor<16xf32>,
                   %w3: tensor<10x1024xf32>, %b3: tensor<10xf32>) -> (tensor<8x10xf32>, tensor<8x10xf32>) {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %window = tensor.empty() : tensor<2x2xf32>

  %padded1 = tensor.pad %image low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %zero : f32
  } : tensor<8x3x32x32xf32> to tensor<8x3x34x34xf32>
  %e1 = tensor.empty() : tensor<8x8x32x32xf32>
  %bias1 = linalg.broadcast ins(%b1 : tensor<8xf32>) outs(%e1 : tensor<8x8x32x32xf32>) dimensions = [0, 2, 3]
  %conv1 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>}
      ins(%padded1, %w1 : tensor<8x3x34x34xf32>, tensor<8x3x3x3xf32>) outs(%bias1 : tensor<8x8x32x32xf32>) -> tensor<8x8x32x32xf32>
  %relu1 = linalg.generic {indexing_maps = [#nchw, #nchw], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%conv1 : tensor<8x8x32x32xf32>) outs(%e1 : tensor<8x8x32x32xf32>) {
  ^bb0(%in: f32, %out: f32):
    %positive = arith.cmpf ugt, %in, %zero : f32
    %kept = arith.select %positive, %in, %zero : f32
    linalg.yield %kept : f32
  } -> tensor<8x8x32x32xf32>
  %e2 = tensor.empty() : tensor<8x8x16x16xf32>
  %start1 = linalg.fill ins(%lowest : f32) outs(%e2 : tensor<8x8x16x16xf32>) -> tensor<8x8x16x16xf32>
  %pool1 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>}
      ins(%relu1, %window : tensor<8x8x32x32xf32>, tensor<2x2xf32>) outs(%start1 : tensor<8x8x16x16xf32>) -> tensor<8x8x16x16xf32>

  %padded2 = tensor.pad %pool1 low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %w: index):
    tensor.yield %zero : f32
  } : tensor<8x8x16x16xf32> to tensor<8x8x18x18xf32>
  %e3 = tensor.empty() : tensor<8x16x16x16xf32>
  %bias2 = linalg.broadcast ins(%b2 : tensor<16xf32>) outs(%e3 : tensor<8x16x16x16xf32>) dimensions = [0, 2, 3]
  %conv2 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>}
      ins(%padded2, %w2 : tensor<8x8x18x18xf32>, tensor<16x8x3x3xf32>) outs(%bias2 : tensor<8x16x16x16xf32>) -> tensor<8x16x16x16xf32>
  %relu2 = linalg.generic {indexing_maps = [#nchw, #nchw], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%conv2 : tensor<8x16x16x16xf32>) outs(%e3 : tensor<8x16x16x16xf32>) {
  ^bb0(%in: f32, %out: f32):
    %positive = arith.cmpf ugt, %in, %zero : f32
    %kept = arith.select %positive, %in, %zero : f32
    linalg.yield %kept : f32
  } -> tensor<8x16x16x16xf32>
  %e4 = tensor.empty() : tensor<8x16x8x8xf32>
  %start2 = linalg.fill ins(%lowest : f32) outs(%e4 : tensor<8x16x8x8xf32>) -> tensor<8x16x8x8xf32>
  %pool2 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>}
      ins(%relu2, %window : tensor<8x16x16x16xf32>, tensor<2x2xf32>) outs(%start2 : tensor<8x16x8x8xf32>) -> tensor<8x16x8x8xf32>

  %flat = tensor.collapse_shape %pool2 [[0], [1, 2, 3]] : tensor<8x16x8x8xf32> into tensor<8x1024xf32>
  %e5 = tensor.empty() : tensor<1024x10xf32>
  %w3t = linalg.transpose ins(%w3 : tensor<10x1024xf32>) outs(%e5 : tensor<1024x10xf32>) permutation = [1, 0]
  %e6 = tensor.empty() : tensor<8x10xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%e6 : tensor<8x10xf32>) -> tensor<8x10xf32>
  %linear = linalg.matmul ins(%flat, %w3t : tensor<8x1024xf32>, tensor<1024x10xf32>) outs(%zeros : tensor<8x10xf32>) -> tensor<8x10xf32>
  %bias3 = linalg.broadcast ins(%b3 : tensor<10xf32>) outs(%e6 : tensor<8x10xf32>) dimensions = [0]
  %logits = linalg.add ins(%linear, %bias3 : tensor<8x10xf32>, tensor<8x10xf32>) outs(%e6 : tensor<8x10xf32>) -> tensor<8x10xf32>
  %scores = linalg.softmax dimension(1) ins(%logits : tensor<8x10xf32>) outs(%e6 : tensor<8x10xf32>) -> tensor<8x10xf32>
  return %logits, %scores : tensor<8x10xf32>, tensor<8x10xf32>
}
