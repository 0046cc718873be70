// ARGS: opt -e 'fuse %i %i2 shift' --remarks=all --check
// ARGS: opt -e 'fuse %i %i2 shift guarded' --check
// The second nest overwrites what the first reads a row later. In one nest that can be tiled, it is a column behind too.
func.func @sweeps(%A: memref<9x9xi32>, %B: memref<9x9xi32>, %n: index) {
  affine.for %i = 1 to %n {
    affine.for %j = 1 to 8 {
      %north = affine.load %A[%i - 1, %j] : memref<9x9xi32>
      %west = affine.load %A[%i, %j - 1] : memref<9x9xi32>
      %sum = arith.addi %north, %west : i32
      affine.store %sum, %B[%i, %j] : memref<9x9xi32>
    }
  }
  affine.for %i2 = 1 to %n {
    affine.for %j2 = 1 to 8 {
      %v = affine.load %B[%i2, %j2] : memref<9x9xi32>
      affine.store %v, %A[%i2, %j2] : memref<9x9xi32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @sweeps(%A: memref<9x9xi32> {llvm.noalias}, %B: memref<9x9xi32> {llvm.noalias}, %n: index) {
// STDOUT:     affine.for %i_prologue = 1 to min affine_map<()[s0] -> (s0, 2)>()[%n] {
// STDOUT:       affine.for %j_prologue = 1 to 8 {
// STDOUT:         %north = affine.load %A[%i_prologue - 1, %j_prologue] : memref<9x9xi32>
// STDOUT:         %west = affine.load %A[%i_prologue, %j_prologue - 1] : memref<9x9xi32>
// STDOUT:         %sum = arith.addi %north, %west : i32
// STDOUT:         affine.store %sum, %B[%i_prologue, %j_prologue] : memref<9x9xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     affine.for %i = 2 to %n {
// STDOUT:       affine.for %j = 1 to 8 {
// STDOUT:         %north = affine.load %A[%i - 1, %j] : memref<9x9xi32>
// STDOUT:         %west = affine.load %A[%i, %j - 1] : memref<9x9xi32>
// STDOUT:         %sum = arith.addi %north, %west : i32
// STDOUT:         affine.store %sum, %B[%i, %j] : memref<9x9xi32>
// STDOUT:         %v = affine.load %B[%i - 1, %j] : memref<9x9xi32>
// STDOUT:         affine.store %v, %A[%i - 1, %j] : memref<9x9xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     affine.for %i2_epilogue = max affine_map<()[s0] -> (2, s0)>()[%n] to affine_map<()[s0] -> (s0 + 1)>()[%n] {
// STDOUT:       affine.for %j2_epilogue = 1 to 8 {
// STDOUT:         %v = affine.load %B[%i2_epilogue - 1, %j2_epilogue] : memref<9x9xi32>
// STDOUT:         affine.store %v, %A[%i2_epilogue - 1, %j2_epilogue] : memref<9x9xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: shifted.mlir:5:3: remark: fused at depth 2, with the second nest delayed by (1, 0)
// STDERR:   affine.for %i = 1 to %n {
// STDERR:   ^
// STDERR: check `fuse %i %i2 shift`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func @sweeps(%A: memref<9x9xi32> {llvm.noalias}, %B: memref<9x9xi32> {llvm.noalias}, %n: index) {
// STDOUT:     affine.for %i = 1 to affine_map<()[s0] -> (s0 + 1)>()[%n] {
// STDOUT:       affine.for %j = 1 to 9 {
// STDOUT:         affine.if affine_set<(d0, d1)[s0] : (-d0 + s0 - 1 >= 0, -d1 + 7 >= 0)>(%i, %j)[%n] {
// STDOUT:           %north = affine.load %A[%i - 1, %j] : memref<9x9xi32>
// STDOUT:           %west = affine.load %A[%i, %j - 1] : memref<9x9xi32>
// STDOUT:           %sum = arith.addi %north, %west : i32
// STDOUT:           affine.store %sum, %B[%i, %j] : memref<9x9xi32>
// STDOUT:         }
// STDOUT:         affine.if affine_set<(d0, d1) : (d0 - 2 >= 0, d1 - 2 >= 0)>(%i, %j) {
// STDOUT:           %v = affine.load %B[%i - 1, %j - 1] : memref<9x9xi32>
// STDOUT:           affine.store %v, %A[%i - 1, %j - 1] : memref<9x9xi32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `fuse %i %i2 shift guarded`: 1 of 1 function the same, on 29 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
