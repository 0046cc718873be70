// Three functions that each move eight elements. They differ only in where they write.
func.func @odd(%A: memref<64xi32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i * 2] : memref<64xi32>
    affine.store %a, %A[%i * 2 + 3] : memref<64xi32>
  }
  return
}
func.func @offset(%A: memref<64xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i * 2] : memref<64xi32>
    affine.store %a, %A[%i * 2 + symbol(%n)] : memref<64xi32>
  }
  return
}
func.func @square(%A: memref<64xi32>) {
  affine.for %i = 0 to 8 {
    %a = affine.load %A[%i * 2] : memref<64xi32>
    %place = arith.muli %i, %i : index
    memref.store %a, %A[%place] : memref<64xi32>
  }
  return
}
