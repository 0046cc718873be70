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
// STDOUT: module {
// STDOUT:   memref.global "private" constant @__constant_2xi32 : memref<2xi32> = dense<[1, 2]> {alignment = 16 : i64}
// STDOUT:   func.func @made(%x: i32, %n: index) -> (memref<2xi32>, memref<?xi32>, memref<?xi1>) {
// STDOUT:     %table = memref.get_global @__constant_2xi32 : memref<2xi32>
// STDOUT:     %same = memref.get_global @__constant_2xi32 : memref<2xi32>
// STDOUT:     %pair = memref.alloc() {alignment = 16 : i64} : memref<2xi32>
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     memref.store %x, %pair[%c0] : memref<2xi32>
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     memref.store %x, %pair[%c1] : memref<2xi32>
// STDOUT:     %c1_1 = arith.constant 1 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %0 = arith.addi %c1_1, %c2 : index
// STDOUT:     %1 = arith.addi %0, %n : index
// STDOUT:     %padded = memref.alloc(%1) {alignment = 16 : i64} : memref<?xi32>
// STDOUT:     %subview = memref.subview %padded[1] [2] [1] : memref<?xi32> to memref<2xi32, strided<[1], offset: 1>>
// STDOUT:     memref.copy %pair, %subview : memref<2xi32> to memref<2xi32, strided<[1], offset: 1>>
// STDOUT:     %c0_1 = arith.constant 0 : index
// STDOUT:     %c1_2 = arith.constant 1 : index
// STDOUT:     scf.for %2 = %c0_1 to %1 step %c1_2 {
// STDOUT:       %3 = arith.subi %2, %c1_1 : index
// STDOUT:       %4 = arith.cmpi uge, %3, %c2 : index
// STDOUT:       scf.if %4 {
// STDOUT:         %first = memref.load %same[%n] : memref<2xi32>
// STDOUT:         memref.store %first, %padded[%2] : memref<?xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     %all = memref.alloc(%n) {alignment = 16 : i64} : memref<?xi32>
// STDOUT:     %c0_2 = arith.constant 0 : index
// STDOUT:     %c1_3 = arith.constant 1 : index
// STDOUT:     scf.for %5 = %c0_2 to %n step %c1_3 {
// STDOUT:       memref.store %x, %all[%5] : memref<?xi32>
// STDOUT:     }
// STDOUT:     %less = memref.alloc(%n) {alignment = 16 : i64} : memref<?xi1>
// STDOUT:     %c0_3 = arith.constant 0 : index
// STDOUT:     %c1_4 = arith.constant 1 : index
// STDOUT:     scf.for %6 = %c0_3 to %n step %c1_4 {
// STDOUT:       %7 = memref.load %all[%6] : memref<?xi32>
// STDOUT:       %8 = memref.load %all[%6] : memref<?xi32>
// STDOUT:       %9 = arith.cmpi slt, %7, %8 : i32
// STDOUT:       memref.store %9, %less[%6] : memref<?xi1>
// STDOUT:     }
// STDOUT:     return %table, %padded, %less : memref<2xi32>, memref<?xi32>, memref<?xi1>
// STDOUT:   }
// STDOUT: }
// STDERR: new_buffers.mlir:5:11: remark: this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs
// STDERR:   %pair = tensor.from_elements %x, %x : tensor<2xi32>
// STDERR:           ^
