// ARGS: opt -e 'unroll %i 2'
func.func @rotate(%x: index, %y: index) -> (index, index) {
  %r:2 = affine.for %i = 0 to 5 iter_args(%a = %x, %b = %y) -> (index, index) {
    %sum = arith.addi %a, %b : index
    affine.yield %i, %sum : index, index
  }
  return %r#0, %r#1 : index, index
}
