// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map'
// What a public function relies on is stated, but never where a call in the module shows it false.
// Where it cannot be stated it is not relied on, so @given_one_twice copies.
func.func @relies(%a: tensor<i64>, %b: tensor<i64>, %unread: tensor<i64>, %x: i64) -> (tensor<i64>, i64) {
  %u = tensor.insert %x into %a[] : tensor<i64>
  %y = tensor.extract %b[] : tensor<i64>
  return %u, %y : tensor<i64>, i64
}
func.func @only_reads(%a: tensor<i64>, %b: tensor<i64>) -> (i64, i64) {
  %x = tensor.extract %a[] : tensor<i64>
  %y = tensor.extract %b[] : tensor<i64>
  return %x, %y : i64, i64
}
func.func @given_one_twice(%a: tensor<i64>, %unread: tensor<i64>, %x: i64) -> tensor<i64> {
  %u = tensor.insert %x into %a[] : tensor<i64>
  return %u : tensor<i64>
}
func.func @caller(%x: i64) -> tensor<i64> {
  %t = tensor.from_elements %x : tensor<i64>
  %u = call @given_one_twice(%t, %t, %x) : (tensor<i64>, tensor<i64>, i64) -> tensor<i64>
  return %u : tensor<i64>
}
// STDOUT: module {
// STDOUT:   func.func @relies(%a: memref<i64> {llvm.noalias}, %b: memref<i64> {llvm.noalias}, %unread: memref<i64>, %x: i64) -> (memref<i64>, i64) {
// STDOUT:     memref.store %x, %a[] : memref<i64>
// STDOUT:     %y = memref.load %b[] : memref<i64>
// STDOUT:     return %a, %y : memref<i64>, i64
// STDOUT:   }
// STDOUT:   func.func @only_reads(%a: memref<i64>, %b: memref<i64>) -> (i64, i64) {
// STDOUT:     %x = memref.load %a[] : memref<i64>
// STDOUT:     %y = memref.load %b[] : memref<i64>
// STDOUT:     return %x, %y : i64, i64
// STDOUT:   }
// STDOUT:   func.func @given_one_twice(%a: memref<i64>, %unread: memref<i64>, %x: i64) -> memref<i64> {
// STDOUT:     %u = memref.alloc() {alignment = 64 : i64} : memref<i64>
// STDOUT:     memref.copy %a, %u : memref<i64> to memref<i64>
// STDOUT:     memref.store %x, %u[] : memref<i64>
// STDOUT:     return %u : memref<i64>
// STDOUT:   }
// STDOUT:   func.func @caller(%x: i64) -> memref<i64> {
// STDOUT:     %t = memref.alloc() {alignment = 64 : i64} : memref<i64>
// STDOUT:     memref.store %x, %t[] : memref<i64>
// STDOUT:     %u = call @given_one_twice(%t, %t, %x) : (memref<i64>, memref<i64>, i64) -> memref<i64>
// STDOUT:     return %u : memref<i64>
// STDOUT:   }
// STDOUT: }
// STDERR: distinct_arguments.mlir:19:8: remark: this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs
// STDERR:   %t = tensor.from_elements %x : tensor<i64>
// STDERR:        ^
