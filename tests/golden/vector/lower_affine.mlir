// ARGS: opt --lower-affine
// ARGS: opt --lower-affine --raise-scf-to-affine
func.func @copy(%A: memref<16xf32>, %B: memref<16xf32, strided<[2]>>) {
  affine.for %i = 0 to 12 step 4 {
    %a = affine.vector_load %A[%i + 1] : memref<16xf32>, vector<4xf32>
    %b = affine.vector_load %B[%i] : memref<16xf32, strided<[2]>>, vector<4xf32>
    affine.vector_store %b, %A[%i] : memref<16xf32>, vector<4xf32>
    affine.vector_store %a, %B[%i] : memref<16xf32, strided<[2]>>, vector<4xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @copy(%A: memref<16xf32>, %B: memref<16xf32, strided<[2]>>) {
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c12 = arith.constant 12 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     scf.for %i = %c0 to %c12 step %c4 {
// STDOUT:       %0 = arith.addi %i, %c1 : index
// STDOUT:       %a = vector.load %A[%0] : memref<16xf32>, vector<4xf32>
// STDOUT:       %cst = arith.constant 0.000000e+00 : f32
// STDOUT:       %b = vector.transfer_read %B[%i], %cst {in_bounds = [true]} : memref<16xf32, strided<[2]>>, vector<4xf32>
// STDOUT:       vector.store %b, %A[%i] : memref<16xf32>, vector<4xf32>
// STDOUT:       vector.transfer_write %a, %B[%i] {in_bounds = [true]} : vector<4xf32>, memref<16xf32, strided<[2]>>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDOUT: module {
// STDOUT:   func.func @copy(%A: memref<16xf32>, %B: memref<16xf32, strided<[2]>>) {
// STDOUT:     affine.for %i = 0 to 12 step 4 {
// STDOUT:       %a = affine.vector_load %A[%i + 1] : memref<16xf32>, vector<4xf32>
// STDOUT:       %cst = arith.constant 0.000000e+00 : f32
// STDOUT:       %b = vector.transfer_read %B[%i], %cst {in_bounds = [true]} : memref<16xf32, strided<[2]>>, vector<4xf32>
// STDOUT:       affine.vector_store %b, %A[%i] : memref<16xf32>, vector<4xf32>
// STDOUT:       vector.transfer_write %a, %B[%i] {in_bounds = [true]} : vector<4xf32>, memref<16xf32, strided<[2]>>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
