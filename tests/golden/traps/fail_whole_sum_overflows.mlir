// ARGS: run
// An affine sum whose whole value does not fit is poison.

func.func @main() -> index {
  %c4 = arith.constant 4 : index
  %largest = arith.constant 9223372036854775807 : index
  %sum = affine.apply affine_map<(d0)[s0] -> (d0 + s0 - 3)>(%c4)[%largest]
  %quotient = arith.divui %c4, %sum : index
  return %quotient : index
}
// STDERR: fail_whole_sum_overflows.mlir:8:15: error: `arith.divui` needs %sum, which is uninitialised or poison
// STDERR:   %quotient = arith.divui %c4, %sum : index
// STDERR:               ^
// STDERR: fail_whole_sum_overflows.mlir:7:10: note: it comes from here
// STDERR:   %sum = affine.apply affine_map<(d0)[s0] -> (d0 + s0 - 3)>(%c4)[%largest]
// STDERR:          ^
// STATUS: 1
