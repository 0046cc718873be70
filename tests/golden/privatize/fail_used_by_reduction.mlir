// ARGS: opt -e 'privatize %t %i'
// The copy would be freed before the region of the terminator runs.
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloca() : memref<i32>
  %r = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%x) -> i32 {
    memref.store %x, %t[] : memref<i32>
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %kept = memref.load %t[] : memref<i32>
      %sum = arith.addi %a, %kept : i32
      scf.reduce.return %sum : i32
    }
  }
  return %r : i32
}
// STDERR: fail_used_by_reduction.mlir:7:8: error: cannot privatize (unsupported): a copy cannot take the place of %t
// STDERR:   %r = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%x) -> i32 {
// STDERR:        ^
// STDERR: fail_used_by_reduction.mlir:11:15: note: this `memref.load` uses it when the iteration has ended
// STDERR:       %kept = memref.load %t[] : memref<i32>
// STDERR:               ^
// STATUS: 1
