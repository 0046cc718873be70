// ARGS: opt
"my.integers"() {a = 7, b = 255 : i8, c = 0x10 : index, d = true, e = 1 : i1} : () -> ()
"my.floats"() {a = 0.1, b = 1.e3 : f16, c = 0x7FC00001 : f32, d = -0.0 : bf16} : () -> ()
"my.strings"() {"a name" = "tab\t quote\" byte\C3\A9", typed = "x" : i32} : () -> ()
"my.nested"() {z = [unit, f32, {y, x = []}], symbol = @outer::@"in ner"} : () -> ()
"my.arrays"() {a = array<i64>, b = array<i1: true, false>, c = array<f32: 1.5, -2.0>} : () -> ()
"my.dense"() {
  complex = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>,
  hex = dense<"0x0000803F00000040"> : tensor<2xf32>,
  same = dense<[[5, 5], [5, 5]]> : vector<2x2xi32>,
  strings = dense<["a", "b"]> : tensor<2x!my.string>
} : () -> ()
"my.affine"() {
  map = affine_map<(i, j)[n] -> (2 + i - j * 3, i floordiv n, -(j mod 4))>,
  set = affine_set<(i)[n] : (i >= 1, i <= n, i mod 2 == 0)>,
  all = affine_set<(i) : ()>
} : () -> ()
// STDOUT: module {
// STDOUT:   "my.integers"() {a = 7 : i64, b = -1 : i8, c = 16 : index, d = true, e = true} : () -> ()
// STDOUT:   "my.floats"() {a = 1.000000e-01 : f64, b = 1.000000e+03 : f16, c = 0x7FC00001 : f32, d = -0.000000e+00 : bf16} : () -> ()
// STDOUT:   "my.strings"() {"a name" = "tab\09 quote\22 byte\C3\A9", typed = "x" : i32} : () -> ()
// STDOUT:   "my.nested"() {symbol = @outer::@"in ner", z = [unit, f32, {x = [], y}]} : () -> ()
// STDOUT:   "my.arrays"() {a = array<i64>, b = array<i1: true, false>, c = array<f32: 1.500000e+00, -2.000000e+00>} : () -> ()
// STDOUT:   "my.dense"() {complex = dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>, hex = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>, same = dense<5> : vector<2x2xi32>, strings = dense<["a", "b"]> : tensor<2x!my.string>} : () -> ()
// STDOUT:   "my.affine"() {all = affine_set<(d0) : (0 == 0)>, map = affine_map<(d0, d1)[s0] -> (d0 - d1 * 3 + 2, d0 floordiv s0, -(d1 mod 4))>, set = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 mod 2 == 0)>} : () -> ()
// STDOUT: }
