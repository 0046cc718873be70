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
// STDOUT: module {
// STDOUT:   func.func @unpromised(%a: memref<4xi64, strided<[?], offset: ?>>, %b: memref<4xi64, strided<[?], offset: ?>>, %x: i64, %i: index) -> (memref<4xi64>, i64) {
// STDOUT:     %u = memref.alloc() {alignment = 64 : i64} : memref<4xi64>
// STDOUT:     memref.copy %a, %u : memref<4xi64, strided<[?], offset: ?>> to memref<4xi64>
// STDOUT:     memref.store %x, %u[%i] : memref<4xi64>
// STDOUT:     %y = memref.load %b[%i] : memref<4xi64, strided<[?], offset: ?>>
// STDOUT:     return %u, %y : memref<4xi64>, i64
// STDOUT:   }
// STDOUT:   func.func @promised(%a: memref<4xi64, strided<[?], offset: ?>> {llvm.noalias}, %b: memref<4xi64, strided<[?], offset: ?>>, %x: i64, %i: index) -> (memref<4xi64, strided<[?], offset: ?>>, i64) {
// STDOUT:     memref.store %x, %a[%i] : memref<4xi64, strided<[?], offset: ?>>
// STDOUT:     %y = memref.load %b[%i] : memref<4xi64, strided<[?], offset: ?>>
// STDOUT:     return %a, %y : memref<4xi64, strided<[?], offset: ?>>, i64
// STDOUT:   }
// STDOUT:   func.func @beside_memref(%a: memref<4xi64, strided<[?], offset: ?>>, %m: memref<4xi64>, %x: i64, %i: index) -> i64 {
// STDOUT:     %a_copy = memref.alloc() {alignment = 64 : i64} : memref<4xi64>
// STDOUT:     memref.copy %a, %a_copy : memref<4xi64, strided<[?], offset: ?>> to memref<4xi64>
// STDOUT:     memref.store %x, %m[%i] : memref<4xi64>
// STDOUT:     %y = memref.load %a_copy[%i] : memref<4xi64>
// STDOUT:     return %y : i64
// STDOUT:   }
// STDOUT: }
// STDERR: arguments_may_alias.mlir:12:26: remark: copy of %a (32 bytes) where it is defined: the memref that it lies in may change while it is live
// STDERR: func.func @beside_memref(%a: tensor<4xi64>, %m: memref<4xi64>, %x: i64, %i: index) -> i64 {
// STDERR:                          ^
// STDERR: arguments_may_alias.mlir:13:3: note: its buffer may be overwritten here
// STDERR:   memref.store %x, %m[%i] : memref<4xi64>
// STDERR:   ^
// STDERR: arguments_may_alias.mlir:14:8: note: and %a is still needed here
// STDERR:   %y = tensor.extract %a[%i] : tensor<4xi64>
// STDERR:        ^
// STDERR: arguments_may_alias.mlir:3:8: remark: copy of %a (32 bytes) for tensor.insert: a read-only buffer would be written
// STDERR:   %u = tensor.insert %x into %a[%i] : tensor<4xi64>
// STDERR:        ^
// STDERR: arguments_may_alias.mlir:2:23: note: %a has no `llvm.noalias`, so it may overlap itself or another argument
// STDERR: func.func @unpromised(%a: tensor<4xi64>, %b: tensor<4xi64>, %x: i64, %i: index) -> (tensor<4xi64>, i64) {
// STDERR:                       ^
// STDERR: arguments_may_alias.mlir:3:8: note: its buffer would be overwritten here
// STDERR:   %u = tensor.insert %x into %a[%i] : tensor<4xi64>
// STDERR:        ^
// STDERR: arguments_may_alias.mlir:12:26: remark: this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs
// STDERR: func.func @beside_memref(%a: tensor<4xi64>, %m: memref<4xi64>, %x: i64, %i: index) -> i64 {
// STDERR:                          ^
