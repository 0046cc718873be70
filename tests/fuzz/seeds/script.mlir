// ARGS: opt --check --script
// FILE: @rows: tile %i,%j 2,4 separate  // a comment
// FILE: vectorize %j 4; peel %i_tile last 1
// FILE: --affine-loop-unroll="unroll-factor=2 cleanup-unroll"
func.func @rows(%A: memref<6x9xi32>) {
  affine.for %i = 1 to 6 {
    affine.for %j = 0 to 9 {
      %a = affine.load %A[%i - 1, %j] : memref<6x9xi32>
      affine.store %a, %A[%i, %j] : memref<6x9xi32>
    }
  }
  return
}
