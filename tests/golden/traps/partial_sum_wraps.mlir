// ARGS: run
// Only the whole value of an affine sum has to fit.

func.func @main() -> index {
  %c4 = arith.constant 4 : index
  %largest = arith.constant 9223372036854775807 : index
  %sum = affine.apply affine_map<(d0)[s0] -> (d0 + s0 - 6)>(%c4)[%largest]
  return %sum : index
}
// STDOUT: 9223372036854775805
