// ARGS: opt
!pair = tuple<i1, tuple<>>
func.func private @scalars(i0, i7, si16, ui64, i128, index, f16, bf16, tf32, f80, f8E5M2, none)
func.func private @composites(!pair, complex<f32>, (i1) -> (() -> ()), vector<f32>, vector<2x[4]xi8>)
func.func private @tensors(tensor<f32>, tensor<0x?xindex>, tensor<*xi1>, tensor<4 x f32, "packed">)
func.func private @memrefs(memref<*xf32, 2>, memref<2xmemref<?xi8>, 0>,
    memref<4x4xf32, strided<[?, -1], offset: 3>, #gpu.address_space<workgroup>>,
    memref<4x4xf32, affine_map<(i, j) -> (i, j)>>, memref<8xf32, affine_map<(i)[n] -> (i + n)>>)
func.func private @others(!my.token, !my<"a > b">, !my.function<(!pair) -> [i8]>)
// STDOUT: !pair = tuple<i1, tuple<>>
// STDOUT: module {
// STDOUT:   func.func private @scalars(i0, i7, si16, ui64, i128, index, f16, bf16, tf32, f80, f8E5M2, none)
// STDOUT:   func.func private @composites(!pair, complex<f32>, (i1) -> (() -> ()), vector<f32>, vector<2x[4]xi8>)
// STDOUT:   func.func private @tensors(tensor<f32>, tensor<0x?xindex>, tensor<*xi1>, tensor<4xf32, "packed">)
// STDOUT:   func.func private @memrefs(memref<*xf32, 2>, memref<2xmemref<?xi8>>, memref<4x4xf32, strided<[?, -1], offset: 3>, #gpu.address_space<workgroup>>, memref<4x4xf32>, memref<8xf32, affine_map<(d0)[s0] -> (d0 + s0)>>)
// STDOUT:   func.func private @others(!my.token, !my<"a > b">, !my.function<(tuple<i1, tuple<>>) -> [i8]>)
// STDOUT: }
