// ARGS: opt --affine-data-copy-generate=generate-dma=false --check
// An argument may be freed if nothing touches it, and read-only if nothing writes it.

func.func @empty_loop(%A: memref<8xi32>, %n: index) {
  affine.for %t = 0 to %n {
    %x = affine.load %A[3] : memref<8xi32>
    %y = arith.addi %x, %x : i32
    affine.store %y, %A[3] : memref<8xi32>
  }
  return
}

func.func @either_loop(%A: memref<8xi32>, %n: index, %m: index, %v: i32) {
  affine.for %i = 0 to 8 {
    affine.for %t = 0 to %n {
      affine.store %v, %A[%i] : memref<8xi32>
    }
    affine.for %u = 2 to %m {
      affine.store %v, %A[%i] : memref<8xi32>
    }
  }
  return
}

func.func @written_by_chance(%A: memref<8xi32>, %c: i1) {
  affine.for %i = 0 to 8 {
    %x = affine.load %A[%i] : memref<8xi32>
    %y = arith.addi %x, %x : i32
    scf.if %c {
      affine.store %y, %A[%i] : memref<8xi32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @empty_loop(%A: memref<8xi32>, %n: index) {
// STDOUT:     %n_near = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%n]
// STDOUT:     %A_fast = memref.alloc() : memref<1xi32, 1>
// STDOUT:     affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n_near] {
// STDOUT:       %0 = affine.load %A[3] {copy_nest} : memref<8xi32>
// STDOUT:       affine.store %0, %A_fast[0] {copy_nest} : memref<1xi32, 1>
// STDOUT:     }
// STDOUT:     affine.for %t = 0 to %n {
// STDOUT:       %x = affine.load %A_fast[0] : memref<1xi32, 1>
// STDOUT:       %y = arith.addi %x, %x : i32
// STDOUT:       affine.store %y, %A_fast[0] : memref<1xi32, 1>
// STDOUT:     }
// STDOUT:     affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n_near] {
// STDOUT:       %1 = affine.load %A_fast[0] {copy_nest} : memref<1xi32, 1>
// STDOUT:       affine.store %1, %A[3] {copy_nest} : memref<8xi32>
// STDOUT:     }
// STDOUT:     memref.dealloc %A_fast : memref<1xi32, 1>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @either_loop(%A: memref<8xi32>, %n: index, %m: index, %v: i32) {
// STDOUT:     %0 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%n]
// STDOUT:     %n_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%0]
// STDOUT:     %1 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%m]
// STDOUT:     %m_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%1]
// STDOUT:     %A_fast = memref.alloc() : memref<8xi32, 1>
// STDOUT:     affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n_near] {
// STDOUT:       affine.for %A_0 = 0 to 8 {
// STDOUT:         %2 = affine.load %A[%A_0] : memref<8xi32>
// STDOUT:         affine.store %2, %A_fast[%A_0] : memref<8xi32, 1>
// STDOUT:       } {copy_nest}
// STDOUT:     } else {
// STDOUT:       affine.if affine_set<()[s0] : (s0 - 3 >= 0)>()[%m_near] {
// STDOUT:         affine.for %A_0_2 = 0 to 8 {
// STDOUT:           %3 = affine.load %A[%A_0_2] : memref<8xi32>
// STDOUT:           affine.store %3, %A_fast[%A_0_2] : memref<8xi32, 1>
// STDOUT:         } {copy_nest}
// STDOUT:       }
// STDOUT:     }
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       affine.for %t = 0 to %n {
// STDOUT:         affine.store %v, %A_fast[%i] : memref<8xi32, 1>
// STDOUT:       }
// STDOUT:       affine.for %u = 2 to %m {
// STDOUT:         affine.store %v, %A_fast[%i] : memref<8xi32, 1>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n_near] {
// STDOUT:       affine.for %A_0_3 = 0 to 8 {
// STDOUT:         %4 = affine.load %A_fast[%A_0_3] : memref<8xi32, 1>
// STDOUT:         affine.store %4, %A[%A_0_3] : memref<8xi32>
// STDOUT:       } {copy_nest}
// STDOUT:     } else {
// STDOUT:       affine.if affine_set<()[s0] : (s0 - 3 >= 0)>()[%m_near] {
// STDOUT:         affine.for %A_0_4 = 0 to 8 {
// STDOUT:           %5 = affine.load %A_fast[%A_0_4] : memref<8xi32, 1>
// STDOUT:           affine.store %5, %A[%A_0_4] : memref<8xi32>
// STDOUT:         } {copy_nest}
// STDOUT:       }
// STDOUT:     }
// STDOUT:     memref.dealloc %A_fast : memref<8xi32, 1>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @written_by_chance(%A: memref<8xi32>, %c: i1) {
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       %x = affine.load %A[%i] : memref<8xi32>
// STDOUT:       %y = arith.addi %x, %x : i32
// STDOUT:       scf.if %c {
// STDOUT:         affine.store %y, %A[%i] : memref<8xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: guard_for_outside_buffer.mlir:26:3: remark: cannot copy (unknown): no affine condition says whether %A is written at all
// STDERR:   affine.for %i = 0 to 8 {
// STDERR:   ^
// STDERR: guard_for_outside_buffer.mlir:30:7: note: if this does not run, a caller may pass a read-only buffer
// STDERR:       affine.store %y, %A[%i] : memref<8xi32>
// STDERR:       ^
// STDERR: check `--affine-data-copy-generate=generate-dma=false`: 3 of 3 functions the same, on 70 inputs (tested, not proved)
// STDERR: check: 3 functions checked, 0 unchecked
