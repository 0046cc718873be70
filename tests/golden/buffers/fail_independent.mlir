// ARGS: opt -e 'independent %called %i'
// ARGS: opt -e 'independent %flattened %i'
// ARGS: opt -e 'independent %assumed %i'
// ARGS: opt -e 'independent %unbounded %i'
// ARGS: opt -e 'independent %fixed %i'
func.func private @plain(memref<?xf32>)
func.func private @assumes(%any: memref<2x?xf32, strided<[?, 1]>>) {
  %back = memref.cast %any : memref<2x?xf32, strided<[?, 1]>> to memref<2x?xf32>
  return
}
func.func @f(%sizes: memref<4xindex>) {
  affine.for %i = 1 to 4 {
    %called = memref.alloca(%i) : memref<?xf32>
    func.call @plain(%called) : (memref<?xf32>) -> ()
    %flattened = memref.alloca(%i) : memref<2x?xf32>
    %flat = memref.collapse_shape %flattened [[0, 1]] : memref<2x?xf32> into memref<?xf32>
    %assumed = memref.alloca(%i) : memref<2x?xf32>
    %cast = memref.cast %assumed : memref<2x?xf32> to memref<2x?xf32, strided<[?, 1]>>
    func.call @assumes(%cast) : (memref<2x?xf32, strided<[?, 1]>>) -> ()
    %size = affine.load %sizes[%i] : memref<4xindex>
    %unbounded = memref.alloca(%size) : memref<?xf32>
    %fixed = memref.alloca() : memref<2xf32>
  }
  return
}
// STDERR: fail_independent.mlir:13:15: error: cannot make independent (unsupported): `func.call` cannot take the new layout of %called: @plain expects `memref<?xf32>`
// STDERR:     %called = memref.alloca(%i) : memref<?xf32>
// STDERR:               ^
// STDERR: fail_independent.mlir:14:5: note: this would be given `memref<?xf32, strided<[1]>>`
// STDERR:     func.call @plain(%called) : (memref<?xf32>) -> ()
// STDERR:     ^
// STATUS: 1
// STDERR: fail_independent.mlir:15:18: error: cannot make independent (illegal): `memref.collapse_shape` cannot take the new layout of %flattened: its rows would no longer be adjacent
// STDERR:     %flattened = memref.alloca(%i) : memref<2x?xf32>
// STDERR:                  ^
// STDERR: fail_independent.mlir:16:13: note: this would be given `memref<2x?xf32, strided<[3, 1]>>`
// STDERR:     %flat = memref.collapse_shape %flattened [[0, 1]] : memref<2x?xf32> into memref<?xf32>
// STDERR:             ^
// STATUS: 1
// STDERR: fail_independent.mlir:17:16: error: cannot make independent (unsupported): a function that %assumed is passed to relies on its layout
// STDERR:     %assumed = memref.alloca(%i) : memref<2x?xf32>
// STDERR:                ^
// STDERR: fail_independent.mlir:8:11: note: %back would have to become `memref<2x?xf32, strided<[?, 1]>>`
// STDERR:   %back = memref.cast %any : memref<2x?xf32, strided<[?, 1]>> to memref<2x?xf32>
// STDERR:           ^
// STATUS: 1
// STDERR: fail_independent.mlir:21:18: error: cannot make independent (unknown): dimension 0 of %unbounded has no upper bound without %i
// STDERR:     %unbounded = memref.alloca(%size) : memref<?xf32>
// STDERR:                  ^
// STDERR: fail_independent.mlir:20:13: note: its size, %size, is defined here
// STDERR:     %size = affine.load %sizes[%i] : memref<4xindex>
// STDERR:             ^
// STATUS: 1
// STDERR: fail_independent.mlir:22:14: error: cannot make independent (unprofitable): the size of %fixed follows none of these loops
// STDERR:     %fixed = memref.alloca() : memref<2xf32>
// STDERR:              ^
// STATUS: 1
