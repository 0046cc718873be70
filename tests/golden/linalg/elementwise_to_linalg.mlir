// ARGS: opt --convert-elementwise-to-linalg --check
func.func @clamp(%a: tensor<?xf32>, %b: tensor<?xf32>, %flag: i1) -> tensor<?xf32> {
  %below = arith.cmpf olt, %a, %b : tensor<?xf32>
  %least = arith.select %below, %a, %b : tensor<?xi1>, tensor<?xf32>
  %r = arith.select %flag, %least, %a : tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func private @unranked(%a: tensor<*xf32>) -> tensor<*xf32> {
  %r = math.exp %a : tensor<*xf32>
  return %r : tensor<*xf32>
}
// STDOUT: module {
// STDOUT:   func.func @clamp(%a: tensor<?xf32>, %b: tensor<?xf32>, %flag: i1) -> tensor<?xf32> {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %dim = tensor.dim %a, %c0 : tensor<?xf32>
// STDOUT:     %0 = tensor.empty(%dim) : tensor<?xi1>
// STDOUT:     %below = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%0 : tensor<?xi1>) {
// STDOUT:     ^bb0(%in: f32, %in_1: f32, %out: i1):
// STDOUT:       %1 = arith.cmpf olt, %in, %in_1 : f32
// STDOUT:       linalg.yield %1 : i1
// STDOUT:     } -> tensor<?xi1>
// STDOUT:     %least = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%below, %a, %b : tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) {
// STDOUT:     ^bb0(%in_2: i1, %in_3: f32, %in_4: f32, %out_1: f32):
// STDOUT:       %2 = arith.select %in_2, %in_3, %in_4 : f32
// STDOUT:       linalg.yield %2 : f32
// STDOUT:     } -> tensor<?xf32>
// STDOUT:     %r = linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%flag, %least, %a : i1, tensor<?xf32>, tensor<?xf32>) outs(%least : tensor<?xf32>) {
// STDOUT:     ^bb0(%in_5: i1, %in_6: f32, %in_7: f32, %out_2: f32):
// STDOUT:       %3 = arith.select %in_5, %in_6, %in_7 : f32
// STDOUT:       linalg.yield %3 : f32
// STDOUT:     } -> tensor<?xf32>
// STDOUT:     return %r : tensor<?xf32>
// STDOUT:   }
// STDOUT:   func.func private @unranked(%a: tensor<*xf32>) -> tensor<*xf32> {
// STDOUT:     %r = math.exp %a : tensor<*xf32>
// STDOUT:     return %r : tensor<*xf32>
// STDOUT:   }
// STDOUT: }
// STDERR: elementwise_to_linalg.mlir:9:8: remark: cannot convert to linalg (unsupported): a tensor without a rank has no loop nest
// STDERR:   %r = math.exp %a : tensor<*xf32>
// STDERR:        ^
// STDERR: elementwise_to_linalg.mlir:8:1: warning: after `--convert-elementwise-to-linalg`, @unranked is not checked: "math.exp" cannot be executed
// STDERR: func.func private @unranked(%a: tensor<*xf32>) -> tensor<*xf32> {
// STDERR: ^
// STDERR: elementwise_to_linalg.mlir:9:8: note: that is here
// STDERR:   %r = math.exp %a : tensor<*xf32>
// STDERR:        ^
// STDERR: check `--convert-elementwise-to-linalg`: 1 of 2 functions the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 1 unchecked
