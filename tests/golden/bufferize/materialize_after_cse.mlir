// ARGS: opt --cse --one-shot-bufferize=bufferize-function-boundaries --check
func.func @f(%a: tensor<i64>, %b: tensor<i64>, %x: i64) -> (tensor<i64>, tensor<i64>) {
  %first = tensor.from_elements %x : tensor<i64>
  %second = tensor.from_elements %x : tensor<i64>
  %p = bufferization.materialize_in_destination %a in %first : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %q = bufferization.materialize_in_destination %b in %second : (tensor<i64>, tensor<i64>) -> tensor<i64>
  return %p, %q : tensor<i64>, tensor<i64>
}
