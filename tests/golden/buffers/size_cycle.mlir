// ARGS: opt --promote-buffers-to-stack --force
func.func @own_size(%n: index) {
  %c0 = arith.constant 0 : index
  return
^never:
  %size = memref.dim %buffer, %c0 : memref<?xi64>
  %buffer = memref.alloc(%size) : memref<?xi64>
  cf.br ^never
}
// STDOUT: module {
// STDOUT:   func.func @own_size(%n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     return
// STDOUT:   ^never:  // pred: ^never
// STDOUT:     %size = memref.dim %buffer, %c0 : memref<?xi64>
// STDOUT:     %buffer = memref.alloca(%size) : memref<?xi64>
// STDOUT:     cf.br ^never
// STDOUT:   }
// STDOUT: }
