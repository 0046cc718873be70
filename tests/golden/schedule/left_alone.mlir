// ARGS: opt --affine-loop-schedule -o /dev/null
func.func @short(%A: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %A[%i] : memref<4xf32>
  }
  return
}
func.func @chain(%A: memref<4000xf32>) {
  affine.for %i = 1 to 4000 {
    %before = affine.load %A[%i - 1] : memref<4000xf32>
    %square = arith.mulf %before, %before : f32
    affine.store %square, %A[%i] : memref<4000xf32>
  }
  return
}
// STDERR: left_alone.mlir:3:3: remark: cannot schedule (unprofitable): the body runs only about 4 times
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: left_alone.mlir:9:3: remark: cannot schedule (unprofitable): each iteration of %i waits for the one before, and there is no other work to overlap with that
// STDERR:   affine.for %i = 1 to 4000 {
// STDERR:   ^
