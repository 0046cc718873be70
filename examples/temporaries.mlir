// Three steps on tensors, each into a new one. Try it with --one-shot-bufferize and then
// --buffer-deallocation-pipeline.
func.func @steps(%a: tensor<256xf32>) -> tensor<256xf32> {
  %squares = arith.mulf %a, %a : tensor<256xf32>
  %sums = arith.addf %squares, %a : tensor<256xf32>
  %roots = math.sqrt %sums : tensor<256xf32>
  return %roots : tensor<256xf32>
}
