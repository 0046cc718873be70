// ARGS: run
// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --check -o /dev/null
// The same values from tensors, and from the loops that they become.
func.func @main() -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<1x2x1xi32>, tensor<1x2x1xi32>, tensor<2x?xf32>, tensor<?x2xf32>, tensor<2xi32>, index) {
  %a = arith.constant dense<[[1.0, 2.0, 4.0], [-1.0, -1.0, -1.0]]> : tensor<2x3xf32>
  %row = arith.constant dense<[100.0, 200.0]> : tensor<2xf32>
  %e23 = tensor.empty() : tensor<2x3xf32>
  %e32 = tensor.empty() : tensor<3x2xf32>
  %turned = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%e32 : tensor<3x2xf32>) permutation = [1, 0]
  %less = linalg.reduce { arith.subf } ins(%a : tensor<2x3xf32>) outs(%row : tensor<2xf32>) dimensions = [1]
  %spread = linalg.broadcast ins(%row : tensor<2xf32>) outs(%e23 : tensor<2x3xf32>) dimensions = [1]
  %inverse = linalg.reciprocal ins(%a : tensor<2x3xf32>) outs(%e23 : tensor<2x3xf32>) -> tensor<2x3xf32>
  %mixed = linalg.map { arith.mulf } ins(%spread, %inverse : tensor<2x3xf32>, tensor<2x3xf32>) outs(%e23 : tensor<2x3xf32>)
  %soft = linalg.softmax dimension(1) ins(%a : tensor<2x3xf32>) outs(%e23 : tensor<2x3xf32>) -> tensor<2x3xf32>

  %image = arith.constant dense<[[[1], [-2], [3], [4], [5]]]> : tensor<1x5x1xi8>
  %filter = arith.constant dense<[[[1]], [[10]]]> : tensor<2x1x1xi8>
  %zeros = arith.constant dense<0> : tensor<1x2x1xi32>
  %window = tensor.empty() : tensor<2xi8>
  %conv = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%image, %filter : tensor<1x5x1xi8>, tensor<2x1x1xi8>) outs(%zeros : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  %pool = linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>}
      ins(%image, %window : tensor<1x5x1xi8>, tensor<2xi8>) outs(%zeros : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>

  %open = tensor.cast %a : tensor<2x3xf32> to tensor<?x?xf32>
  %joined = tensor.concat dim(1) %open, %mixed : (tensor<?x?xf32>, tensor<2x3xf32>) -> tensor<2x?xf32>
  %sizes = arith.constant dense<[3, 2]> : tensor<2xi32>
  %reshaped = tensor.reshape %a(%sizes) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %bits = tensor.bitcast %row : tensor<2xf32> to tensor<2xi32>
  %rank = tensor.rank %open : tensor<?x?xf32>
  return %turned, %less, %mixed, %soft, %conv, %pool, %joined, %reshaped, %bits, %rank
      : tensor<3x2xf32>, tensor<2xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<1x2x1xi32>, tensor<1x2x1xi32>, tensor<2x?xf32>, tensor<?x2xf32>, tensor<2xi32>, index
}
// STDOUT: [[1, -1], [2, -1], [4, -1]]
// STDOUT: [93, 203]
// STDOUT: [[100, 50, 25], [-200, -200, -200]]
// STDOUT: [[0.042010065, 0.1141952, 0.8437947], [0.33333334, 0.33333334, 0.33333334]]
// STDOUT: [[[31], [53]]]
// STDOUT: [[[254], [4]]]
// STDOUT: [[1, 2, 4, 100, 50, 25], [-1, -1, -1, -200, -200, -200]]
// STDOUT: [[1, 2], [4, -1], [-1, -1]]
// STDOUT: [1120403456, 1128792064]
// STDOUT: 2
// STDERR: check `--one-shot-bufferize=bufferize-function-boundaries`: 1 of 1 function the same, on 1 input (tested, not proved); note: up to 2 new buffers leak in a run of @main
// STDERR: check `--convert-linalg-to-loops`: 1 of 1 function the same, on 1 input (tested, not proved)
// STDERR: values.mlir:11:13: remark: this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs
// STDERR:   %spread = linalg.broadcast ins(%row : tensor<2xf32>) outs(%e23 : tensor<2x3xf32>) dimensions = [1]
// STDERR:             ^
// STDERR: check: 1 function checked, 0 unchecked
