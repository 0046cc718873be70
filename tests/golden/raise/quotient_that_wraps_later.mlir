// ARGS: opt --mlir-print-local-scope --affine-raise-from-memref
// The subscript is 0 on every trip, but from the fourth on only because the product wraps.
func.func @wraps(%X: memref<4xi64>, %x: i64) {
  %factor = arith.constant 65536 : index
  affine.for %i = 0 to 9 {
    %row = affine.apply affine_map<(d0) -> ((d0 floordiv 3) * 281474976710656)>(%i)
    %at = arith.muli %row, %factor : index
    memref.store %x, %X[%at] : memref<4xi64>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @wraps(%X: memref<4xi64>, %x: i64) {
// STDOUT:     %factor = arith.constant 65536 : index
// STDOUT:     affine.for %i = 0 to 9 {
// STDOUT:       %row = affine.apply affine_map<(d0) -> ((d0 floordiv 3) * 281474976710656)>(%i)
// STDOUT:       %at = arith.muli %row, %factor : index
// STDOUT:       memref.store %x, %X[%at] : memref<4xi64>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: quotient_that_wraps_later.mlir:8:5: remark: cannot raise (unknown): %at may wrap around, which an affine expression must not
// STDERR:     memref.store %x, %X[%at] : memref<4xi64>
// STDERR:     ^
// STDERR: quotient_that_wraps_later.mlir:7:11: note: this `arith.muli` has no `overflow<nsw>`
// STDERR:     %at = arith.muli %row, %factor : index
// STDERR:           ^
