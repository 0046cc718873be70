// ARGS: show deps
// ARGS: show footprint
func.func @stencil(%A: memref<9x9xf32>) {
  affine.for %i = 1 to 9 {
    affine.for %j = 0 to 8 {
      %v = affine.load %A[%i - 1, %j + 1] : memref<9x9xf32>
      affine.store %v, %A[%i, %j] : memref<9x9xf32>
    }
  }
  return
}
// STDOUT: @stencil
// STDOUT:   kind  from              to                        distance  carried by
// STDOUT:   flow  %A[i, j]  line 7  %A[i - 1, j + 1]  line 6  (1, -1)   %i
// STDOUT:
// STDOUT:   affine.for %i    line 4  sequential: flow dependence on %A
// STDOUT:     affine.for %j  line 5  parallel
// STDOUT: @stencil
// STDOUT:   loop                     access  region              elements  bytes
// STDOUT:   affine.for %i    line 4  reads   %A[0 .. 7, 1 .. 8]  64        256  exact
// STDOUT:                            writes  %A[1 .. 8, 0 .. 7]  64        256  exact
// STDOUT:     affine.for %j  line 5  reads   %A[i - 1, 1 .. 8]   8         32   exact
// STDOUT:                            writes  %A[i, 0 .. 7]       8         32   exact
