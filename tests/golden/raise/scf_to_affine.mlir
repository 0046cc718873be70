// ARGS: opt --mlir-print-local-scope --raise-scf-to-affine
func.func @triangle(%A: memref<?x?xf32>, %flat: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %n step %c1 {
    %next = arith.addi %i, %c1 : index
    %end = arith.minsi %next, %c8 : index
    %row = arith.muli %i, %n : index
    scf.for %j = %c0 to %end step %c1 {
      %below = arith.cmpi ne, %i, %j : index
      scf.if %below {
        %at = arith.addi %row, %j : index
        %x = memref.load %flat[%at] : memref<?xf32>
        %half = arith.divui %j, %c8 : index
        memref.store %x, %A[%next, %half] : memref<?x?xf32>
      }
    }
  }
  return
}
// A C front end counts in `int`, and asks for a size where it needs it.
func.func @ints(%A: memref<?x?xf32>, %count: i32, %zero: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %total = scf.for %i = %k0 to %count step %k1 iter_args(%outer = %zero) -> (f32) : i32 {
    %after = arith.addi %i, %k1 : i32
    %row = arith.index_cast %after : i32 to index
    %width = memref.dim %A, %c1 : memref<?x?xf32>
    %sum = scf.for %j = %c0 to %width step %c1 iter_args(%inner = %outer) -> (f32) {
      %x = memref.load %A[%row, %j] : memref<?x?xf32>
      %more = arith.addf %inner, %x : f32
      scf.yield %more : f32
    }
    scf.yield %sum : f32
  }
  return %total : f32
}
// STDOUT: module {
// STDOUT:   func.func @triangle(%A: memref<?x?xf32>, %flat: memref<?xf32>, %n: index) {
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       affine.for %j = 0 to min affine_map<(d0) -> (d0 + 1, 8)>(%i) {
// STDOUT:         affine.if affine_set<(d0, d1) : (d0 - d1 == 0)>(%i, %j) {
// STDOUT:         } else {
// STDOUT:           %x = affine.load %flat[%j + %i * symbol(%n)] : memref<?xf32>
// STDOUT:           affine.store %x, %A[%i + 1, %j floordiv 8] : memref<?x?xf32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @ints(%A: memref<?x?xf32>, %count: i32, %zero: f32) -> f32 {
// STDOUT:     %count_index = arith.index_cast %count : i32 to index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %width = memref.dim %A, %c1 : memref<?x?xf32>
// STDOUT:     %total = affine.for %i = 0 to %count_index iter_args(%outer = %zero) -> (f32) {
// STDOUT:       %sum = affine.for %j = 0 to %width iter_args(%inner = %outer) -> (f32) {
// STDOUT:         %x = affine.load %A[%i + 1, %j] : memref<?x?xf32>
// STDOUT:         %more = arith.addf %inner, %x : f32
// STDOUT:         affine.yield %more : f32
// STDOUT:       }
// STDOUT:       affine.yield %sum : f32
// STDOUT:     }
// STDOUT:     return %total : f32
// STDOUT:   }
// STDOUT: }
