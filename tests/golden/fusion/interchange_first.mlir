// ARGS: opt --affine-loop-fusion --remarks=all --check
func.func @rounds(%T: memref<8xindex>) {
  affine.for %p = 0 to 8 {
    affine.store %p, %T[%p] : memref<8xindex>
  }
  affine.for %round = 0 to 5 {
    affine.for %i = 0 to 8 {
      %v = affine.load %T[%i] : memref<8xindex>
      %w = arith.addi %v, %round : index
      affine.store %w, %T[%i] : memref<8xindex>
    }
  }
  return
}
// The update of a row's scale belongs before the loop that uses it, which so stays parallel.
func.func @once_for_each_row(%scale: memref<4xi32>, %A: memref<4x6xi32>) {
  affine.for %r = 0 to 4 {
    affine.for %once = 0 to 1 {
      %s = affine.load %scale[%r] : memref<4xi32>
      %t = arith.addi %s, %s : i32
      affine.store %t, %scale[%r] : memref<4xi32>
    }
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %s = affine.load %scale[%i] : memref<4xi32>
      affine.store %s, %A[%i, %j] : memref<4x6xi32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @rounds(%T: memref<8xindex>) {
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       affine.store %i, %T[%i] : memref<8xindex>
// STDOUT:       affine.for %round = 0 to 5 {
// STDOUT:         %v = affine.load %T[%i] : memref<8xindex>
// STDOUT:         %w = arith.addi %v, %round : index
// STDOUT:         affine.store %w, %T[%i] : memref<8xindex>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @once_for_each_row(%scale: memref<4xi32> {llvm.noalias}, %A: memref<4x6xi32> {llvm.noalias}) {
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       %s = affine.load %scale[%i] : memref<4xi32>
// STDOUT:       %t = arith.addi %s, %s : i32
// STDOUT:       affine.store %t, %scale[%i] : memref<4xi32>
// STDOUT:       affine.for %j = 0 to 6 {
// STDOUT:         %s_1 = affine.load %scale[%i] : memref<4xi32>
// STDOUT:         affine.store %s_1, %A[%i, %j] : memref<4x6xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: interchange_first.mlir:3:3: remark: fused into its consumer at depth 1, and removed
// STDERR:   affine.for %p = 0 to 8 {
// STDERR:   ^
// STDERR: interchange_first.mlir:6:3: note: its slices go here; each iteration runs once, so no work is added
// STDERR:   affine.for %round = 0 to 5 {
// STDERR:   ^
// STDERR: interchange_first.mlir:6:3: note: these loops are first interchanged, to positions 1, 0
// STDERR:   affine.for %round = 0 to 5 {
// STDERR:   ^
// STDERR: interchange_first.mlir:3:3: note: not at depth 2: it would reverse an output dependence on %T
// STDERR:   affine.for %p = 0 to 8 {
// STDERR:   ^
// STDERR: interchange_first.mlir:17:3: remark: fused into its consumer at depth 1, and removed
// STDERR:   affine.for %r = 0 to 4 {
// STDERR:   ^
// STDERR: interchange_first.mlir:24:3: note: its slices go here; each iteration runs once, so no work is added
// STDERR:   affine.for %i = 0 to 4 {
// STDERR:   ^
// STDERR: interchange_first.mlir:17:3: note: not at depth 2: all iterations of that loop need the same slice, which belongs before it
// STDERR:   affine.for %r = 0 to 4 {
// STDERR:   ^
// STDERR: check `--affine-loop-fusion`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
