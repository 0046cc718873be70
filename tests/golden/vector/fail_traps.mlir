// ARGS: run -f past_the_row
// ARGS: run -f lanes_race
// ARGS: run -f inserts_overlap
// ARGS: run -f reads_a_neighbour
// ARGS: run -f reads_all
func.func @past_the_row(%A: memref<4x4xf32>) -> vector<4xf32> {
  %v = affine.vector_load %A[0, 1] : memref<4x4xf32>, vector<4xf32>
  return %v : vector<4xf32>
}

func.func @lanes_race(%A: memref<16xf32>, %v: vector<4xf32>) {
  scf.forall (%i) = (0) to (9) step (3) {
    vector.store %v, %A[%i] : memref<16xf32>, vector<4xf32>
  }
  return
}

func.func @inserts_overlap(%t: tensor<8xf32>, %part: tensor<2xf32>) -> tensor<8xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

func.func @reads_a_neighbour(%t: tensor<8xf32>) -> tensor<8xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<8xf32>) {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %part = tensor.extract_slice %out[%next] [1] [1] : tensor<8xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

func.func @reads_all(%t: tensor<2xf32>, %zero: tensor<f32>) -> tensor<2xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> (tensor<2xf32>) {
    %sum = linalg.dot ins(%out, %t : tensor<2xf32>, tensor<2xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %out[%i] [1] [1] : tensor<f32> into tensor<2xf32>
    }
  }
  return %r : tensor<2xf32>
}
// STDERR: generated from --seed 0: %A = random:4x4
// STDERR: fail_traps.mlir:7:8: error: %A[0, 4] is out of bounds: the shape is 4x4
// STDERR:   %v = affine.vector_load %A[0, 1] : memref<4x4xf32>, vector<4xf32>
// STDERR:        ^
// STATUS: 1
// STDERR: generated from --seed 0: %A = random:16, %v = random:4
// STDERR: fail_traps.mlir:13:5: error: race: element 3 of %A is written here, and written by another iteration
// STDERR:     vector.store %v, %A[%i] : memref<16xf32>, vector<4xf32>
// STDERR:     ^
// STDERR: fail_traps.mlir:13:5: note: it is written here, in an earlier iteration
// STDERR:     vector.store %v, %A[%i] : memref<16xf32>, vector<4xf32>
// STDERR:     ^
// STDERR: fail_traps.mlir:12:3: note: in the iteration %i = 3
// STDERR:   scf.forall (%i) = (0) to (9) step (3) {
// STDERR:   ^
// STATUS: 1
// STDERR: generated from --seed 0: %t = random:8, %part = random:2
// STDERR: fail_traps.mlir:21:7: error: race: element 1 of %out is written here, and written by another iteration
// STDERR:       tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
// STDERR:       ^
// STDERR: fail_traps.mlir:21:7: note: it is written here, in an earlier iteration
// STDERR:       tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
// STDERR:       ^
// STDERR: fail_traps.mlir:19:8: note: in the iteration %i = 1
// STDERR:   %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<8xf32>) {
// STDERR:        ^
// STATUS: 1
// STDERR: generated from --seed 0: %t = random:8
// STDERR: fail_traps.mlir:32:7: error: race: element 1 of %out is written here, and read by another iteration
// STDERR:       tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
// STDERR:       ^
// STDERR: fail_traps.mlir:30:13: note: it is read here, in an earlier iteration
// STDERR:     %part = tensor.extract_slice %out[%next] [1] [1] : tensor<8xf32> to tensor<1xf32>
// STDERR:             ^
// STDERR: fail_traps.mlir:28:8: note: in the iteration %i = 1
// STDERR:   %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<8xf32>) {
// STDERR:        ^
// STATUS: 1
// STDERR: generated from --seed 0: %t = random:2, %zero = random
// STDERR: fail_traps.mlir:40:12: error: race: element 0 of %out is read here, and written by another iteration
// STDERR:     %sum = linalg.dot ins(%out, %t : tensor<2xf32>, tensor<2xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
// STDERR:            ^
// STDERR: fail_traps.mlir:42:7: note: it is written here, in an earlier iteration
// STDERR:       tensor.parallel_insert_slice %sum into %out[%i] [1] [1] : tensor<f32> into tensor<2xf32>
// STDERR:       ^
// STDERR: fail_traps.mlir:40:12: note: in the iteration %i = 1, d0 = 0
// STDERR:     %sum = linalg.dot ins(%out, %t : tensor<2xf32>, tensor<2xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
// STDERR:            ^
// STATUS: 1
