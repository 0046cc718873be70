// ARGS: opt --eliminate-empty-tensors --one-shot-bufferize --check
// %t lies in %m, so the transpose may not work there.

func.func @g(%m: memref<2x2xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<2x2xi32> to tensor<2x2xi32>
  %e = tensor.empty() : tensor<2x2xi32>
  %a = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %a in restrict writable %m : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}
// STDOUT: module {
// STDOUT:   func.func @g(%m: memref<2x2xi32>) {
// STDOUT:     %e = memref.alloc() {alignment = 64 : i64} : memref<2x2xi32>
// STDOUT:     linalg.transpose ins(%m : memref<2x2xi32>) outs(%e : memref<2x2xi32>) permutation = [1, 0] 
// STDOUT:     memref.copy %e, %m : memref<2x2xi32> to memref<2x2xi32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: empty_tensor_of_borrowed_buffer.mlir:8:3: remark: cannot compute in the destination (unknown): another tensor is made from %m
// STDERR:   bufferization.materialize_in_destination %a in restrict writable %m : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
// STDERR:   ^
// STDERR: empty_tensor_of_borrowed_buffer.mlir:5:8: note: it is made here
// STDERR:   %t = bufferization.to_tensor %m restrict : memref<2x2xi32> to tensor<2x2xi32>
// STDERR:        ^
// STDERR: check `--eliminate-empty-tensors`: nothing changed, so nothing was run
// STDERR: check `--one-shot-bufferize`: 1 of 1 function the same, on 20 inputs (tested, not proved); note: up to 1 new buffer leaks in a run of @g
// STDERR: empty_tensor_of_borrowed_buffer.mlir:6:8: remark: this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs
// STDERR:   %e = tensor.empty() : tensor<2x2xi32>
// STDERR:        ^
// STDERR: check: 1 function checked, 0 unchecked
