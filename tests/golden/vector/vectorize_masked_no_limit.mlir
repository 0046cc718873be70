// ARGS: opt --mlir-print-local-scope -e 'vectorize %j 4 masked' --check --arg limit=9223372036854775807
// From %j = -1, the distance to the largest index does not fit, so the mask takes the least bound.
func.func @f(%A: memref<8xi64>, %x: i64, %limit: index) {
  affine.for %i = 0 to 2 {
    affine.for %j = affine_map<(d0) -> (d0 - 1)>(%i) to min affine_map<(d0)[s0] -> (s0, d0 + 5)>(%i)[%limit] {
      affine.store %x, %A[%j + 1] : memref<8xi64>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<8xi64>, %x: i64, %limit: index) {
// STDOUT:     affine.for %i = 0 to 2 {
// STDOUT:       %x_vec = vector.broadcast %x : i64 to vector<4xi64>
// STDOUT:       affine.for %j = affine_map<(d0) -> (d0 - 1)>(%i) to min affine_map<(d0)[s0] -> (s0, d0 + 5)>(%i)[%limit] step 4 {
// STDOUT:         %0 = affine.min affine_map<(d0)[s0] -> (s0, d0 + 5)>(%i)[%limit]
// STDOUT:         %1 = arith.subi %0, %j : index
// STDOUT:         %j_mask = vector.create_mask %1 : vector<4xi1>
// STDOUT:         %2 = affine.apply affine_map<(d0) -> (d0 + 1)>(%j)
// STDOUT:         vector.transfer_write %x_vec, %A[%2], %j_mask {in_bounds = [true]} : vector<4xi64>, memref<8xi64>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `vectorize %j 4 masked`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
