// ARGS: opt --split-input-file
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to min(%n, 4) {
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = max(%i - 1, 0) to %n step 2 {
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to min(%i + 4, min(%n / 2, 9)) {
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to max(%n, 4) {
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to min(%n, 4) + 1 {
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n / 2 {
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = %i/2 to %n / 2 {
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n % 4 {
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n / %i {
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to min affine_map<()[s0] -> (s0, 4)>()[%n] step {
    }
  }
  return
}
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDERR: fail_bounds_as_in_c.mlir:4:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to min(%n, 4) {
// STDERR:                          ^
// STDERR: help: write `min affine_map<()[s0] -> (s0, 4)>()[%n]`
// STDERR: fail_bounds_as_in_c.mlir:12:21: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = max(%i - 1, 0) to %n step 2 {
// STDERR:                     ^
// STDERR: help: write `max affine_map<(d0) -> (d0 - 1, 0)>(%i)`
// STDERR: fail_bounds_as_in_c.mlir:20:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to min(%i + 4, min(%n / 2, 9)) {
// STDERR:                          ^
// STDERR: help: write `min affine_map<(d0)[s0] -> (d0 + 4, s0 floordiv 2, 9)>(%i)[%n]`
// STDERR: fail_bounds_as_in_c.mlir:28:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to max(%n, 4) {
// STDERR:                          ^
// STDERR: help: only a lower bound can be a `max`; compute this one with `affine.max`, and use `scf.for`
// STDERR: fail_bounds_as_in_c.mlir:36:30: error: expected a type, found `%n`
// STDERR:     affine.for %j = 0 to min(%n, 4) + 1 {
// STDERR:                              ^
// STDERR: fail_bounds_as_in_c.mlir:44:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to %n / 2 {
// STDERR:                          ^
// STDERR: help: write `affine_map<()[s0] -> (s0 floordiv 2)>()[%n]`
// STDERR: fail_bounds_as_in_c.mlir:52:21: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = %i/2 to %n / 2 {
// STDERR:                     ^
// STDERR: help: write `affine_map<(d0) -> (d0 floordiv 2)>(%i)`
// STDERR: fail_bounds_as_in_c.mlir:60:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to %n % 4 {
// STDERR:                          ^
// STDERR: help: write `affine_map<()[s0] -> (s0 mod 4)>()[%n]`
// STDERR: fail_bounds_as_in_c.mlir:68:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to %n / %i {
// STDERR:                          ^
// STDERR: help: this bound is not affine; compute it with `arith` ops, and use `scf.for`
// STDERR: fail_bounds_as_in_c.mlir:77:6: error: expected `{`, but the line ends and `}` follows
// STDERR:     }
// STDERR:      ^
// STATUS: 1
