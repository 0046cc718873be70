// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries --check
func.func @keep_first(%t: tensor<2xi32>, %x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init(%t) -> tensor<2xi32> {
    %own = tensor.insert %x into %t[%i] : tensor<2xi32>
    scf.reduce(%own : tensor<2xi32>) {
    ^bb0(%a: tensor<2xi32>, %b: tensor<2xi32>):
      scf.reduce.return %a : tensor<2xi32>
    }
  }
  %filled = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  return %r, %filled : tensor<2xi32>, tensor<2xi32>
}
// STDOUT: module {
// STDOUT:   func.func @keep_first(%t: memref<2xi32, strided<[?], offset: ?>>, %x: i32) -> (memref<2xi32, strided<[?], offset: ?>>, memref<2xi32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %r = scf.parallel (%i) = (%c0) to (%c2) step (%c1) init (%t) -> memref<2xi32, strided<[?], offset: ?>> {
// STDOUT:       %own = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
// STDOUT:       memref.copy %t, %own : memref<2xi32, strided<[?], offset: ?>> to memref<2xi32>
// STDOUT:       memref.store %x, %own[%i] : memref<2xi32>
// STDOUT:       %cast = memref.cast %own : memref<2xi32> to memref<2xi32, strided<[?], offset: ?>>
// STDOUT:       scf.reduce(%cast : memref<2xi32, strided<[?], offset: ?>>) {
// STDOUT:       ^bb0(%a: memref<2xi32, strided<[?], offset: ?>>, %b: memref<2xi32, strided<[?], offset: ?>>):
// STDOUT:         scf.reduce.return %a : memref<2xi32, strided<[?], offset: ?>>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     %filled = memref.alloc() {alignment = 64 : i64} : memref<2xi32>
// STDOUT:     linalg.fill ins(%x : i32) outs(%filled : memref<2xi32>)
// STDOUT:     return %r, %filled : memref<2xi32, strided<[?], offset: ?>>, memref<2xi32>
// STDOUT:   }
// STDOUT: }
// STDERR: check `--one-shot-bufferize=bufferize-function-boundaries`: 1 of 1 function the same, on 22 inputs (tested, not proved); note: up to 2 new buffers leak in a run of @keep_first
// STDERR: check: 1 function checked, 0 unchecked
