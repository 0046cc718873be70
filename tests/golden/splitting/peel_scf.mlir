// ARGS: opt --scf-for-loop-peeling --check
// ARGS: opt --scf-for-loop-peeling=peel-front --check
func.func private @use(index)
func.func @tiles(%n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c4 {
    %size = affine.min affine_map<(d0)[s0] -> (4, s0 - d0)>(%i)[%n]
    func.call @use(%size) : (index) -> ()
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func private @use(index)
// STDOUT:   func.func @tiles(%n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %0 = arith.maxsi %c0, %n : index
// STDOUT:     %1 = arith.remui %0, %c4 : index
// STDOUT:     %2 = arith.subi %0, %1 : index
// STDOUT:     scf.for %i = %c0 to %2 step %c4 {
// STDOUT:       %c4_1 = arith.constant 4 : index
// STDOUT:       func.call @use(%c4_1) : (index) -> ()
// STDOUT:     }
// STDOUT:     scf.for %i_2 = %2 to %n step %c4 {
// STDOUT:       %size = affine.apply affine_map<(d0)[s0] -> (-d0 + s0)>(%i_2)[%n]
// STDOUT:       func.call @use(%size) : (index) -> ()
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--scf-for-loop-peeling`: 1 of 1 function the same, on 21 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func private @use(index)
// STDOUT:   func.func @tiles(%n: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %0 = arith.maxsi %c0, %n : index
// STDOUT:     %1 = arith.minui %0, %c4 : index
// STDOUT:     scf.for %i = %c0 to %1 step %c4 {
// STDOUT:       %size = affine.min affine_map<(d0)[s0] -> (4, -d0 + s0)>(%i)[%n]
// STDOUT:       func.call @use(%size) : (index) -> ()
// STDOUT:     }
// STDOUT:     scf.for %i_2 = %1 to %n step %c4 {
// STDOUT:       %size = affine.min affine_map<(d0)[s0] -> (4, -d0 + s0)>(%i_2)[%n]
// STDOUT:       func.call @use(%size) : (index) -> ()
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--scf-for-loop-peeling=peel-front`: 1 of 1 function the same, on 22 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
