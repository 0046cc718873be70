// ARGS: opt --one-shot-bufferize=bufferize-function-boundaries
func.func private @overwrite(tensor<*xf32>)
func.func @rank_from_cast(%t: tensor<4xf32>) {
  %u = tensor.cast %t : tensor<4xf32> to tensor<*xf32>
  call @overwrite(%u) : (tensor<*xf32>) -> ()
  call @overwrite(%u) : (tensor<*xf32>) -> ()
  return
}
func.func @any_rank(%u: tensor<*xf32> {bufferization.writable = false}) {
  call @overwrite(%u) : (tensor<*xf32>) -> ()
  return
}
// STDOUT: module {
// STDOUT:   func.func private @overwrite(memref<*xf32>)
// STDOUT:   func.func @rank_from_cast(%t: memref<4xf32, strided<[?], offset: ?>> {llvm.noalias}) {
// STDOUT:     %u = memref.cast %t : memref<4xf32, strided<[?], offset: ?>> to memref<*xf32>
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %dim = memref.dim %u, %c0 : memref<*xf32>
// STDOUT:     %alloc = memref.alloc(%dim) {alignment = 64 : i64} : memref<?xf32>
// STDOUT:     %cast = memref.cast %alloc : memref<?xf32> to memref<*xf32>
// STDOUT:     memref.copy %u, %cast : memref<*xf32> to memref<*xf32>
// STDOUT:     call @overwrite(%cast) : (memref<*xf32>) -> ()
// STDOUT:     call @overwrite(%u) : (memref<*xf32>) -> ()
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @any_rank(%u: memref<*xf32> {llvm.noalias}) {
// STDOUT:     %0 = memref.rank %u : memref<*xf32>
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %1 = arith.cmpi ule, %0, %c8 : index
// STDOUT:     cf.assert %1, "cannot copy a tensor of a rank above 8"
// STDOUT:     %2 = scf.index_switch %0 -> memref<*xf32> 
// STDOUT:     case 0 {
// STDOUT:       %alloc_1 = memref.alloc() {alignment = 64 : i64} : memref<f32>
// STDOUT:       %cast_1 = memref.cast %alloc_1 : memref<f32> to memref<*xf32>
// STDOUT:       scf.yield %cast_1 : memref<*xf32>
// STDOUT:     }
// STDOUT:     case 1 {
// STDOUT:       %c0_1 = arith.constant 0 : index
// STDOUT:       %dim_8 = memref.dim %u, %c0_1 : memref<*xf32>
// STDOUT:       %alloc_2 = memref.alloc(%dim_8) {alignment = 64 : i64} : memref<?xf32>
// STDOUT:       %cast_2 = memref.cast %alloc_2 : memref<?xf32> to memref<*xf32>
// STDOUT:       scf.yield %cast_2 : memref<*xf32>
// STDOUT:     }
// STDOUT:     case 2 {
// STDOUT:       %c0_2 = arith.constant 0 : index
// STDOUT:       %dim_9 = memref.dim %u, %c0_2 : memref<*xf32>
// STDOUT:       %c1_1 = arith.constant 1 : index
// STDOUT:       %dim_10 = memref.dim %u, %c1_1 : memref<*xf32>
// STDOUT:       %alloc_3 = memref.alloc(%dim_9, %dim_10) {alignment = 64 : i64} : memref<?x?xf32>
// STDOUT:       %cast_3 = memref.cast %alloc_3 : memref<?x?xf32> to memref<*xf32>
// STDOUT:       scf.yield %cast_3 : memref<*xf32>
// STDOUT:     }
// STDOUT:     case 3 {
// STDOUT:       %c0_3 = arith.constant 0 : index
// STDOUT:       %dim_11 = memref.dim %u, %c0_3 : memref<*xf32>
// STDOUT:       %c1_2 = arith.constant 1 : index
// STDOUT:       %dim_12 = memref.dim %u, %c1_2 : memref<*xf32>
// STDOUT:       %c2_1 = arith.constant 2 : index
// STDOUT:       %dim_13 = memref.dim %u, %c2_1 : memref<*xf32>
// STDOUT:       %alloc_4 = memref.alloc(%dim_11, %dim_12, %dim_13) {alignment = 64 : i64} : memref<?x?x?xf32>
// STDOUT:       %cast_4 = memref.cast %alloc_4 : memref<?x?x?xf32> to memref<*xf32>
// STDOUT:       scf.yield %cast_4 : memref<*xf32>
// STDOUT:     }
// STDOUT:     case 4 {
// STDOUT:       %c0_4 = arith.constant 0 : index
// STDOUT:       %dim_14 = memref.dim %u, %c0_4 : memref<*xf32>
// STDOUT:       %c1_3 = arith.constant 1 : index
// STDOUT:       %dim_15 = memref.dim %u, %c1_3 : memref<*xf32>
// STDOUT:       %c2_2 = arith.constant 2 : index
// STDOUT:       %dim_16 = memref.dim %u, %c2_2 : memref<*xf32>
// STDOUT:       %c3_1 = arith.constant 3 : index
// STDOUT:       %dim_17 = memref.dim %u, %c3_1 : memref<*xf32>
// STDOUT:       %alloc_5 = memref.alloc(%dim_14, %dim_15, %dim_16, %dim_17) {alignment = 64 : i64} : memref<?x?x?x?xf32>
// STDOUT:       %cast_5 = memref.cast %alloc_5 : memref<?x?x?x?xf32> to memref<*xf32>
// STDOUT:       scf.yield %cast_5 : memref<*xf32>
// STDOUT:     }
// STDOUT:     case 5 {
// STDOUT:       %c0_5 = arith.constant 0 : index
// STDOUT:       %dim_18 = memref.dim %u, %c0_5 : memref<*xf32>
// STDOUT:       %c1_4 = arith.constant 1 : index
// STDOUT:       %dim_19 = memref.dim %u, %c1_4 : memref<*xf32>
// STDOUT:       %c2_3 = arith.constant 2 : index
// STDOUT:       %dim_20 = memref.dim %u, %c2_3 : memref<*xf32>
// STDOUT:       %c3_2 = arith.constant 3 : index
// STDOUT:       %dim_21 = memref.dim %u, %c3_2 : memref<*xf32>
// STDOUT:       %c4_1 = arith.constant 4 : index
// STDOUT:       %dim_22 = memref.dim %u, %c4_1 : memref<*xf32>
// STDOUT:       %alloc_6 = memref.alloc(%dim_18, %dim_19, %dim_20, %dim_21, %dim_22) {alignment = 64 : i64} : memref<?x?x?x?x?xf32>
// STDOUT:       %cast_6 = memref.cast %alloc_6 : memref<?x?x?x?x?xf32> to memref<*xf32>
// STDOUT:       scf.yield %cast_6 : memref<*xf32>
// STDOUT:     }
// STDOUT:     case 6 {
// STDOUT:       %c0_6 = arith.constant 0 : index
// STDOUT:       %dim_23 = memref.dim %u, %c0_6 : memref<*xf32>
// STDOUT:       %c1_5 = arith.constant 1 : index
// STDOUT:       %dim_24 = memref.dim %u, %c1_5 : memref<*xf32>
// STDOUT:       %c2_4 = arith.constant 2 : index
// STDOUT:       %dim_25 = memref.dim %u, %c2_4 : memref<*xf32>
// STDOUT:       %c3_3 = arith.constant 3 : index
// STDOUT:       %dim_26 = memref.dim %u, %c3_3 : memref<*xf32>
// STDOUT:       %c4_2 = arith.constant 4 : index
// STDOUT:       %dim_27 = memref.dim %u, %c4_2 : memref<*xf32>
// STDOUT:       %c5_1 = arith.constant 5 : index
// STDOUT:       %dim_28 = memref.dim %u, %c5_1 : memref<*xf32>
// STDOUT:       %alloc_7 = memref.alloc(%dim_23, %dim_24, %dim_25, %dim_26, %dim_27, %dim_28) {alignment = 64 : i64} : memref<?x?x?x?x?x?xf32>
// STDOUT:       %cast_7 = memref.cast %alloc_7 : memref<?x?x?x?x?x?xf32> to memref<*xf32>
// STDOUT:       scf.yield %cast_7 : memref<*xf32>
// STDOUT:     }
// STDOUT:     case 7 {
// STDOUT:       %c0_7 = arith.constant 0 : index
// STDOUT:       %dim_29 = memref.dim %u, %c0_7 : memref<*xf32>
// STDOUT:       %c1_6 = arith.constant 1 : index
// STDOUT:       %dim_30 = memref.dim %u, %c1_6 : memref<*xf32>
// STDOUT:       %c2_5 = arith.constant 2 : index
// STDOUT:       %dim_31 = memref.dim %u, %c2_5 : memref<*xf32>
// STDOUT:       %c3_4 = arith.constant 3 : index
// STDOUT:       %dim_32 = memref.dim %u, %c3_4 : memref<*xf32>
// STDOUT:       %c4_3 = arith.constant 4 : index
// STDOUT:       %dim_33 = memref.dim %u, %c4_3 : memref<*xf32>
// STDOUT:       %c5_2 = arith.constant 5 : index
// STDOUT:       %dim_34 = memref.dim %u, %c5_2 : memref<*xf32>
// STDOUT:       %c6_1 = arith.constant 6 : index
// STDOUT:       %dim_35 = memref.dim %u, %c6_1 : memref<*xf32>
// STDOUT:       %alloc_8 = memref.alloc(%dim_29, %dim_30, %dim_31, %dim_32, %dim_33, %dim_34, %dim_35) {alignment = 64 : i64} : memref<?x?x?x?x?x?x?xf32>
// STDOUT:       %cast_8 = memref.cast %alloc_8 : memref<?x?x?x?x?x?x?xf32> to memref<*xf32>
// STDOUT:       scf.yield %cast_8 : memref<*xf32>
// STDOUT:     }
// STDOUT:     default {
// STDOUT:       %c0 = arith.constant 0 : index
// STDOUT:       %dim = memref.dim %u, %c0 : memref<*xf32>
// STDOUT:       %c1 = arith.constant 1 : index
// STDOUT:       %dim_1 = memref.dim %u, %c1 : memref<*xf32>
// STDOUT:       %c2 = arith.constant 2 : index
// STDOUT:       %dim_2 = memref.dim %u, %c2 : memref<*xf32>
// STDOUT:       %c3 = arith.constant 3 : index
// STDOUT:       %dim_3 = memref.dim %u, %c3 : memref<*xf32>
// STDOUT:       %c4 = arith.constant 4 : index
// STDOUT:       %dim_4 = memref.dim %u, %c4 : memref<*xf32>
// STDOUT:       %c5 = arith.constant 5 : index
// STDOUT:       %dim_5 = memref.dim %u, %c5 : memref<*xf32>
// STDOUT:       %c6 = arith.constant 6 : index
// STDOUT:       %dim_6 = memref.dim %u, %c6 : memref<*xf32>
// STDOUT:       %c7 = arith.constant 7 : index
// STDOUT:       %dim_7 = memref.dim %u, %c7 : memref<*xf32>
// STDOUT:       %alloc = memref.alloc(%dim, %dim_1, %dim_2, %dim_3, %dim_4, %dim_5, %dim_6, %dim_7) {alignment = 64 : i64} : memref<?x?x?x?x?x?x?x?xf32>
// STDOUT:       %cast = memref.cast %alloc : memref<?x?x?x?x?x?x?x?xf32> to memref<*xf32>
// STDOUT:       scf.yield %cast : memref<*xf32>
// STDOUT:     }
// STDOUT:     memref.copy %u, %2 : memref<*xf32> to memref<*xf32>
// STDOUT:     call @overwrite(%2) : (memref<*xf32>) -> ()
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: unranked.mlir:5:3: remark: this buffer is never freed; --buffer-deallocation-pipeline adds the deallocs
// STDERR:   call @overwrite(%u) : (tensor<*xf32>) -> ()
// STDERR:   ^
