// ARGS: opt --fold-memref-alias-ops --check
func.func @views(%A: memref<8x8xf32>, %pad: f32, %mask: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %c1 = arith.constant 1 : index
  %row = memref.subview %A[2, 1] [1, 6] [1, 1] : memref<8x8xf32> to memref<6xf32, strided<[1], offset: 17>>
  %column = memref.subview %A[1, 3] [6, 1] [1, 1] : memref<8x8xf32> to memref<6xf32, strided<[8], offset: 11>>
  %a = affine.vector_load %row[2] : memref<6xf32, strided<[1], offset: 17>>, vector<4xf32>
  vector.maskedstore %row[%c1], %mask, %a : memref<6xf32, strided<[1], offset: 17>>, vector<4xi1>, vector<4xf32>
  %b = vector.transfer_read %column[%c1], %pad, %mask {in_bounds = [true]} : memref<6xf32, strided<[8], offset: 11>>, vector<4xf32>
  %clipped = vector.transfer_read %row[%c1], %pad : memref<6xf32, strided<[1], offset: 17>>, vector<4xf32>
  %down = affine.vector_load %column[0] : memref<6xf32, strided<[8], offset: 11>>, vector<4xf32>
  return %b, %clipped, %down : vector<4xf32>, vector<4xf32>, vector<4xf32>
}
// STDOUT: module {
// STDOUT:   func.func @views(%A: memref<8x8xf32>, %pad: f32, %mask: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %row = memref.subview %A[2, 1] [1, 6] [1, 1] : memref<8x8xf32> to memref<6xf32, strided<[1], offset: 17>>
// STDOUT:     %column = memref.subview %A[1, 3] [6, 1] [1, 1] : memref<8x8xf32> to memref<6xf32, strided<[8], offset: 11>>
// STDOUT:     %a = affine.vector_load %A[2, 3] : memref<8x8xf32>, vector<4xf32>
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %c2_1 = arith.constant 2 : index
// STDOUT:     vector.maskedstore %A[%c2, %c2_1], %mask, %a : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
// STDOUT:     %c2_2 = arith.constant 2 : index
// STDOUT:     %c3 = arith.constant 3 : index
// STDOUT:     %b = vector.transfer_read %A[%c2_2, %c3], %pad, %mask {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<8x8xf32>, vector<4xf32>
// STDOUT:     %clipped = vector.transfer_read %row[%c1], %pad : memref<6xf32, strided<[1], offset: 17>>, vector<4xf32>
// STDOUT:     %down = affine.vector_load %column[0] : memref<6xf32, strided<[8], offset: 11>>, vector<4xf32>
// STDOUT:     return %b, %clipped, %down : vector<4xf32>, vector<4xf32>, vector<4xf32>
// STDOUT:   }
// STDOUT: }
// STDERR: fold_views.mlir:9:14: remark: cannot fold the view (unsupported): the transfer stops at the end of %row, as it is not `in_bounds`
// STDERR:   %clipped = vector.transfer_read %row[%c1], %pad : memref<6xf32, strided<[1], offset: 17>>, vector<4xf32>
// STDERR:              ^
// STDERR: fold_views.mlir:10:11: remark: cannot fold the view (unsupported): the lanes would not be neighbours in %A
// STDERR:   %down = affine.vector_load %column[0] : memref<6xf32, strided<[8], offset: 11>>, vector<4xf32>
// STDERR:           ^
// STDERR: check `--fold-memref-alias-ops`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
