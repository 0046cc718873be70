// ARGS: opt --affine-pipeline-data-transfer --check
// The loop does not run, so its buffer, whose size is negative, is never allocated.

func.func @kernel(%A: memref<8xi64>, %B: memref<8xi64>, %n: index) {
  %len = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%n]
  affine.for %i = 0 to %len {
    %tag = memref.alloc() : memref<1xi32>
    %X = memref.alloc(%len) : memref<?xi64, 1>
    affine.dma_start %A[0], %X[0], %tag[0], %len : memref<8xi64>, memref<?xi64, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %len : memref<1xi32>
    %v = affine.load %X[%i] : memref<?xi64, 1>
    affine.store %v, %B[%i] : memref<8xi64>
    memref.dealloc %tag : memref<1xi32>
    memref.dealloc %X : memref<?xi64, 1>
  }
  return
}

func.func @main() -> i64 {
  %A = memref.alloca() : memref<8xi64>
  %B = memref.alloca() : memref<8xi64>
  %k5 = arith.constant 5 : i64
  %c0 = arith.constant 0 : index
  linalg.fill ins(%k5 : i64) outs(%A : memref<8xi64>)
  linalg.fill ins(%k5 : i64) outs(%B : memref<8xi64>)
  func.call @kernel(%A, %B, %c0) : (memref<8xi64>, memref<8xi64>, index) -> ()
  %r = affine.load %B[3] : memref<8xi64>
  return %r : i64
}
// STDOUT: module {
// STDOUT:   func.func @kernel(%A: memref<8xi64>, %B: memref<8xi64>, %n: index) {
// STDOUT:     %len = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%n]
// STDOUT:     affine.for %i = 0 to %len {
// STDOUT:       %tag = memref.alloc() : memref<1xi32>
// STDOUT:       %X = memref.alloc(%len) : memref<?xi64, 1>
// STDOUT:       affine.dma_start %A[0], %X[0], %tag[0], %len : memref<8xi64>, memref<?xi64, 1>, memref<1xi32>
// STDOUT:       affine.dma_wait %tag[0], %len : memref<1xi32>
// STDOUT:       %v = affine.load %X[%i] : memref<?xi64, 1>
// STDOUT:       affine.store %v, %B[%i] : memref<8xi64>
// STDOUT:       memref.dealloc %tag : memref<1xi32>
// STDOUT:       memref.dealloc %X : memref<?xi64, 1>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @main() -> i64 {
// STDOUT:     %A = memref.alloca() : memref<8xi64>
// STDOUT:     %B = memref.alloca() : memref<8xi64>
// STDOUT:     %k5 = arith.constant 5 : i64
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     linalg.fill ins(%k5 : i64) outs(%A : memref<8xi64>)
// STDOUT:     linalg.fill ins(%k5 : i64) outs(%B : memref<8xi64>)
// STDOUT:     call @kernel(%A, %B, %c0) : (memref<8xi64>, memref<8xi64>, index) -> ()
// STDOUT:     %r = affine.load %B[3] : memref<8xi64>
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT: }
// STDERR: size_of_empty_loop.mlir:6:3: remark: cannot pipeline (unknown): %X would be allocated where it may not be needed, and its size is not bounded there
// STDERR:   affine.for %i = 0 to %len {
// STDERR:   ^
// STDERR: check `--affine-pipeline-data-transfer`: nothing changed, so nothing was run
// STDERR: check: 0 functions checked, 0 unchecked
