// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries
func.func private @overwrite(tensor<*xf32>)
func.func @rank_from_cast(%t: tensor<4xf32>) {
  %u = tensor.cast %t : tensor<4xf32> to tensor<*xf32>
  call @overwrite(%u) : (tensor<*xf32>) -> ()
  call @overwrite(%u) : (tensor<*xf32>) -> ()
  return
}
func.func @any_rank(%u: tensor<*xf32> {bufferization.writable = false}) {
  call @overwrite(%u) : (tensor<*xf32>) -> ()
  return
}
