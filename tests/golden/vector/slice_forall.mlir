// ARGS: slice %r --backward
// ARGS: slice %z --forward
func.func @f(%t: tensor<8xf32>, %x: f32, %y: f32) -> tensor<8xf32> {
  %z = arith.addf %x, %y : f32
  %u = arith.mulf %x, %y : f32
  %r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> (tensor<8xf32>) {
    %old = tensor.extract_slice %out[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %new = linalg.fill ins(%z : f32) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}
// STDOUT: slice_forall.mlir:4:8: %z = arith.addf %x, %y : f32
// STDOUT: slice_forall.mlir:6:8: %r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> (tensor<8xf32>) {
// STDOUT: slice_forall.mlir:7:12: %old = tensor.extract_slice %out[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
// STDOUT: slice_forall.mlir:8:12: %new = linalg.fill ins(%z : f32) outs(%old : tensor<2xf32>) -> tensor<2xf32>
// STDOUT: slice_forall.mlir:8:12: %new = linalg.fill ins(%z : f32) outs(%old : tensor<2xf32>) -> tensor<2xf32>
// STDOUT: slice_forall.mlir:9:5: scf.forall.in_parallel {
// STDOUT: slice_forall.mlir:6:8: %r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> (tensor<8xf32>) {
// STDOUT: slice_forall.mlir:8:12: %new = linalg.fill ins(%z : f32) outs(%old : tensor<2xf32>) -> tensor<2xf32>
// STDOUT: slice_forall.mlir:8:12: %new = linalg.fill ins(%z : f32) outs(%old : tensor<2xf32>) -> tensor<2xf32>
// STDOUT: slice_forall.mlir:9:5: scf.forall.in_parallel {
// STDOUT: slice_forall.mlir:10:7: tensor.parallel_insert_slice %new into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
// STDOUT: slice_forall.mlir:13:3: return %r : tensor<8xf32>
