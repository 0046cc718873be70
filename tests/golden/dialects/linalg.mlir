// ARGS: opt --renumber
#row_sums = {
  indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
  iterator_types = ["parallel", "reduction"],
  doc = "adds up each row"
}
func.func @generic(%t: tensor<3x5xindex>, %zeros: tensor<3xindex>) -> tensor<3xindex> {
  %sums = linalg.generic #row_sums ins(%t : tensor<3x5xindex>) outs(%zeros : tensor<3xindex>) attrs = {tag} {
  ^bb0(%element: index, %sum: index):
    %j = linalg.index 1 : index
    %weighted = arith.muli %element, %j : index
    %next = arith.addi %sum, %weighted : index
    linalg.yield %next : index
  } -> tensor<3xindex>
  return %sums : tensor<3xindex>
}

func.func @named(%a: memref<3x3xf32>, %b: memref<3x3xf32>, %c: memref<3x3xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%c : memref<3x3xf32>)
  linalg.copy ins(%a : memref<3x3xf32>) outs(%b : memref<3x3xf32>)
  linalg.matmul ins(%a, %b : memref<3x3xf32>, memref<3x3xf32>) outs(%c : memref<3x3xf32>)
  linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %b : memref<3x3xf32>, memref<3x3xf32>) outs(%c : memref<3x3xf32>)
  return
}
// STDOUT: #map = affine_map<(d0, d1) -> (d0, d1)>
// STDOUT: #map1 = affine_map<(d0, d1) -> (d0)>
// STDOUT: #map2 = affine_map<(d0, d1, d2) -> (d2, d0)>
// STDOUT: #map3 = affine_map<(d0, d1, d2) -> (d2, d1)>
// STDOUT: #map4 = affine_map<(d0, d1, d2) -> (d0, d1)>
// STDOUT: module {
// STDOUT:   func.func @generic(%arg0: tensor<3x5xindex>, %arg1: tensor<3xindex>) -> tensor<3xindex> {
// STDOUT:     %0 = linalg.generic {doc = "adds up each row", indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<3x5xindex>) outs(%arg1 : tensor<3xindex>) attrs =  {tag} {
// STDOUT:     ^bb0(%in: index, %out: index):
// STDOUT:       %1 = linalg.index 1 : index
// STDOUT:       %2 = arith.muli %in, %1 : index
// STDOUT:       %3 = arith.addi %out, %2 : index
// STDOUT:       linalg.yield %3 : index
// STDOUT:     } -> tensor<3xindex>
// STDOUT:     return %0 : tensor<3xindex>
// STDOUT:   }
// STDOUT:   func.func @named(%arg0: memref<3x3xf32>, %arg1: memref<3x3xf32>, %arg2: memref<3x3xf32>, %arg3: f32) {
// STDOUT:     linalg.fill ins(%arg3 : f32) outs(%arg2 : memref<3x3xf32>)
// STDOUT:     linalg.copy ins(%arg0 : memref<3x3xf32>) outs(%arg1 : memref<3x3xf32>)
// STDOUT:     linalg.matmul ins(%arg0, %arg1 : memref<3x3xf32>, memref<3x3xf32>) outs(%arg2 : memref<3x3xf32>)
// STDOUT:     linalg.matmul indexing_maps = [#map2, #map3, #map4] ins(%arg0, %arg1 : memref<3x3xf32>, memref<3x3xf32>) outs(%arg2 : memref<3x3xf32>)
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
