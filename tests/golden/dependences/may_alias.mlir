// ARGS: show deps
// ARGS: show deps --arguments-may-alias
func.func @copy(%A: memref<8xf32>, %B: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xf32>
    affine.store %v, %B[%i] : memref<8xf32>
  }
  return
}
// STDOUT: @copy
// STDOUT:   no dependences through memory
// STDOUT:
// STDOUT:   affine.for %i  line 4  parallel
// STDOUT: @copy
// STDOUT:   kind  from           to             distance  carried by
// STDOUT:   flow  %B[i]  line 6  %A[i]  line 5  (1..7)    %i  unknown: %A may overlap %B
// STDOUT:   anti  %A[i]  line 5  %B[i]  line 6  (1..7)    %i  unknown: %B may overlap %A
// STDOUT:   anti  %A[i]  line 5  %B[i]  line 6  (0)       -   unknown: %B may overlap %A
// STDOUT:
// STDOUT:   affine.for %i  line 4  unknown: %A may overlap %B
