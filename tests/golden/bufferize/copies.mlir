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
