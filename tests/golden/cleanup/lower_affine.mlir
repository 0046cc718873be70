// ARGS: opt --lower-affine
func.func @f(%A: memref<?xi32>, %fast: memref<4xi32, 1>, %tag: memref<1xi32>, %n: index) -> i32 {
  %sum = affine.parallel (%i) = (0) to (min(symbol(%n), 8)) reduce ("addi") -> i32 {
    %v = affine.load %A[symbol(%n) - %i floordiv 2] : memref<?xi32>
    affine.yield %v : i32
  }
  affine.if affine_set<(d0) : (d0 mod 2 == 0, d0 - 4 >= 0)>(%n) {
    affine.dma_start %A[%n + 1], %fast[0], %tag[0], %n : memref<?xi32>, memref<4xi32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
  }
  affine.for %i = 0 to 4 {
    %v = "affine.gather"(%A, %i) <{map = affine_map<(d0) -> (d0)>}> : (memref<?xi32>, index) -> vector<2xi32>
  }
  return %sum : i32
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<?xi32>, %fast: memref<4xi32, 1>, %tag: memref<1xi32>, %n: index) -> i32 {
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %c-1 = arith.constant -1 : index
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c0_i32 = arith.constant 0 : i32
// STDOUT:     %c-4 = arith.constant -4 : index
// STDOUT:     %0 = arith.minsi %n, %c8 : index
// STDOUT:     %sum = scf.parallel (%i) = (%c0) to (%0) step (%c1) init (%c0_i32) -> i32 {
// STDOUT:       %1 = arith.floordivsi %i, %c2 : index
// STDOUT:       %2 = arith.muli %1, %c-1 : index
// STDOUT:       %3 = arith.addi %2, %n : index
// STDOUT:       %v = memref.load %A[%3] : memref<?xi32>
// STDOUT:       scf.reduce(%v : i32) {
// STDOUT:       ^bb0(%4: i32, %5: i32):
// STDOUT:         %6 = arith.addi %4, %5 : i32
// STDOUT:         scf.reduce.return %6 : i32
// STDOUT:       }
// STDOUT:     }
// STDOUT:     %7 = arith.remsi %n, %c2 : index
// STDOUT:     %8 = arith.cmpi slt, %7, %c0 : index
// STDOUT:     %9 = arith.addi %7, %c2 : index
// STDOUT:     %10 = arith.select %8, %9, %7 : index
// STDOUT:     %11 = arith.addi %n, %c-4 : index
// STDOUT:     %12 = arith.cmpi eq, %10, %c0 : index
// STDOUT:     %13 = arith.cmpi sge, %11, %c0 : index
// STDOUT:     %14 = arith.andi %12, %13 : i1
// STDOUT:     scf.if %14 {
// STDOUT:       %15 = arith.addi %n, %c1 : index
// STDOUT:       memref.dma_start %A[%15], %fast[%c0], %n, %tag[%c0] : memref<?xi32>, memref<4xi32, 1>, memref<1xi32>
// STDOUT:       memref.dma_wait %tag[%c0], %n : memref<1xi32>
// STDOUT:     }
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       %v = "affine.gather"(%A, %i) <{map = affine_map<(d0) -> (d0)>}> : (memref<?xi32>, index) -> vector<2xi32>
// STDOUT:     }
// STDOUT:     return %sum : i32
// STDOUT:   }
// STDOUT: }
// STDERR: lower_affine.mlir:12:10: remark: cannot lower (unsupported): `affine.gather` is not known, and needs the loops around it to stay affine
// STDERR:     %v = "affine.gather"(%A, %i) <{map = affine_map<(d0) -> (d0)>}> : (memref<?xi32>, index) -> vector<2xi32>
// STDERR:          ^
