// ARGS: opt --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' --check
// The old tensor is read afterwards. Only a write that leaves some elements needs them copied.
func.func @transfers(%t: tensor<4xf32>, %v: vector<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0.0 : f32
  %whole = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %most = vector.transfer_write %v, %t[%c1] : vector<4xf32>, tensor<4xf32>
  %old = vector.transfer_read %t[%c0], %pad : tensor<4xf32>, vector<4xf32>
  return %whole, %most, %old : tensor<4xf32>, tensor<4xf32>, vector<4xf32>
}

func.func @in_place(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> (tensor<8xf32>) {
    %old = tensor.extract_slice %out[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %new = linalg.fill ins(%x : f32) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// The fill would spoil the parts of other iterations, although the tensor starts out empty.
func.func @whole_as_scratch() -> tensor<4xindex> {
  %empty = tensor.empty() : tensor<4xindex>
  %r = scf.forall (%i) in (4) shared_outs(%out = %empty) -> (tensor<4xindex>) {
    %all = linalg.fill ins(%i : index) outs(%out : tensor<4xindex>) -> tensor<4xindex>
    %one = tensor.extract_slice %all[%i] [1] [1] : tensor<4xindex> to tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xindex> into tensor<4xindex>
    }
  }
  return %r : tensor<4xindex>
}

// Nor may it race with them where nothing reads the result.
func.func @unread_scratch(%t: tensor<4xindex>, %A: memref<4xindex>) {
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4xindex>) {
    %all = linalg.fill ins(%i : index) outs(%out : tensor<4xindex>) -> tensor<4xindex>
    %x = tensor.extract %all[%i] : tensor<4xindex>
    memref.store %x, %A[%i] : memref<4xindex>
    %one = tensor.from_elements %x : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xindex> into tensor<4xindex>
    }
  }
  return
}

// Three outputs start from one tensor: one takes two inserts, one is never read, one takes none.
func.func @one_start(%t: tensor<2x2xf32>, %a: tensor<f32>, %b: tensor<f32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %r:3 = scf.forall (%i) in (2) shared_outs(%first = %t, %dead = %t, %kept = %t) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %first[%i, 0] [1, 1] [1, 1] : tensor<f32> into tensor<2x2xf32>
      tensor.parallel_insert_slice %a into %first[%i, 1] [1, 1] [1, 1] : tensor<f32> into tensor<2x2xf32>
      tensor.parallel_insert_slice %b into %dead[%i, 0] [1, 1] [1, 1] : tensor<f32> into tensor<2x2xf32>
    }
  }
  return %r#0, %r#2 : tensor<2x2xf32>, tensor<2x2xf32>
}
// STDOUT: module {
// STDOUT:   func.func @transfers(%t: memref<4xf32>, %v: vector<4xf32>) -> (memref<4xf32>, memref<4xf32>, vector<4xf32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %pad = arith.constant 0.000000e+00 : f32
// STDOUT:     %whole = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// STDOUT:     vector.transfer_write %v, %whole[%c0] : vector<4xf32>, memref<4xf32>
// STDOUT:     %most = memref.alloc() {alignment = 64 : i64} : memref<4xf32>
// STDOUT:     memref.copy %t, %most : memref<4xf32> to memref<4xf32>
// STDOUT:     vector.transfer_write %v, %most[%c1] : vector<4xf32>, memref<4xf32>
// STDOUT:     %old = vector.transfer_read %t[%c0], %pad : memref<4xf32>, vector<4xf32>
// STDOUT:     return %whole, %most, %old : memref<4xf32>, memref<4xf32>, vector<4xf32>
// STDOUT:   }
// STDOUT:   func.func @in_place(%t: memref<8xf32> {llvm.noalias}, %x: f32) -> memref<8xf32> {
// STDOUT:     scf.forall (%i) = (0) to (8) step (2) {
// STDOUT:       %old = memref.subview %t[%i] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
// STDOUT:       linalg.fill ins(%x : f32) outs(%old : memref<2xf32, strided<[1], offset: ?>>)
// STDOUT:     }
// STDOUT:     return %t : memref<8xf32>
// STDOUT:   }
// STDOUT:   func.func @whole_as_scratch() -> memref<4xindex> {
// STDOUT:     %empty = memref.alloc() {alignment = 64 : i64} : memref<4xindex>
// STDOUT:     scf.forall (%i) in (4) {
// STDOUT:       %all = memref.alloc() {alignment = 64 : i64} : memref<4xindex>
// STDOUT:       linalg.fill ins(%i : index) outs(%all : memref<4xindex>)
// STDOUT:       %one = memref.subview %all[%i] [1] [1] : memref<4xindex> to memref<1xindex, strided<[1], offset: ?>>
// STDOUT:       %subview = memref.subview %empty[%i] [1] [1] : memref<4xindex> to memref<1xindex, strided<[1], offset: ?>>
// STDOUT:       memref.copy %one, %subview : memref<1xindex, strided<[1], offset: ?>> to memref<1xindex, strided<[1], offset: ?>>
// STDOUT:     }
// STDOUT:     return %empty : memref<4xindex>
// STDOUT:   }
// STDOUT:   func.func @unread_scratch(%t: memref<4xindex> {llvm.noalias}, %A: memref<4xindex> {llvm.noalias}) {
// STDOUT:     scf.forall (%i) in (4) {
// STDOUT:       %all = memref.alloc() {alignment = 64 : i64} : memref<4xindex>
// STDOUT:       linalg.fill ins(%i : index) outs(%all : memref<4xindex>)
// STDOUT:       %x = memref.load %all[%i] : memref<4xindex>
// STDOUT:       memref.store %x, %A[%i] : memref<4xindex>
// STDOUT:       %one = memref.alloc() {alignment = 64 : i64} : memref<1xindex>
// STDOUT:       %c0 = arith.constant 0 : index
// STDOUT:       memref.store %x, %one[%c0] : memref<1xindex>
// STDOUT:       %subview = memref.subview %t[%i] [1] [1] : memref<4xindex> to memref<1xindex, strided<[1], offset: ?>>
// STDOUT:       memref.copy %one, %subview : memref<1xindex> to memref<1xindex, strided<[1], offset: ?>>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @one_start(%t: memref<2x2xf32>, %a: memref<f32>, %b: memref<f32>) -> (memref<2x2xf32>, memref<2x2xf32>) {
// STDOUT:     %r = memref.alloc() {alignment = 64 : i64} : memref<2x2xf32>
// STDOUT:     memref.copy %t, %r : memref<2x2xf32> to memref<2x2xf32>
// STDOUT:     %r_1 = memref.alloc() {alignment = 64 : i64} : memref<2x2xf32>
// STDOUT:     scf.forall (%i) in (2) {
// STDOUT:       %subview = memref.subview %r[%i, 0] [1, 1] [1, 1] : memref<2x2xf32> to memref<f32, strided<[], offset: ?>>
// STDOUT:       memref.copy %a, %subview : memref<f32> to memref<f32, strided<[], offset: ?>>
// STDOUT:       %subview_1 = memref.subview %r[%i, 1] [1, 1] [1, 1] : memref<2x2xf32> to memref<f32, strided<[], offset: ?>>
// STDOUT:       memref.copy %a, %subview_1 : memref<f32> to memref<f32, strided<[], offset: ?>>
// STDOUT:       %subview_2 = memref.subview %r_1[%i, 0] [1, 1] [1, 1] : memref<2x2xf32> to memref<f32, strided<[], offset: ?>>
// STDOUT:       memref.copy %b, %subview_2 : memref<f32> to memref<f32, strided<[], offset: ?>>
// STDOUT:     }
// STDOUT:     return %r, %t : memref<2x2xf32>, memref<2x2xf32>
// STDOUT:   }
// STDOUT: }
// STDERR: check `--one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"`: 5 of 5 functions the same, on 81 inputs (tested, not proved); note: up to 8 new buffers leak in a run of @unread_scratch
// STDERR: bufferize.mlir:28:12: remark: this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs
// STDERR:     %all = linalg.fill ins(%i : index) outs(%out : tensor<4xindex>) -> tensor<4xindex>
// STDERR:            ^
// STDERR: check: 5 functions checked, 0 unchecked
