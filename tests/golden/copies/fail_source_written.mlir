// ARGS: opt -e 'pipeline %i'
func.func @chain(%A: memref<6xf32>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 1 to 6 {
    %cell = memref.alloca() : memref<1xf32, 1>
    %tag = memref.alloca() : memref<1xi32>
    affine.dma_start %A[%i - 1], %cell[0], %tag[0], %c1 : memref<6xf32>, memref<1xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c1 : memref<1xi32>
    %v = affine.load %cell[0] : memref<1xf32, 1>
    affine.store %v, %A[%i] : memref<6xf32>
  }
  return
}
// STDERR: fail_source_written.mlir:7:5: error: cannot pipeline (illegal): it would reverse a flow dependence on %A, distance (1)
// STDERR:     affine.dma_start %A[%i - 1], %cell[0], %tag[0], %c1 : memref<6xf32>, memref<1xf32, 1>, memref<1xi32>
// STDERR:     ^
// STDERR: fail_source_written.mlir:10:5: note: %A[1] is written here at i=1
// STDERR:     affine.store %v, %A[%i] : memref<6xf32>
// STDERR:     ^
// STDERR: fail_source_written.mlir:7:5: note: and read here at i=2, which would run first
// STDERR:     affine.dma_start %A[%i - 1], %cell[0], %tag[0], %c1 : memref<6xf32>, memref<1xf32, 1>, memref<1xi32>
// STDERR:     ^
// STATUS: 1
