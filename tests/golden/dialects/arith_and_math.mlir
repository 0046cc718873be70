// ARGS: opt --renumber
func.func @integers(%a: i32, %b: i32, %n: index, %v: vector<4xi8>) {
  %minus = arith.constant {my.note} -1 : i32
  %zero = arith.constant 0 : index
  %yes = arith.constant true
  %0 = arith.addi %a, %b overflow<nuw, nsw> {my.note} : i32
  %1 = arith.muli %a, %b overflow<none> : i32
  %2 = arith.divsi %a, %b exact : i32
  %3 = arith.shrui %v, %v exact : vector<4xi8>
  %4 = arith.cmpi "ult", %v, %v : vector<4xi8>
  %5 = arith.select %4, %v, %3 : vector<4xi1>, vector<4xi8>
  %6 = arith.select %yes, %v, %3 : vector<4xi8>
  %7 = arith.trunci %a overflow<nsw> : i32 to i8
  %8 = arith.index_castui %n : index to i16
  %9 = math.absi %n : index
  return
}
func.func @floats(%x: f32, %t: tensor<?xf32>) {
  %half = arith.constant dense<0.5> : tensor<2xf32>
  %0 = arith.cmpf olt, %t, %t fastmath<nnan, reassoc> : tensor<?xf32>
  %1 = math.fma %x, %x, %x fastmath<afn,arcp,contract,ninf,nnan,nsz,reassoc> : f32
  %2 = arith.negf %x fastmath<none> : f32
  %3 = arith.extf %x fastmath<none> : f32 to f64
  %4 = arith.truncf %x upward fastmath<fast> : f32 to f16
  %5 = arith.bitcast %t : tensor<?xf32> to tensor<?xi32>
  %6 = "arith.addf"(%x, %x) <{fastmath = #arith.fastmath<nsz, ninf>}> : (f32, f32) -> f32
  return
}
// STDOUT: module {
// STDOUT:   func.func @integers(%arg0: i32, %arg1: i32, %arg2: index, %arg3: vector<4xi8>) {
// STDOUT:     %c-1_i32 = arith.constant {my.note} -1 : i32
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %true = arith.constant true
// STDOUT:     %0 = arith.addi %arg0, %arg1 overflow<nsw, nuw> {my.note} : i32
// STDOUT:     %1 = arith.muli %arg0, %arg1 : i32
// STDOUT:     %2 = arith.divsi %arg0, %arg1 exact : i32
// STDOUT:     %3 = arith.shrui %arg3, %arg3 exact : vector<4xi8>
// STDOUT:     %4 = arith.cmpi ult, %arg3, %arg3 : vector<4xi8>
// STDOUT:     %5 = arith.select %4, %arg3, %3 : vector<4xi1>, vector<4xi8>
// STDOUT:     %6 = arith.select %true, %arg3, %3 : vector<4xi8>
// STDOUT:     %7 = arith.trunci %arg0 overflow<nsw> : i32 to i8
// STDOUT:     %8 = arith.index_castui %arg2 : index to i16
// STDOUT:     %9 = math.absi %arg2 : index
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @floats(%arg0: f32, %arg1: tensor<?xf32>) {
// STDOUT:     %cst = arith.constant dense<5.000000e-01> : tensor<2xf32>
// STDOUT:     %0 = arith.cmpf olt, %arg1, %arg1 fastmath<reassoc,nnan> : tensor<?xf32>
// STDOUT:     %1 = math.fma %arg0, %arg0, %arg0 fastmath<fast> : f32
// STDOUT:     %2 = arith.negf %arg0 : f32
// STDOUT:     %3 = arith.extf %arg0 fastmath<none> : f32 to f64
// STDOUT:     %4 = arith.truncf %arg0 upward fastmath<fast> : f32 to f16
// STDOUT:     %5 = arith.bitcast %arg1 : tensor<?xf32> to tensor<?xi32>
// STDOUT:     %6 = arith.addf %arg0, %arg0 fastmath<ninf,nsz> : f32
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
