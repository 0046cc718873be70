// ARGS: opt -e 'tile %floats 1,2; tile %integers 0,2' --check
// Floats are added in their old order. Integers are not, so their sum loses its promise not to wrap.
func.func @f(%a: tensor<2x4xf32>, %x: tensor<f32>, %b: tensor<2x4xi32>, %y: tensor<i32>) -> (tensor<f32>, tensor<i32>) {
  %floats = linalg.reduce { arith.addf } ins(%a : tensor<2x4xf32>) outs(%x : tensor<f32>) dimensions = [0, 1]
  %integers = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<nsw>} } ins(%b : tensor<2x4xi32>) outs(%y : tensor<i32>) dimensions = [0, 1]
  return %floats, %integers : tensor<f32>, tensor<i32>
}
// STDOUT: module {
// STDOUT:   func.func @f(%a: tensor<2x4xf32>, %x: tensor<f32>, %b: tensor<2x4xi32>, %y: tensor<i32>) -> (tensor<f32>, tensor<i32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %floats = scf.for %i_tile = %c0 to %c2 step %c1 iter_args(%floats_so_far = %x) -> (tensor<f32>) {
// STDOUT:       %extracted_slice = tensor.extract_slice %a[%i_tile, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<1x4xf32>
// STDOUT:       %2 = scf.for %j_tile = %c0 to %c4 step %c2 iter_args(%so_far = %floats_so_far) -> (tensor<f32>) {
// STDOUT:         %extracted_slice_1 = tensor.extract_slice %extracted_slice[0, %j_tile] [1, 2] [1, 1] : tensor<1x4xf32> to tensor<1x2xf32>
// STDOUT:         %floats_tile = linalg.reduce { arith.addf } ins(%extracted_slice_1 : tensor<1x2xf32>) outs(%so_far : tensor<f32>) dimensions = [0, 1] 
// STDOUT:         scf.yield %floats_tile : tensor<f32>
// STDOUT:       }
// STDOUT:       scf.yield %2 : tensor<f32>
// STDOUT:     }
// STDOUT:     %integers = scf.for %j_tile = %c0 to %c4 step %c2 iter_args(%integers_so_far = %y) -> (tensor<i32>) {
// STDOUT:       %extracted_slice_2 = tensor.extract_slice %b[0, %j_tile] [2, 2] [1, 1] : tensor<2x4xi32> to tensor<2x2xi32>
// STDOUT:       %integers_tile = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%extracted_slice_2 : tensor<2x2xi32>) outs(%integers_so_far : tensor<i32>) dimensions = [0, 1] 
// STDOUT:       scf.yield %integers_tile : tensor<i32>
// STDOUT:     }
// STDOUT:     return %floats, %integers : tensor<f32>, tensor<i32>
// STDOUT:   }
// STDOUT: }
// STDERR: check `tile %floats 1,2`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check `tile %integers 0,2`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
