// ARGS: opt --convert-linalg-to-loops --check
func.func @window(%in: memref<6xindex>, %weights: memref<3xindex>, %out: memref<4xindex>) {
  linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%in, %weights : memref<6xindex>, memref<3xindex>) outs(%out : memref<4xindex>) {
  ^bb0(%x: index, %unused: index, %total: index):
    %position = linalg.index 1 : index
    %term = arith.muli %x, %position : index
    %next = arith.addi %total, %term : index
    linalg.yield %next : index
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @window(%in: memref<6xindex>, %weights: memref<3xindex>, %out: memref<4xindex>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c3 = arith.constant 3 : index
// STDOUT:     scf.for %i = %c0 to %c4 step %c1 {
// STDOUT:       scf.for %j = %c0 to %c3 step %c1 {
// STDOUT:         %0 = arith.addi %i, %j : index
// STDOUT:         %x = memref.load %in[%0] : memref<6xindex>
// STDOUT:         %total = memref.load %out[%i] : memref<4xindex>
// STDOUT:         %term = arith.muli %x, %j : index
// STDOUT:         %next = arith.addi %total, %term : index
// STDOUT:         memref.store %next, %out[%i] : memref<4xindex>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--convert-linalg-to-loops`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
