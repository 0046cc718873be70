// ARGS: opt --eliminate-empty-tensors --one-shot-bufferize --check
// %t lies in %m, so the transpose may not work there.

func.func @g(%m: memref<2x2xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<2x2xi32> to tensor<2x2xi32>
  %e = tensor.empty() : tensor<2x2xi32>
  %a = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %a in restrict writable %m : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}
