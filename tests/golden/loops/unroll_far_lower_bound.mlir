// ARGS: opt --mlir-print-local-scope -e 'unroll %i 3'
// The loop is empty if %n is the largest index. Its negative length, rounded down to whole groups,
// would overflow, so the end is first raised to the start.

func.func @f(%n: index, %A: memref<?xindex>) {
  affine.for %i = affine_map<()[s0] -> (((s0 - 1) floordiv 9) * 9 + 1)>()[%n] to 1 step 9 {
    affine.store %i, %A[0] : memref<?xindex>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%n: index, %A: memref<?xindex>) {
// STDOUT:     %0 = affine.max affine_map<()[s0] -> (1, ((s0 - 1) floordiv 9) * 9 + 1)>()[%n]
// STDOUT:     %1 = affine.apply affine_map<()[s0] -> (((s0 - 1) floordiv 9) * 9 + 1)>()[%n]
// STDOUT:     %i_length = arith.subi %0, %1 : index
// STDOUT:     %2 = affine.max affine_map<()[s0, s1] -> (s0 + ((s1 - 1) floordiv 9) * 9 + 1, ((s1 - 1) floordiv 9) * 9 + 1)>()[%i_length, %n]
// STDOUT:     %3 = affine.apply affine_map<()[s0] -> (((s0 - 1) floordiv 9) * 9 + 1)>()[%n]
// STDOUT:     %i_length_1 = arith.subi %2, %3 : index
// STDOUT:     affine.for %i = affine_map<()[s0] -> (((s0 - 1) floordiv 9) * 9 + 1)>()[%n] to affine_map<()[s0, s1] -> (((s0 - 1) floordiv 9) * 9 + ((s1 ceildiv 9) floordiv 3) * 27 + 1)>()[%n, %i_length_1] step 27 {
// STDOUT:       affine.store %i, %A[0] : memref<?xindex>
// STDOUT:       %i_1 = affine.apply affine_map<(d0) -> (d0 + 9)>(%i)
// STDOUT:       affine.store %i_1, %A[0] : memref<?xindex>
// STDOUT:       %i_3 = affine.apply affine_map<(d0) -> (d0 + 18)>(%i)
// STDOUT:       affine.store %i_3, %A[0] : memref<?xindex>
// STDOUT:     }
// STDOUT:     affine.for %i_2 = max affine_map<()[s0, s1] -> (((s0 - 1) floordiv 9) * 9 + 1, ((s0 - 1) floordiv 9) * 9 + ((s1 ceildiv 9) floordiv 3) * 27 + 1)>()[%n, %i_length_1] to affine_map<()[s0, s1] -> (s1 + ((s0 - 1) floordiv 9) * 9 + 1)>()[%n, %i_length_1] step 9 {
// STDOUT:       affine.store %i_2, %A[0] : memref<?xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
