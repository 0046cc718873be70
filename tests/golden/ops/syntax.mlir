// ARGS: opt --renumber
// ARGS: opt --mlir-print-op-generic --mlir-print-local-scope
func.func @f(%a: i32, %x: f32, %i: index, %v: vector<4xi32>, %m: memref<?x4xf32>, %b: memref<64xi8>, %u: memref<*xf32>, %w: i8, %bb: i1) -> i32 {
  %0:2 = arith.addui_extended %v, %v {a} : vector<4xi32>, vector<4xi1>
  %1:2 = arith.mulsi_extended %i, %i {a}: index
  %2:2 = arith.mului_extended %a, %a : i32
  %3 = math.fpowi %x, %i fastmath<fast> {a} : f32, index
  %4 = math.isnan %x {a} : f32
  %5 = ub.poison : i32
  %6 = ub.poison {a} <#ub.poison> : memref<4xf32>
  %7 = llvm.mlir.undef {a} : i32
  %8 = memref.reinterpret_cast %m to offset: [0], sizes: [%i, 2], strides: [2, %i] {a} : memref<?x4xf32> to memref<?x2xf32, strided<[2, ?]>>
  %9 = memref.view %b[%i][%i] {a} : memref<64xi8> to memref<?x2xf32>
  %10 = memref.transpose %m (i, j) -> (j, i) {a} : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
  %11 = memref.rank %u {a} : memref<*xf32>
  %12 = memref.assume_alignment %m, 16 {a} : memref<?x4xf32>
  memref.prefetch %m[%i, %i], write, locality<2>, data : memref<?x4xf32>
  affine.prefetch %m[%i + 1, symbol(%i)], read, locality<0>, instr {a} : memref<?x4xf32>
  %13:6 = memref.extract_strided_metadata %m : memref<?x4xf32> -> memref<f32>, index, index, index, index, index {a}
  %14 = memref.extract_aligned_pointer_as_index %u : memref<*xf32> -> index {a}
  %15:3 = affine.delinearize_index %i into (%i, 3) {a} : index, index, index
  %16 = affine.linearize_index disjoint [%i, %i] by (4, %i) {a} : index
  %17 = affine.linearize_index [%i] by () : index
  %18 = affine.delinearize_index %i into () : index
  cf.switch %w : i8, [ default: ^a(%a : i32), -1: ^b, 42: ^a(%5 : i32) ] {a}
^a(%z: i32):
  cf.switch %a : i32, [ default: ^b ]
^b:
  cf.switch %bb : i1, [ default: ^c, 1: ^c ]
^c:
  return %a : i32
}
// STDOUT: module {
// STDOUT:   func.func @f(%arg0: i32, %arg1: f32, %arg2: index, %arg3: vector<4xi32>, %arg4: memref<?x4xf32>, %arg5: memref<64xi8>, %arg6: memref<*xf32>, %arg7: i8, %arg8: i1) -> i32 {
// STDOUT:     %sum, %overflow = arith.addui_extended %arg3, %arg3 {a} : vector<4xi32>, vector<4xi1>
// STDOUT:     %low, %high = arith.mulsi_extended %arg2, %arg2 {a} : index
// STDOUT:     %low_0, %high_1 = arith.mului_extended %arg0, %arg0 : i32
// STDOUT:     %0 = math.fpowi %arg1, %arg2 fastmath<fast> {a} : f32, index
// STDOUT:     %1 = math.isnan %arg1 {a} : f32
// STDOUT:     %2 = ub.poison : i32
// STDOUT:     %3 = ub.poison {a} : memref<4xf32>
// STDOUT:     %4 = llvm.mlir.undef {a} : i32
// STDOUT:     %reinterpret_cast = memref.reinterpret_cast %arg4 to offset: [0], sizes: [%arg2, 2], strides: [2, %arg2] {a} : memref<?x4xf32> to memref<?x2xf32, strided<[2, ?]>>
// STDOUT:     %view = memref.view %arg5[%arg2][%arg2] {a} : memref<64xi8> to memref<?x2xf32>
// STDOUT:     %transpose = memref.transpose %arg4 (d0, d1) -> (d1, d0) {a} : memref<?x4xf32> to memref<4x?xf32, strided<[1, 4]>>
// STDOUT:     %5 = memref.rank %arg6 {a} : memref<*xf32>
// STDOUT:     %assume_align = memref.assume_alignment %arg4, 16 {a} : memref<?x4xf32>
// STDOUT:     memref.prefetch %arg4[%arg2, %arg2], write, locality<2>, data : memref<?x4xf32>
// STDOUT:     affine.prefetch %arg4[%arg2 + 1, %arg2], read, locality<0>, instr {a} : memref<?x4xf32>
// STDOUT:     %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg4 : memref<?x4xf32> -> memref<f32>, index, index, index, index, index {a}
// STDOUT:     %intptr = memref.extract_aligned_pointer_as_index %arg6 : memref<*xf32> -> index {a}
// STDOUT:     %6:3 = affine.delinearize_index %arg2 into (%arg2, 3) {a} : index, index, index
// STDOUT:     %7 = affine.linearize_index disjoint [%arg2, %arg2] by (4, %arg2) {a} : index
// STDOUT:     %8 = affine.linearize_index [%arg2] by () : index
// STDOUT:     %9 = affine.delinearize_index %arg2 into () : index
// STDOUT:     cf.switch %arg7 : i8, [
// STDOUT:       default: ^bb1(%arg0 : i32),
// STDOUT:       255: ^bb2,
// STDOUT:       42: ^bb1(%2 : i32)
// STDOUT:     ] {a}
// STDOUT:   ^bb1(%10: i32):  // 2 preds: ^bb0, ^bb0
// STDOUT:     cf.switch %arg0 : i32, [
// STDOUT:       default: ^bb2]
// STDOUT:   ^bb2:  // 2 preds: ^bb0, ^bb1
// STDOUT:     cf.switch %arg8 : i1, [
// STDOUT:       default: ^bb3,
// STDOUT:       1: ^bb3
// STDOUT:     ]
// STDOUT:   ^bb3:  // 2 preds: ^bb2, ^bb2
// STDOUT:     return %arg0 : i32
// STDOUT:   }
// STDOUT: }
// STDOUT: "builtin.module"() ({
// STDOUT:   "func.func"() <{function_type = (i32, f32, index, vector<4xi32>, memref<?x4xf32>, memref<64xi8>, memref<*xf32>, i8, i1) -> i32, sym_name = "f"}> ({
// STDOUT:   ^bb0(%a: i32, %x: f32, %i: index, %v: vector<4xi32>, %m: memref<?x4xf32>, %b: memref<64xi8>, %u: memref<*xf32>, %w: i8, %bb: i1):
// STDOUT:     %0:2 = "arith.addui_extended"(%v, %v) {a} : (vector<4xi32>, vector<4xi32>) -> (vector<4xi32>, vector<4xi1>)
// STDOUT:     %1:2 = "arith.mulsi_extended"(%i, %i) {a} : (index, index) -> (index, index)
// STDOUT:     %2:2 = "arith.mului_extended"(%a, %a) : (i32, i32) -> (i32, i32)
// STDOUT:     %3 = "math.fpowi"(%x, %i) <{fastmath = #arith.fastmath<fast>}> {a} : (f32, index) -> f32
// STDOUT:     %4 = "math.isnan"(%x) <{fastmath = #arith.fastmath<none>}> {a} : (f32) -> i1
// STDOUT:     %5 = "ub.poison"() <{value = #ub.poison}> : () -> i32
// STDOUT:     %6 = "ub.poison"() <{value = #ub.poison}> {a} : () -> memref<4xf32>
// STDOUT:     %7 = "llvm.mlir.undef"() {a} : () -> i32
// STDOUT:     %8 = "memref.reinterpret_cast"(%m, %i, %i) <{operandSegmentSizes = array<i32: 1, 0, 1, 1>, static_offsets = array<i64: 0>, static_sizes = array<i64: -9223372036854775808, 2>, static_strides = array<i64: 2, -9223372036854775808>}> {a} : (memref<?x4xf32>, index, index) -> memref<?x2xf32, strided<[2, ?]>>
// STDOUT:     %9 = "memref.view"(%b, %i, %i) {a} : (memref<64xi8>, index, index) -> memref<?x2xf32>
// STDOUT:     %10 = "memref.transpose"(%m) <{permutation = affine_map<(d0, d1) -> (d1, d0)>}> {a} : (memref<?x4xf32>) -> memref<4x?xf32, strided<[1, 4]>>
// STDOUT:     %11 = "memref.rank"(%u) {a} : (memref<*xf32>) -> index
// STDOUT:     %12 = "memref.assume_alignment"(%m) <{alignment = 16 : i32}> {a} : (memref<?x4xf32>) -> memref<?x4xf32>
// STDOUT:     "memref.prefetch"(%m, %i, %i) <{isDataCache = true, isWrite = true, localityHint = 2 : i32}> : (memref<?x4xf32>, index, index) -> ()
// STDOUT:     "affine.prefetch"(%m, %i) <{isDataCache = false, isWrite = false, localityHint = 0 : i32, map = affine_map<(d0) -> (d0 + 1, d0)>}> {a} : (memref<?x4xf32>, index) -> ()
// STDOUT:     %13:6 = "memref.extract_strided_metadata"(%m) {a} : (memref<?x4xf32>) -> (memref<f32>, index, index, index, index, index)
// STDOUT:     %14 = "memref.extract_aligned_pointer_as_index"(%u) {a} : (memref<*xf32>) -> index
// STDOUT:     %15:3 = "affine.delinearize_index"(%i, %i) <{static_basis = array<i64: -9223372036854775808, 3>}> {a} : (index, index) -> (index, index, index)
// STDOUT:     %16 = "affine.linearize_index"(%i, %i, %i) <{disjoint, operandSegmentSizes = array<i32: 2, 1>, static_basis = array<i64: 4, -9223372036854775808>}> {a} : (index, index, index) -> index
// STDOUT:     %17 = "affine.linearize_index"(%i) <{disjoint = false, operandSegmentSizes = array<i32: 1, 0>, static_basis = array<i64>}> : (index) -> index
// STDOUT:     %18 = "affine.delinearize_index"(%i) <{static_basis = array<i64>}> : (index) -> index
// STDOUT:     "cf.switch"(%w, %a, %5)[^a, ^b, ^a] <{case_operand_segments = array<i32: 0, 1>, case_values = dense<[-1, 42]> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 1, 1>}> {a} : (i8, i32, i32) -> ()
// STDOUT:   ^a(%z: i32):  // 2 preds: ^bb0, ^bb0
// STDOUT:     "cf.switch"(%a)[^b] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
// STDOUT:   ^b:  // 2 preds: ^bb0, ^a
// STDOUT:     "cf.switch"(%bb)[^c, ^c] <{case_operand_segments = array<i32: 0>, case_values = dense<true> : vector<1xi1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// STDOUT:   ^c:  // 2 preds: ^b, ^b
// STDOUT:     "func.return"(%a) : (i32) -> ()
// STDOUT:   }) : () -> ()
// STDOUT: }) : () -> ()
