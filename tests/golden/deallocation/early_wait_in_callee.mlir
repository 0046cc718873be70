// ARGS: opt --optimize-allocation-liveness -f f --check
// The dealloc moves up to the call that waits for the transfer, and no further.
func.func private @wait(%tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return
}
func.func private @start(%a: memref<4xf32>, %out: memref<4xf32, 1>, %tag: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  memref.dma_start %a[%c0], %out[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  return
}
func.func @f(%x: f32, %out: memref<4xf32, 1>) {
  %a = memref.alloc() : memref<4xf32>
  %tag = memref.alloca() : memref<1xi32>
  linalg.fill ins(%x: f32) outs(%a: memref<4xf32>)
  call @start(%a, %out, %tag) : (memref<4xf32>, memref<4xf32, 1>, memref<1xi32>) -> ()
  call @wait(%tag) : (memref<1xi32>) -> ()
  %twice = arith.addf %x, %x : f32
  memref.dealloc %a : memref<4xf32>
  return
}
// STDOUT: module {
// STDOUT:   func.func private @wait(%tag: memref<1xi32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func private @start(%a: memref<4xf32>, %out: memref<4xf32, 1>, %tag: memref<1xi32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     memref.dma_start %a[%c0], %out[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @f(%x: f32, %out: memref<4xf32, 1>) {
// STDOUT:     %a = memref.alloc() : memref<4xf32>
// STDOUT:     %tag = memref.alloca() : memref<1xi32>
// STDOUT:     linalg.fill ins(%x : f32) outs(%a : memref<4xf32>)
// STDOUT:     call @start(%a, %out, %tag) : (memref<4xf32>, memref<4xf32, 1>, memref<1xi32>) -> ()
// STDOUT:     call @wait(%tag) : (memref<1xi32>) -> ()
// STDOUT:     memref.dealloc %a : memref<4xf32>
// STDOUT:     %twice = arith.addf %x, %x : f32
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--optimize-allocation-liveness`: 3 of 3 functions the same, on 60 inputs (tested, not proved)
// STDERR: check: 3 functions checked, 0 unchecked
