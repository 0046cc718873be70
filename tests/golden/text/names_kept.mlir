// ARGS: opt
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
// STDOUT: #next = affine_map<(d0) -> (d0 + 1)>
// STDOUT: !row = memref<8xf32>
// STDOUT: module {
// STDOUT:   func.func @names(%row: !row, %flag: i1) -> index {
// STDOUT:     %zero = arith.constant 0 : index
// STDOUT:     %pair:2, %third = "test.three"() : () -> (index, index, f32)
// STDOUT:     affine.for %i = 0 to 7 {
// STDOUT:       %at = affine.apply #next(%i)
// STDOUT:       affine.store %third, %row[%at] : !row
// STDOUT:     }
// STDOUT:     affine.for %i = 0 to 7 {
// STDOUT:       %zero_again = arith.constant 0 : index
// STDOUT:       %at = affine.apply affine_map<(d0) -> (-d0 + 7)>(%i)
// STDOUT:     }
// STDOUT:     cf.cond_br %flag, ^done(%zero : index), ^done(%pair#1 : index)
// STDOUT:   ^done(%result: index):  // 2 preds: ^bb0, ^bb0
// STDOUT:     return %result : index
// STDOUT:   }
// STDOUT: }
