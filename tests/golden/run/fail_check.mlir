// ARGS: opt --affine-loop-unroll=unroll-factor=2 --affine-loop-unroll=unroll-factor=8 --check
// ARGS: equiv %s %s
func.func @visit() {
  affine.for %i = 0 to 4 {
    "app.visit"(%i) : (index) -> ()
  }
  return
}
func.func @driver() {
  "app.launch"() ({
    "app.end"() : () -> ()
  }) : () -> ()
  return
}
// STDOUT: module {
// STDOUT:   func.func @visit() {
// STDOUT:     affine.for %i = 0 to 4 step 2 {
// STDOUT:       "app.visit"(%i) : (index) -> ()
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
// STDOUT:       "app.visit"(%i_1) : (index) -> ()
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @driver() {
// STDOUT:     "app.launch"() ({
// STDOUT:       "app.end"() : () -> ()
// STDOUT:     }) : () -> ()
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: fail_check.mlir:9:1: warning: after `--affine-loop-unroll=unroll-factor=2`, @driver is not checked: "app.launch" cannot be executed
// STDERR: func.func @driver() {
// STDERR: ^
// STDERR: fail_check.mlir:10:3: note: that is here
// STDERR:   "app.launch"() ({
// STDERR:   ^
// STDERR: check `--affine-loop-unroll=unroll-factor=2`: 1 of 2 functions the same, on 1 input (tested, not proved)
// STDERR: fail_check.mlir:4:3: remark: cannot unroll (unprofitable): the loop runs 2 times, fewer than the factor 8
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: check `--affine-loop-unroll=unroll-factor=8`: nothing changed, so nothing was run
// STDERR: check: 1 function checked, 1 unchecked
// STDOUT: @visit   same on 1 input (tested, not proved)
// STDOUT: @driver  not checked: "app.launch" cannot be executed
// STDERR: fail_check.mlir:10:3: warning: "app.launch" cannot be executed
// STDERR:   "app.launch"() ({
// STDERR:   ^
// STATUS: 3
