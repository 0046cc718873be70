// ARGS: opt --eliminate-empty-tensors --check
func.func @parts(%a: tensor<4xf32>) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %p = linalg.abs ins(%a : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %q = linalg.negf ins(%a : tensor<4xf32>) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %both = tensor.empty() : tensor<8xf32>
  %low = tensor.insert_slice %p into %both[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
  %all = tensor.insert_slice %q into %low[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
func.func @guarded(%x: f32, %all: tensor<8xf32>, %at: index, %fits: i1) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %p = linalg.fill ins(%x : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  cf.assert %fits, "the part must fit"
  %r = tensor.insert_slice %p into %all[%at] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}
func.func @into_buffer(%x: f32, %out: memref<4xf32>) {
  %e = tensor.empty() : tensor<4xf32>
  %p = linalg.fill ins(%x : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %p in restrict writable %out : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
// STDOUT: module {
// STDOUT:   func.func @parts(%a: tensor<4xf32>) -> tensor<8xf32> {
// STDOUT:     %both = tensor.empty() : tensor<8xf32>
// STDOUT:     %extracted_slice = tensor.extract_slice %both[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
// STDOUT:     %p = linalg.abs ins(%a : tensor<4xf32>) outs(%extracted_slice : tensor<4xf32>) -> tensor<4xf32>
// STDOUT:     %low = tensor.insert_slice %p into %both[0] [4] [1] : tensor<4xf32> into tensor<8xf32>
// STDOUT:     %extracted_slice_1 = tensor.extract_slice %low[4] [4] [1] : tensor<8xf32> to tensor<4xf32>
// STDOUT:     %q = linalg.negf ins(%a : tensor<4xf32>) outs(%extracted_slice_1 : tensor<4xf32>) -> tensor<4xf32>
// STDOUT:     %all = tensor.insert_slice %q into %low[4] [4] [1] : tensor<4xf32> into tensor<8xf32>
// STDOUT:     return %all : tensor<8xf32>
// STDOUT:   }
// STDOUT:   func.func @guarded(%x: f32, %all: tensor<8xf32>, %at: index, %fits: i1) -> tensor<8xf32> {
// STDOUT:     %e = tensor.empty() : tensor<4xf32>
// STDOUT:     %p = linalg.fill ins(%x : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
// STDOUT:     cf.assert %fits, "the part must fit"
// STDOUT:     %r = tensor.insert_slice %p into %all[%at] [4] [1] : tensor<4xf32> into tensor<8xf32>
// STDOUT:     return %r : tensor<8xf32>
// STDOUT:   }
// STDOUT:   func.func @into_buffer(%x: f32, %out: memref<4xf32>) {
// STDOUT:     %0 = bufferization.to_tensor %out restrict writable : memref<4xf32> to tensor<4xf32>
// STDOUT:     %p = linalg.fill ins(%x : f32) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
// STDOUT:     bufferization.materialize_in_destination %p in writable %out : (tensor<4xf32>, memref<4xf32>) -> ()
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: empty_tensors.mlir:13:8: remark: cannot compute in the destination (unknown): the destination may be valid only after the ops in between
// STDERR:   %p = linalg.fill ins(%x : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
// STDERR:        ^
// STDERR: empty_tensors.mlir:15:8: note: it is inserted here
// STDERR:   %r = tensor.insert_slice %p into %all[%at] [4] [1] : tensor<4xf32> into tensor<8xf32>
// STDERR:        ^
// STDERR: check `--eliminate-empty-tensors`: 3 of 3 functions the same, on 60 inputs (tested, not proved)
// STDERR: check: 3 functions checked, 0 unchecked
