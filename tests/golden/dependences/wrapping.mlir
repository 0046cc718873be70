// ARGS: show deps
// The sum may wrap, so the store under the test may run.
func.func @guard(%A: memref<1xi64>, %size: index, %x: i64) {
  affine.for %i = 0 to 8 {
    %padded = arith.addi %size, %i : index
    %wrapped = arith.cmpi slt, %padded, %size : index
    scf.if %wrapped {
      affine.store %x, %A[0] : memref<1xi64>
    }
  }
  return
}
func.func @guard_with_nsw(%A: memref<1xi64>, %size: index, %x: i64) {
  affine.for %i = 0 to 8 {
    %padded = arith.addi %size, %i overflow<nsw> : index
    %wrapped = arith.cmpi slt, %padded, %size : index
    scf.if %wrapped {
      affine.store %x, %A[0] : memref<1xi64>
    }
  }
  return
}
// The same sum, as a subscript that is in bounds, has not wrapped.
func.func @subscript(%A: memref<?xi64>, %size: index, %x: i64) {
  affine.for %i = 0 to 8 {
    %at = arith.addi %size, %i : index
    memref.store %x, %A[%at] : memref<?xi64>
  }
  return
}
// Each product wraps to 0.
func.func @long_step(%A: memref<?xi64>, %x: i64) {
  %c16 = arith.constant 16 : index
  affine.for %i = 0 to 4611686018427387904 step 1152921504606846976 {
    %at = arith.muli %i, %c16 : index
    memref.store %x, %A[%at] : memref<?xi64>
  }
  return
}
// STDOUT: @guard
// STDOUT:   kind    from           to             distance  carried by
// STDOUT:   output  %A[0]  line 8  %A[0]  line 8  (1..7)    %i  unknown: %padded may wrap around, since this `arith.addi` has no `nsw`
// STDOUT:
// STDOUT:   affine.for %i  line 4  unknown: %padded may wrap around, since this `arith.addi` has no `nsw`
// STDOUT:
// STDOUT: @guard_with_nsw
// STDOUT:   no dependences through memory
// STDOUT:
// STDOUT:   affine.for %i  line 14  parallel
// STDOUT:
// STDOUT: @subscript
// STDOUT:   no dependences through memory
// STDOUT:
// STDOUT:   affine.for %i  line 25  parallel
// STDOUT:
// STDOUT: @long_step
// STDOUT:   kind    from             to               distance                                    carried by
// STDOUT:   output  %A[at]  line 36  %A[at]  line 36  (1152921504606846976..3458764513820540928)  %i  unknown: %at may wrap around, since this `arith.muli` has no `nsw`
// STDOUT:
// STDOUT:   affine.for %i  line 34  unknown: %at may wrap around, since this `arith.muli` has no `nsw`
