// ARGS: opt --scf-for-loop-peeling=peel-front --check -o /dev/null
// ARGS: opt --scf-for-loop-peeling --check -o /dev/null
// The peeled loop cannot run twice, so the check does not ask it to.
func.func private @use(index)
func.func @fixed_step(%first: index, %n: index) {
  %c3 = arith.constant 3 : index
  scf.for %i = %first to %n step %c3 {
    func.call @use(%i) : (index) -> ()
  }
  return
}
func.func @any_step(%n: index, %step: index) {
  %c0 = arith.constant 0 : index
  scf.for %i = %c0 to %n step %step {
    func.call @use(%i) : (index) -> ()
  }
  return
}
// STDERR: check `--scf-for-loop-peeling=peel-front`: 2 of 2 functions the same, on 42 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
// STDERR: check `--scf-for-loop-peeling`: 2 of 2 functions the same, on 41 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
