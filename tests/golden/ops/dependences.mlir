// ARGS: opt --affine-parallelize --remarks=all --check
// Row i of the transposition is column i, and the halves that the casts show are proved apart.
func.func @exact(%A: memref<4x4xf32>) {
  %T = memref.transpose %A (i, j) -> (j, i) : memref<4x4xf32> to memref<4x4xf32, strided<[1, 4]>>
  affine.for %i = 0 to 4 {
    %x = affine.load %T[%i, 0] : memref<4x4xf32, strided<[1, 4]>>
    affine.store %x, %A[1, %i] : memref<4x4xf32>
  }
  %top = memref.reinterpret_cast %A to offset: [0], sizes: [8], strides: [1] : memref<4x4xf32> to memref<8xf32>
  %next = memref.reinterpret_cast %A to offset: [1], sizes: [8], strides: [1] : memref<4x4xf32> to memref<8xf32, strided<[1], offset: 1>>
  affine.for %p = 0 to 8 {
    %row, %column = affine.delinearize_index %p into (2, 4) : index, index
    %x = affine.load %top[%p] : memref<8xf32>
    affine.store %x, %A[%row + 2, %column] : memref<4x4xf32>
  }
  affine.for %p = 0 to 8 {
    %x = affine.load %top[%p] : memref<8xf32>
    affine.store %x, %next[%p] : memref<8xf32, strided<[1], offset: 1>>
  }
  return
}
// The cast counts from the start of the buffer, so it reaches what the subview leaves out.
func.func @outside(%A: memref<8xf32>) {
  %tail = memref.subview %A[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  %head = memref.reinterpret_cast %tail to offset: [0], sizes: [4], strides: [1] : memref<4xf32, strided<[1], offset: 4>> to memref<4xf32>
  affine.for %i = 0 to 3 {
    %x = affine.load %A[%i] : memref<8xf32>
    affine.store %x, %head[%i + 1] : memref<4xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @exact(%A: memref<4x4xf32>) {
// STDOUT:     %T = memref.transpose %A (d0, d1) -> (d1, d0) : memref<4x4xf32> to memref<4x4xf32, strided<[1, 4]>>
// STDOUT:     affine.parallel (%i) = (0) to (4) {
// STDOUT:       %x = affine.load %T[%i, 0] : memref<4x4xf32, strided<[1, 4]>>
// STDOUT:       affine.store %x, %A[1, %i] : memref<4x4xf32>
// STDOUT:     }
// STDOUT:     %top = memref.reinterpret_cast %A to offset: [0], sizes: [8], strides: [1] : memref<4x4xf32> to memref<8xf32>
// STDOUT:     %next = memref.reinterpret_cast %A to offset: [1], sizes: [8], strides: [1] : memref<4x4xf32> to memref<8xf32, strided<[1], offset: 1>>
// STDOUT:     affine.parallel (%p) = (0) to (8) {
// STDOUT:       %row, %column = affine.delinearize_index %p into (2, 4) : index, index
// STDOUT:       %x = affine.load %top[%p] : memref<8xf32>
// STDOUT:       affine.store %x, %A[%row + 2, %column] : memref<4x4xf32>
// STDOUT:     }
// STDOUT:     affine.for %p = 0 to 8 {
// STDOUT:       %x = affine.load %top[%p] : memref<8xf32>
// STDOUT:       affine.store %x, %next[%p] : memref<8xf32, strided<[1], offset: 1>>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @outside(%A: memref<8xf32>) {
// STDOUT:     %tail = memref.subview %A[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
// STDOUT:     %head = memref.reinterpret_cast %tail to offset: [0], sizes: [4], strides: [1] : memref<4xf32, strided<[1], offset: 4>> to memref<4xf32>
// STDOUT:     affine.for %i = 0 to 3 {
// STDOUT:       %x = affine.load %A[%i] : memref<8xf32>
// STDOUT:       affine.store %x, %head[%i + 1] : memref<4xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: dependences.mlir:5:3: remark: made %i parallel
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: dependences.mlir:11:3: remark: made %p parallel
// STDERR:   affine.for %p = 0 to 8 {
// STDERR:   ^
// STDERR: dependences.mlir:16:3: remark: cannot parallelize (illegal): the loop carries a flow dependence on %A, distance (1)
// STDERR:   affine.for %p = 0 to 8 {
// STDERR:   ^
// STDERR: dependences.mlir:18:5: note: %A[0, 1] is written here at p=0
// STDERR:     affine.store %x, %next[%p] : memref<8xf32, strided<[1], offset: 1>>
// STDERR:     ^
// STDERR: dependences.mlir:17:10: note: and read here at p=1
// STDERR:     %x = affine.load %top[%p] : memref<8xf32>
// STDERR:          ^
// STDERR: dependences.mlir:26:3: remark: cannot parallelize (unknown): the loop may carry a flow dependence on %head
// STDERR:   affine.for %i = 0 to 3 {
// STDERR:   ^
// STDERR: dependences.mlir:23:20: note: %A may overlap %head
// STDERR: func.func @outside(%A: memref<8xf32>) {
// STDERR:                    ^
// STDERR: dependences.mlir:28:5: note: %head may be written here
// STDERR:     affine.store %x, %head[%i + 1] : memref<4xf32>
// STDERR:     ^
// STDERR: dependences.mlir:27:10: note: and read here
// STDERR:     %x = affine.load %A[%i] : memref<8xf32>
// STDERR:          ^
// STDERR: check `--affine-parallelize`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
