// ARGS: opt --affine-pipeline-data-transfer --check
// Another element of the tag buffer passes a value from one iteration to the next.

func.func @kernel(%A: memref<4x4xi64>, %B: memref<4xi64>) {
  %c4 = arith.constant 4 : index
  %k1 = arith.constant 1 : i32
  %tag = memref.alloc() : memref<2xi32>
  %X = memref.alloc() : memref<4xi64, 1>
  affine.for %i = 0 to 4 {
    affine.dma_start %A[%i, 0], %X[0], %tag[0], %c4 : memref<4x4xi64>, memref<4xi64, 1>, memref<2xi32>
    affine.dma_wait %tag[0], %c4 : memref<2xi32>
    affine.if affine_set<(d0) : (d0 == 0)>(%i) {
      affine.store %k1, %tag[1] : memref<2xi32>
    }
    %n = affine.load %tag[1] : memref<2xi32>
    %m = arith.addi %n, %k1 : i32
    affine.store %m, %tag[1] : memref<2xi32>
    %w = arith.extsi %m : i32 to i64
    affine.store %w, %B[%i] : memref<4xi64>
  }
  memref.dealloc %tag : memref<2xi32>
  memref.dealloc %X : memref<4xi64, 1>
  return
}

func.func @main() -> i64 {
  %A = memref.alloca() : memref<4x4xi64>
  %B = memref.alloca() : memref<4xi64>
  %k5 = arith.constant 5 : i64
  linalg.fill ins(%k5 : i64) outs(%A : memref<4x4xi64>)
  func.call @kernel(%A, %B) : (memref<4x4xi64>, memref<4xi64>) -> ()
  %r = affine.load %B[3] : memref<4xi64>
  return %r : i64
}
// STDOUT: module {
// STDOUT:   func.func @kernel(%A: memref<4x4xi64>, %B: memref<4xi64>) {
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %k1 = arith.constant 1 : i32
// STDOUT:     %tag = memref.alloc() : memref<2xi32>
// STDOUT:     %X = memref.alloc() : memref<4xi64, 1>
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       affine.dma_start %A[%i, 0], %X[0], %tag[0], %c4 : memref<4x4xi64>, memref<4xi64, 1>, memref<2xi32>
// STDOUT:       affine.dma_wait %tag[0], %c4 : memref<2xi32>
// STDOUT:       affine.if affine_set<(d0) : (d0 == 0)>(%i) {
// STDOUT:         affine.store %k1, %tag[1] : memref<2xi32>
// STDOUT:       }
// STDOUT:       %n = affine.load %tag[1] : memref<2xi32>
// STDOUT:       %m = arith.addi %n, %k1 : i32
// STDOUT:       affine.store %m, %tag[1] : memref<2xi32>
// STDOUT:       %w = arith.extsi %m : i32 to i64
// STDOUT:       affine.store %w, %B[%i] : memref<4xi64>
// STDOUT:     }
// STDOUT:     memref.dealloc %tag : memref<2xi32>
// STDOUT:     memref.dealloc %X : memref<4xi64, 1>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @main() -> i64 {
// STDOUT:     %A = memref.alloca() : memref<4x4xi64>
// STDOUT:     %B = memref.alloca() : memref<4xi64>
// STDOUT:     %k5 = arith.constant 5 : i64
// STDOUT:     linalg.fill ins(%k5 : i64) outs(%A : memref<4x4xi64>)
// STDOUT:     call @kernel(%A, %B) : (memref<4x4xi64>, memref<4xi64>) -> ()
// STDOUT:     %r = affine.load %B[3] : memref<4xi64>
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT: }
// STDERR: tag_holds_data.mlir:10:5: remark: cannot pipeline (unknown): %tag may keep values from one iteration to the next
// STDERR:     affine.dma_start %A[%i, 0], %X[0], %tag[0], %c4 : memref<4x4xi64>, memref<4xi64, 1>, memref<2xi32>
// STDERR:     ^
// STDERR: tag_holds_data.mlir:15:10: note: this may read more than the iteration has fetched
// STDERR:     %n = affine.load %tag[1] : memref<2xi32>
// STDERR:          ^
// STDERR: check `--affine-pipeline-data-transfer`: nothing changed, so nothing was run
// STDERR: check: 0 functions checked, 0 unchecked
