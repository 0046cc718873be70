// ARGS: opt -e 'parallelize %sum'
// ARGS: opt -e 'parallelize %first'
// ARGS: opt -e 'parallelize %mixed'
func.func @in_the_way(%A: memref<8xi32>, %B: memref<8xi32>, %S: memref<i32>) {
  affine.for %sum = 0 to 8 {
    %s = affine.load %S[] : memref<i32>
    %a = affine.load %A[%sum] : memref<8xi32>
    %t = arith.addi %s, %a : i32
    affine.store %t, %S[] : memref<i32>
  }
  affine.for %first = 0 to 8 {
    %head = affine.load %A[0] : memref<8xi32>
    %twice = arith.addi %head, %head : i32
    affine.store %twice, %A[%first] : memref<8xi32>
  }
  affine.for %mixed = 1 to 8 {
    %s = affine.load %S[] : memref<i32>
    affine.store %s, %A[%mixed] : memref<8xi32>
    %before = affine.load %A[%mixed - 1] : memref<8xi32>
    affine.store %before, %B[%mixed] : memref<8xi32>
  }
  return
}
// STDERR: fail_advice.mlir:5:3: error: cannot parallelize (illegal): the loop carries a flow dependence on %S, distance (1)
// STDERR:   affine.for %sum = 0 to 8 {
// STDERR:   ^
// STDERR: fail_advice.mlir:9:5: note: %S[] is written here at sum=0
// STDERR:     affine.store %t, %S[] : memref<i32>
// STDERR:     ^
// STDERR: fail_advice.mlir:6:10: note: and read here at sum=1
// STDERR:     %s = affine.load %S[] : memref<i32>
// STDERR:          ^
// STDERR: help: -e 'carry %sum; parallelize %sum' is legal
// STATUS: 1
// STDERR: fail_advice.mlir:11:3: error: cannot parallelize (illegal): the loop carries a flow dependence on %A, distance (1)
// STDERR:   affine.for %first = 0 to 8 {
// STDERR:   ^
// STDERR: fail_advice.mlir:14:5: note: %A[0] is written here at first=0
// STDERR:     affine.store %twice, %A[%first] : memref<8xi32>
// STDERR:     ^
// STDERR: fail_advice.mlir:12:13: note: and read here at first=1
// STDERR:     %head = affine.load %A[0] : memref<8xi32>
// STDERR:             ^
// STDERR: help: -e 'peel %first first 1; parallelize %first' is legal
// STATUS: 1
// STDERR: fail_advice.mlir:16:3: error: cannot parallelize (illegal): the loop carries a flow dependence on %A, distance (1)
// STDERR:   affine.for %mixed = 1 to 8 {
// STDERR:   ^
// STDERR: fail_advice.mlir:18:5: note: %A[1] is written here at mixed=1
// STDERR:     affine.store %s, %A[%mixed] : memref<8xi32>
// STDERR:     ^
// STDERR: fail_advice.mlir:19:15: note: and read here at mixed=2
// STDERR:     %before = affine.load %A[%mixed - 1] : memref<8xi32>
// STDERR:               ^
// STDERR: help: -e 'fission %mixed; parallelize %mixed' is legal
// STATUS: 1
