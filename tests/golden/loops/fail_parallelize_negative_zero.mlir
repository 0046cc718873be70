// ARGS: opt -e 'parallelize %i; parallelize %j'
func.func @f(%x: f64, %n: index) -> (f64, f64) {
  %zero = arith.constant 0.0 : f64
  %from_zero = affine.for %i = 0 to %n iter_args(%a = %zero) -> f64 {
    %b = arith.addf %a, %x fastmath<reassoc> : f64
    affine.yield %b : f64
  }
  %from_any = affine.for %j = 0 to %n iter_args(%a = %x) -> f64 {
    %b = arith.addf %a, %x fastmath<reassoc> : f64
    affine.yield %b : f64
  }
  return %from_zero, %from_any : f64, f64
}
// STDERR: fail_parallelize_negative_zero.mlir:8:15: error: cannot parallelize (unsupported): `affine.parallel` starts a sum from +0.0, and this one may be -0.0
// STDERR:   %from_any = affine.for %j = 0 to %n iter_args(%a = %x) -> f64 {
// STDERR:               ^
// STDERR: fail_parallelize_negative_zero.mlir:9:10: note: this op lacks `fastmath<nsz>`
// STDERR:     %b = arith.addf %a, %x fastmath<reassoc> : f64
// STDERR:          ^
// STATUS: 1
