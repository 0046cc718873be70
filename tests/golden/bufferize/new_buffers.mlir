// ARGS: opt '--one-shot-bufferize=bufferize-function-boundaries buffer-alignment=16'
func.func @made(%x: i32, %n: index) -> (tensor<2xi32>, tensor<?xi32>, tensor<?xi1>) {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %same = arith.constant dense<[1, 2]> : tensor<2xi32>
  %pair = tensor.from_elements %x, %x : tensor<2xi32>
  %padded = tensor.pad %pair low[1] high[%n] {
  ^bb0(%i: index):
    %first = tensor.extract %same[%n] : tensor<2xi32>
    tensor.yield %first : i32
  } : tensor<2xi32> to tensor<?xi32>
  %all = tensor.splat %x[%n] : tensor<?xi32>
  %less = arith.cmpi slt, %all, %all : tensor<?xi32>
  return %table, %padded, %less : tensor<2xi32>, tensor<?xi32>, tensor<?xi1>
}
