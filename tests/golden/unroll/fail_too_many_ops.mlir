// ARGS: opt --affine-loop-unroll=unroll-factor=-1
func.func @long(%A: memref<?xindex>) {
  affine.for %i = 0 to 1000000000 {
    affine.store %i, %A[%i] : memref<?xindex>
  }
  return
}
