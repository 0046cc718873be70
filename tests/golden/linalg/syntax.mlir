// ARGS: opt --renumber
// Each form of syntax, printed as mlir-opt prints it.
func.func @f(%a: tensor<4x5xf32>, %b: tensor<4x5xf32>, %v: tensor<4xf32>, %m: memref<4x5xf32>, %mv: memref<4xf32>, %t: tensor<5x4xf32>, %c: tensor<4x5xi1>, %s: tensor<4x4xf32>, %i: tensor<4x5xi32>, %sh: tensor<1xi32>, %x: f32, %mt: memref<5x4xf32>) {
  %0 = linalg.map {arith.addf {fastmath = #arith.fastmath<fast>}} ins(%a, %b : tensor<4x5xf32>, tensor<4x5xf32>) outs(%a : tensor<4x5xf32>) {foo}
  %1 = linalg.map ins(%a, %b : tensor<4x5xf32>, tensor<4x5xf32>) outs(%a : tensor<4x5xf32>) {foo} (%p: f32, %q: f32, %o: f32) { %z = arith.subf %q, %p : f32
    linalg.yield %z : f32 }
  %2 = linalg.map outs(%a : tensor<4x5xf32>) (%o: f32) { linalg.yield %x : f32 }
  %21 = linalg.map {arith.addf} ins(%a, %b : tensor<4x5xf32>, tensor<4x5xf32>) outs(%a : tensor<4x5xf32>)
  %3 = linalg.reduce {arith.subf} ins(%a : tensor<4x5xf32>) outs(%v : tensor<4xf32>) dimensions = [1] {foo}
  %4 = linalg.reduce ins(%a : tensor<4x5xf32>) outs(%v : tensor<4xf32>) dimensions = [1] {foo} (%p: f32, %q: f32) { %z = arith.subf %p, %q : f32
    linalg.yield %z : f32 }
  %41:2 = linalg.reduce ins(%a, %b : tensor<4x5xf32>, tensor<4x5xf32>) outs(%v, %v : tensor<4xf32>, tensor<4xf32>) dimensions = [1] (%p: f32, %q: f32, %r: f32, %u: f32) { linalg.yield %p, %q : f32, f32 }
  %5 = linalg.transpose ins(%a : tensor<4x5xf32>) outs(%t : tensor<5x4xf32>) permutation = [1, 0] {foo}
  linalg.transpose ins(%m : memref<4x5xf32>) outs(%mt : memref<5x4xf32>) permutation = [1, 0]
  %6 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%a : tensor<4x5xf32>) dimensions = [1] {foo}
  %7 = linalg.elementwise kind=#linalg.elementwise_kind<add> {foo} ins(%a, %b : tensor<4x5xf32>, tensor<4x5xf32>) outs(%a : tensor<4x5xf32>) -> tensor<4x5xf32>
  %8 = linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> indexing_maps = [affine_map<(i,j)->(i)>, affine_map<(i,j)->(i,j)>] ins(%v : tensor<4xf32>) outs(%a : tensor<4x5xf32>) -> tensor<4x5xf32>
  %9 = linalg.contract indexing_maps = [affine_map<(i,j,k)->(i,k)>, affine_map<(i,j,k)->(j,k)>, affine_map<(i,j,k)->(i,j)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%i, %b : tensor<4x5xi32>, tensor<4x5xf32>) outs(%s : tensor<4x4xf32>) -> tensor<4x4xf32>
  %10 = linalg.softmax {foo} dimension(1) ins(%a : tensor<4x5xf32>) outs(%b : tensor<4x5xf32>) -> tensor<4x5xf32>
  linalg.softmax dimension(1) ins(%m : memref<4x5xf32>) outs(%m : memref<4x5xf32>)
  %11 = linalg.select ins(%c, %a, %b : tensor<4x5xi1>, tensor<4x5xf32>, tensor<4x5xf32>) outs(%a : tensor<4x5xf32>) -> tensor<4x5xf32>
  %12 = linalg.add ins(%a, %x : tensor<4x5xf32>, f32) outs(%a : tensor<4x5xf32>) -> tensor<4x5xf32>
  %13 = tensor.concat dim(0) %a, %b {foo} : (tensor<4x5xf32>, tensor<4x5xf32>) -> tensor<8x5xf32>
  %14 = tensor.rank %a {foo} : tensor<4x5xf32>
  %15 = tensor.reshape %a(%sh) {foo} : (tensor<4x5xf32>, tensor<1xi32>) -> tensor<20xf32>
  %16 = tensor.bitcast %a {foo} : tensor<4x5xf32> to tensor<4x5xi32>
  return
}
func.func @g(%a: memref<1x8x2xf32>, %f: memref<2x2x3xf32>, %o: memref<1x4x3xf32>, %w: memref<2xf32>, %p: memref<1x4x2xf32>, %b: memref<2x2x2xf32>, %c: memref<2x2xf32>) {
  linalg.conv_1d_nwc_wcf ins(%a, %f : memref<1x8x2xf32>, memref<2x2x3xf32>) outs(%o : memref<1x4x3xf32>)
  linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>, dilations = dense<1> : tensor<1xi64>, aa} ins(%a, %f : memref<1x8x2xf32>, memref<2x2x3xf32>) outs(%o : memref<1x4x3xf32>)
  linalg.pooling_nwc_max <{strides = dense<2> : tensor<1xi64>}> ins(%a, %w : memref<1x8x2xf32>, memref<2xf32>) outs(%p : memref<1x4x2xf32>)
  linalg.batch_matmul {cast = #linalg.type_fn<cast_signed>} ins(%b, %b : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%b : memref<2x2x2xf32>)
  linalg.batch_reduce_matmul ins(%b, %b : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%c : memref<2x2xf32>)
  linalg.matmul ins(%c, %c : memref<2x2xf32>, memref<2x2xf32>) outs(%c : memref<2x2xf32>)
  linalg.copy ins(%c : memref<2x2xf32>) outs(%c : memref<2x2xf32>)
  return
}
// STDOUT: #map = affine_map<(d0, d1) -> (d0)>
// STDOUT: #map1 = affine_map<(d0, d1) -> (d0, d1)>
// STDOUT: #map2 = affine_map<(d0, d1, d2) -> (d0, d2)>
// STDOUT: #map3 = affine_map<(d0, d1, d2) -> (d1, d2)>
// STDOUT: #map4 = affine_map<(d0, d1, d2) -> (d0, d1)>
// STDOUT: module {
// STDOUT:   func.func @f(%arg0: tensor<4x5xf32>, %arg1: tensor<4x5xf32>, %arg2: tensor<4xf32>, %arg3: memref<4x5xf32>, %arg4: memref<4xf32>, %arg5: tensor<5x4xf32>, %arg6: tensor<4x5xi1>, %arg7: tensor<4x4xf32>, %arg8: tensor<4x5xi32>, %arg9: tensor<1xi32>, %arg10: f32, %arg11: memref<5x4xf32>) {
// STDOUT:     %mapped = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg0, %arg1 : tensor<4x5xf32>, tensor<4x5xf32>) outs(%arg0 : tensor<4x5xf32>) {foo}
// STDOUT:     %mapped_0 = linalg.map ins(%arg0, %arg1 : tensor<4x5xf32>, tensor<4x5xf32>) outs(%arg0 : tensor<4x5xf32>) {foo}
// STDOUT:       (%in: f32, %in_5: f32, %init: f32) {
// STDOUT:         %7 = arith.subf %in_5, %in : f32
// STDOUT:         linalg.yield %7 : f32
// STDOUT:       }
// STDOUT:     %mapped_1 = linalg.map outs(%arg0 : tensor<4x5xf32>)
// STDOUT:       (%init: f32) {
// STDOUT:         linalg.yield %arg10 : f32
// STDOUT:       }
// STDOUT:     %mapped_2 = linalg.map { arith.addf } ins(%arg0, %arg1 : tensor<4x5xf32>, tensor<4x5xf32>) outs(%arg0 : tensor<4x5xf32>)
// STDOUT:     %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<4x5xf32>) outs(%arg2 : tensor<4xf32>) dimensions = [1]  {foo}
// STDOUT:     %reduced_3 = linalg.reduce ins(%arg0 : tensor<4x5xf32>) outs(%arg2 : tensor<4xf32>) dimensions = [1]  {foo}
// STDOUT:       (%in: f32, %init: f32) {
// STDOUT:         %7 = arith.subf %in, %init : f32
// STDOUT:         linalg.yield %7 : f32
// STDOUT:       }
// STDOUT:     %reduced_4:2 = linalg.reduce ins(%arg0, %arg1 : tensor<4x5xf32>, tensor<4x5xf32>) outs(%arg2, %arg2 : tensor<4xf32>, tensor<4xf32>) dimensions = [1] 
// STDOUT:       (%in: f32, %in_5: f32, %init: f32, %init_6: f32) {
// STDOUT:         linalg.yield %in, %in_5 : f32, f32
// STDOUT:       }
// STDOUT:     %transposed = linalg.transpose ins(%arg0 : tensor<4x5xf32>) outs(%arg5 : tensor<5x4xf32>) permutation = [1, 0]  {foo}
// STDOUT:     linalg.transpose ins(%arg3 : memref<4x5xf32>) outs(%arg11 : memref<5x4xf32>) permutation = [1, 0] 
// STDOUT:     %broadcasted = linalg.broadcast ins(%arg2 : tensor<4xf32>) outs(%arg0 : tensor<4x5xf32>) dimensions = [1]  {foo}
// STDOUT:     %0 = linalg.elementwise kind=#linalg.elementwise_kind<add> {foo} ins(%arg0, %arg1 : tensor<4x5xf32>, tensor<4x5xf32>) outs(%arg0 : tensor<4x5xf32>) -> tensor<4x5xf32>
// STDOUT:     %1 = linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> indexing_maps = [#map, #map1] ins(%arg2 : tensor<4xf32>) outs(%arg0 : tensor<4x5xf32>) -> tensor<4x5xf32>
// STDOUT:     %2 = linalg.contract indexing_maps = [#map2, #map3, #map4] {cast = #linalg.type_fn<cast_unsigned>} ins(%arg8, %arg1 : tensor<4x5xi32>, tensor<4x5xf32>) outs(%arg7 : tensor<4x4xf32>) -> tensor<4x4xf32>
// STDOUT:     %3 = linalg.softmax {foo} dimension(1) ins(%arg0 : tensor<4x5xf32>) outs(%arg1 : tensor<4x5xf32>) -> tensor<4x5xf32>
// STDOUT:     linalg.softmax dimension(1) ins(%arg3 : memref<4x5xf32>) outs(%arg3 : memref<4x5xf32>)
// STDOUT:     %4 = linalg.select ins(%arg6, %arg0, %arg1 : tensor<4x5xi1>, tensor<4x5xf32>, tensor<4x5xf32>) outs(%arg0 : tensor<4x5xf32>) -> tensor<4x5xf32>
// STDOUT:     %5 = linalg.add ins(%arg0, %arg10 : tensor<4x5xf32>, f32) outs(%arg0 : tensor<4x5xf32>) -> tensor<4x5xf32>
// STDOUT:     %concat = tensor.concat dim(0) %arg0, %arg1 {foo} : (tensor<4x5xf32>, tensor<4x5xf32>) -> tensor<8x5xf32>
// STDOUT:     %rank = tensor.rank %arg0 {foo} : tensor<4x5xf32>
// STDOUT:     %reshape = tensor.reshape %arg0(%arg9) {foo} : (tensor<4x5xf32>, tensor<1xi32>) -> tensor<20xf32>
// STDOUT:     %6 = tensor.bitcast %arg0 {foo} : tensor<4x5xf32> to tensor<4x5xi32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @g(%arg0: memref<1x8x2xf32>, %arg1: memref<2x2x3xf32>, %arg2: memref<1x4x3xf32>, %arg3: memref<2xf32>, %arg4: memref<1x4x2xf32>, %arg5: memref<2x2x2xf32>, %arg6: memref<2x2xf32>) {
// STDOUT:     linalg.conv_1d_nwc_wcf ins(%arg0, %arg1 : memref<1x8x2xf32>, memref<2x2x3xf32>) outs(%arg2 : memref<1x4x3xf32>)
// STDOUT:     linalg.conv_1d_nwc_wcf {aa, dilations = dense<1> : tensor<1xi64>, strides = dense<2> : vector<1xi64>} ins(%arg0, %arg1 : memref<1x8x2xf32>, memref<2x2x3xf32>) outs(%arg2 : memref<1x4x3xf32>)
// STDOUT:     linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg3 : memref<1x8x2xf32>, memref<2xf32>) outs(%arg4 : memref<1x4x2xf32>)
// STDOUT:     linalg.batch_matmul {cast = #linalg.type_fn<cast_signed>} ins(%arg5, %arg5 : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%arg5 : memref<2x2x2xf32>)
// STDOUT:     linalg.batch_reduce_matmul ins(%arg5, %arg5 : memref<2x2x2xf32>, memref<2x2x2xf32>) outs(%arg6 : memref<2x2xf32>)
// STDOUT:     linalg.matmul ins(%arg6, %arg6 : memref<2x2xf32>, memref<2x2xf32>) outs(%arg6 : memref<2x2xf32>)
// STDOUT:     linalg.copy ins(%arg6 : memref<2x2xf32>) outs(%arg6 : memref<2x2xf32>)
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
