// ARGS: opt
"test.numbers"() {list = [1, 255 : i8, 255 : ui8, 0.5, 0.1 : f16, 0x7FF0000000000000 : f64]} : () -> ()
"test.names"() {"two words" = @outer::@"in ner", text = "tab\t, quote\", \C3\A9"} : () -> ()
"test.dense"() {
  cube = dense<[[[1, 2]], [[3, -4]]]> : tensor<2x1x2xi8>,
  equal = dense<[2.5, 2.5]> : vector<2xf32>,
  flags = array<i1: true, false>,
  none = dense<> : tensor<0xi32>,
  pairs = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i16>>} : () -> ()
"test.types"() {
  a = memref<?x4xf32, strided<[?, 1], offset: 8>, 3>,
  b = memref<4xf32, affine_map<(i) -> (i)>, 0>,
  c = (vector<2x[4]xbf16>) -> (() -> ())} : () -> ()
"test.maps"() {
  folded = affine_map<(i)[n] -> (2 + n + i + 3, i - (i floordiv 4) * 4, (i * 6 + n) mod 3)>,
  signs = affine_map<(i, j) -> (-i, i - j * 2, i - (j + i floordiv 2), -(i mod 2) - 1)>} : () -> ()
// STDOUT: module {
// STDOUT:   "test.numbers"() {list = [1, -1 : i8, 255 : ui8, 5.000000e-01, 9.997550e-02 : f16, 0x7FF0000000000000 : f64]} : () -> ()
// STDOUT:   "test.names"() {text = "tab\09, quote\22, \C3\A9", "two words" = @outer::@"in ner"} : () -> ()
// STDOUT:   "test.dense"() {cube = dense<[[[1, 2]], [[3, -4]]]> : tensor<2x1x2xi8>, equal = dense<2.500000e+00> : vector<2xf32>, flags = array<i1: true, false>, none = dense<> : tensor<0xi32>, pairs = dense<[(1,2), (3,4)]> : tensor<2xcomplex<i16>>} : () -> ()
// STDOUT:   "test.types"() {a = memref<?x4xf32, strided<[?, 1], offset: 8>, 3>, b = memref<4xf32>, c = (vector<2x[4]xbf16>) -> (() -> ())} : () -> ()
// STDOUT:   "test.maps"() {folded = affine_map<(d0)[s0] -> (d0 + s0 + 2 + 3, d0 mod 4, s0 mod 3)>, signs = affine_map<(d0, d1) -> (-d0, d0 - d1 * 2, d0 - (d1 + d0 floordiv 2), -(d0 mod 2) - 1)>} : () -> ()
// STDOUT: }
