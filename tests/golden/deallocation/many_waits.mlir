// ARGS: opt --buffer-deallocation-pipeline
// No wait is certainly that of the transfer, so its buffers live until the last on each path.
func.func @waits(%A: memref<4xf32>, %c: i1, %i: index, %n: index) {
  %c0 = arith.constant 0 : index
  %fast = memref.alloc() : memref<4xf32, 1>
  %tags = memref.alloc() : memref<4xi32>
  memref.dma_start %A[%c0], %fast[%c0], %n, %tags[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<4xi32>
  memref.dma_wait %tags[%i], %n : memref<4xi32>
  scf.if %c {
    memref.dma_wait %tags[%i], %n : memref<4xi32>
  }
  memref.dma_wait %tags[%i], %n : memref<4xi32>
  %other = scf.if %c -> memref<4xf32, 1> {
    memref.dma_wait %tags[%i], %n : memref<4xi32>
    memref.dma_wait %tags[%n], %n : memref<4xi32>
    %new = memref.alloc() : memref<4xf32, 1>
    scf.yield %new : memref<4xf32, 1>
  } else {
    memref.dma_wait %tags[%n], %n : memref<4xi32>
    scf.yield %fast : memref<4xf32, 1>
  }
  memref.copy %other, %A : memref<4xf32, 1> to memref<4xf32>
  return
}
// STDOUT: module {
// STDOUT:   func.func @waits(%A: memref<4xf32>, %c: i1, %i: index, %n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %fast = memref.alloc() : memref<4xf32, 1>
// STDOUT:     %tags = memref.alloc() : memref<4xi32>
// STDOUT:     memref.dma_start %A[%c0], %fast[%c0], %n, %tags[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<4xi32>
// STDOUT:     memref.dma_wait %tags[%i], %n : memref<4xi32>
// STDOUT:     scf.if %c {
// STDOUT:       memref.dma_wait %tags[%i], %n : memref<4xi32>
// STDOUT:     }
// STDOUT:     memref.dma_wait %tags[%i], %n : memref<4xi32>
// STDOUT:     %other = scf.if %c -> (memref<4xf32, 1>) {
// STDOUT:       memref.dma_wait %tags[%i], %n : memref<4xi32>
// STDOUT:       memref.dma_wait %tags[%n], %n : memref<4xi32>
// STDOUT:       memref.dealloc %fast : memref<4xf32, 1>
// STDOUT:       %new = memref.alloc() : memref<4xf32, 1>
// STDOUT:       scf.yield %new : memref<4xf32, 1>
// STDOUT:     } else {
// STDOUT:       memref.dma_wait %tags[%n], %n : memref<4xi32>
// STDOUT:       scf.yield %fast : memref<4xf32, 1>
// STDOUT:     }
// STDOUT:     memref.dealloc %tags : memref<4xi32>
// STDOUT:     memref.copy %other, %A : memref<4xf32, 1> to memref<4xf32>
// STDOUT:     memref.dealloc %other : memref<4xf32, 1>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
