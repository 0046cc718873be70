// ARGS: show copies
// The tile is taken from the initial tensor. Earlier iterations have only written below it.
func.func @in_place(%t: tensor<?xi64>, %x: i64, %n: index, %size: index) -> tensor<?xi64> {
  %c0 = arith.constant 0 : index
  %r = scf.for %i = %c0 to %n step %size iter_args(%acc = %t) -> (tensor<?xi64>) {
    %tile = tensor.extract_slice %t[%i] [%size] [1] : tensor<?xi64> to tensor<?xi64>
    %new = tensor.insert %x into %tile[%c0] : tensor<?xi64>
    %next = tensor.insert_slice %new into %acc[%i] [%size] [1] : tensor<?xi64> into tensor<?xi64>
    scf.yield %next : tensor<?xi64>
  }
  return %r : tensor<?xi64>
}
func.func @reads_ahead(%t: tensor<9xi64>) -> tensor<9xi64> {
  %r = affine.for %i = 0 to 8 iter_args(%acc = %t) -> (tensor<9xi64>) {
    %j = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %x = tensor.extract %t[%j] : tensor<9xi64>
    %next = tensor.insert %x into %acc[%i] : tensor<9xi64>
    affine.yield %next : tensor<9xi64>
  }
  return %r : tensor<9xi64>
}
func.func @reads_behind(%t: tensor<9xi64>) -> tensor<9xi64> {
  %r = affine.for %i = 0 to 8 iter_args(%acc = %t) -> (tensor<9xi64>) {
    %j = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %x = tensor.extract %t[%i] : tensor<9xi64>
    %next = tensor.insert %x into %acc[%j] : tensor<9xi64>
    affine.yield %next : tensor<9xi64>
  }
  return %r : tensor<9xi64>
}
func.func @onto_itself(%t: tensor<?xi64>, %x: i64, %n: index) -> tensor<?xi64> {
  %new = tensor.insert %x into %t[%n] : tensor<?xi64>
  %r = tensor.insert_slice %new into %t[0] [%n] [1] : tensor<?xi64> into tensor<?xi64>
  return %r : tensor<?xi64>
}
// STDOUT: @in_place
// STDOUT:   no copies
// STDOUT:
// STDOUT: @reads_ahead
// STDOUT:   no copies
// STDOUT:
// STDOUT: @reads_behind
// STDOUT:   line 23: copy of %t (72 bytes) for affine.for: the next iteration needs the old elements
// STDOUT:     line 22: %t is defined here
// STDOUT:     line 26: its buffer would be overwritten here, through %acc
// STDOUT:     line 25: and %t is read again here, in the next iteration
// STDOUT:
// STDOUT: @onto_itself
// STDOUT:   no copies
