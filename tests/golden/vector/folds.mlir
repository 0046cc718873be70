// ARGS: opt --canonicalize
func.func @lanes(%x: f32, %y: f32, %v: vector<4xf32>, %i: index) -> (f32, f32, f32, f32, vector<4xf32>, i32) {
  %wide = vector.broadcast %x : f32 to vector<4xf32>
  %a = vector.extract %wide[%i] : f32 from vector<4xf32>
  %new = vector.insert %y, %v[2] : f32 into vector<4xf32>
  %b = vector.extract %new[2] : f32 from vector<4xf32>
  %other = vector.extract %new[%i] : f32 from vector<4xf32>
  %pair = vector.from_elements %x, %y : vector<2xf32>
  %c = vector.extract %pair[1] : f32 from vector<2xf32>
  %lane = vector.extract %v[%i] : f32 from vector<4xf32>
  %same = vector.insert %lane, %v[%i] : f32 into vector<4xf32>
  %table = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %three = vector.extract %table[1, 0] : i32 from vector<2x2xi32>
  return %a, %b, %other, %c, %same, %three : f32, f32, f32, f32, vector<4xf32>, i32
}

// Twice [1, 2, 0] is not the identity, although it gives the same type.
func.func @shapes(%v: vector<2x2x2xf32>) -> (vector<2x2x2xf32>, vector<2x2x2xf32>, vector<2x2x2xf32>) {
  %t = vector.transpose %v, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
  %back = vector.transpose %t, [2, 0, 1] : vector<2x2x2xf32> to vector<2x2x2xf32>
  %further = vector.transpose %t, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
  %flat = vector.shape_cast %v : vector<2x2x2xf32> to vector<8xf32>
  %again = vector.shape_cast %flat : vector<8xf32> to vector<2x2x2xf32>
  return %back, %further, %again : vector<2x2x2xf32>, vector<2x2x2xf32>, vector<2x2x2xf32>
}

func.func @masks(%n: index) -> (vector<4xi1>, vector<2x4xi1>, vector<4xi1>, vector<[4]xi1>) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %all = vector.create_mask %c9 : vector<4xi1>
  %none = vector.create_mask %n, %c0 : vector<2x4xi1>
  %some = vector.constant_mask [3] : vector<4xi1>
  %unknown = vector.create_mask %c9 : vector<[4]xi1>
  return %all, %none, %some, %unknown : vector<4xi1>, vector<2x4xi1>, vector<4xi1>, vector<[4]xi1>
}

// A transfer that may stop at the end does not give back what was written.
func.func @transfers(%t: tensor<?xf32>, %v: vector<4xf32>, %i: index, %x: f32) -> (vector<4xf32>, vector<4xf32>) {
  %whole = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %a = vector.transfer_read %whole[%i], %x {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  %clipped = vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32>
  %b = vector.transfer_read %clipped[%i], %x : tensor<?xf32>, vector<4xf32>
  return %a, %b : vector<4xf32>, vector<4xf32>
}

func.func @stays(%t: tensor<4xf32>, %part: tensor<1xf32>, %x: f32) -> tensor<4xf32> {
  vector.print %x : f32
  %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
// STDOUT: module {
// STDOUT:   func.func @lanes(%x: f32, %y: f32, %v: vector<4xf32>, %i: index) -> (f32, f32, f32, f32, vector<4xf32>, i32) {
// STDOUT:     %c3_i32 = arith.constant 3 : i32
// STDOUT:     %new = vector.insert %y, %v [2] : f32 into vector<4xf32>
// STDOUT:     %other = vector.extract %new[%i] : f32 from vector<4xf32>
// STDOUT:     return %x, %y, %other, %y, %v, %c3_i32 : f32, f32, f32, f32, vector<4xf32>, i32
// STDOUT:   }
// STDOUT:   func.func @shapes(%v: vector<2x2x2xf32>) -> (vector<2x2x2xf32>, vector<2x2x2xf32>, vector<2x2x2xf32>) {
// STDOUT:     %t = vector.transpose %v, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
// STDOUT:     %further = vector.transpose %t, [1, 2, 0] : vector<2x2x2xf32> to vector<2x2x2xf32>
// STDOUT:     return %v, %further, %v : vector<2x2x2xf32>, vector<2x2x2xf32>, vector<2x2x2xf32>
// STDOUT:   }
// STDOUT:   func.func @masks(%n: index) -> (vector<4xi1>, vector<2x4xi1>, vector<4xi1>, vector<[4]xi1>) {
// STDOUT:     %c9 = arith.constant 9 : index
// STDOUT:     %cst = arith.constant dense<true> : vector<4xi1>
// STDOUT:     %cst_1 = arith.constant dense<false> : vector<2x4xi1>
// STDOUT:     %some = vector.constant_mask [3] : vector<4xi1>
// STDOUT:     %unknown = vector.create_mask %c9 : vector<[4]xi1>
// STDOUT:     return %cst, %cst_1, %some, %unknown : vector<4xi1>, vector<2x4xi1>, vector<4xi1>, vector<[4]xi1>
// STDOUT:   }
// STDOUT:   func.func @transfers(%t: tensor<?xf32>, %v: vector<4xf32>, %i: index, %x: f32) -> (vector<4xf32>, vector<4xf32>) {
// STDOUT:     %clipped = vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32>
// STDOUT:     %b = vector.transfer_read %clipped[%i], %x : tensor<?xf32>, vector<4xf32>
// STDOUT:     return %v, %b : vector<4xf32>, vector<4xf32>
// STDOUT:   }
// STDOUT:   func.func @stays(%t: tensor<4xf32>, %part: tensor<1xf32>, %x: f32) -> tensor<4xf32> {
// STDOUT:     vector.print %x : f32
// STDOUT:     %r = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4xf32>) {
// STDOUT:       scf.forall.in_parallel {
// STDOUT:         tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return %r : tensor<4xf32>
// STDOUT:   }
// STDOUT: }
