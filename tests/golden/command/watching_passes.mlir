// ARGS: opt -p 'builtin.module(func.func(cse, canonicalize{max-iterations=3}))' --dump-pass-pipeline --mlir-print-ir-after-change
// ARGS: opt --cse --mlir-print-ir-before-all
func.func @f() -> i32 {
  %a = arith.constant 1 : i32
  %b = arith.addi %a, %a : i32
  return %b : i32
}
// STDOUT: module {
// STDOUT:   func.func @f() -> i32 {
// STDOUT:     %c2_i32 = arith.constant 2 : i32
// STDOUT:     return %c2_i32 : i32
// STDOUT:   }
// STDOUT: }
// STDERR: Pass Manager with 2 passes:
// STDERR: builtin.module(
// STDERR:   func.func(cse),
// STDERR:   func.func(canonicalize{max-iterations=3 test-convergence=false top-down=true region-simplify=normal})
// STDERR: )
// STDERR:
// STDERR: // ----- after --canonicalize=max-iterations=3
// STDERR: module {
// STDERR:   func.func @f() -> i32 {
// STDERR:     %c2_i32 = arith.constant 2 : i32
// STDERR:     return %c2_i32 : i32
// STDERR:   }
// STDERR: }
// STDOUT: module {
// STDOUT:   func.func @f() -> i32 {
// STDOUT:     %a = arith.constant 1 : i32
// STDOUT:     %b = arith.addi %a, %a : i32
// STDOUT:     return %b : i32
// STDOUT:   }
// STDOUT: }
// STDERR: // ----- before --cse
// STDERR: module {
// STDERR:   func.func @f() -> i32 {
// STDERR:     %a = arith.constant 1 : i32
// STDERR:     %b = arith.addi %a, %a : i32
// STDERR:     return %b : i32
// STDERR:   }
// STDERR: }
