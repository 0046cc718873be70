// A shifted view is freed where its source is out of sight.
func.func private @shifted(%shift: index) -> memref<?xf32> {
  %c64 = arith.constant 64 : index
  %c4 = arith.constant 4 : index
  %rest = arith.subi %c64, %shift : index
  %size = arith.divui %rest, %c4 : index
  %bytes = memref.alloc() : memref<64xi8>
  %view = memref.view %bytes[%shift][%size] : memref<64xi8> to memref<?xf32>
  return %view : memref<?xf32>
}

func.func private @release(%A: memref<?xf32>) {
  memref.dealloc %A : memref<?xf32>
  return
}

func.func @frees_shifted_views(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c64 = arith.constant 64 : index
  %first = memref.alloc(%c16) : memref<?xf32>
  %at_the_end = call @shifted(%c64) : (index) -> memref<?xf32>
  %last = scf.for %shift = %c0 to %c64 step %c16 iter_args(%old = %first) -> memref<?xf32> {
    %new = func.call @shifted(%shift) : (index) -> memref<?xf32>
    memref.dealloc %old : memref<?xf32>
    scf.yield %new : memref<?xf32>
  }
  call @release(%at_the_end) : (memref<?xf32>) -> ()
  cf.br ^end(%last : memref<?xf32>)
^end(%A: memref<?xf32>):
  memref.store %x, %A[%c0] : memref<?xf32>
  %y = memref.load %A[%c0] : memref<?xf32>
  memref.dealloc %A : memref<?xf32>
  return %y : f32
}

func.func @frees_view_of_argument(%bytes: memref<32xi8>) {
  %c4 = arith.constant 4 : index
  %view = memref.view %bytes[%c4][%c4] : memref<32xi8> to memref<?xf32>
  call @release(%view) : (memref<?xf32>) -> ()
  return
}
