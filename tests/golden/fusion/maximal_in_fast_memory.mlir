// ARGS: opt --affine-loop-fusion='maximal fast-mem-space=2 local-buf-threshold=1' --remarks=all --check
func.func @outer_product(%x: memref<6xi32>, %out: memref<4x6xi32>) {
  %doubled = memref.alloc() : memref<6xi32>
  affine.for %p = 0 to 6 {
    %a = affine.load %x[%p] : memref<6xi32>
    %b = arith.addi %a, %a : i32
    affine.store %b, %doubled[%p] : memref<6xi32>
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %d = affine.load %doubled[%j] : memref<6xi32>
      affine.store %d, %out[%i, %j] : memref<4x6xi32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @outer_product(%x: memref<6xi32> {llvm.noalias}, %out: memref<4x6xi32> {llvm.noalias}) {
// STDOUT:     %doubled = memref.alloc() : memref<1xi32, 2>
// STDOUT:     affine.for %i = 0 to 4 {
// STDOUT:       affine.for %j = 0 to 6 {
// STDOUT:         %a = affine.load %x[%j] : memref<6xi32>
// STDOUT:         %b = arith.addi %a, %a : i32
// STDOUT:         affine.store %b, %doubled[0] : memref<1xi32, 2>
// STDOUT:         %d = affine.load %doubled[0] : memref<1xi32, 2>
// STDOUT:         affine.store %d, %out[%i, %j] : memref<4x6xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     memref.dealloc %doubled : memref<1xi32, 2>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: maximal_in_fast_memory.mlir:4:3: remark: fused into its consumer at depth 2, and removed
// STDERR:   affine.for %p = 0 to 6 {
// STDERR:   ^
// STDERR: maximal_in_fast_memory.mlir:10:5: note: its slices go here and run 72 ops; it ran 18 and the second nest 48 ops, so the work changes by +81.8%
// STDERR:     affine.for %j = 0 to 6 {
// STDERR:     ^
// STDERR: maximal_in_fast_memory.mlir:3:14: note: in the fused nest, %doubled shrinks to `memref<1xi32, 2>`
// STDERR:   %doubled = memref.alloc() : memref<6xi32>
// STDERR:              ^
// STDERR: check `--affine-loop-fusion="maximal fast-mem-space=2 local-buf-threshold=1"`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
