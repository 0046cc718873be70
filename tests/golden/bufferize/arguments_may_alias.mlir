// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries --arguments-may-alias --remarks=all
func.func @unpromised(%a: tensor<4xi64>, %b: tensor<4xi64>, %x: i64, %i: index) -> (tensor<4xi64>, i64) {
  %u = tensor.insert %x into %a[%i] : tensor<4xi64>
  %y = tensor.extract %b[%i] : tensor<4xi64>
  return %u, %y : tensor<4xi64>, i64
}
func.func @promised(%a: tensor<4xi64> {llvm.noalias}, %b: tensor<4xi64>, %x: i64, %i: index) -> (tensor<4xi64>, i64) {
  %u = tensor.insert %x into %a[%i] : tensor<4xi64>
  %y = tensor.extract %b[%i] : tensor<4xi64>
  return %u, %y : tensor<4xi64>, i64
}
func.func @beside_memref(%a: tensor<4xi64>, %m: memref<4xi64>, %x: i64, %i: index) -> i64 {
  memref.store %x, %m[%i] : memref<4xi64>
  %y = tensor.extract %a[%i] : tensor<4xi64>
  return %y : i64
}
