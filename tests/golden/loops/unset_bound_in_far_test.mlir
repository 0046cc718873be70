// ARGS: opt --mlir-print-local-scope -e 'skew %j %i 1'
// The test for far bounds does not look at %columns unless there is a row.
func.func private @visit(index, index)
func.func @loaded(%header: memref<2xindex>, %first: index) {
  %last = affine.load %header[0] : memref<2xindex>
  %columns = affine.load %header[1] : memref<2xindex>
  affine.for %i = %first to %last {
    affine.for %j = 0 to %columns {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func private @visit(index, index)
// STDOUT:   func.func @loaded(%header: memref<2xindex>, %first: index) {
// STDOUT:     %last = affine.load %header[0] : memref<2xindex>
// STDOUT:     %columns = affine.load %header[1] : memref<2xindex>
// STDOUT:     %0 = arith.cmpi slt, %first, %last : index
// STDOUT:     %c9223372036854775807 = arith.constant 9223372036854775807 : index
// STDOUT:     %columns_seen = arith.select %0, %columns, %c9223372036854775807 : index
// STDOUT:     affine.if affine_set<()[s0, s1, s2] : (s0 floordiv 36028797018963968 + 1 >= 0, -(s0 floordiv 36028797018963968) >= 0, s1 floordiv 36028797018963968 + 1 >= 0, -(s1 floordiv 36028797018963968) >= 0, s2 floordiv 36028797018963968 + 1 >= 0, -(s2 floordiv 36028797018963968) >= 0)>()[%first, %last, %columns_seen] {
// STDOUT:       affine.for %i = %first to %last {
// STDOUT:         affine.for %j = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%columns] {
// STDOUT:           %j_old = affine.apply affine_map<(d0, d1) -> (-d0 + d1)>(%i, %j)
// STDOUT:           func.call @visit(%i, %j_old) : (index, index) -> ()
// STDOUT:         }
// STDOUT:       }
// STDOUT:     } else {
// STDOUT:       affine.for %i_far = %first to %last {
// STDOUT:         affine.for %j_far = 0 to %columns {
// STDOUT:           func.call @visit(%i_far, %j_far) : (index, index) -> ()
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
