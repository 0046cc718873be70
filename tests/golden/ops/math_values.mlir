// ARGS: run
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
// STDOUT: 3
// STDOUT: 2
// STDOUT: 7
// STDOUT: 7
// STDOUT: 1870418611
// STDOUT: 0
// STDOUT: -1
// STDOUT: 15.625
// STDOUT: 0.125
// STDOUT: 2
// STDOUT: 15
// STDOUT: 0
// STDOUT: -1
// STDOUT: -1
// STDOUT: 0
// STDOUT: -3
