// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries --split-input-file
func.func @unknown(%t: tensor<4xf32>) {
  "other.op"(%t) : (tensor<4xf32>) -> ()
  return
}
// -----
func.func @shared(%m: memref<4xf32>) -> tensor<4xf32> {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  return %t : tensor<4xf32>
}
// -----
func.func @promise(%new: tensor<4xf32>, %t: tensor<4xf32>) -> tensor<4xf32> {
  %u = bufferization.materialize_in_destination %new in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %t : tensor<4xf32>
}
// -----
func.func @spaces(%c: i1, %t: tensor<4xf32>) -> tensor<4xf32> {
  %fast = bufferization.alloc_tensor() {memory_space = 1 : i64} : tensor<4xf32>
  %r = arith.select %c, %t, %fast : tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
func.func private @access(tensor<4xf32> {bufferization.access = "reed"})
// -----
func.func @unreachable(%x: f32) {
  return
^never:
  %t = tensor.insert %x into %t[] : tensor<f32>
  return
}
