// ARGS: opt --canonicalize
func.func @f(%a: tensor<?x2xf32>, %sizes: tensor<2xindex>, %b: tensor<?x?xf32>) -> (tensor<?x2xf32>, tensor<?x?xf32>, index) {
  %alone = tensor.concat dim(0) %a : (tensor<?x2xf32>) -> tensor<?x2xf32>
  %same = tensor.reshape %alone(%sizes) : (tensor<?x2xf32>, tensor<2xindex>) -> tensor<?x2xf32>
  %there = tensor.bitcast %same : tensor<?x2xf32> to tensor<?x2xui32>
  %back = tensor.bitcast %there : tensor<?x2xui32> to tensor<?x2xf32>
  // Its constant leaves the body, which is still the one that the name implies.
  %inverse = linalg.reciprocal ins(%back : tensor<?x2xf32>) outs(%a : tensor<?x2xf32>) -> tensor<?x2xf32>
  %other = tensor.reshape %b(%sizes) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %rank = tensor.rank %b : tensor<?x?xf32>
  return %inverse, %other, %rank : tensor<?x2xf32>, tensor<?x?xf32>, index
}
func.func @moves(%a: tensor<2x2x2xf32>, %e: tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>, tensor<2x2x2xf32>) {
  %same = linalg.broadcast ins(%a : tensor<2x2x2xf32>) outs(%e : tensor<2x2x2xf32>) dimensions = []
  %once = linalg.transpose ins(%same : tensor<2x2x2xf32>) outs(%e : tensor<2x2x2xf32>) permutation = [1, 2, 0]
  %back = linalg.transpose ins(%once : tensor<2x2x2xf32>) outs(%e : tensor<2x2x2xf32>) permutation = [2, 0, 1]
  %twice = linalg.transpose ins(%once : tensor<2x2x2xf32>) outs(%e : tensor<2x2x2xf32>) permutation = [1, 2, 0]
  return %back, %twice : tensor<2x2x2xf32>, tensor<2x2x2xf32>
}
// STDOUT: module {
// STDOUT:   func.func @f(%a: tensor<?x2xf32>, %sizes: tensor<2xindex>, %b: tensor<?x?xf32>) -> (tensor<?x2xf32>, tensor<?x?xf32>, index) {
// STDOUT:     %cst = arith.constant 1.000000e+00 : f32
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %inverse = linalg.reciprocal ins(%a : tensor<?x2xf32>) outs(%a : tensor<?x2xf32>) -> tensor<?x2xf32>
// STDOUT:     %other = tensor.reshape %b(%sizes) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
// STDOUT:     return %inverse, %other, %c2 : tensor<?x2xf32>, tensor<?x?xf32>, index
// STDOUT:   }
// STDOUT:   func.func @moves(%a: tensor<2x2x2xf32>, %e: tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>, tensor<2x2x2xf32>) {
// STDOUT:     %once = linalg.transpose ins(%a : tensor<2x2x2xf32>) outs(%e : tensor<2x2x2xf32>) permutation = [1, 2, 0] 
// STDOUT:     %twice = linalg.transpose ins(%once : tensor<2x2x2xf32>) outs(%e : tensor<2x2x2xf32>) permutation = [1, 2, 0] 
// STDOUT:     return %a, %twice : tensor<2x2x2xf32>, tensor<2x2x2xf32>
// STDOUT:   }
// STDOUT: }
