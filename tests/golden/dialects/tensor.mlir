// ARGS: opt --renumber
func.func @new(%n: index, %x: i8) {
  %empty = tensor.empty(%n) : tensor<3x?xi8>
  %pair = tensor.from_elements %x, %x : tensor<2xi8>
  %same = tensor.splat %x[%n] : tensor<?xi8>
  %iota = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %wide = tensor.pad %pair nofold low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<?xi8>
  return
}

func.func @parts(%t: tensor<3x?xi8>, %i: index) {
  %x = tensor.extract %t[%i, %i] : tensor<3x?xi8>
  %u = tensor.insert %x into %t[%i, %i] : tensor<3x?xi8>
  %n = tensor.dim %u, %i : tensor<3x?xi8>
  %row = tensor.extract_slice %u[2, 0] [1, %n] [1, 1] : tensor<3x?xi8> to tensor<?xi8>
  %v = tensor.insert_slice %row into %u[0, 0] [1, %n] [1, 1] : tensor<?xi8> into tensor<3x?xi8>
  %flat = tensor.collapse_shape %v [[0, 1]] : tensor<3x?xi8> into tensor<?xi8>
  %back = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 3] : tensor<?xi8> into tensor<?x3xi8>
  %known = tensor.cast %back : tensor<?x3xi8> to tensor<7x3xi8>
  return
}

func.func @border(%m: memref<?xi8>, %n: index) {
  %t = bufferization.to_tensor %m restrict writable : memref<?xi8> to tensor<?xi8>
  %fresh = bufferization.alloc_tensor(%n) {memory_space = 3} : tensor<?xi8>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<?xi8>
  %placed = bufferization.materialize_in_destination %copy in %fresh : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  bufferization.materialize_in_destination %placed in writable %m : (tensor<?xi8>, memref<?xi8>) -> ()
  %buffer = bufferization.to_buffer %copy read_only : tensor<?xi8> to memref<?xi8>
  %clone = bufferization.clone %buffer : memref<?xi8> to memref<?xi8>
  return
}
// STDOUT: module {
// STDOUT:   func.func @new(%arg0: index, %arg1: i8) {
// STDOUT:     %0 = tensor.empty(%arg0) : tensor<3x?xi8>
// STDOUT:     %from_elements = tensor.from_elements %arg1, %arg1 : tensor<2xi8>
// STDOUT:     %splat = tensor.splat %arg1[%arg0] : tensor<?xi8>
// STDOUT:     %generated = tensor.generate %arg0 {
// STDOUT:     ^bb0(%arg2: index):
// STDOUT:       tensor.yield %arg2 : index
// STDOUT:     } : tensor<?xindex>
// STDOUT:     %padded = tensor.pad %from_elements nofold low[1] high[%arg0] {
// STDOUT:     ^bb0(%arg2: index):
// STDOUT:       tensor.yield %arg1 : i8
// STDOUT:     } : tensor<2xi8> to tensor<?xi8>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @parts(%arg0: tensor<3x?xi8>, %arg1: index) {
// STDOUT:     %extracted = tensor.extract %arg0[%arg1, %arg1] : tensor<3x?xi8>
// STDOUT:     %inserted = tensor.insert %extracted into %arg0[%arg1, %arg1] : tensor<3x?xi8>
// STDOUT:     %dim = tensor.dim %inserted, %arg1 : tensor<3x?xi8>
// STDOUT:     %extracted_slice = tensor.extract_slice %inserted[2, 0] [1, %dim] [1, 1] : tensor<3x?xi8> to tensor<?xi8>
// STDOUT:     %inserted_slice = tensor.insert_slice %extracted_slice into %inserted[0, 0] [1, %dim] [1, 1] : tensor<?xi8> into tensor<3x?xi8>
// STDOUT:     %collapsed = tensor.collapse_shape %inserted_slice [[0, 1]] : tensor<3x?xi8> into tensor<?xi8>
// STDOUT:     %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%dim, 3] : tensor<?xi8> into tensor<?x3xi8>
// STDOUT:     %cast = tensor.cast %expanded : tensor<?x3xi8> to tensor<7x3xi8>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @border(%arg0: memref<?xi8>, %arg1: index) {
// STDOUT:     %0 = bufferization.to_tensor %arg0 restrict writable : memref<?xi8> to tensor<?xi8>
// STDOUT:     %1 = bufferization.alloc_tensor(%arg1) {memory_space = 3 : i64} : tensor<?xi8>
// STDOUT:     %2 = bufferization.alloc_tensor() copy(%0) : tensor<?xi8>
// STDOUT:     %3 = bufferization.materialize_in_destination %2 in %1 : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
// STDOUT:     bufferization.materialize_in_destination %3 in writable %arg0 : (tensor<?xi8>, memref<?xi8>) -> ()
// STDOUT:     %4 = bufferization.to_buffer %2 read_only : tensor<?xi8> to memref<?xi8>
// STDOUT:     %5 = bufferization.clone %4 : memref<?xi8> to memref<?xi8>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
