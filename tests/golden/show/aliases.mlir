// ARGS: show aliases
// ARGS: show aliases --dot -f kernel
memref.global @"table \"1\" & <2>" : memref<8xi32>
func.func @kernel(%A: memref<8xi32>, %B: memref<8xi32>, %C: memref<8xi32>, %c: i1) -> memref<8xi32> {
  %g = memref.get_global @"table \"1\" & <2>" : memref<8xi32>
  %t = memref.alloc() : memref<8xi32>
  %half = memref.subview %B[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  %either = arith.select %c, %A, %g : memref<8xi32>
  memref.copy %either, %t : memref<8xi32> to memref<8xi32>
  memref.copy %t, %B : memref<8xi32> to memref<8xi32>
  return %t : memref<8xi32>
}
func.func @main(%c: i1, %slot: memref<memref<8xi32>>) {
  %x = memref.alloc() : memref<8xi32>
  %y = memref.alloc() : memref<8xi32>
  %r = func.call @kernel(%x, %y, %x, %c) : (memref<8xi32>, memref<8xi32>, memref<8xi32>, i1) -> memref<8xi32>
  memref.store %y, %slot[] : memref<memref<8xi32>>
  %loaded = memref.load %slot[] : memref<memref<8xi32>>
  return
}
