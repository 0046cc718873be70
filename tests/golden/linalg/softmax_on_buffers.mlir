// ARGS: opt --convert-linalg-to-affine-loops --check
func.func @in_place(%m: memref<?x3xf32>) {
  linalg.softmax dimension(1) ins(%m : memref<?x3xf32>) outs(%m : memref<?x3xf32>)
  return
}
// STDOUT: module {
// STDOUT:   func.func @in_place(%m: memref<?x3xf32>) {
// STDOUT:     %cst = arith.constant 0xFF800000 : f32
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %dim = memref.dim %m, %c0 : memref<?x3xf32>
// STDOUT:     %largest = memref.alloc(%dim) : memref<?xf32>
// STDOUT:     %c0_1 = arith.constant 0 : index
// STDOUT:     %dim_1 = memref.dim %m, %c0_1 : memref<?x3xf32>
// STDOUT:     affine.for %i = 0 to %dim_1 {
// STDOUT:       affine.store %cst, %largest[%i] : memref<?xf32>
// STDOUT:     }
// STDOUT:     affine.for %i_2 = 0 to %dim_1 {
// STDOUT:       affine.for %j = 0 to 3 {
// STDOUT:         %0 = affine.load %m[%i_2, %j] : memref<?x3xf32>
// STDOUT:         %1 = affine.load %largest[%i_2] : memref<?xf32>
// STDOUT:         %2 = arith.maxnumf %1, %0 : f32
// STDOUT:         affine.store %2, %largest[%i_2] : memref<?xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     affine.for %i_3 = 0 to %dim_1 {
// STDOUT:       affine.for %j_2 = 0 to 3 {
// STDOUT:         %3 = affine.load %m[%i_3, %j_2] : memref<?x3xf32>
// STDOUT:         %4 = affine.load %largest[%i_3] : memref<?xf32>
// STDOUT:         %5 = arith.subf %3, %4 : f32
// STDOUT:         %6 = math.exp %5 : f32
// STDOUT:         affine.store %6, %m[%i_3, %j_2] : memref<?x3xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     %cst_1 = arith.constant 0.000000e+00 : f32
// STDOUT:     %c0_2 = arith.constant 0 : index
// STDOUT:     %dim_2 = memref.dim %m, %c0_2 : memref<?x3xf32>
// STDOUT:     %total = memref.alloc(%dim_2) : memref<?xf32>
// STDOUT:     affine.for %i_4 = 0 to %dim_1 {
// STDOUT:       affine.store %cst_1, %total[%i_4] : memref<?xf32>
// STDOUT:     }
// STDOUT:     affine.for %i_5 = 0 to %dim_1 {
// STDOUT:       affine.for %j_3 = 0 to 3 {
// STDOUT:         %7 = affine.load %m[%i_5, %j_3] : memref<?x3xf32>
// STDOUT:         %8 = affine.load %total[%i_5] : memref<?xf32>
// STDOUT:         %9 = arith.addf %8, %7 : f32
// STDOUT:         affine.store %9, %total[%i_5] : memref<?xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     affine.for %i_6 = 0 to %dim_1 {
// STDOUT:       affine.for %j_4 = 0 to 3 {
// STDOUT:         %10 = affine.load %total[%i_6] : memref<?xf32>
// STDOUT:         %11 = affine.load %m[%i_6, %j_4] : memref<?x3xf32>
// STDOUT:         %12 = arith.divf %11, %10 : f32
// STDOUT:         affine.store %12, %m[%i_6, %j_4] : memref<?x3xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     memref.dealloc %largest : memref<?xf32>
// STDOUT:     memref.dealloc %total : memref<?xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--convert-linalg-to-affine-loops`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
