// ARGS: opt --mlir-print-local-scope --affine-loop-permute=permutation-map=1,0
func.func @loaded(%A: memref<?x?xf32>, %header: memref<2xi32>, %x: f32) {
  %r = affine.load %header[0] : memref<2xi32>
  %c = affine.load %header[1] : memref<2xi32>
  %rows = arith.index_cast %r : i32 to index
  %columns = arith.index_cast %c : i32 to index
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      affine.store %x, %A[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
func.func @given(%A: memref<?x?xf32>, %rows: index, %columns: index, %x: f32) {
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      affine.store %x, %A[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @loaded(%A: memref<?x?xf32>, %header: memref<2xi32>, %x: f32) {
// STDOUT:     %r = affine.load %header[0] : memref<2xi32>
// STDOUT:     %c = affine.load %header[1] : memref<2xi32>
// STDOUT:     %rows = arith.index_cast %r : i32 to index
// STDOUT:     %columns = arith.index_cast %c : i32 to index
// STDOUT:     affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%rows] {
// STDOUT:       affine.for %j = 0 to %columns {
// STDOUT:         affine.for %i = 0 to %rows {
// STDOUT:           affine.store %x, %A[%i, %j] : memref<?x?xf32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @given(%A: memref<?x?xf32>, %rows: index, %columns: index, %x: f32) {
// STDOUT:     affine.for %j = 0 to %columns {
// STDOUT:       affine.for %i = 0 to %rows {
// STDOUT:         affine.store %x, %A[%i, %j] : memref<?x?xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
