// ARGS: opt --mlir-print-local-scope -e 'unroll %j 2; unroll %v 2; coalesce %p,%q'
func.func private @visit(index)
// The end of the groups would pass the largest index in a partial sum.
func.func @partial_sum(%limit: index) {
  affine.for %i = 1 to min affine_map<()[s0] -> (s0, 9)>()[%limit] {
    affine.for %j = affine_map<(d0) -> (d0 - 1)>(%i) to min affine_map<()[s0] -> (s0, 9)>()[%limit] {
      func.call @visit(%j) : (index) -> ()
    }
  }
  return
}
// The constant never wins, so it gets no prologue.
func.func @far_constant(%m: index) {
  affine.for %u = 0 to 6 {
    affine.for %v = max affine_map<(d0) -> (d0 + 1, -9223372036854775806)>(%u) to %m {
      func.call @visit(%v) : (index) -> ()
    }
  }
  return
}
// The outer loop is empty whatever %limit is, so that is not multiplied.
func.func @known_count(%limit: index) {
  affine.for %p = 0 to min affine_map<()[s0] -> (s0, -1)>()[%limit] {
    affine.for %q = 0 to 3 {
      func.call @visit(%q) : (index) -> ()
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func private @visit(index)
// STDOUT:   func.func @partial_sum(%limit: index) {
// STDOUT:     %limit_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%limit]
// STDOUT:     affine.for %i = 1 to min affine_map<()[s0] -> (s0, 9)>()[%limit_near] {
// STDOUT:       affine.for %j = affine_map<(d0) -> (d0 - 1)>(%i) to min affine_map<(d0)[s0] -> (d0 + ((-d0 + s0 + 1) floordiv 2) * 2 - 1, d0 + ((-d0) floordiv 2) * 2 + 9)>(%i)[%limit_near] step 2 {
// STDOUT:         func.call @visit(%j) : (index) -> ()
// STDOUT:         %j_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%j)
// STDOUT:         func.call @visit(%j_1) : (index) -> ()
// STDOUT:       }
// STDOUT:       affine.for %j_2 = affine_map<(d0)[s0] -> (d0 + ((-d0 + s0 + 1) floordiv 2) * 2 - 1)>(%i)[%limit_near] to min affine_map<()[s0] -> (s0, 9)>()[%limit_near] {
// STDOUT:         func.call @visit(%j_2) : (index) -> ()
// STDOUT:       }
// STDOUT:       affine.for %j_3 = affine_map<(d0) -> (d0 + ((-d0) floordiv 2) * 2 + 9)>(%i) to min affine_map<(d0)[s0] -> (9, d0 + ((-d0 + s0 + 1) floordiv 2) * 2 - 1)>(%i)[%limit_near] {
// STDOUT:         func.call @visit(%j_3) : (index) -> ()
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @far_constant(%m: index) {
// STDOUT:     %0 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%m]
// STDOUT:     %m_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%0]
// STDOUT:     affine.for %u = 0 to 6 {
// STDOUT:       affine.for %v = affine_map<(d0) -> (d0 + 1)>(%u) to affine_map<(d0)[s0] -> (d0 + ((-d0 + s0 - 1) floordiv 2) * 2 + 1)>(%u)[%m_near] step 2 {
// STDOUT:         func.call @visit(%v) : (index) -> ()
// STDOUT:         %v_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%v)
// STDOUT:         func.call @visit(%v_1) : (index) -> ()
// STDOUT:       }
// STDOUT:       affine.for %v_2 = max affine_map<(d0)[s0] -> (d0 + 1, d0 + ((-d0 + s0 - 1) floordiv 2) * 2 + 1)>(%u)[%m_near] to %m_near {
// STDOUT:         func.call @visit(%v_2) : (index) -> ()
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @known_count(%limit: index) {
// STDOUT:     affine.for %p_q = 0 to 0 {
// STDOUT:       %q = affine.apply affine_map<(d0) -> (d0 mod 3)>(%p_q)
// STDOUT:       func.call @visit(%q) : (index) -> ()
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
