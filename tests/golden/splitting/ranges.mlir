// ARGS: opt -e 'split %i 4' --check
// ARGS: opt -e 'split %i %m' --check
// ARGS: opt -e 'peel %i first 1' --check
// ARGS: opt -e 'peel %i last 1' --check
// ARGS: opt -e 'reverse %i' --check
func.func @strided(%A: memref<12xindex>, %m: index) {
  affine.for %i = 1 to 12 step 2 {
    affine.store %i, %A[%i] : memref<12xindex>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @strided(%A: memref<12xindex>, %m: index) {
// STDOUT:     affine.for %i = 1 to 5 step 2 {
// STDOUT:       affine.store %i, %A[%i] : memref<12xindex>
// STDOUT:     }
// STDOUT:     affine.for %i_2 = 5 to 12 step 2 {
// STDOUT:       affine.store %i_2, %A[%i_2] : memref<12xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `split %i 4`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func @strided(%A: memref<12xindex>, %m: index) {
// STDOUT:     %0 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%m]
// STDOUT:     %m_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%0]
// STDOUT:     affine.for %i = 1 to min affine_map<()[s0] -> (12, ((s0 - 1) ceildiv 2) * 2 + 1)>()[%m_near] step 2 {
// STDOUT:       affine.store %i, %A[%i] : memref<12xindex>
// STDOUT:     }
// STDOUT:     affine.for %i_2 = max affine_map<()[s0] -> (1, ((s0 - 1) ceildiv 2) * 2 + 1)>()[%m_near] to 12 step 2 {
// STDOUT:       affine.store %i_2, %A[%i_2] : memref<12xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `split %i %m`: 1 of 1 function the same, on 23 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func @strided(%A: memref<12xindex>, %m: index) {
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     affine.store %c1, %A[%c1] : memref<12xindex>
// STDOUT:     affine.for %i = 3 to 12 step 2 {
// STDOUT:       affine.store %i, %A[%i] : memref<12xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `peel %i first 1`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func @strided(%A: memref<12xindex>, %m: index) {
// STDOUT:     %c11 = arith.constant 11 : index
// STDOUT:     affine.for %i = 1 to 11 step 2 {
// STDOUT:       affine.store %i, %A[%i] : memref<12xindex>
// STDOUT:     }
// STDOUT:     affine.store %c11, %A[%c11] : memref<12xindex>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `peel %i last 1`: 1 of 1 function the same, on 22 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
// STDOUT: module {
// STDOUT:   func.func @strided(%A: memref<12xindex>, %m: index) {
// STDOUT:     affine.for %i = 1 to 12 step 2 {
// STDOUT:       %i_old = affine.apply affine_map<(d0) -> (-d0 + 12)>(%i)
// STDOUT:       affine.store %i_old, %A[%i_old] : memref<12xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `reverse %i`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
