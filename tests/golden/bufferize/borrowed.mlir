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
// STDOUT: module {
// STDOUT:   func.func @stored(%m: memref<4xi64>, %x: i64, %i: index) -> i64 {
// STDOUT:     %t = memref.alloc() {alignment = 64 : i64} : memref<4xi64>
// STDOUT:     memref.copy %m, %t : memref<4xi64> to memref<4xi64>
// STDOUT:     memref.store %x, %m[%i] : memref<4xi64>
// STDOUT:     %y = memref.load %t[%i] : memref<4xi64>
// STDOUT:     return %y : i64
// STDOUT:   }
// STDOUT:   func.func @stored_later(%m: memref<4xi64>, %x: i64, %i: index) -> i64 {
// STDOUT:     %y = memref.load %m[%i] : memref<4xi64>
// STDOUT:     memref.store %x, %m[%i] : memref<4xi64>
// STDOUT:     return %y : i64
// STDOUT:   }
// STDOUT:   func.func @other_argument(%m: memref<4xi64> {llvm.noalias}, %out: memref<4xi64> {llvm.noalias}, %unused: memref<4xi64>) {
// STDOUT:     memref.copy %m, %out : memref<4xi64> to memref<4xi64>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @on_stack(%x: i64) -> memref<i64> {
// STDOUT:     %m = memref.alloca() : memref<i64>
// STDOUT:     memref.store %x, %m[] : memref<i64>
// STDOUT:     %t = memref.alloc() {alignment = 64 : i64} : memref<i64>
// STDOUT:     memref.copy %m, %t : memref<i64> to memref<i64>
// STDOUT:     return %t : memref<i64>
// STDOUT:   }
// STDOUT:   func.func @put_back(%m: memref<4xi64>, %x: i64) {
// STDOUT:     %s = memref.subview %m[1] [2] [1] : memref<4xi64> to memref<2xi64, strided<[1], offset: 1>>
// STDOUT:     linalg.fill ins(%x : i64) outs(%s : memref<2xi64, strided<[1], offset: 1>>)
// STDOUT:     %v = memref.subview %m[1] [2] [1] : memref<4xi64> to memref<2xi64, strided<[1], offset: 1>>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: borrowed.mlir:4:8: remark: copy of %t (32 bytes) where it is defined: the memref that it lies in may change while it is live
// STDERR:   %t = bufferization.to_tensor %m restrict : memref<4xi64> to tensor<4xi64>
// STDERR:        ^
// STDERR: borrowed.mlir:5:3: note: its buffer may be overwritten here
// STDERR:   memref.store %x, %m[%i] : memref<4xi64>
// STDERR:   ^
// STDERR: borrowed.mlir:6:8: note: and %t is still needed here
// STDERR:   %y = tensor.extract %t[%i] : tensor<4xi64>
// STDERR:        ^
// STDERR: borrowed.mlir:23:8: remark: copy of %t (8 bytes) where it is defined: the memref that it lies in may change while it is live
// STDERR:   %t = bufferization.to_tensor %m restrict writable : memref<i64> to tensor<i64>
// STDERR:        ^
// STDERR: borrowed.mlir:21:8: note: its buffer is this one, which is released when its scope ends
// STDERR:   %m = memref.alloca() : memref<i64>
// STDERR:        ^
// STDERR: borrowed.mlir:24:3: note: and %t is still needed here
// STDERR:   return %t : tensor<i64>
// STDERR:   ^
// STDERR: borrowed.mlir:17:3: remark: copy of %t (32 bytes) for bufferization.materialize_in_destination: the op puts these elements into another buffer
// STDERR:   bufferization.materialize_in_destination %t in writable %out : (tensor<4xi64>, memref<4xi64>) -> ()
// STDERR:   ^
// STDERR: check `--one-shot-bufferize=bufferize-function-boundaries`: 5 of 5 functions the same, on 105 inputs (tested, not proved); note: up to 1 new buffer leaks in a run of @stored
// STDERR: borrowed.mlir:4:8: remark: this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs
// STDERR:   %t = bufferization.to_tensor %m restrict : memref<4xi64> to tensor<4xi64>
// STDERR:        ^
// STDERR: check: 5 functions checked, 0 unchecked
