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
