// ARGS: opt --mlir-print-local-scope -e 'skew %j %i 1; unroll %u 2; coalesce %p,%q; tile %w 4; normalize %z'
func.func private @visit(index)
func.func @clamped(%limit: index) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to min affine_map<()[s0] -> (s0, 6)>()[%limit] {
      func.call @visit(%j) : (index) -> ()
    }
  }
  return
}
func.func @settled(%limit: index, %lo: index, %hi: index) {
  affine.for %u = -2 to min affine_map<()[s0] -> (s0, 6)>()[%limit] {
    func.call @visit(%u) : (index) -> ()
  }
  affine.for %p = 0 to min affine_map<()[s0] -> (s0, 6)>()[%limit] {
    affine.for %q = 0 to 4 {
      func.call @visit(%p) : (index) -> ()
    }
  }
  affine.for %z = %lo to %hi {
    func.call @visit(%z) : (index) -> ()
  }
  return
}
func.func @two_versions(%lo: index, %hi: index) {
  affine.for %w = %lo to %hi {
    func.call @visit(%w) : (index) -> ()
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func private @visit(index)
// STDOUT:   func.func @clamped(%limit: index) {
// STDOUT:     %0 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%limit]
// STDOUT:     %limit_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%0]
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0)[s0] -> (d0 + s0, d0 + 6)>(%i)[%limit_near] {
// STDOUT:         %j_old = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%i, %j)
// STDOUT:         func.call @visit(%j_old) : (index) -> ()
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @settled(%limit: index, %lo: index, %hi: index) {
// STDOUT:     %0 = affine.min affine_map<()[s0] -> (s0, 6)>()[%limit]
// STDOUT:     %u_end = affine.max affine_map<()[s0] -> (s0, -2)>()[%0]
// STDOUT:     affine.for %u = -2 to affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%u_end] step 2 {
// STDOUT:       func.call @visit(%u) : (index) -> ()
// STDOUT:       %u_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%u)
// STDOUT:       func.call @visit(%u_1) : (index) -> ()
// STDOUT:     }
// STDOUT:     affine.for %u_2 = affine_map<()[s0] -> ((s0 floordiv 2) * 2)>()[%u_end] to %u_end {
// STDOUT:       func.call @visit(%u_2) : (index) -> ()
// STDOUT:     }
// STDOUT:     %1 = affine.min affine_map<()[s0] -> (s0, 6)>()[%limit]
// STDOUT:     %p_trips = affine.max affine_map<()[s0] -> (s0, 0)>()[%1]
// STDOUT:     affine.for %p_q = 0 to affine_map<()[s0] -> (s0 * 4)>()[%p_trips] {
// STDOUT:       %p = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%p_q)
// STDOUT:       func.call @visit(%p) : (index) -> ()
// STDOUT:     }
// STDOUT:     %2 = affine.max affine_map<()[s0, s1] -> (s0, s1)>()[%hi, %lo]
// STDOUT:     %z_length = arith.subi %2, %lo : index
// STDOUT:     affine.for %z = 0 to %z_length {
// STDOUT:       %z_old = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%z)[%lo]
// STDOUT:       func.call @visit(%z_old) : (index) -> ()
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @two_versions(%lo: index, %hi: index) {
// STDOUT:     affine.if affine_set<()[s0, s1] : (s0 floordiv 36028797018963968 + 1 >= 0, -(s0 floordiv 36028797018963968) >= 0, s1 floordiv 36028797018963968 + 1 >= 0, -(s1 floordiv 36028797018963968) >= 0)>()[%lo, %hi] {
// STDOUT:       affine.for %w_tile = %lo to %hi step 4 {
// STDOUT:         affine.for %w = affine_map<(d0) -> (d0)>(%w_tile) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%w_tile)[%hi] {
// STDOUT:           func.call @visit(%w) : (index) -> ()
// STDOUT:         }
// STDOUT:       }
// STDOUT:     } else {
// STDOUT:       affine.for %w_far = %lo to %hi {
// STDOUT:         func.call @visit(%w_far) : (index) -> ()
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
