// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline --remarks=none --check
// The old rows of %a reach %b before %a is overwritten, so only the new rows need a buffer.
func.func @f(%s: tensor<8xf32>, %t: tensor<8xf32>, %x: f32) -> (tensor<8xf32>, tensor<8xf32>) {
  %r:2 = scf.forall (%i) = (0) to (8) step (2) shared_outs(%a = %s, %b = %t) -> (tensor<8xf32>, tensor<8xf32>) {
    %old = tensor.extract_slice %a[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %new = linalg.fill ins(%x : f32) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %a[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %old into %b[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}
// STDOUT: module {
// STDOUT:   func.func @f(%s: memref<8xf32, strided<[?], offset: ?>> {llvm.noalias}, %t: memref<8xf32, strided<[?], offset: ?>> {llvm.noalias}, %x: f32) -> (memref<8xf32, strided<[?], offset: ?>>, memref<8xf32, strided<[?], offset: ?>>) {
// STDOUT:     scf.forall (%i) = (0) to (8) step (2) {
// STDOUT:       %old = memref.subview %s[%i] [2] [1] : memref<8xf32, strided<[?], offset: ?>> to memref<2xf32, strided<[?], offset: ?>>
// STDOUT:       %new = memref.alloc() {alignment = 64 : i64} : memref<2xf32>
// STDOUT:       linalg.fill ins(%x : f32) outs(%new : memref<2xf32>)
// STDOUT:       %subview = memref.subview %t[%i] [2] [1] : memref<8xf32, strided<[?], offset: ?>> to memref<2xf32, strided<[?], offset: ?>>
// STDOUT:       memref.copy %old, %subview : memref<2xf32, strided<[?], offset: ?>> to memref<2xf32, strided<[?], offset: ?>>
// STDOUT:       %subview_1 = memref.subview %s[%i] [2] [1] : memref<8xf32, strided<[?], offset: ?>> to memref<2xf32, strided<[?], offset: ?>>
// STDOUT:       memref.copy %new, %subview_1 : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
// STDOUT:       memref.dealloc %new : memref<2xf32>
// STDOUT:     }
// STDOUT:     return %s, %t : memref<8xf32, strided<[?], offset: ?>>, memref<8xf32, strided<[?], offset: ?>>
// STDOUT:   }
// STDOUT: }
// STDERR: check `--one-shot-bufferize=bufferize-function-boundaries`: 1 of 1 function the same, on 20 inputs (tested, not proved); note: up to 4 new buffers leak in a run of @f
// STDERR: check `--buffer-deallocation-pipeline`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
