// ARGS: opt --mlir-print-local-scope -e 'skew %j %i 1'
// %i may be next to the largest index, and %j is not its whole body.
func.func private @visit(index)
func.func @imperfect(%lo: index, %hi: index) {
  affine.for %i = %lo to %hi {
    func.call @visit(%i) : (index) -> ()
    affine.for %j = 0 to 3 {
      func.call @visit(%j) : (index) -> ()
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func private @visit(index)
// STDOUT:   func.func @imperfect(%lo: index, %hi: index) {
// STDOUT:     affine.if affine_set<()[s0, s1] : (s0 floordiv 36028797018963968 + 1 >= 0, -(s0 floordiv 36028797018963968) >= 0, s1 floordiv 36028797018963968 + 1 >= 0, -(s1 floordiv 36028797018963968) >= 0)>()[%lo, %hi] {
// STDOUT:       affine.for %i = %lo to %hi {
// STDOUT:         func.call @visit(%i) : (index) -> ()
// STDOUT:         affine.for %j = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0) -> (d0 + 3)>(%i) {
// STDOUT:           %j_old = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%i, %j)
// STDOUT:           func.call @visit(%j_old) : (index) -> ()
// STDOUT:         }
// STDOUT:       }
// STDOUT:     } else {
// STDOUT:       affine.for %i_far = %lo to %hi {
// STDOUT:         func.call @visit(%i_far) : (index) -> ()
// STDOUT:         affine.for %j_far = 0 to 3 {
// STDOUT:           func.call @visit(%j_far) : (index) -> ()
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
