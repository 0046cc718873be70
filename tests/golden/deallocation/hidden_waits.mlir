// ARGS: opt --buffer-deallocation-pipeline -o /dev/null --check
// Each transfer may end at a wait that is not among those on its own tag. Its source stays.
func.func private @wait(%tag: memref<1xi32>, %c0: index, %c4: index) {
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  return
}
func.func @in_callee(%in: memref<4xf32>, %out: memref<4xf32, 1>, %early: i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = bufferization.clone %in : memref<4xf32> to memref<4xf32>
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %a[%c0], %out[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  scf.if %early {
    memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  }
  scf.if %early {
  } else {
    func.call @wait(%tag, %c0, %c4) : (memref<1xi32>, index, index) -> ()
  }
  return
}
func.func @by_another_name(%in: memref<4xf32>, %out: memref<4xf32, 1>, %early: i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %a = bufferization.clone %in : memref<4xf32> to memref<4xf32>
  %tag = memref.alloca() : memref<1xi32>
  %spare = memref.alloca() : memref<1xi32>
  %chosen = arith.select %early, %spare, %tag : memref<1xi32>
  memref.dma_start %a[%c0], %out[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
  scf.if %early {
    memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  }
  scf.if %early {
  } else {
    memref.dma_wait %chosen[%c0], %c4 : memref<1xi32>
  }
  return
}
func.func @in_next_iteration(%in: memref<4xf32>, %out: memref<2x4xf32, 1>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %tag = memref.alloca() : memref<1xi32>
  affine.for %i = 0 to 2 {
    %a = bufferization.clone %in : memref<4xf32> to memref<4xf32>
    memref.dma_start %a[%c0], %out[%i, %c0], %c4, %tag[%c0] : memref<4xf32>, memref<2x4xf32, 1>, memref<1xi32>
    affine.if affine_set<(d0) : (d0 - 1 == 0)>(%i) {
      memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
    }
  }
  return
}
// STDERR: hidden_waits.mlir:10:8: remark: cannot free %a (unknown): it is used by a transfer that may be waited for out of sight
// STDERR:   %a = bufferization.clone %in : memref<4xf32> to memref<4xf32>
// STDERR:        ^
// STDERR: hidden_waits.mlir:12:3: note: it escapes here
// STDERR:   memref.dma_start %a[%c0], %out[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
// STDERR:   ^
// STDERR: hidden_waits.mlir:25:8: remark: cannot free %a (unknown): it is used by a transfer that may be waited for out of sight
// STDERR:   %a = bufferization.clone %in : memref<4xf32> to memref<4xf32>
// STDERR:        ^
// STDERR: hidden_waits.mlir:29:3: note: it escapes here
// STDERR:   memref.dma_start %a[%c0], %out[%c0], %c4, %tag[%c0] : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
// STDERR:   ^
// STDERR: hidden_waits.mlir:44:10: remark: cannot free %a (unknown): it is used by a transfer that may be waited for out of sight
// STDERR:     %a = bufferization.clone %in : memref<4xf32> to memref<4xf32>
// STDERR:          ^
// STDERR: hidden_waits.mlir:45:5: note: it escapes here
// STDERR:     memref.dma_start %a[%c0], %out[%i, %c0], %c4, %tag[%c0] : memref<4xf32>, memref<2x4xf32, 1>, memref<1xi32>
// STDERR:     ^
// STDERR: check `--buffer-deallocation-pipeline`: nothing changed, so nothing was run
// STDERR: check: 0 functions checked, 0 unchecked
