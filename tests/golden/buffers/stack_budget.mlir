// ARGS: opt --memref-make-loop-independent=num-loops=1 --promote-buffers-to-stack --buffer-loop-hoisting
// Each of these would overflow the stack if it were transformed in full.
func.func @bounded_only_by_its_guard(%x: index) {
  %c8 = arith.constant 8 : index
  %many = arith.constant 100000 : index
  %n = arith.remui %x, %many : index
  %small = arith.cmpi slt, %n, %c8 : index
  affine.for %i = 0 to 4 {
    scf.if %small {
      %guarded = memref.alloc(%n) : memref<?xi64>
      memref.dealloc %guarded : memref<?xi64>
    }
  }
  return
}
func.func @sum_over_the_scope(%n: index) {
  affine.for %i = 0 to %n {
    %first = memref.alloca() : memref<100000xi64>
    %second = memref.alloca() : memref<100000xi64>
  }
  return
}
func.func @recursive(%n: index, %deeper: i1) {
  affine.for %i = 0 to %n {
    %each_depth = memref.alloca() : memref<10000xi64>
  }
  scf.if %deeper {
    func.call @recursive(%n, %deeper) : (index, i1) -> ()
  }
  return
}
func.func @huge_bounds(%n: index) {
  %billion = arith.constant 1000000000 : index
  %most = arith.constant 4611686018427387904 : index
  affine.for %i = 0 to 4 {
    %square = arith.muli %i, %i : index
    %a = arith.remui %square, %billion : index
    %b = arith.remui %square, %most : index
    %partly_dynamic = memref.alloca(%a, %n) : memref<?x?xi64>
    %past_counting = memref.alloca(%b) : memref<?xi64>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @bounded_only_by_its_guard(%x: index) {
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %many = arith.constant 100000 : index
// STDOUT:     %n = arith.remui %x, %many : index
// STDOUT:     %small = arith.cmpi slt, %n, %c8 : index
// STDOUT:     %guarded = memref.alloc(%n) : memref<?xi64>
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       scf.if %small {
// STDOUT:       }
// STDOUT:     }
// STDOUT:     memref.dealloc %guarded : memref<?xi64>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @sum_over_the_scope(%n: index) {
// STDOUT:     %first = memref.alloca() : memref<100000xi64>
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       %second = memref.alloca() : memref<100000xi64>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @recursive(%n: index, %deeper: i1) {
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       %each_depth = memref.alloca() : memref<10000xi64>
// STDOUT:     }
// STDOUT:     scf.if %deeper {
// STDOUT:       func.call @recursive(%n, %deeper) : (index, i1) -> ()
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @huge_bounds(%n: index) {
// STDOUT:     %billion = arith.constant 1000000000 : index
// STDOUT:     %most = arith.constant 4611686018427387904 : index
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       %square = arith.muli %i, %i : index
// STDOUT:       %a = arith.remui %square, %billion : index
// STDOUT:       %b = arith.remui %square, %most : index
// STDOUT:       %partly_dynamic = memref.alloca(%a, %n) : memref<?x?xi64>
// STDOUT:       %past_counting = memref.alloca(%b) : memref<?xi64>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: stack_budget.mlir:19:15: remark: cannot hoist (unknown): with %second, its scope would gain more than 1048576 bytes of stack
// STDERR:     %second = memref.alloca() : memref<100000xi64>
// STDERR:               ^
// STDERR: stack_budget.mlir:17:3: note: this decides whether it is needed
// STDERR:   affine.for %i = 0 to %n {
// STDERR:   ^
// STDERR: stack_budget.mlir:25:19: remark: cannot hoist (unknown): %each_depth would pile up on the stack, since its function is recursive
// STDERR:     %each_depth = memref.alloca() : memref<10000xi64>
// STDERR:                   ^
// STDERR: stack_budget.mlir:24:3: note: this decides whether it is needed
// STDERR:   affine.for %i = 0 to %n {
// STDERR:   ^
// STDERR: stack_budget.mlir:39:23: remark: cannot hoist (unsupported): %partly_dynamic needs %a, which is not known further out
// STDERR:     %partly_dynamic = memref.alloca(%a, %n) : memref<?x?xi64>
// STDERR:                       ^
// STDERR: stack_budget.mlir:37:10: note: it is defined here
// STDERR:     %a = arith.remui %square, %billion : index
// STDERR:          ^
// STDERR: help: if its size has a bound, -e 'independent %partly_dynamic %i' makes it the same in every iteration
// STDERR: stack_budget.mlir:40:22: remark: cannot hoist (unsupported): %past_counting needs %b, which is not known further out
// STDERR:     %past_counting = memref.alloca(%b) : memref<?xi64>
// STDERR:                      ^
// STDERR: stack_budget.mlir:38:10: note: it is defined here
// STDERR:     %b = arith.remui %square, %most : index
// STDERR:          ^
// STDERR: help: if its size has a bound, -e 'independent %past_counting %i' makes it the same in every iteration
