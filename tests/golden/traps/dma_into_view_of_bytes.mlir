// ARGS: run
// The wait makes the elements readable, also when the destination is a view of a byte buffer.

func.func @main() -> i64 {
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %k7 = arith.constant 7 : i64
  %slow = memref.alloca() : memref<4xi64>
  %bytes = memref.alloca() : memref<40xi8>
  %fast = memref.view %bytes[%c8][] : memref<40xi8> to memref<4xi64>
  %other = memref.view %bytes[%c8][] : memref<40xi8> to memref<4xi64>
  %tag = memref.alloca() : memref<1xi32>
  affine.for %i = 0 to 4 {
    affine.store %k7, %slow[%i] : memref<4xi64>
  }
  affine.dma_start %slow[0], %fast[0], %tag[0], %c4 : memref<4xi64>, memref<4xi64>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  %v = affine.load %other[2] : memref<4xi64>
  %w = affine.load %fast[2] : memref<4xi64>
  %sum = arith.addi %v, %w : i64
  return %sum : i64
}
// STDOUT: 14
