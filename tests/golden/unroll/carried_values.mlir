// ARGS: opt -e 'unroll %i 2'
func.func @rotate(%x: index, %y: index) -> (index, index) {
  %r:2 = affine.for %i = 0 to 5 iter_args(%a = %x, %b = %y) -> (index, index) {
    %sum = arith.addi %a, %b : index
    affine.yield %i, %sum : index, index
  }
  return %r#0, %r#1 : index, index
}
// STDOUT: module {
// STDOUT:   func.func @rotate(%x: index, %y: index) -> (index, index) {
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %r:2 = affine.for %i = 0 to 4 step 2 iter_args(%a = %x, %b = %y) -> (index, index) {
// STDOUT:       %sum = arith.addi %a, %b : index
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       %sum_1 = arith.addi %i, %sum : index
// STDOUT:       affine.yield %i_1, %sum_1 : index, index
// STDOUT:     }
// STDOUT:     %sum = arith.addi %r#0, %r#1 : index
// STDOUT:     return %c4, %sum : index, index
// STDOUT:   }
// STDOUT: }
