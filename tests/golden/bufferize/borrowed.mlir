// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries --remarks=all --check
// A tensor that is made from a memref is copied if the memref changes or ends while it is live.
func.func @stored(%m: memref<4xi64>, %x: i64, %i: index) -> i64 {
  %t = bufferization.to_tensor %m restrict : memref<4xi64> to tensor<4xi64>
  memref.store %x, %m[%i] : memref<4xi64>
  %y = tensor.extract %t[%i] : tensor<4xi64>
  return %y : i64
}
func.func @stored_later(%m: memref<4xi64>, %x: i64, %i: index) -> i64 {
  %t = bufferization.to_tensor %m restrict : memref<4xi64> to tensor<4xi64>
  %y = tensor.extract %t[%i] : tensor<4xi64>
  memref.store %x, %m[%i] : memref<4xi64>
  return %y : i64
}
func.func @other_argument(%m: memref<4xi64>, %out: memref<4xi64>, %unused: memref<4xi64>) {
  %t = bufferization.to_tensor %m restrict : memref<4xi64> to tensor<4xi64>
  bufferization.materialize_in_destination %t in writable %out : (tensor<4xi64>, memref<4xi64>) -> ()
  return
}
func.func @on_stack(%x: i64) -> tensor<i64> {
  %m = memref.alloca() : memref<i64>
  memref.store %x, %m[] : memref<i64>
  %t = bufferization.to_tensor %m restrict writable : memref<i64> to tensor<i64>
  return %t : tensor<i64>
}
func.func @put_back(%m: memref<4xi64>, %x: i64) {
  %t = bufferization.to_tensor %m restrict writable : memref<4xi64> to tensor<4xi64>
  %s = tensor.extract_slice %t[1] [2] [1] : tensor<4xi64> to tensor<2xi64>
  %f = linalg.fill ins(%x : i64) outs(%s : tensor<2xi64>) -> tensor<2xi64>
  %v = memref.subview %m[1] [2] [1] : memref<4xi64> to memref<2xi64, strided<[1], offset: 1>>
  bufferization.materialize_in_destination %f in writable %v : (tensor<2xi64>, memref<2xi64, strided<[1], offset: 1>>) -> ()
  return
}
