// ARGS: opt -f divides -e 'fuse %i %i2 2 shift guarded'
// ARGS: opt -f unset -e 'fuse %i %i2 3 shift guarded'
// With %n = 0 the guarded nest still makes a trip, and looks at the bounds inside.
func.func @divides(%A: memref<9x9xi32>, %B: memref<9x9xi32>, %n: index, %d: index, %x: i32) {
  affine.for %i = 1 to affine_map<()[s0] -> (s0 + 1)>()[%n] {
    affine.for %j = 0 to affine_map<()[s0] -> (8 floordiv s0)>()[%d] {
      affine.store %x, %A[%i, %j] : memref<9x9xi32>
    }
  }
  affine.for %i2 = 0 to %n {
    affine.for %j2 = 0 to affine_map<()[s0] -> (8 floordiv s0)>()[%d] {
      affine.store %x, %B[%i2, %j2] : memref<9x9xi32>
    }
  }
  return
}
// That %j certainly runs is not enough.
func.func @unset(%A: memref<9x2x9xi32>, %B: memref<9x2x9xi32>, %n: index, %x: i32) {
  %slot = memref.alloca() : memref<index>
  %m = affine.load %slot[] : memref<index>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 2 {
      affine.for %k = 0 to %m {
        affine.store %x, %A[%i, %j, %k] : memref<9x2x9xi32>
      }
    }
  }
  affine.for %i2 = 0 to %n {
    affine.for %j2 = 0 to 2 {
      affine.for %k2 = 0 to %m {
        %a = affine.load %A[%i2 + 1, %j2, %k2] : memref<9x2x9xi32>
        affine.store %a, %B[%i2, %j2, %k2] : memref<9x2x9xi32>
      }
    }
  }
  return
}
// STDERR: fail_shifted_early_bounds.mlir:6:5: error: cannot fuse (unsupported): a bound divides by a value that may be 0 when the loops around it do not run
// STDERR:     affine.for %j = 0 to affine_map<()[s0] -> (8 floordiv s0)>()[%d] {
// STDERR:     ^
// STATUS: 1
// STDERR: fail_shifted_early_bounds.mlir:21:3: error: cannot fuse (unknown): %m would be used where the program does not look at it
// STDERR:   affine.for %i = 0 to %n {
// STDERR:   ^
// STDERR: fail_shifted_early_bounds.mlir:20:8: note: it may not have been set
// STDERR:   %m = affine.load %slot[] : memref<index>
// STDERR:        ^
// STATUS: 1
