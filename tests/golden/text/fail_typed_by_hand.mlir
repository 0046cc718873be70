// ARGS: opt --split-input-file
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n - 1 {
    }
  }
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %i {
    }
  }
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    affine.for %j = %i + 1 to %n {
    }
  }
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 2 * (%n - %i) {
    }
  }
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %n * %m {
    }
  }
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to %i * %i {
    }
  }
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  scf.for %i = %n to %m step %m {
    affine.for %j = 0 to %i + 1 {
    }
  }
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 4 + 4 {
    }
  }
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.for %i = 0 to 8 {
    affine.for %j = -1 to %n step {
    }
  }
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  %x = memref.lod %A[%n] : memref<?xindex>
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  %x = memref.realloc %A(%n) : memref<?xindex> to memref<?xindex>
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  %x = memref.dims %A[%n][] : memref<?xindex> to memref<4xf32>
  return
}
// -----
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.fro %i = 0 to 4 {
    %x = arith.adi %i, %i : index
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
// STDOUT: // -----
// STDOUT: // -----
// STDOUT: // -----
// STDERR: fail_typed_by_hand.mlir:4:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to %n - 1 {
// STDERR:                          ^
// STDERR: help: write `affine_map<()[s0] -> (s0 - 1)>()[%n]`
// STDERR: fail_typed_by_hand.mlir:12:5: error: `affine.for` cannot use %i as a symbol: it is not known to be fixed while the loops run
// STDERR:     affine.for %j = 0 to %i {
// STDERR:     ^
// STDERR: help: write `affine_map<(d0) -> (d0)>(%i)`
// STDERR: fail_typed_by_hand.mlir:20:21: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = %i + 1 to %n {
// STDERR:                     ^
// STDERR: help: write `affine_map<(d0) -> (d0 + 1)>(%i)`
// STDERR: fail_typed_by_hand.mlir:28:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to 2 * (%n - %i) {
// STDERR:                          ^
// STDERR: help: write `affine_map<(d0)[s0] -> ((-d0 + s0) * 2)>(%i)[%n]`
// STDERR: fail_typed_by_hand.mlir:36:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to %n * %m {
// STDERR:                          ^
// STDERR: help: write `affine_map<()[s0, s1] -> (s0 * s1)>()[%n, %m]`
// STDERR: fail_typed_by_hand.mlir:44:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to %i * %i {
// STDERR:                          ^
// STDERR: help: this bound is not affine; compute it with `arith` ops, and use `scf.for`
// STDERR: fail_typed_by_hand.mlir:52:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to %i + 1 {
// STDERR:                          ^
// STDERR: help: an affine bound cannot depend on %i; `scf.for` takes any index
// STDERR: fail_typed_by_hand.mlir:60:26: error: a bound is a number, a value or an `affine_map`, not an expression
// STDERR:     affine.for %j = 0 to 4 + 4 {
// STDERR:                          ^
// STDERR: help: write `8`
// STDERR: fail_typed_by_hand.mlir:69:6: error: expected `{`, but the line ends and `}` follows
// STDERR:     }
// STDERR:      ^
// STDERR: fail_typed_by_hand.mlir:75:8: error: unknown op `memref.lod`; did you mean `memref.load`?
// STDERR:   %x = memref.lod %A[%n] : memref<?xindex>
// STDERR:        ^
// STDERR: fail_typed_by_hand.mlir:80:8: error: unknown op `memref.realloc`: it is an op of MLIR's that minir lacks
// STDERR:   %x = memref.realloc %A(%n) : memref<?xindex> to memref<?xindex>
// STDERR:        ^
// STDERR: help: the custom syntax of other ops is left out of minir; it reads any op in generic form, which `mlir-opt --mlir-print-op-generic` writes
// STDERR: fail_typed_by_hand.mlir:85:8: error: unknown op `memref.dims`
// STDERR:   %x = memref.dims %A[%n][] : memref<?xindex> to memref<4xf32>
// STDERR:        ^
// STDERR: help: the custom syntax of other ops is left out of minir; it reads any op in generic form, which `mlir-opt --mlir-print-op-generic` writes
// STDERR: fail_typed_by_hand.mlir:90:3: error: unknown op `affine.fro`; did you mean `affine.for`?
// STDERR:   affine.fro %i = 0 to 4 {
// STDERR:   ^
// STATUS: 1
