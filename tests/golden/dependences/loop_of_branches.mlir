// ARGS: show deps
func.func @cycle(%again: i1, %x: i64) {
  %A = memref.alloca() : memref<8xi64>
  cf.br ^fill
^fill:
  affine.for %i = 0 to 8 {
    affine.store %x, %A[%i] : memref<8xi64>
  }
  cf.br ^use
^use:
  affine.for %j = 0 to 8 {
    %v = affine.load %A[%j] : memref<8xi64>
  }
  cf.cond_br %again, ^fill, ^done
^done:
  return
}
// No branch leads back, and the text has the blocks in the other order.
func.func @no_cycle(%A: memref<8xi64>, %x: i64) {
  cf.br ^fill
^use:
  affine.for %j = 0 to 8 {
    %v = affine.load %A[%j] : memref<8xi64>
  }
  return
^fill:
  affine.for %i = 0 to 8 {
    affine.store %x, %A[%i] : memref<8xi64>
  }
  cf.br ^use
}
// STDOUT: @cycle
// STDOUT:   kind    from            to              distance  carried by
// STDOUT:   flow    %A[i]  line 7   %A[j]  line 12  (>=1)     @cycle
// STDOUT:   flow    %A[i]  line 7   %A[j]  line 12  (0)       -
// STDOUT:   anti    %A[j]  line 12  %A[i]  line 7   (>=1)     @cycle
// STDOUT:   output  %A[i]  line 7   %A[i]  line 7   (>=1, 0)  @cycle
// STDOUT:
// STDOUT:   affine.for %i  line 6   parallel
// STDOUT:   affine.for %j  line 11  parallel
// STDOUT:
// STDOUT: @no_cycle
// STDOUT:   kind  from            to              distance  carried by
// STDOUT:   flow  %A[i]  line 28  %A[j]  line 23  (>=1)     @no_cycle
// STDOUT:
// STDOUT:   affine.for %j  line 22  parallel
// STDOUT:   affine.for %i  line 27  parallel
