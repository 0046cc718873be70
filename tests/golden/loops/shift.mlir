// ARGS: opt --mlir-print-local-scope -e 'shift %i 0,0,2,2 unroll; shift %k 0,0,1,1'
func.func @stages(%n: index, %A: memref<8xf32>, %B: memref<8xf32>, %C: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i] : memref<8xf32>
    affine.store %a, %B[%i] : memref<8xf32>
    %b = affine.load %B[%i] : memref<8xf32>
    affine.store %b, %C[%i] : memref<8xf32>
  }
  affine.for %k = 0 to %n {
    %a = affine.load %A[%k] : memref<8xf32>
    affine.store %a, %B[%k] : memref<8xf32>
    %b = affine.load %B[%k] : memref<8xf32>
    affine.store %b, %C[%k] : memref<8xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @stages(%n: index, %A: memref<8xf32> {llvm.noalias}, %B: memref<8xf32> {llvm.noalias}, %C: memref<8xf32> {llvm.noalias}) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %c9 = arith.constant 9 : index
// STDOUT:     %a = affine.load %A[%c0] : memref<8xf32>
// STDOUT:     affine.store %a, %B[%c0] : memref<8xf32>
// STDOUT:     %a_1 = affine.load %A[%c1] : memref<8xf32>
// STDOUT:     affine.store %a_1, %B[%c1] : memref<8xf32>
// STDOUT:     affine.for %i = 2 to 8 {
// STDOUT:       %a_2 = affine.load %A[%i] : memref<8xf32>
// STDOUT:       affine.store %a_2, %B[%i] : memref<8xf32>
// STDOUT:       %i_late = affine.apply affine_map<(d0) -> (d0 - 2)>(%i)
// STDOUT:       %b = affine.load %B[%i_late] : memref<8xf32>
// STDOUT:       affine.store %b, %C[%i_late] : memref<8xf32>
// STDOUT:     }
// STDOUT:     %i_late = affine.apply affine_map<(d0) -> (d0 - 2)>(%c8)
// STDOUT:     %b = affine.load %B[%i_late] : memref<8xf32>
// STDOUT:     affine.store %b, %C[%i_late] : memref<8xf32>
// STDOUT:     %i_late_1 = affine.apply affine_map<(d0) -> (d0 - 2)>(%c9)
// STDOUT:     %b_1 = affine.load %B[%i_late_1] : memref<8xf32>
// STDOUT:     affine.store %b_1, %C[%i_late_1] : memref<8xf32>
// STDOUT:     affine.for %k_prologue = 0 to min affine_map<()[s0] -> (s0, 1)>()[%n] {
// STDOUT:       %a_3 = affine.load %A[%k_prologue] : memref<8xf32>
// STDOUT:       affine.store %a_3, %B[%k_prologue] : memref<8xf32>
// STDOUT:     }
// STDOUT:     affine.for %k = 1 to %n {
// STDOUT:       %a_3 = affine.load %A[%k] : memref<8xf32>
// STDOUT:       affine.store %a_3, %B[%k] : memref<8xf32>
// STDOUT:       %k_late = affine.apply affine_map<(d0) -> (d0 - 1)>(%k)
// STDOUT:       %b_2 = affine.load %B[%k_late] : memref<8xf32>
// STDOUT:       affine.store %b_2, %C[%k_late] : memref<8xf32>
// STDOUT:     }
// STDOUT:     affine.for %k_epilogue = max affine_map<()[s0] -> (1, s0)>()[%n] to affine_map<()[s0] -> (s0 + 1)>()[%n] {
// STDOUT:       %k_late = affine.apply affine_map<(d0) -> (d0 - 1)>(%k_epilogue)
// STDOUT:       %b_2 = affine.load %B[%k_late] : memref<8xf32>
// STDOUT:       affine.store %b_2, %C[%k_late] : memref<8xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
