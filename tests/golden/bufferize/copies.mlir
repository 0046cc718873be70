// ARGS: show copies
func.func @read_after_write(%t: tensor<4xf32>, %x: f32, %i: index) -> (tensor<4xf32>, f32) {
  %u = tensor.insert %x into %t[%i] : tensor<4xf32>
  %y = tensor.extract %t[%i] : tensor<4xf32>
  return %u, %y : tensor<4xf32>, f32
}
func.func @next_iteration(%t: tensor<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {
    %u = tensor.insert %x into %t[%i] : tensor<?xf32>
    func.call @look(%u) : (tensor<?xf32>) -> ()
  }
  return
}
func.func @at_yield(%c: i1, %x: f32, %i: index) -> tensor<2xf32> {
  %r = scf.if %c -> tensor<2xf32> {
    %table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
    scf.yield %table : tensor<2xf32>
  } else {
    %fresh = tensor.splat %x : tensor<2xf32>
    scf.yield %fresh : tensor<2xf32>
  }
  %u = tensor.insert %x into %r[%i] : tensor<2xf32>
  return %u : tensor<2xf32>
}
func.func @at_call(%t: tensor<?xf32> {bufferization.writable = false}, %x: f32) -> tensor<?xf32> {
  call @look(%t) : (tensor<?xf32>) -> ()
  call @change(%t) : (tensor<?xf32>) -> ()
  %u = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  return %u : tensor<?xf32>
}
func.func @layouts(%m: tensor<2x3xi8>, %whole: tensor<8xi8>) -> tensor<8xi8> {
  %flat = tensor.collapse_shape %m [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %u = tensor.insert_slice %flat into %whole[1] [6] [1] : tensor<6xi8> into tensor<8xi8>
  return %u : tensor<8xi8>
}
func.func @none(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %u = tensor.insert %x into %t[%i] : tensor<4xf32>
  return %u : tensor<4xf32>
}
func.func private @look(tensor<?xf32> {bufferization.access = "read"})
func.func private @change(tensor<?xf32>)
// STDOUT: @read_after_write
// STDOUT:   line 3: copy of %t (16 bytes) for tensor.insert: the old elements are read after a write
// STDOUT:     line 2: %t is defined here
// STDOUT:     line 3: its buffer would be overwritten here
// STDOUT:     line 4: and %t is read again here
// STDOUT:     help: moving the read on line 4 above line 3 would avoid the copy
// STDOUT:
// STDOUT: @next_iteration
// STDOUT:   line 9: copy of %t (4 bytes each for a dynamic number of elements) for tensor.insert: the next iteration needs the old elements
// STDOUT:     line 7: %t is defined here
// STDOUT:     line 9: its buffer would be overwritten here
// STDOUT:     line 9: and %t is read again here, in the next iteration
// STDOUT:
// STDOUT: @at_yield
// STDOUT:   line 17: copy of %table (8 bytes) for scf.yield: a read-only buffer would be written
// STDOUT:     line 16: %table is a constant
// STDOUT:     line 22: its buffer would be overwritten here, through %r
// STDOUT:
// STDOUT: @at_call
// STDOUT:   line 27: copy of %t (4 bytes each for a dynamic number of elements) for func.call: a read-only buffer would be written
// STDOUT:     line 25: %t is marked `bufferization.writable = false`
// STDOUT:     line 27: its buffer would be overwritten here
// STDOUT:   line 28: new buffer, with no copy, in place of %t (4 bytes each for a dynamic number of elements) for linalg.fill: a read-only buffer would be written
// STDOUT:     line 25: %t is marked `bufferization.writable = false`
// STDOUT:     line 28: its buffer would be overwritten here
// STDOUT:
// STDOUT: @layouts
// STDOUT:   line 32: copy of %m (6 bytes) for tensor.collapse_shape: it cannot take a `memref<2x3xi8, strided<[?, ?], offset: ?>>`
// STDOUT:   line 33: copy of %flat (6 bytes) for tensor.insert_slice: the op puts these elements into another buffer
// STDOUT:   2 copies, of 12 bytes together
// STDOUT:
// STDOUT: @none
// STDOUT:   no copies
