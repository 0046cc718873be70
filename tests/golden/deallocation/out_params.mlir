// ARGS: opt '--buffer-results-to-out-params=hoist-static-allocs add-result-attr' --check
func.func private @make(%x: f32, %n: index, %m: memref<f32>) -> (memref<f32>, f32, memref<?xf32>, memref<f32>) {
  %a = memref.alloc() : memref<f32>
  memref.store %x, %a[] : memref<f32>
  %b = memref.alloc(%n) : memref<?xf32>
  return %a, %x, %b, %m : memref<f32>, f32, memref<?xf32>, memref<f32>
}
func.func @use(%x: f32, %m: memref<f32>) -> memref<f32> {
  %n = arith.constant 3 : index
  %r:4 = call @make(%x, %n, %m) : (f32, index, memref<f32>) -> (memref<f32>, f32, memref<?xf32>, memref<f32>)
  memref.store %r#1, %r#3[] : memref<f32>
  memref.dealloc %r#2 : memref<?xf32>
  return %r#0 : memref<f32>
}
// STDOUT: module {
// STDOUT:   func.func private @make(%x: f32, %n: index, %m: memref<f32>, %out: memref<f32> {bufferize.result}, %out_1: memref<?xf32> {bufferize.result}) -> (f32, memref<f32>) {
// STDOUT:     memref.store %x, %out[] : memref<f32>
// STDOUT:     %b = memref.alloc(%n) : memref<?xf32>
// STDOUT:     memref.copy %b, %out_1 : memref<?xf32> to memref<?xf32>
// STDOUT:     memref.dealloc %b : memref<?xf32>
// STDOUT:     return %x, %m : f32, memref<f32>
// STDOUT:   }
// STDOUT:   func.func @use(%x: f32, %m: memref<f32>) -> memref<f32> {
// STDOUT:     %n = arith.constant 3 : index
// STDOUT:     %alloc = memref.alloc() : memref<f32>
// STDOUT:     %alloc_1 = memref.alloc(%n) : memref<?xf32>
// STDOUT:     %r:2 = call @make(%x, %n, %m, %alloc, %alloc_1) : (f32, index, memref<f32>, memref<f32>, memref<?xf32>) -> (f32, memref<f32>)
// STDOUT:     memref.store %r#0, %r#1[] : memref<f32>
// STDOUT:     memref.dealloc %alloc_1 : memref<?xf32>
// STDOUT:     return %alloc : memref<f32>
// STDOUT:   }
// STDOUT: }
// STDERR: out_params.mlir:2:1: remark: cannot make result 3 an argument (unknown): it may be a buffer that has other names, which a copy would not share
// STDERR: func.func private @make(%x: f32, %n: index, %m: memref<f32>) -> (memref<f32>, f32, memref<?xf32>, memref<f32>) {
// STDERR: ^
// STDERR: out_params.mlir:8:1: remark: cannot make result 0 an argument (unsupported): the function is public
// STDERR: func.func @use(%x: f32, %m: memref<f32>) -> memref<f32> {
// STDERR: ^
// STDERR: help: the option `modify-public-functions` changes such functions too
// STDERR: check `--buffer-results-to-out-params="hoist-static-allocs add-result-attr"`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
