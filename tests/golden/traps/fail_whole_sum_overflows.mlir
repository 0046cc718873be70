// ARGS: run
// An affine sum whose whole value does not fit is poison.

func.func @main() -> index {
  %c4 = arith.constant 4 : index
  %largest = arith.constant 9223372036854775807 : index
  %sum = affine.apply affine_map<(d0)[s0] -> (d0 + s0 - 3)>(%c4)[%largest]
  return %sum : index
}
