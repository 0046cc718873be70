// ARGS: opt --renumber
#next = affine_map<(i) -> (i + 1)>
#unused = affine_map<(i) -> (i * 2)>
!row = memref<8xf32>
func.func @names(%row: !row, %flag: i1) -> index {
  %zero = arith.constant 0 : index
  %pair:2, %third = "test.three"() : () -> (index, index, f32)
  affine.for %i = 0 to 7 {
    %at = affine.apply #next(%i)
    affine.store %third, %row[%at] : !row
  }
  affine.for %i = 0 to 7 {
    %zero_again = arith.constant 0 : index
    %at = affine.apply affine_map<(i) -> (7 - i)>(%i)
  }
  cf.cond_br %flag, ^done(%zero : index), ^done(%pair#1 : index)
^done(%result: index):
  return %result : index
}
// STDOUT: #map = affine_map<(d0) -> (d0 + 1)>
// STDOUT: #map1 = affine_map<(d0) -> (-d0 + 7)>
// STDOUT: module {
// STDOUT:   func.func @names(%arg0: memref<8xf32>, %arg1: i1) -> index {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %0:3 = "test.three"() : () -> (index, index, f32)
// STDOUT:     affine.for %arg2 = 0 to 7 {
// STDOUT:       %2 = affine.apply #map(%arg2)
// STDOUT:       affine.store %0#2, %arg0[%2] : memref<8xf32>
// STDOUT:     }
// STDOUT:     affine.for %arg2 = 0 to 7 {
// STDOUT:       %c0_0 = arith.constant 0 : index
// STDOUT:       %2 = affine.apply #map1(%arg2)
// STDOUT:     }
// STDOUT:     cf.cond_br %arg1, ^bb1(%c0 : index), ^bb1(%0#1 : index)
// STDOUT:   ^bb1(%1: index):  // 2 preds: ^bb0, ^bb0
// STDOUT:     return %1 : index
// STDOUT:   }
// STDOUT: }
