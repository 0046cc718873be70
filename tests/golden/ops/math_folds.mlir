// ARGS: opt --canonicalize --check
// Counting bits, integer powers, rounding and the tests of floats, at their edges.
func.func @main() -> (i7, i7, i7, i7, i32, i32, i32, f32, f64, f32, f32, i1, i1, i1, i1, f64) {
  %zero = arith.constant 0 : i7
  %twelve = arith.constant 12 : i7
  %minus = arith.constant -1 : i7
  %a = math.ctlz %twelve : i7
  %b = math.cttz %twelve : i7
  %c = math.cttz %zero : i7
  %d = math.ctpop %minus : i7
  %three = arith.constant 3 : i32
  %big = arith.constant 21 : i32
  %m1 = arith.constant -1 : i32
  %m3 = arith.constant -3 : i32
  %wrapped = math.ipowi %three, %big : i32
  %gone = math.ipowi %three, %m1 : i32
  %odd = math.ipowi %m1, %m3 : i32
  %x = arith.constant 2.5 : f32
  %y = arith.constant 2.0 : f64
  %cube = math.fpowi %x, %three : f32, i32
  %eighth = math.fpowi %y, %m3 : f64, i32
  %even = math.roundeven %x : f32
  %cut = math.trunc %cube : f32
  %tiny = arith.constant 1.0e-5 : f16
  %inf = arith.constant 0x7F800000 : f32
  %normal = math.isnormal %tiny : f16
  %finite = math.isfinite %tiny : f16
  %isinf = math.isinf %inf : f32
  %isnan = math.isnan %inf : f32
  %log = math.log2 %eighth : f64
  return %a, %b, %c, %d, %wrapped, %gone, %odd, %cube, %eighth, %even, %cut, %normal, %finite, %isinf, %isnan, %log : i7, i7, i7, i7, i32, i32, i32, f32, f64, f32, f32, i1, i1, i1, i1, f64
}
// STDOUT: module {
// STDOUT:   func.func @main() -> (i7, i7, i7, i7, i32, i32, i32, f32, f64, f32, f32, i1, i1, i1, i1, f64) {
// STDOUT:     %c3_i7 = arith.constant 3 : i7
// STDOUT:     %c2_i7 = arith.constant 2 : i7
// STDOUT:     %c7_i7 = arith.constant 7 : i7
// STDOUT:     %three = arith.constant 3 : i32
// STDOUT:     %m1 = arith.constant -1 : i32
// STDOUT:     %m3 = arith.constant -3 : i32
// STDOUT:     %c1870418611_i32 = arith.constant 1870418611 : i32
// STDOUT:     %c0_i32 = arith.constant 0 : i32
// STDOUT:     %x = arith.constant 2.500000e+00 : f32
// STDOUT:     %y = arith.constant 2.000000e+00 : f64
// STDOUT:     %cst = arith.constant 2.000000e+00 : f32
// STDOUT:     %false = arith.constant false
// STDOUT:     %true = arith.constant true
// STDOUT:     %cube = math.fpowi %x, %three : f32, i32
// STDOUT:     %eighth = math.fpowi %y, %m3 : f64, i32
// STDOUT:     %cut = math.trunc %cube : f32
// STDOUT:     %log = math.log2 %eighth : f64
// STDOUT:     return %c3_i7, %c2_i7, %c7_i7, %c7_i7, %c1870418611_i32, %c0_i32, %m1, %cube, %eighth, %cst, %cut, %false, %true, %true, %false, %log : i7, i7, i7, i7, i32, i32, i32, f32, f64, f32, f32, i1, i1, i1, i1, f64
// STDOUT:   }
// STDOUT: }
// STDERR: check `--canonicalize`: 1 of 1 function the same, on 1 input (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
