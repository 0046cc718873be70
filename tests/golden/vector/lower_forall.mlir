// ARGS: opt --scf-forall-to-for --check
// ARGS: opt --scf-forall-to-parallel --check
func.func @tensors(%t: tensor<4x2xf32>, %x: tensor<f32>) -> tensor<4x2xf32> {
  %r = scf.forall (%i, %j) = (1, 0) to (4, 2) step (2, 1) shared_outs(%out = %t) -> (tensor<4x2xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %out[%i, %j] [1, 1] [1, 1] : tensor<f32> into tensor<4x2xf32>
    }
  }
  return %r : tensor<4x2xf32>
}

func.func @buffers(%A: memref<?xindex>, %n: index) {
  scf.forall () in () {
    scf.forall (%i) in (%n) {
      memref.store %i, %A[%i] : memref<?xindex>
    } {mapping = [#gpu.thread<x>]}
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @tensors(%t: tensor<4x2xf32>, %x: tensor<f32>) -> tensor<4x2xf32> {
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %r = scf.for %i = %c1 to %c4 step %c2 iter_args(%0 = %t) -> (tensor<4x2xf32>) {
// STDOUT:       %1 = scf.for %j = %c0 to %c2 step %c1 iter_args(%out = %0) -> (tensor<4x2xf32>) {
// STDOUT:         %inserted_slice = tensor.insert_slice %x into %out[%i, %j] [1, 1] [1, 1] : tensor<f32> into tensor<4x2xf32>
// STDOUT:         scf.yield %inserted_slice : tensor<4x2xf32>
// STDOUT:       }
// STDOUT:       scf.yield %1 : tensor<4x2xf32>
// STDOUT:     }
// STDOUT:     return %r : tensor<4x2xf32>
// STDOUT:   }
// STDOUT:   func.func @buffers(%A: memref<?xindex>, %n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     scf.for %0 = %c0 to %c1 step %c1 {
// STDOUT:       scf.for %i = %c0 to %n step %c1 {
// STDOUT:         memref.store %i, %A[%i] : memref<?xindex>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--scf-forall-to-for`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func @tensors(%t: tensor<4x2xf32>, %x: tensor<f32>) -> tensor<4x2xf32> {
// STDOUT:     %r = scf.forall (%i, %j) = (1, 0) to (4, 2) step (2, 1) shared_outs(%out = %t) -> (tensor<4x2xf32>) {
// STDOUT:       scf.forall.in_parallel {
// STDOUT:         tensor.parallel_insert_slice %x into %out[%i, %j] [1, 1] [1, 1] : tensor<f32> into tensor<4x2xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return %r : tensor<4x2xf32>
// STDOUT:   }
// STDOUT:   func.func @buffers(%A: memref<?xindex>, %n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     scf.parallel (%0) = (%c0) to (%c1) step (%c1) {
// STDOUT:       scf.parallel (%i) = (%c0) to (%n) step (%c1) {
// STDOUT:         memref.store %i, %A[%i] : memref<?xindex>
// STDOUT:         scf.reduce 
// STDOUT:       } {mapping = [#gpu.thread<x>]}
// STDOUT:       scf.reduce 
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: lower_forall.mlir:4:8: remark: cannot lower (unsupported): an `scf.parallel` cannot share tensors
// STDERR:   %r = scf.forall (%i, %j) = (1, 0) to (4, 2) step (2, 1) shared_outs(%out = %t) -> (tensor<4x2xf32>) {
// STDERR:        ^
// STDERR: help: run --one-shot-bufferize first
// STDERR: check `--scf-forall-to-parallel`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
