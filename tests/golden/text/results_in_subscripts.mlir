// ARGS: opt --affine-raise-from-memref
// mlir-opt cannot read one name with `#` twice in a list of subscripts, so such results stand apart.
func.func @f(%n: index, %A: memref<4x4xf32>) {
  %both:2 = affine.delinearize_index %n into (4, 4) : index, index
  %x = memref.load %A[%both#0, %both#1] : memref<4x4xf32>
  %twice:2 = affine.delinearize_index %n into (4, 4) : index, index
  %y = memref.load %A[%twice#1, %twice#1] : memref<4x4xf32>
  %once:2 = affine.delinearize_index %n into (4, 4) : index, index
  %z = memref.load %A[%once#1, %n] : memref<4x4xf32>
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%n: index, %A: memref<4x4xf32>) {
// STDOUT:     %both, %both_1 = affine.delinearize_index %n into (4, 4) : index, index
// STDOUT:     %x = affine.load %A[symbol(%both), symbol(%both_1)] : memref<4x4xf32>
// STDOUT:     %twice, %twice_1 = affine.delinearize_index %n into (4, 4) : index, index
// STDOUT:     %y = affine.load %A[symbol(%twice_1), symbol(%twice_1)] : memref<4x4xf32>
// STDOUT:     %once:2 = affine.delinearize_index %n into (4, 4) : index, index
// STDOUT:     %z = affine.load %A[symbol(%once#1), symbol(%n)] : memref<4x4xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
