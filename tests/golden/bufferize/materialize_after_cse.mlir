// ARGS: opt --cse --one-shot-bufferize=bufferize-function-boundaries --check
func.func @f(%a: tensor<i64>, %b: tensor<i64>, %x: i64) -> (tensor<i64>, tensor<i64>) {
  %first = tensor.from_elements %x : tensor<i64>
  %second = tensor.from_elements %x : tensor<i64>
  %p = bufferization.materialize_in_destination %a in %first : (tensor<i64>, tensor<i64>) -> tensor<i64>
  %q = bufferization.materialize_in_destination %b in %second : (tensor<i64>, tensor<i64>) -> tensor<i64>
  return %p, %q : tensor<i64>, tensor<i64>
}
// STDOUT: module {
// STDOUT:   func.func @f(%a: memref<i64, strided<[], offset: ?>>, %b: memref<i64, strided<[], offset: ?>>, %x: i64) -> (memref<i64>, memref<i64>) {
// STDOUT:     %first = memref.alloc() {alignment = 64 : i64} : memref<i64>
// STDOUT:     memref.store %x, %first[] : memref<i64>
// STDOUT:     %p = memref.alloc() {alignment = 64 : i64} : memref<i64>
// STDOUT:     memref.copy %a, %p : memref<i64, strided<[], offset: ?>> to memref<i64>
// STDOUT:     memref.copy %b, %first : memref<i64, strided<[], offset: ?>> to memref<i64>
// STDOUT:     return %p, %first : memref<i64>, memref<i64>
// STDOUT:   }
// STDOUT: }
// STDERR: check `--cse`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check `--one-shot-bufferize=bufferize-function-boundaries`: 1 of 1 function the same, on 22 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
