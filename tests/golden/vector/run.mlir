// ARGS: run -f values
// ARGS: run -f arithmetic
// ARGS: run -f accesses
// ARGS: run -f runner
func.func @values() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : vector<2x3xi8>
  %row = vector.extract %m[%c1] : vector<3xi8> from vector<2x3xi8>
  %lane = vector.extract %m[0, %c1] : i8 from vector<2x3xi8>
  %new = vector.insert %row, %m[0] : vector<3xi8> into vector<2x3xi8>
  vector.print %new : vector<2x3xi8>
  %turned = vector.transpose %m, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  vector.print %turned : vector<3x2xi8>
  %column = vector.shape_cast %row : vector<3xi8> to vector<3x1xi8>
  %wide = vector.broadcast %column : vector<3x1xi8> to vector<1x3x2xi8>
  vector.print %wide : vector<1x3x2xi8>
  %pair = vector.from_elements %lane, %lane : vector<2xi8>
  vector.print %pair : vector<2xi8> punctuation <comma>
  %iota = vector.step : vector<3xindex>
  vector.print %iota : vector<3xindex>
  %mask = vector.create_mask %c3, %c1 : vector<2x2xi1>
  vector.print %mask : vector<2x2xi1>
  %poison = vector.extract %row[%c3] : i8 from vector<3xi8>
  vector.print %poison : i8 punctuation <no_punctuation>
  vector.print str " is out of bounds\n"
  return
}

func.func @arithmetic() {
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
  %v = arith.constant dense<[0.5, -1.0]> : vector<2xf32>
  %x = arith.constant 10.0 : f32
  %fused = vector.fma %v, %v, %v : vector<2xf32>
  vector.print %fused : vector<2xf32>
  %sum = vector.reduction <add>, %v, %x : vector<2xf32> into f32
  vector.print %sum : f32
  %most = vector.reduction <maximumf>, %v : vector<2xf32> into f32
  vector.print %most : f32
  %products = vector.multi_reduction <mul>, %a, %v [1] : vector<2x2xf32> to vector<2xf32>
  vector.print %products : vector<2xf32>
  %table = vector.outerproduct %v, %v, %a : vector<2xf32>, vector<2xf32>
  vector.print %table : vector<2x2xf32>
  %bytes = arith.constant dense<[[100, -100], [1, 2]]> : vector<2x2xi8>
  %zero = arith.constant dense<0> : vector<2x2xi32>
  %square = vector.contract {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]} %bytes, %bytes, %zero : vector<2x2xi8>, vector<2x2xi8> into vector<2x2xi32>
  vector.print %square : vector<2x2xi32>
  return
}

memref.global @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @accesses() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %A = memref.get_global @table : memref<2x3xi32>
  %block = affine.vector_load %A[0, 1] : memref<2x3xi32>, vector<2x2xi32>
  vector.print %block : vector<2x2xi32>
  // The mask is laid out like the memory: one row of three columns is on.
  %mask = vector.constant_mask [1, 3] : vector<2x3xi1>
  %turned = vector.transfer_read %A[%c0, %c1], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>, vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>
  %two = vector.constant_mask [2] : vector<4xi1>
  %nines = arith.constant dense<9> : vector<4xi32>
  %tail = vector.maskedload %A[%c1, %c1], %two, %nines : memref<2x3xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %tail : vector<4xi32>
  %t = arith.constant dense<0> : tensor<3xi32>
  %u = vector.transfer_write %tail, %t[%c1] : vector<4xi32>, tensor<3xi32>
  %repeated = vector.transfer_read %u[%c0], %pad {permutation_map = affine_map<(i) -> (0, i)>} : tensor<3xi32>, vector<2x3xi32>
  vector.print %repeated : vector<2x3xi32>
  %rows = memref.alloca() : memref<2xvector<3xi32>>
  vector.transfer_write %repeated, %rows[%c0] : vector<2x3xi32>, memref<2xvector<3xi32>>
  %row = vector.load %rows[%c1] : memref<2xvector<3xi32>>, vector<3xi32>
  vector.print %row : vector<3xi32>
  return
}

func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefShapeI32(memref<*xi32>)
func.func private @printF32(f32)
func.func private @printI64(i64)
func.func private @printComma()
func.func private @printNewline()
func.func private @printFlops(f64)
func.func private @rtclock() -> f64

func.func @runner() -> i1 {
  %start = call @rtclock() : () -> f64
  %A = memref.get_global @table : memref<2x3xi32>
  %view = memref.subview %A[0, 1] [2, 2] [1, 1] : memref<2x3xi32> to memref<2x2xi32, strided<[3, 1], offset: 1>>
  %any = memref.cast %view : memref<2x2xi32, strided<[3, 1], offset: 1>> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  call @printMemrefShapeI32(%any) : (memref<*xi32>) -> ()
  %x = arith.constant 123456789.0 : f32
  %n = arith.constant -7 : i64
  call @printF32(%x) : (f32) -> ()
  call @printComma() : () -> ()
  call @printI64(%n) : (i64) -> ()
  call @printNewline() : () -> ()
  %epoch = arith.constant 1.0e9 : f64
  call @printFlops(%epoch) : (f64) -> ()
  %isRealTime = arith.cmpf ogt, %start, %epoch : f64
  return %isRealTime : i1
}
// STDOUT: ( ( 4, 5, -6 ), ( 4, 5, -6 ) )
// STDOUT: ( ( 1, 4 ), ( 2, 5 ), ( 3, -6 ) )
// STDOUT: ( ( ( 4, 4 ), ( 5, 5 ), ( -6, -6 ) ) )
// STDOUT: ( 2, 2 ), ( 0, 1, 2 )
// STDOUT: ( ( 1, 0 ), ( 1, 0 ) )
// STDOUT: ? is out of bounds
// STDOUT: ( 0.75, 0 )
// STDOUT: 9.5
// STDOUT: 0.5
// STDOUT: ( 1, -12 )
// STDOUT: ( ( 1.25, 1.5 ), ( 2.5, 5 ) )
// STDOUT: ( ( 9900, -10200 ), ( 102, -96 ) )
// STDOUT: ( ( 2, 3 ), ( 5, 6 ) )
// STDOUT: ( ( 2, -1 ), ( 3, -1 ), ( -1, -1 ) )
// STDOUT: ( 5, 6, 9, 9 )
// STDOUT: ( ( 0, 5, 6 ), ( 0, 5, 6 ) )
// STDOUT: ( 0, 5, 6 )
// STDOUT: Unranked Memref base@ = 0x1000 rank = 2 offset = 1 sizes = [2, 2] strides = [3, 1] data = 
// STDOUT: [[2,   3], 
// STDOUT:  [5,   6]]
// STDOUT: Unranked Memref base@ = 0x1000 rank = 2 offset = 1 sizes = [2, 2] strides = [3, 1]
// STDOUT: 1.23457e+08, -7
// STDOUT: -1
// STDERR: 1.000000 GFLOPS
