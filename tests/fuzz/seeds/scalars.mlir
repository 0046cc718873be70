// ARGS: opt --canonicalize --check
func.func @scalars(%i: i16, %j: i16, %x: f32) -> (f32, i8) {
  %0 = arith.ceildivsi %i, %j : i16
  %1 = arith.ceildivui %0, %j : i16
  %2 = arith.minui %1, %i : i16
  %3 = arith.ori %2, %j : i16
  %4 = arith.extui %3 : i16 to i32
  %5 = arith.uitofp %4 : i32 to f32
  %6 = arith.minnumf %5, %x : f32
  %7 = arith.remf %6, %x : f32
  %8 = math.atan2 %7, %x : f32
  %9 = math.copysign %8, %x : f32
  %10 = math.powf %9, %x : f32
  %11 = math.absf %10 : f32
  %12 = math.acos %11 : f32
  %13 = math.acosh %12 : f32
  %14 = math.asin %13 : f32
  %15 = math.asinh %14 : f32
  %16 = math.atan %15 : f32
  %17 = math.atanh %16 : f32
  %18 = math.cbrt %17 : f32
  %19 = math.ceil %18 : f32
  %20 = math.cos %19 : f32
  %21 = math.cosh %20 : f32
  %22 = math.erf %21 : f32
  %23 = math.erfc %22 : f32
  %24 = math.exp2 %23 : f32
  %25 = math.expm1 %24 : f32
  %26 = math.floor %25 : f32
  %27 = math.log %26 : f32
  %28 = math.log10 %27 : f32
  %29 = math.log1p %28 : f32
  %30 = math.round %29 : f32
  %31 = math.rsqrt %30 : f32
  %32 = math.sin %31 : f32
  %33 = math.sinh %32 : f32
  %34 = math.tan %33 : f32
  %small = arith.fptoui %x : f32 to i8
  return %34, %small : f32, i8
}
