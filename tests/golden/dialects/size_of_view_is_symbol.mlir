// ARGS: opt
func.func @f(%bytes: memref<?xi8>, %n: index) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %view = memref.view %bytes[%c0][%n] : memref<?xi8> to memref<?xf32>
    %size = memref.dim %view, %c0 : memref<?xf32>
    affine.for %j = 0 to %size {
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%bytes: memref<?xi8>, %n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       %view = memref.view %bytes[%c0][%n] : memref<?xi8> to memref<?xf32>
// STDOUT:       %size = memref.dim %view, %c0 : memref<?xf32>
// STDOUT:       affine.for %j = 0 to %size {
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
