// ARGS: run --arg t=iota:2x3
func.func @main(%t: tensor<?x?xi32>) -> (tensor<?x?xi32>, tensor<?x?xi32>, tensor<2xi32>, vector<2xf16>) {
  %nine = arith.constant 9 : i32
  %squares = arith.muli %t, %t : tensor<?x?xi32>
  %padded = tensor.pad %t low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : tensor<2xi32>
  %half = tensor.insert %nine into %empty[%c1] : tensor<2xi32>
  %v = arith.constant dense<[0.5, 3.0]> : vector<2xf16>
  %w = arith.addf %v, %v : vector<2xf16>
  return %squares, %padded, %half, %w : tensor<?x?xi32>, tensor<?x?xi32>, tensor<2xi32>, vector<2xf16>
}
// STDOUT: [[0, 1, 4], [9, 16, 25]]
// STDOUT: [[9, 9, 9, 9], [0, 1, 2, 9], [3, 4, 5, 9]]
// STDOUT: [?, 9]
// STDOUT: [1, 6]
