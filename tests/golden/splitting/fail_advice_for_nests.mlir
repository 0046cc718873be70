// ARGS: opt -e 'jam %row 2'
// ARGS: opt -e 'reverse %row'
// ARGS: opt -e 'parallelize %i'
func.func @mirror(%A: memref<8x8xi32>) {
  %line = memref.alloca() : memref<8xi32>
  affine.for %row = 0 to 8 {
    affine.for %in = 0 to 8 {
      %a = affine.load %A[%row, %in] : memref<8x8xi32>
      affine.store %a, %line[%in] : memref<8xi32>
    }
    affine.for %out = 0 to 8 {
      %a = affine.load %line[7 - %out] : memref<8xi32>
      affine.store %a, %A[%row, %out] : memref<8x8xi32>
    }
  }
  return
}
func.func @sums(%A: memref<8x8xi32>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 1 to 8 {
      %above = affine.load %A[%i - 1, %j] : memref<8x8xi32>
      %left = affine.load %A[%i, %j - 1] : memref<8x8xi32>
      %sum = arith.addi %above, %left : i32
      affine.store %sum, %A[%i, %j] : memref<8x8xi32>
    }
  }
  return
}
// STDERR: fail_advice_for_nests.mlir:6:3: error: cannot jam (illegal): it would reverse an anti dependence on %line, distance (1)
// STDERR:   affine.for %row = 0 to 8 {
// STDERR:   ^
// STDERR: fail_advice_for_nests.mlir:12:12: note: %line[7] is read here at row=0, out=0
// STDERR:       %a = affine.load %line[7 - %out] : memref<8xi32>
// STDERR:            ^
// STDERR: fail_advice_for_nests.mlir:9:7: note: and written here at row=1, in=7, which would run first
// STDERR:       affine.store %a, %line[%in] : memref<8xi32>
// STDERR:       ^
// STDERR: help: -e '@mirror: privatize %line %row expand; @mirror: jam %row 2' is legal
// STATUS: 1
// STDERR: fail_advice_for_nests.mlir:6:3: error: cannot reverse (illegal): it would reverse an output dependence on %line, distance (1, 0)
// STDERR:   affine.for %row = 0 to 8 {
// STDERR:   ^
// STDERR: fail_advice_for_nests.mlir:9:7: note: %line[0] is written here at row=0, in=0
// STDERR:       affine.store %a, %line[%in] : memref<8xi32>
// STDERR:       ^
// STDERR: fail_advice_for_nests.mlir:9:7: note: and written here at row=1, in=0, which would run first
// STDERR:       affine.store %a, %line[%in] : memref<8xi32>
// STDERR:       ^
// STDERR: help: -e '@mirror: privatize %line %row expand; @mirror: reverse %row' is legal
// STATUS: 1
// STDERR: fail_advice_for_nests.mlir:19:3: error: cannot parallelize (illegal): the loop carries a flow dependence on %A, distance (1, 0)
// STDERR:   affine.for %i = 1 to 8 {
// STDERR:   ^
// STDERR: fail_advice_for_nests.mlir:24:7: note: %A[1, 1] is written here at i=1, j=1
// STDERR:       affine.store %sum, %A[%i, %j] : memref<8x8xi32>
// STDERR:       ^
// STDERR: fail_advice_for_nests.mlir:21:16: note: and read here at i=2, j=1
// STDERR:       %above = affine.load %A[%i - 1, %j] : memref<8x8xi32>
// STDERR:                ^
// STDERR: help: -e '@sums: wavefront %i,%j; @sums: parallelize %i' is legal
// STATUS: 1
