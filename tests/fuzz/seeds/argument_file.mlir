// ARGS: run --arg A=@ --arg B=@
// FILE: %A =
// FILE: [[0.5, -1e3, inf],
// FILE:  [3, 4, nan]]
// FILE: %B =
// FILE: iota:2x3
func.func @round(%A: memref<?x3xf32>, %B: memref<2x?xi8>) {
  affine.for %i = 0 to 2 {
    %b = affine.load %B[%i, %i] : memref<2x?xi8>
    %a = arith.sitofp %b : i8 to f32
    affine.store %a, %A[%i, 1] : memref<?x3xf32>
  }
  return
}
