// ARGS: run
// The destination already holds values, but it may not be read until the transfer has been waited for.

func.func @main() -> i64 {
  %c4 = arith.constant 4 : index
  %k0 = arith.constant 0 : i64
  %k7 = arith.constant 7 : i64
  %slow = memref.alloca() : memref<4xi64>
  %fast = memref.alloca() : memref<4xi64, 1>
  %tag = memref.alloca() : memref<1xi32>
  affine.for %i = 0 to 4 {
    affine.store %k7, %slow[%i] : memref<4xi64>
    affine.store %k0, %fast[%i] : memref<4xi64, 1>
  }
  affine.dma_start %slow[0], %fast[0], %tag[0], %c4 : memref<4xi64>, memref<4xi64, 1>, memref<1xi32>
  %v = affine.load %fast[2] : memref<4xi64, 1>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  return %v : i64
}
// STDERR: fail_dma_read_before_wait.mlir:16:8: error: element 2 of %fast is read before the wait for the DMA that fills it
// STDERR:   %v = affine.load %fast[2] : memref<4xi64, 1>
// STDERR:        ^
// STATUS: 1
