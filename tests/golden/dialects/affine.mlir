// ARGS: opt
func.func @loops(%n: index, %x: f32, %A: memref<8x8xf32>, %tag: memref<1xi32>) {
  %sum = affine.for %i = -2 to %n step 2 iter_args(%partial = %x) -> f32 {
    %twice = arith.addi %n, %n : index
    affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to affine_map<()[s0] -> (s0)>()[%twice] {
      %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%j)
      %least = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%j)[%n]
      affine.if affine_set<(d0)[s0] : (s0 - d0 >= 0)>(%next)[%n] {
        %element = affine.load %A[%next floordiv 2, symbol(%n) - %i] : memref<8x8xf32>
        affine.store %element, %A[0, %j] {my.note} : memref<8x8xf32>
      }
    }
    affine.yield %partial : f32
  }
  %product = affine.parallel (%i, %j) = (max(0, %n), symbol(%n)) to (min(%n + 3, 7), 9) step (2, 1)
      reduce ("mulf") -> f32 {
    affine.dma_start %A[%i, 0], %A[0, %j], %tag[0], %n, %n, %n
        : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
    affine.yield %x : f32
  }
  return
}
// MLIR accepts the results of some ops as subscripts that minir does not know.
func.func @opaque_subscript(%A: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %flat = "index.add"(%i, %i) : (index, index) -> index
    %element = affine.load %A[%flat] : memref<8xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @loops(%n: index, %x: f32, %A: memref<8x8xf32>, %tag: memref<1xi32>) {
// STDOUT:     %sum = affine.for %i = -2 to %n step 2 iter_args(%partial = %x) -> (f32) {
// STDOUT:       %twice = arith.addi %n, %n : index
// STDOUT:       affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to %twice {
// STDOUT:         %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%j)
// STDOUT:         %least = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%j)[%n]
// STDOUT:         affine.if affine_set<(d0)[s0] : (-d0 + s0 >= 0)>(%next)[%n] {
// STDOUT:           %element = affine.load %A[%next floordiv 2, -%i + symbol(%n)] : memref<8x8xf32>
// STDOUT:           affine.store %element, %A[0, %j] {my.note} : memref<8x8xf32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:       affine.yield %partial : f32
// STDOUT:     }
// STDOUT:     %product = affine.parallel (%i, %j) = (max(0, %n), symbol(%n)) to (min(%n + 3, 7), 9) step (2, 1) reduce ("mulf") -> (f32) {
// STDOUT:       affine.dma_start %A[%i, 0], %A[0, %j], %tag[0], %n, %n, %n : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
// STDOUT:       affine.dma_wait %tag[0], %n : memref<1xi32>
// STDOUT:       affine.yield %x : f32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @opaque_subscript(%A: memref<8xf32>) {
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       %flat = "index.add"(%i, %i) : (index, index) -> index
// STDOUT:       %element = affine.load %A[%flat] : memref<8xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
