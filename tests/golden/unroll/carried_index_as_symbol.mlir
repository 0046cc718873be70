// ARGS: opt --affine-loop-unroll=unroll-factor=2 --check
// In the second copy %last is %i, which `affine.apply` may not take as a symbol.
func.func @sum_of_earlier(%first: index) -> index {
  %r:2 = affine.for %i = 0 to 4 iter_args(%last = %first, %sum = %first) -> (index, index) {
    %next = affine.apply affine_map<()[s] -> (s + 1)>()[%last]
    %more = arith.addi %sum, %next : index
    affine.yield %i, %more : index, index
  }
  return %r#1 : index
}
// STDOUT: module {
// STDOUT:   func.func @sum_of_earlier(%first: index) -> index {
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %r:2 = affine.for %i = 0 to 4 step 2 iter_args(%last = %first, %sum = %first) -> (index, index) {
// STDOUT:       %next = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%last]
// STDOUT:       %more = arith.addi %sum, %next : index
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       %next_1 = arith.addi %i, %c1 : index
// STDOUT:       %more_1 = arith.addi %more, %next_1 : index
// STDOUT:       affine.yield %i_1, %more_1 : index, index
// STDOUT:     }
// STDOUT:     return %r#1 : index
// STDOUT:   }
// STDOUT: }
// STDERR: check `--affine-loop-unroll=unroll-factor=2`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
