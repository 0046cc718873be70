// ARGS: opt --mlir-print-local-scope --check -e 'jam %i 3'
// Row %i + 1 needs the finished %x[%i], which only its corner reads.
func.func @solve(%L: memref<9x9xi64>, %x: memref<9xi64>) {
  affine.for %i = 0 to 9 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      %l = affine.load %L[%i, %j] : memref<9x9xi64>
      %known = affine.load %x[%j] : memref<9xi64>
      %old = affine.load %x[%i] : memref<9xi64>
      %term = arith.muli %l, %known : i64
      %new = arith.subi %old, %term : i64
      affine.store %new, %x[%i] : memref<9xi64>
    }
    %last = affine.load %x[%i] : memref<9xi64>
    %square = arith.muli %last, %last : i64
    affine.store %square, %x[%i] : memref<9xi64>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @solve(%L: memref<9x9xi64> {llvm.noalias}, %x: memref<9xi64> {llvm.noalias}) {
// STDOUT:     affine.for %i = 0 to 9 step 3 {
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       %i_2 = affine.apply affine_map<(d0) -> (d0 + 2)>(%i)
// STDOUT:       affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
// STDOUT:         %l = affine.load %L[%i, %j] : memref<9x9xi64>
// STDOUT:         %known = affine.load %x[%j] : memref<9xi64>
// STDOUT:         %old = affine.load %x[%i] : memref<9xi64>
// STDOUT:         %term = arith.muli %l, %known : i64
// STDOUT:         %new = arith.subi %old, %term : i64
// STDOUT:         affine.store %new, %x[%i] : memref<9xi64>
// STDOUT:         %l_1 = affine.load %L[%i_1, %j] : memref<9x9xi64>
// STDOUT:         %known_1 = affine.load %x[%j] : memref<9xi64>
// STDOUT:         %old_1 = affine.load %x[%i_1] : memref<9xi64>
// STDOUT:         %term_1 = arith.muli %l_1, %known_1 : i64
// STDOUT:         %new_1 = arith.subi %old_1, %term_1 : i64
// STDOUT:         affine.store %new_1, %x[%i_1] : memref<9xi64>
// STDOUT:         %l_2 = affine.load %L[%i_2, %j] : memref<9x9xi64>
// STDOUT:         %known_2 = affine.load %x[%j] : memref<9xi64>
// STDOUT:         %old_2 = affine.load %x[%i_2] : memref<9xi64>
// STDOUT:         %term_2 = arith.muli %l_2, %known_2 : i64
// STDOUT:         %new_2 = arith.subi %old_2, %term_2 : i64
// STDOUT:         affine.store %new_2, %x[%i_2] : memref<9xi64>
// STDOUT:       }
// STDOUT:       %last = affine.load %x[%i] : memref<9xi64>
// STDOUT:       %square = arith.muli %last, %last : i64
// STDOUT:       affine.store %square, %x[%i] : memref<9xi64>
// STDOUT:       %l = affine.load %L[%i_1, %i] : memref<9x9xi64>
// STDOUT:       %known = affine.load %x[%i] : memref<9xi64>
// STDOUT:       %old = affine.load %x[%i_1] : memref<9xi64>
// STDOUT:       %term = arith.muli %l, %known : i64
// STDOUT:       %new = arith.subi %old, %term : i64
// STDOUT:       affine.store %new, %x[%i_1] : memref<9xi64>
// STDOUT:       %last_1 = affine.load %x[%i_1] : memref<9xi64>
// STDOUT:       %square_1 = arith.muli %last_1, %last_1 : i64
// STDOUT:       affine.store %square_1, %x[%i_1] : memref<9xi64>
// STDOUT:       affine.for %j_corner = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0) -> (d0 + 2)>(%i) {
// STDOUT:         %l_3 = affine.load %L[%i_2, %j_corner] : memref<9x9xi64>
// STDOUT:         %known_3 = affine.load %x[%j_corner] : memref<9xi64>
// STDOUT:         %old_3 = affine.load %x[%i_2] : memref<9xi64>
// STDOUT:         %term_3 = arith.muli %l_3, %known_3 : i64
// STDOUT:         %new_3 = arith.subi %old_3, %term_3 : i64
// STDOUT:         affine.store %new_3, %x[%i_2] : memref<9xi64>
// STDOUT:       }
// STDOUT:       %last_2 = affine.load %x[%i_2] : memref<9xi64>
// STDOUT:       %square_2 = arith.muli %last_2, %last_2 : i64
// STDOUT:       affine.store %square_2, %x[%i_2] : memref<9xi64>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `jam %i 3`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
