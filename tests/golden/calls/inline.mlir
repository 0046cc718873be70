// ARGS: opt --inline=default-pipeline= --check
func.func private @small(%v: i64) -> i64 {
  %buf = memref.alloca() : memref<i64>
  memref.store %v, %buf[] : memref<i64>
  %w = memref.load %buf[] : memref<i64>
  return %w : i64
}
func.func private @sized(%v: i64, %n: index) -> i64 {
  %buf = memref.alloca(%n) : memref<?xi64>
  memref.store %v, %buf[%n] : memref<?xi64>
  return %v : i64
}
func.func private @sized_loop(%n: index) {
  %buf = memref.alloca(%n) : memref<?xindex>
  affine.for %i = 0 to %n {
    affine.store %i, %buf[%i] : memref<?xindex>
  }
  return
}
func.func private @branches(%c: i1, %v: i64) -> i64 {
  cf.cond_br %c, ^yes, ^no
^yes:
  return %v : i64
^no:
  %w = func.call @small(%v) : (i64) -> i64
  return %w : i64
}
func.func private @triangle(%A: memref<8xi64>, %n: index, %v: i64) {
  affine.for %j = 0 to %n {
    affine.store %v, %A[%j] : memref<8xi64>
  }
  return
}
func.func private @again(%v: i64) -> i64 {
  %w = func.call @again(%v) : (i64) -> i64
  return %w : i64
}
func.func @main(%A: memref<8xi64>, %c: i1, %v: i64) -> i64 {
  %w = func.call @branches(%c, %v) : (i1, i64) -> i64
  affine.for %i = 0 to 8 {
    %x = func.call @branches(%c, %w) : (i1, i64) -> i64
    func.call @triangle(%A, %i, %x) : (memref<8xi64>, index, i64) -> ()
    func.call @sized_loop(%i) : (index) -> ()
  }
  return %w : i64
}
func.func @other(%v: i64, %n: index) {
  affine.for %i = 0 to 0 {
    %x = func.call @sized(%v, %n) : (i64, index) -> i64
    %y = func.call @again(%x) : (i64) -> i64
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func private @sized_loop(%n: index) {
// STDOUT:     %buf = memref.alloca(%n) : memref<?xindex>
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       affine.store %i, %buf[%i] : memref<?xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func private @again(%v: i64) -> i64 {
// STDOUT:     %w = call @again(%v) : (i64) -> i64
// STDOUT:     return %w : i64
// STDOUT:   }
// STDOUT:   func.func @main(%A: memref<8xi64>, %c: i1, %v: i64) -> i64 {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %buf = memref.alloca() : memref<i64>
// STDOUT:     cf.cond_br %c, ^yes, ^no
// STDOUT:   ^yes:  // pred: ^bb0
// STDOUT:     cf.br ^bb1(%v : i64)
// STDOUT:   ^no:  // pred: ^bb0
// STDOUT:     %buf_1 = memref.alloca() : memref<i64>
// STDOUT:     memref.store %v, %buf_1[] : memref<i64>
// STDOUT:     %w_branches = memref.load %buf_1[] : memref<i64>
// STDOUT:     cf.br ^bb1(%w_branches : i64)
// STDOUT:   ^bb1(%w: i64):  // 2 preds: ^yes, ^no
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       %x = scf.execute_region -> i64 {
// STDOUT:         cf.cond_br %c, ^yes, ^no
// STDOUT:       ^yes:  // pred: ^bb0
// STDOUT:         scf.yield %w : i64
// STDOUT:       ^no:  // pred: ^bb0
// STDOUT:         memref.store %w, %buf[] : memref<i64>
// STDOUT:         %w_branches_1 = memref.load %buf[] : memref<i64>
// STDOUT:         scf.yield %w_branches_1 : i64
// STDOUT:       }
// STDOUT:       scf.for %j = %c0 to %i step %c1 {
// STDOUT:         memref.store %x, %A[%j] : memref<8xi64>
// STDOUT:       }
// STDOUT:       func.call @sized_loop(%i) : (index) -> ()
// STDOUT:     }
// STDOUT:     return %w : i64
// STDOUT:   }
// STDOUT:   func.func @other(%v: i64, %n: index) {
// STDOUT:     affine.for %i = 0 to 0 {
// STDOUT:       %x = memref.alloca_scope  -> (i64) {
// STDOUT:         %buf = memref.alloca(%n) : memref<?xi64>
// STDOUT:         memref.store %v, %buf[%n] : memref<?xi64>
// STDOUT:         memref.alloca_scope.return %v : i64
// STDOUT:       }
// STDOUT:       %y = func.call @again(%x) : (i64) -> i64
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: inline.mlir:43:5: remark: cannot inline (unprofitable): the control flow of @sized_loop would be in a `memref.alloca_scope`, where MLIR cannot lower it to branches
// STDERR:     func.call @sized_loop(%i) : (index) -> ()
// STDERR:     ^
// STDERR: inline.mlir:14:10: note: without that scope, this buffer would stay on the stack
// STDERR:   %buf = memref.alloca(%n) : memref<?xindex>
// STDERR:          ^
// STDERR: inline.mlir:50:10: remark: cannot inline (unsupported): @again is recursive; the step `inline` unfolds one call
// STDERR:     %y = func.call @again(%x) : (i64) -> i64
// STDERR:          ^
// STDERR: inline.mlir:35:8: remark: cannot inline (unsupported): @again is recursive; the step `inline` unfolds one call
// STDERR:   %w = func.call @again(%v) : (i64) -> i64
// STDERR:        ^
// STDERR: inline.mlir:29:3: remark: cannot keep this op affine (unsupported): afterwards, `affine.for` cannot use %i as a symbol: it is not known to be fixed while the loops run; it is lowered instead
// STDERR:   affine.for %j = 0 to %n {
// STDERR:   ^
// STDERR: inline.mlir:34:1: warning: after `--inline=default-pipeline=`, @again is not checked: calls nest more than 10000 deep, the limit
// STDERR: func.func private @again(%v: i64) -> i64 {
// STDERR: ^
// STDERR: inline.mlir:35:8: note: that is here
// STDERR:   %w = func.call @again(%v) : (i64) -> i64
// STDERR:        ^
// STDERR: check `--inline=default-pipeline=`: 3 of 4 functions the same, on 208 inputs (tested, not proved)
// STDERR: check: 3 functions checked, 1 unchecked
