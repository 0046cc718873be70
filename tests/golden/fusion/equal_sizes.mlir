// ARGS: opt --convert-linalg-to-affine-loops --affine-loop-fusion
// Only the last op says that %a and %b are equally long.
func.func @two_inputs(%a: memref<?xf32>, %b: memref<?xf32>, %p: memref<?xf32>, %q: memref<?xf32>) {
  linalg.exp ins(%a : memref<?xf32>) outs(%p : memref<?xf32>)
  linalg.exp ins(%b : memref<?xf32>) outs(%q : memref<?xf32>)
  linalg.add ins(%p, %q : memref<?xf32>, memref<?xf32>) outs(%a : memref<?xf32>)
  return
}
// STDOUT: module {
// STDOUT:   func.func @two_inputs(%a: memref<?xf32> {llvm.noalias}, %b: memref<?xf32> {llvm.noalias}, %p: memref<?xf32> {llvm.noalias}, %q: memref<?xf32> {llvm.noalias}) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %dim = memref.dim %a, %c0 : memref<?xf32>
// STDOUT:     affine.for %i = 0 to %dim {
// STDOUT:       %0 = affine.load %a[%i] : memref<?xf32>
// STDOUT:       %1 = math.exp %0 : f32
// STDOUT:       affine.store %1, %p[%i] : memref<?xf32>
// STDOUT:       %2 = affine.load %b[%i] : memref<?xf32>
// STDOUT:       %3 = math.exp %2 : f32
// STDOUT:       affine.store %3, %q[%i] : memref<?xf32>
// STDOUT:       %4 = affine.load %p[%i] : memref<?xf32>
// STDOUT:       %5 = affine.load %q[%i] : memref<?xf32>
// STDOUT:       %6 = arith.addf %4, %5 : f32
// STDOUT:       affine.store %6, %a[%i] : memref<?xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
