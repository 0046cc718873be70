// ARGS: opt --affine-scalrep --affine-loop-invariant-code-motion --check
// Only %same gets the stored vector. %short and %first start at its element too, and a scalar store
// has changed a lane before %late.
func.func @forward(%A: memref<8xf32>, %v: vector<4xf32>, %x: f32) -> (vector<4xf32>, vector<2xf32>, f32, vector<4xf32>) {
  affine.vector_store %v, %A[0] : memref<8xf32>, vector<4xf32>
  %same = affine.vector_load %A[0] : memref<8xf32>, vector<4xf32>
  %short = affine.vector_load %A[0] : memref<8xf32>, vector<2xf32>
  %first = affine.load %A[0] : memref<8xf32>
  %again = affine.vector_load %A[4] : memref<8xf32>, vector<4xf32>
  affine.store %x, %A[7] : memref<8xf32>
  %late = affine.vector_load %A[4] : memref<8xf32>, vector<4xf32>
  %sum = arith.addf %again, %late : vector<4xf32>
  return %same, %short, %first, %sum : vector<4xf32>, vector<2xf32>, f32, vector<4xf32>
}

// The loop writes the last lane of %high, and none of %low.
func.func @hoist(%A: memref<16xf32>) {
  affine.for %i = 7 to 16 {
    %low = affine.vector_load %A[0] : memref<16xf32>, vector<4xf32>
    %high = affine.vector_load %A[4] : memref<16xf32>, vector<4xf32>
    %both = arith.addf %low, %high : vector<4xf32>
    %sum = vector.reduction <add>, %both : vector<4xf32> into f32
    affine.store %sum, %A[%i] : memref<16xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @forward(%A: memref<8xf32>, %v: vector<4xf32>, %x: f32) -> (vector<4xf32>, vector<2xf32>, f32, vector<4xf32>) {
// STDOUT:     affine.vector_store %v, %A[0] : memref<8xf32>, vector<4xf32>
// STDOUT:     %short = affine.vector_load %A[0] : memref<8xf32>, vector<2xf32>
// STDOUT:     %first = affine.load %A[0] : memref<8xf32>
// STDOUT:     %again = affine.vector_load %A[4] : memref<8xf32>, vector<4xf32>
// STDOUT:     affine.store %x, %A[7] : memref<8xf32>
// STDOUT:     %late = affine.vector_load %A[4] : memref<8xf32>, vector<4xf32>
// STDOUT:     %sum = arith.addf %again, %late : vector<4xf32>
// STDOUT:     return %v, %short, %first, %sum : vector<4xf32>, vector<2xf32>, f32, vector<4xf32>
// STDOUT:   }
// STDOUT:   func.func @hoist(%A: memref<16xf32>) {
// STDOUT:     %low = affine.vector_load %A[0] : memref<16xf32>, vector<4xf32>
// STDOUT:     affine.for %i = 7 to 16 {
// STDOUT:       %high = affine.vector_load %A[4] : memref<16xf32>, vector<4xf32>
// STDOUT:       %both = arith.addf %low, %high : vector<4xf32>
// STDOUT:       %sum = vector.reduction <add>, %both : vector<4xf32> into f32
// STDOUT:       affine.store %sum, %A[%i] : memref<16xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: reuse.mlir:11:11: remark: cannot reuse an earlier value (illegal): there is a flow dependence on %A
// STDERR:   %late = affine.vector_load %A[4] : memref<8xf32>, vector<4xf32>
// STDERR:           ^
// STDERR: reuse.mlir:10:3: note: %A[7] is written here
// STDERR:   affine.store %x, %A[7] : memref<8xf32>
// STDERR:   ^
// STDERR: reuse.mlir:11:11: note: and read here
// STDERR:   %late = affine.vector_load %A[4] : memref<8xf32>, vector<4xf32>
// STDERR:           ^
// STDERR: check `--affine-scalrep`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
// STDERR: reuse.mlir:20:13: remark: cannot hoist (illegal): there is a flow dependence on %A, distance (1)
// STDERR:     %high = affine.vector_load %A[4] : memref<16xf32>, vector<4xf32>
// STDERR:             ^
// STDERR: reuse.mlir:23:5: note: %A[7] is written here at i=7
// STDERR:     affine.store %sum, %A[%i] : memref<16xf32>
// STDERR:     ^
// STDERR: reuse.mlir:20:13: note: and read here at i=8
// STDERR:     %high = affine.vector_load %A[4] : memref<16xf32>, vector<4xf32>
// STDERR:             ^
// STDERR: check `--affine-loop-invariant-code-motion`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
