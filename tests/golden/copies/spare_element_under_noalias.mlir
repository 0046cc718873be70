// ARGS: opt --affine-data-copy-generate=generate-dma=false --check
// %A[1] is also %B[0]. That is allowed while it is only read, so it may not be written back.

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<1xi32, strided<[1], offset: 1>>) {
  affine.for %i = 0 to 2 {
    %x = affine.load %B[0] : memref<1xi32, strided<[1], offset: 1>>
    affine.store %x, %A[%i * 2] : memref<4xi32>
  }
  return
}
func.func @f(%A: memref<4xi32>) {
  %B = memref.subview %A[1] [1] [1] : memref<4xi32> to memref<1xi32, strided<[1], offset: 1>>
  call @k(%A, %B) : (memref<4xi32>, memref<1xi32, strided<[1], offset: 1>>) -> ()
  return
}
// STDOUT: module {
// STDOUT:   func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<1xi32, strided<[1], offset: 1>>) {
// STDOUT:     %B_fast = memref.alloc() : memref<1xi32, 1>
// STDOUT:     %0 = affine.load %B[0] {copy_nest} : memref<1xi32, strided<[1], offset: 1>>
// STDOUT:     affine.store %0, %B_fast[0] {copy_nest} : memref<1xi32, 1>
// STDOUT:     affine.for %i = 0 to 2 {
// STDOUT:       %x = affine.load %B_fast[0] : memref<1xi32, 1>
// STDOUT:       affine.store %x, %A[%i * 2] : memref<4xi32>
// STDOUT:     }
// STDOUT:     memref.dealloc %B_fast : memref<1xi32, 1>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @f(%A: memref<4xi32>) {
// STDOUT:     %B = memref.subview %A[1] [1] [1] : memref<4xi32> to memref<1xi32, strided<[1], offset: 1>>
// STDOUT:     call @k(%A, %B) : (memref<4xi32>, memref<1xi32, strided<[1], offset: 1>>) -> ()
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: spare_element_under_noalias.mlir:5:3: remark: cannot copy (unknown): the copy of %A would hold elements that may not be touched here
// STDERR:   affine.for %i = 0 to 2 {
// STDERR:   ^
// STDERR: spare_element_under_noalias.mlir:4:14: note: they would be written back, which may break `llvm.noalias`
// STDERR: func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<1xi32, strided<[1], offset: 1>>) {
// STDERR:              ^
// STDERR: check `--affine-data-copy-generate=generate-dma=false`: 2 of 2 functions the same, on 40 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
