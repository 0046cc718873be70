// ARGS: opt --convert-linalg-to-parallel-loops --check
#same = affine_map<(i) -> (i)>
func.func @product(%a: memref<2x3xf32>, %b: memref<3x2xf32>, %c: memref<2x2xf32>) {
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<3x2xf32>) outs(%c : memref<2x2xf32>)
  return
}
// Each element is read by the iteration after the one that writes it.
func.func @overlapping(%m: memref<8xf32>) {
  %low = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  %next = memref.subview %m[1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 1>>
  linalg.copy ins(%low : memref<4xf32, strided<[1]>>) outs(%next : memref<4xf32, strided<[1], offset: 1>>)
  linalg.copy ins(%next : memref<4xf32, strided<[1], offset: 1>>) outs(%low : memref<4xf32, strided<[1]>>)
  return
}
func.func @apart(%m: memref<8xf32>) {
  %low = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  %high = memref.subview %m[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  linalg.copy ins(%low : memref<4xf32, strided<[1]>>) outs(%high : memref<4xf32, strided<[1], offset: 4>>)
  return
}
func.func @only_declared_parallel(%a: memref<4xi32>, %last: memref<i32>) {
  linalg.generic {indexing_maps = [#same, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
      ins(%a : memref<4xi32>) outs(%last : memref<i32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @product(%a: memref<2x3xf32> {llvm.noalias}, %b: memref<3x2xf32> {llvm.noalias}, %c: memref<2x2xf32> {llvm.noalias}) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c3 = arith.constant 3 : index
// STDOUT:     scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c2) step (%c1, %c1) {
// STDOUT:       scf.for %k = %c0 to %c3 step %c1 {
// STDOUT:         %0 = memref.load %a[%i, %k] : memref<2x3xf32>
// STDOUT:         %1 = memref.load %b[%k, %j] : memref<3x2xf32>
// STDOUT:         %2 = memref.load %c[%i, %j] : memref<2x2xf32>
// STDOUT:         %3 = arith.mulf %0, %1 : f32
// STDOUT:         %4 = arith.addf %2, %3 : f32
// STDOUT:         memref.store %4, %c[%i, %j] : memref<2x2xf32>
// STDOUT:       }
// STDOUT:       scf.reduce 
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @overlapping(%m: memref<8xf32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %low = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
// STDOUT:     %next = memref.subview %m[1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 1>>
// STDOUT:     scf.for %i = %c0 to %c4 step %c1 {
// STDOUT:       %0 = memref.load %low[%i] : memref<4xf32, strided<[1]>>
// STDOUT:       memref.store %0, %next[%i] : memref<4xf32, strided<[1], offset: 1>>
// STDOUT:     }
// STDOUT:     scf.for %i = %c0 to %c4 step %c1 {
// STDOUT:       %1 = memref.load %next[%i] : memref<4xf32, strided<[1], offset: 1>>
// STDOUT:       memref.store %1, %low[%i] : memref<4xf32, strided<[1]>>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @apart(%m: memref<8xf32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %low = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
// STDOUT:     %high = memref.subview %m[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
// STDOUT:     scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
// STDOUT:       %0 = memref.load %low[%i] : memref<4xf32, strided<[1]>>
// STDOUT:       memref.store %0, %high[%i] : memref<4xf32, strided<[1], offset: 4>>
// STDOUT:       scf.reduce 
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @only_declared_parallel(%a: memref<4xi32>, %last: memref<i32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c4 = arith.constant 4 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     scf.for %i = %c0 to %c4 step %c1 {
// STDOUT:       %x = memref.load %a[%i] : memref<4xi32>
// STDOUT:       memref.store %x, %last[] : memref<i32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: parallel_loops.mlir:11:3: remark: cannot make the loops parallel (unknown): an iteration may write an element of %next that another uses as %low
// STDERR:   linalg.copy ins(%low : memref<4xf32, strided<[1]>>) outs(%next : memref<4xf32, strided<[1], offset: 1>>)
// STDERR:   ^
// STDERR: parallel_loops.mlir:12:3: remark: cannot make the loops parallel (unknown): an iteration may write an element of %low that another uses as %next
// STDERR:   linalg.copy ins(%next : memref<4xf32, strided<[1], offset: 1>>) outs(%low : memref<4xf32, strided<[1]>>)
// STDERR:   ^
// STDERR: parallel_loops.mlir:22:3: remark: cannot make %i parallel (unknown): it is declared parallel, but is not a subscript of every output
// STDERR:   linalg.generic {indexing_maps = [#same, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
// STDERR:   ^
// STDERR: check `--convert-linalg-to-parallel-loops`: 4 of 4 functions the same, on 80 inputs (tested, not proved)
// STDERR: check: 4 functions checked, 0 unchecked
