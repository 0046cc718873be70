// ARGS: opt --mlir-print-local-scope --affine-raise-from-memref
func.func @f(%A: memref<?xf32>, %n: index) {
  %c2 = arith.constant 2 : index
  %x = memref.load %A[%n] : memref<?xf32>
  affine.for %i = 0 to %n {
    %twice = arith.muli %i, %c2 : index
    %at = arith.addi %twice, %n : index
    memref.store %x, %A[%at] : memref<?xf32>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<?xf32>, %n: index) {
// STDOUT:     %x = affine.load %A[symbol(%n)] : memref<?xf32>
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       affine.store %x, %A[%i * 2 + symbol(%n)] : memref<?xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
