// ARGS: opt --affine-loop-tile -f tensors -o /dev/null
// ARGS: opt --affine-parallelize -f buffers -o /dev/null
// With the advice taken, nothing is said.
// ARGS: opt --convert-linalg-to-affine-loops --affine-parallelize -f buffers -o /dev/null
func.func @tensors(%x: f32, %t: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
func.func @buffers(%x: f32, %A: memref<8xf32>) {
  linalg.fill ins(%x : f32) outs(%A : memref<8xf32>)
  return
}
// STDERR: pass_finds_only_linalg.mlir:6:8: remark: cannot use --affine-loop-tile (unsupported): it works on `affine.for`, and there is only `linalg.fill` here
// STDERR:   %r = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
// STDERR:        ^
// STDERR: help: put --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-affine-loops before it
// STDERR: pass_finds_only_linalg.mlir:10:3: remark: cannot use --affine-parallelize (unsupported): it works on `affine.for`, and there is only `linalg.fill` here
// STDERR:   linalg.fill ins(%x : f32) outs(%A : memref<8xf32>)
// STDERR:   ^
// STDERR: help: put --convert-linalg-to-affine-loops before it
