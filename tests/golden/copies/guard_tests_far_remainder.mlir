// ARGS: opt --mlir-print-local-scope --affine-data-copy-generate
// The guard of the copy would compute %n + 1 even where the loop does not.
func.func @parity(%A: memref<8xi64>, %n: index, %m: index, %x: i64) {
  affine.for %i = 0 to %m {
    affine.if affine_set<()[s0] : ((s0 + 1) mod 4 == 0)>()[%n] {
      affine.for %j = 0 to 8 {
        affine.store %x, %A[%j] : memref<8xi64>
      }
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @parity(%A: memref<8xi64>, %n: index, %m: index, %x: i64) {
// STDOUT:     affine.for %i = 0 to %m {
// STDOUT:       affine.if affine_set<()[s0] : ((s0 + 1) mod 4 == 0)>()[%n] {
// STDOUT:         affine.for %j = 0 to 8 {
// STDOUT:           affine.store %x, %A[%j] : memref<8xi64>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: guard_tests_far_remainder.mlir:4:3: remark: cannot copy (unknown): the test for whether to copy %A may overflow if %n is far from 0
// STDERR:   affine.for %i = 0 to %m {
// STDERR:   ^
