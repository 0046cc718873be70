// Each public function has to give and print the same under the interpreter and as C.
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(tensor<*xi32>)
func.func private @printI64(i64)
func.func private @printF16(f16)
func.func private @printComma()
func.func private @printNewline()

func.func @prints(%A: memref<2x2x3xf32>, %t: tensor<3xi32>, %v: vector<2x1x3xi13>, %h: f16, %n: i64) {
  %any = memref.cast %A : memref<2x2x3xf32> to memref<*xf32>
  func.call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  %u = tensor.cast %t : tensor<3xi32> to tensor<*xi32>
  func.call @printMemrefI32(%u) : (tensor<*xi32>) -> ()
  func.call @printI64(%n) : (i64) -> ()
  func.call @printComma() : () -> ()
  func.call @printF16(%h) : (f16) -> ()
  func.call @printNewline() : () -> ()
  vector.print %v : vector<2x1x3xi13>
  vector.print str "100%s \22é\00\\??/\n"
  affine.parallel (%i) = (-2) to (40) {
    vector.print %i : index punctuation <comma>
  }
  return
}

func.func @lanes(%a: vector<8xi32>, %b: vector<8xi32>, %x: vector<4xf64>, %h: vector<3xf16>) -> (vector<8xi32>, vector<8xi1>, vector<8xi32>, vector<4xf64>, vector<3xf16>, vector<32xf32>) {
  %big = arith.constant dense<2000000011> : vector<8xi32>
  %0 = arith.muli %a, %big : vector<8xi32>
  %sum:2 = arith.addui_extended %0, %b : vector<8xi32>, vector<8xi1>
  %less = arith.cmpi ult, %a, %b : vector<8xi32>
  %1 = arith.select %less, %a, %b : vector<8xi1>, vector<8xi32>
  %2 = vector.fma %x, %x, %x : vector<4xf64>
  %3 = arith.negf %2 : vector<4xf64>
  %4 = math.exp %h : vector<3xf16>
  %5 = arith.constant dense<1.5> : vector<32xf32>
  return %sum#0, %sum#1, %1, %3, %4, %5 : vector<8xi32>, vector<8xi1>, vector<8xi32>, vector<4xf64>, vector<3xf16>, vector<32xf32>
}

func.func @moves(%m: vector<2x4xf32>, %x: f32) -> (vector<4x2xf32>, vector<3x2x4xf32>, vector<8xf32>, f32, vector<4xindex>, vector<2x3xi1>, vector<2xf32>, vector<f32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %turned = vector.transpose %m, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %row = vector.extract %m[%c1] : vector<4xf32> from vector<2x4xf32>
  %many = vector.broadcast %row : vector<4xf32> to vector<3x2x4xf32>
  %first = vector.insert %row, %m[0] : vector<4xf32> into vector<2x4xf32>
  %second = vector.insert %x, %first[1, %c2] : f32 into vector<2x4xf32>
  %flat = vector.shape_cast %second : vector<2x4xf32> to vector<8xf32>
  %lane = vector.extract %flat[5] : f32 from vector<8xf32>
  %steps = vector.step : vector<4xindex>
  %mask = vector.create_mask %c1, %c2 : vector<2x3xi1>
  %pair = vector.from_elements %x, %lane : vector<2xf32>
  %one = vector.broadcast %x : f32 to vector<f32>
  return %turned, %many, %flat, %lane, %steps, %mask, %pair, %one : vector<4x2xf32>, vector<3x2x4xf32>, vector<8xf32>, f32, vector<4xindex>, vector<2x3xi1>, vector<2xf32>, vector<f32>
}

func.func @combines(%a: vector<2x4xf32>, %b: vector<4x3xf16>, %c: vector<2x3xf32>, %u: vector<2xf32>, %v: vector<3xf32>, %n: vector<5xi8>) -> (f32, i8, vector<2xf32>, vector<2x3xf32>, vector<2x3xf32>) {
  %sum = vector.reduction <add>, %v : vector<3xf32> into f32
  %most = vector.reduction <maxui>, %n : vector<5xi8> into i8
  %rows = vector.multi_reduction <mul>, %a, %u [1] : vector<2x4xf32> to vector<2xf32>
  %short = arith.truncf %a : vector<2x4xf32> to vector<2x4xf16>
  %product = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %short, %b, %c : vector<2x4xf16>, vector<4x3xf16> into vector<2x3xf32>
  %outer = vector.outerproduct %u, %v, %c : vector<2xf32>, vector<3xf32>
  return %sum, %most, %rows, %product, %outer : f32, i8, vector<2xf32>, vector<2x3xf32>, vector<2x3xf32>
}

func.func @accesses(%A: memref<5x6xf32>, %B: memref<11xf32>, %V: memref<3xvector<2xf32>>, %pad: f32, %any: vector<4xi1>) -> (vector<3x4xf32>, vector<4xf32>, vector<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c11 = arith.constant 11 : index
  scf.for %i = %c0 to %c11 step %c4 {
    %v = vector.transfer_read %B[%i], %pad : memref<11xf32>, vector<4xf32>
    %w = arith.addf %v, %v : vector<4xf32>
    %left = arith.subi %c11, %i : index
    %mask = vector.create_mask %left : vector<4xi1>
    vector.maskedstore %B[%i], %mask, %w : memref<11xf32>, vector<4xi1>, vector<4xf32>
  }
  %corner = vector.constant_mask [3, 2] : vector<4x3xi1>
  %turned = vector.transfer_read %A[%c2, %c1], %pad, %corner {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<5x6xf32>, vector<3x4xf32>
  vector.transfer_write %turned, %A[%c4, %c4] : vector<3x4xf32>, memref<5x6xf32>
  %row = affine.vector_load %A[1, 2] : memref<5x6xf32>, vector<4xf32>
  %some = vector.maskedload %B[%c1], %any, %row : memref<11xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %pads = vector.broadcast %pad : f32 to vector<2xf32>
  %pairs = vector.transfer_read %V[%c2], %pads : memref<3xvector<2xf32>>, vector<2x2xf32>
  return %turned, %some, %pairs : vector<3x4xf32>, vector<4xf32>, vector<2x2xf32>
}

func.func @threads_share_vectors(%A: memref<4x8xi64>, %x: i64) {
  %odd = arith.constant dense<[3, 5, 7, 11]> : vector<4xi64>
  %wide = vector.broadcast %x : i64 to vector<8xi64>
  affine.parallel (%i) = (0) to (4) {
    %row = affine.vector_load %A[%i, 0] : memref<4x8xi64>, vector<8xi64>
    %sum = arith.addi %row, %wide : vector<8xi64>
    affine.vector_store %sum, %A[%i, 0] : memref<4x8xi64>, vector<8xi64>
    %half = affine.vector_load %A[%i, 1] : memref<4x8xi64>, vector<4xi64>
    %scaled = arith.muli %half, %odd : vector<4xi64>
    affine.vector_store %scaled, %A[%i, 1] : memref<4x8xi64>, vector<4xi64>
  }
  affine.vector_store %odd, %A[0, 0] : memref<4x8xi64>, vector<4xi64>
  return
}
