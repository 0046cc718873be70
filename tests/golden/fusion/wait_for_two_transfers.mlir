// ARGS: opt --affine-loop-fusion --check
// One wait ends both transfers of its tag, so it may not move below the loop that reads %X.

func.func @kernel(%A: memref<4xi64>, %Out: memref<4xi64>) -> i64 {
  %c4 = arith.constant 4 : index
  %k0 = arith.constant 0 : i64
  %tag = memref.alloca() : memref<1xi32>
  %X = memref.alloca() : memref<4xi64, 1>
  %T = memref.alloca() : memref<4xi64, 1>
  affine.dma_start %A[0], %X[0], %tag[0], %c4 : memref<4xi64>, memref<4xi64, 1>, memref<1xi32>
  affine.for %p = 0 to 4 {
    %v = arith.index_cast %p : index to i64
    affine.store %v, %T[%p] : memref<4xi64, 1>
  }
  affine.dma_start %T[0], %Out[0], %tag[0], %c4 : memref<4xi64, 1>, memref<4xi64>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  %r = affine.for %i = 0 to 4 iter_args(%a = %k0) -> i64 {
    %t = affine.load %T[%i] : memref<4xi64, 1>
    %x = affine.load %X[%i] : memref<4xi64, 1>
    %m = arith.muli %t, %x : i64
    %s = arith.addi %a, %m : i64
    affine.yield %s : i64
  }
  return %r : i64
}

func.func @main() -> i64 {
  %in = memref.alloca() : memref<4xi64>
  %out = memref.alloca() : memref<4xi64>
  %k5 = arith.constant 5 : i64
  linalg.fill ins(%k5 : i64) outs(%in : memref<4xi64>)
  %r = func.call @kernel(%in, %out) : (memref<4xi64>, memref<4xi64>) -> i64
  return %r : i64
}
// STDOUT: module {
// STDOUT:   func.func @kernel(%A: memref<4xi64>, %Out: memref<4xi64>) -> i64 {
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %k0 = arith.constant 0 : i64
// STDOUT:     %tag = memref.alloca() : memref<1xi32>
// STDOUT:     %X = memref.alloca() : memref<4xi64, 1>
// STDOUT:     %T = memref.alloca() : memref<4xi64, 1>
// STDOUT:     affine.dma_start %A[0], %X[0], %tag[0], %c4 : memref<4xi64>, memref<4xi64, 1>, memref<1xi32>
// STDOUT:     affine.for %p = 0 to 4 {
// STDOUT:       %v = arith.index_cast %p : index to i64
// STDOUT:       affine.store %v, %T[%p] : memref<4xi64, 1>
// STDOUT:     }
// STDOUT:     affine.dma_start %T[0], %Out[0], %tag[0], %c4 : memref<4xi64, 1>, memref<4xi64>, memref<1xi32>
// STDOUT:     affine.dma_wait %tag[0], %c4 : memref<1xi32>
// STDOUT:     %r = affine.for %i = 0 to 4 iter_args(%a = %k0) -> (i64) {
// STDOUT:       %t = affine.load %T[%i] : memref<4xi64, 1>
// STDOUT:       %x = affine.load %X[%i] : memref<4xi64, 1>
// STDOUT:       %m = arith.muli %t, %x : i64
// STDOUT:       %s = arith.addi %a, %m : i64
// STDOUT:       affine.yield %s : i64
// STDOUT:     }
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT:   func.func @main() -> i64 {
// STDOUT:     %in = memref.alloca() : memref<4xi64>
// STDOUT:     %out = memref.alloca() : memref<4xi64>
// STDOUT:     %k5 = arith.constant 5 : i64
// STDOUT:     linalg.fill ins(%k5 : i64) outs(%in : memref<4xi64>)
// STDOUT:     %r = call @kernel(%in, %out) : (memref<4xi64>, memref<4xi64>) -> i64
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT: }
// STDERR: wait_for_two_transfers.mlir:11:3: remark: cannot fuse (illegal): the `affine.dma_wait` between the nests has to stay there: there is an output dependence on %tag
// STDERR:   affine.for %p = 0 to 4 {
// STDERR:   ^
// STDERR: wait_for_two_transfers.mlir:15:3: note: %tag[0] is written here
// STDERR:   affine.dma_start %T[0], %Out[0], %tag[0], %c4 : memref<4xi64, 1>, memref<4xi64>, memref<1xi32>
// STDERR:   ^
// STDERR: wait_for_two_transfers.mlir:16:3: note: and written here
// STDERR:   affine.dma_wait %tag[0], %c4 : memref<1xi32>
// STDERR:   ^
// STDERR: wait_for_two_transfers.mlir:16:3: note: this op has to follow the first nest and precede the second
// STDERR:   affine.dma_wait %tag[0], %c4 : memref<1xi32>
// STDERR:   ^
// STDERR: wait_for_two_transfers.mlir:17:8: note: the second nest is here
// STDERR:   %r = affine.for %i = 0 to 4 iter_args(%a = %k0) -> i64 {
// STDERR:        ^
// STDERR: check `--affine-loop-fusion`: nothing changed, so nothing was run
// STDERR: check: 0 functions checked, 0 unchecked
