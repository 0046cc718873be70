// ARGS: opt --fold-memref-alias-ops --remarks=all --check
func.func @chain(%A: memref<8x16xf32>) {
  affine.for %i = 0 to 8 {
    %row = memref.subview %A[%i, 2] [1, 4] [1, 3] : memref<8x16xf32> to memref<4xf32, strided<[3], offset: ?>>
    %square = memref.expand_shape %row [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[3], offset: ?>> into memref<2x2xf32, strided<[6, 3], offset: ?>>
    %flipped = memref.transpose %square (i, j) -> (j, i) : memref<2x2xf32, strided<[6, 3], offset: ?>> to memref<2x2xf32, strided<[3, 6], offset: ?>>
    affine.for %j = 0 to 2 {
      %x = affine.load %flipped[%j, 1] : memref<2x2xf32, strided<[3, 6], offset: ?>>
      memref.store %x, %row[%j] : memref<4xf32, strided<[3], offset: ?>>
    }
  }
  return
}
func.func @dynamic(%A: memref<?x?xf32>) -> f32 {
  %c3 = arith.constant 3 : index
  %flat = memref.collapse_shape %A [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %x = memref.load %flat[%c3] : memref<?xf32>
  return %x : f32
}
func.func @nested(%A: memref<8x16xf32>, %B: memref<2xf32>) {
  %tile = memref.subview %A[2, 4] [4, 8] [1, 1] : memref<8x16xf32> to memref<4x8xf32, strided<[16, 1], offset: 36>>
  %pair = memref.subview %tile[1, 1] [1, 2] [1, 2] : memref<4x8xf32, strided<[16, 1], offset: 36>> to memref<2xf32, strided<[2], offset: 53>>
  memref.copy %pair, %B : memref<2xf32, strided<[2], offset: 53>> to memref<2xf32>
  return
}
// The stride is an induction variable, and the cast may reach outside `%A`.
func.func @kept(%A: memref<8xf32>, %offset: index) {
  %any = memref.reinterpret_cast %A to offset: [%offset], sizes: [1], strides: [1] : memref<8xf32> to memref<1xf32, strided<[1], offset: ?>>
  affine.for %i = 1 to 3 {
    %some = memref.subview %A[0] [2] [%i] : memref<8xf32> to memref<2xf32, strided<[?]>>
    affine.for %j = 0 to 2 {
      %x = affine.load %some[%j] : memref<2xf32, strided<[?]>>
      affine.store %x, %any[0] : memref<1xf32, strided<[1], offset: ?>>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @chain(%A: memref<8x16xf32>) {
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       affine.for %j = 0 to 2 {
// STDOUT:         %x = affine.load %A[%i, %j * 3 + 8] : memref<8x16xf32>
// STDOUT:         %0 = affine.apply affine_map<(d0) -> (d0 * 3 + 2)>(%j)
// STDOUT:         memref.store %x, %A[%i, %0] : memref<8x16xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @dynamic(%A: memref<?x?xf32>) -> f32 {
// STDOUT:     %c3 = arith.constant 3 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %dim = memref.dim %A, %c1 : memref<?x?xf32>
// STDOUT:     %0 = affine.apply affine_map<()[s0] -> (3 floordiv s0)>()[%dim]
// STDOUT:     %1 = affine.apply affine_map<()[s0] -> (3 mod s0)>()[%dim]
// STDOUT:     %x = memref.load %A[%0, %1] : memref<?x?xf32>
// STDOUT:     return %x : f32
// STDOUT:   }
// STDOUT:   func.func @nested(%A: memref<8x16xf32>, %B: memref<2xf32>) {
// STDOUT:     %pair = memref.subview %A[3, 5] [1, 2] [1, 2] : memref<8x16xf32> to memref<2xf32, strided<[2], offset: 53>>
// STDOUT:     memref.copy %pair, %B : memref<2xf32, strided<[2], offset: 53>> to memref<2xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @kept(%A: memref<8xf32>, %offset: index) {
// STDOUT:     %any = memref.reinterpret_cast %A to offset: [%offset], sizes: [1], strides: [1] : memref<8xf32> to memref<1xf32, strided<[1], offset: ?>>
// STDOUT:     affine.for %i = 1 to 3 {
// STDOUT:       %some = memref.subview %A[0] [2] [%i] : memref<8xf32> to memref<2xf32, strided<[?]>>
// STDOUT:       affine.for %j = 0 to 2 {
// STDOUT:         %x = affine.load %some[%j] : memref<2xf32, strided<[?]>>
// STDOUT:         affine.store %x, %any[0] : memref<1xf32, strided<[1], offset: ?>>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: fold_views.mlir:8:12: remark: folded the view %flipped into the access
// STDERR:       %x = affine.load %flipped[%j, 1] : memref<2x2xf32, strided<[3, 6], offset: ?>>
// STDERR:            ^
// STDERR: fold_views.mlir:8:12: remark: folded the view %square into the access
// STDERR:       %x = affine.load %flipped[%j, 1] : memref<2x2xf32, strided<[3, 6], offset: ?>>
// STDERR:            ^
// STDERR: fold_views.mlir:8:12: remark: folded the view %row into the access
// STDERR:       %x = affine.load %flipped[%j, 1] : memref<2x2xf32, strided<[3, 6], offset: ?>>
// STDERR:            ^
// STDERR: fold_views.mlir:9:7: remark: folded the view %row into the access
// STDERR:       memref.store %x, %row[%j] : memref<4xf32, strided<[3], offset: ?>>
// STDERR:       ^
// STDERR: fold_views.mlir:17:8: remark: folded the view %flat into the access
// STDERR:   %x = memref.load %flat[%c3] : memref<?xf32>
// STDERR:        ^
// STDERR: fold_views.mlir:32:12: remark: cannot fold the view (unsupported): the subscripts would not be affine with the offsets, sizes and strides of %some
// STDERR:       %x = affine.load %some[%j] : memref<2xf32, strided<[?]>>
// STDERR:            ^
// STDERR: fold_views.mlir:28:10: remark: cannot fold the view (unsupported): it is not proved which elements of its source `memref.reinterpret_cast` shows
// STDERR:   %any = memref.reinterpret_cast %A to offset: [%offset], sizes: [1], strides: [1] : memref<8xf32> to memref<1xf32, strided<[1], offset: ?>>
// STDERR:          ^
// STDERR: check `--fold-memref-alias-ops`: 4 of 4 functions the same, on 80 inputs (tested, not proved)
// STDERR: check: 4 functions checked, 0 unchecked
