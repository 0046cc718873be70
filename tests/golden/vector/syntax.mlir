// ARGS: opt
// ARGS: opt --mlir-print-op-generic
func.func @values(%i: index, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>) {
  %wide = vector.broadcast %x : f32 to vector<4xf32>
  %lane = vector.extract %w[%i, 1] : f32 from vector<2x4xf32>
  %new = vector.insert %v, %w[%i] {note} : vector<4xf32> into vector<2x4xf32>
  %pair = vector.from_elements %x, %x : vector<2xf32>
  %iota = vector.step : vector<4xindex>
  %flat = vector.shape_cast %w : vector<2x4xf32> to vector<8xf32>
  %turned = vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %some = vector.create_mask %i, %i : vector<2x4xi1>
  %fixed = vector.constant_mask [1, 2] : vector<2x4xi1>
  vector.print %x : f32 punctuation <comma>
  vector.print %v : vector<4xf32> punctuation <newline>
  vector.print str "done\n"
  return
}

#dot = {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
        iterator_types = ["reduction"]}
func.func @arithmetic(%x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>) {
  %fused = vector.fma %v, %v, %v : vector<4xf32>
  %sum = vector.reduction <add>, %v, %x fastmath<reassoc> : vector<4xf32> into f32
  %most = vector.reduction #vector.kind<maxnumf>, %v : vector<4xf32> into f32
  %sums = vector.multi_reduction <add>, %w, %v [0] : vector<2x4xf32> to vector<4xf32>
  %dot = vector.contract #dot %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  %table = vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32>
  %axpy = vector.outerproduct %v, %x, %v : vector<4xf32>, f32
  return
}

func.func @accesses(%m: memref<?x?xf32>, %t: tensor<?x?xf32>, %rows: memref<?xvector<4xf32>>,
                    %i: index, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>, %k: vector<4xi1>) {
  %a = vector.load %m[%i, %i] {alignment = 4} : memref<?x?xf32>, vector<4xf32>
  vector.store %v, %m[%i, %i] {nontemporal = true} : memref<?x?xf32>, vector<4xf32>
  %b = affine.vector_load %m[%i, %i + 1] : memref<?x?xf32>, vector<2x4xf32>
  affine.vector_store %v, %m[symbol(%i), 1] : memref<?x?xf32>, vector<4xf32>
  %c = vector.maskedload %m[%i, %i], %k, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i, %i], %k, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
  %d = vector.transfer_read %m[%i, %i], %x, %k {in_bounds = [false]} : memref<?x?xf32>, vector<4xf32>
  %e = vector.transfer_read %t[%i, %i], %x, %k {in_bounds = [false, true], permutation_map = affine_map<(a, b) -> (0, a)>} : tensor<?x?xf32>, vector<2x4xf32>
  %f = vector.transfer_write %v, %t[%i, %i], %k {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  vector.transfer_write %w, %rows[%i] : vector<2x4xf32>, memref<?xvector<4xf32>>
  return
}

func.func @forall(%n: index, %t: tensor<?x4xf32>, %part: tensor<f32>) {
  %r = scf.forall (%i, %j) in (%n, 4) shared_outs(%out = %t) -> (tensor<?x4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i, %j] [1, 1] [1, 1] : tensor<f32> into tensor<?x4xf32>
    }
  }
  scf.forall (%i) = (1) to (%n) step (2) {
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @values(%i: index, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>) {
// STDOUT:     %wide = vector.broadcast %x : f32 to vector<4xf32>
// STDOUT:     %lane = vector.extract %w[%i, 1] : f32 from vector<2x4xf32>
// STDOUT:     %new = vector.insert %v, %w [%i] {note} : vector<4xf32> into vector<2x4xf32>
// STDOUT:     %pair = vector.from_elements %x, %x : vector<2xf32>
// STDOUT:     %iota = vector.step : vector<4xindex>
// STDOUT:     %flat = vector.shape_cast %w : vector<2x4xf32> to vector<8xf32>
// STDOUT:     %turned = vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
// STDOUT:     %some = vector.create_mask %i, %i : vector<2x4xi1>
// STDOUT:     %fixed = vector.constant_mask [1, 2] : vector<2x4xi1>
// STDOUT:     vector.print %x : f32 punctuation <comma>
// STDOUT:     vector.print %v : vector<4xf32>
// STDOUT:     vector.print str "done\0A"
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @arithmetic(%x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>) {
// STDOUT:     %fused = vector.fma %v, %v, %v : vector<4xf32>
// STDOUT:     %sum = vector.reduction <add>, %v, %x fastmath<reassoc> : vector<4xf32> into f32
// STDOUT:     %most = vector.reduction <maxnumf>, %v : vector<4xf32> into f32
// STDOUT:     %sums = vector.multi_reduction <add>, %w, %v [0] : vector<2x4xf32> to vector<4xf32>
// STDOUT:     %dot = vector.contract {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<add>} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
// STDOUT:     %table = vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32>
// STDOUT:     %axpy = vector.outerproduct %v, %x, %v {kind = #vector.kind<add>} : vector<4xf32>, f32
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @accesses(%m: memref<?x?xf32>, %t: tensor<?x?xf32>, %rows: memref<?xvector<4xf32>>, %i: index, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>, %k: vector<4xi1>) {
// STDOUT:     %a = vector.load %m[%i, %i] {alignment = 4 : i64} : memref<?x?xf32>, vector<4xf32>
// STDOUT:     vector.store %v, %m[%i, %i] {nontemporal = true} : memref<?x?xf32>, vector<4xf32>
// STDOUT:     %b = affine.vector_load %m[%i, %i + 1] : memref<?x?xf32>, vector<2x4xf32>
// STDOUT:     affine.vector_store %v, %m[symbol(%i), 1] : memref<?x?xf32>, vector<4xf32>
// STDOUT:     %c = vector.maskedload %m[%i, %i], %k, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
// STDOUT:     vector.maskedstore %m[%i, %i], %k, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
// STDOUT:     %d = vector.transfer_read %m[%i, %i], %x, %k : memref<?x?xf32>, vector<4xf32>
// STDOUT:     %e = vector.transfer_read %t[%i, %i], %x, %k {in_bounds = [false, true], permutation_map = affine_map<(d0, d1) -> (0, d0)>} : tensor<?x?xf32>, vector<2x4xf32>
// STDOUT:     %f = vector.transfer_write %v, %t[%i, %i], %k {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
// STDOUT:     vector.transfer_write %w, %rows[%i] : vector<2x4xf32>, memref<?xvector<4xf32>>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @forall(%n: index, %t: tensor<?x4xf32>, %part: tensor<f32>) {
// STDOUT:     %r = scf.forall (%i, %j) in (%n, 4) shared_outs(%out = %t) -> (tensor<?x4xf32>) {
// STDOUT:       scf.forall.in_parallel {
// STDOUT:         tensor.parallel_insert_slice %part into %out[%i, %j] [1, 1] [1, 1] : tensor<f32> into tensor<?x4xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     scf.forall (%i) = (1) to (%n) step (2) {
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDOUT: "builtin.module"() ({
// STDOUT:   "func.func"() <{function_type = (index, f32, vector<4xf32>, vector<2x4xf32>) -> (), sym_name = "values"}> ({
// STDOUT:   ^bb0(%i: index, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>):
// STDOUT:     %wide = "vector.broadcast"(%x) : (f32) -> vector<4xf32>
// STDOUT:     %lane = "vector.extract"(%w, %i) <{static_position = array<i64: -9223372036854775808, 1>}> : (vector<2x4xf32>, index) -> f32
// STDOUT:     %new = "vector.insert"(%v, %w, %i) <{static_position = array<i64: -9223372036854775808>}> {note} : (vector<4xf32>, vector<2x4xf32>, index) -> vector<2x4xf32>
// STDOUT:     %pair = "vector.from_elements"(%x, %x) : (f32, f32) -> vector<2xf32>
// STDOUT:     %iota = "vector.step"() : () -> vector<4xindex>
// STDOUT:     %flat = "vector.shape_cast"(%w) : (vector<2x4xf32>) -> vector<8xf32>
// STDOUT:     %turned = "vector.transpose"(%w) <{permutation = array<i64: 1, 0>}> : (vector<2x4xf32>) -> vector<4x2xf32>
// STDOUT:     %some = "vector.create_mask"(%i, %i) : (index, index) -> vector<2x4xi1>
// STDOUT:     %fixed = "vector.constant_mask"() <{mask_dim_sizes = array<i64: 1, 2>}> : () -> vector<2x4xi1>
// STDOUT:     "vector.print"(%x) <{punctuation = #vector.punctuation<comma>}> : (f32) -> ()
// STDOUT:     "vector.print"(%v) <{punctuation = #vector.punctuation<newline>}> : (vector<4xf32>) -> ()
// STDOUT:     "vector.print"() <{punctuation = #vector.punctuation<newline>, stringLiteral = "done\0A"}> : () -> ()
// STDOUT:     "func.return"() : () -> ()
// STDOUT:   }) : () -> ()
// STDOUT:   "func.func"() <{function_type = (f32, vector<4xf32>, vector<2x4xf32>) -> (), sym_name = "arithmetic"}> ({
// STDOUT:   ^bb0(%x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>):
// STDOUT:     %fused = "vector.fma"(%v, %v, %v) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
// STDOUT:     %sum = "vector.reduction"(%v, %x) <{fastmath = #arith.fastmath<reassoc>, kind = #vector.kind<add>}> : (vector<4xf32>, f32) -> f32
// STDOUT:     %most = "vector.reduction"(%v) <{fastmath = #arith.fastmath<none>, kind = #vector.kind<maxnumf>}> : (vector<4xf32>) -> f32
// STDOUT:     %sums = "vector.multi_reduction"(%w, %v) <{kind = #vector.kind<add>, reduction_dims = array<i64: 0>}> : (vector<2x4xf32>, vector<4xf32>) -> vector<4xf32>
// STDOUT:     %dot = "vector.contract"(%v, %v, %x) <{indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<4xf32>, vector<4xf32>, f32) -> f32
// STDOUT:     %table = "vector.outerproduct"(%v, %v) <{kind = #vector.kind<add>}> : (vector<4xf32>, vector<4xf32>) -> vector<4x4xf32>
// STDOUT:     %axpy = "vector.outerproduct"(%v, %x, %v) <{kind = #vector.kind<add>}> : (vector<4xf32>, f32, vector<4xf32>) -> vector<4xf32>
// STDOUT:     "func.return"() : () -> ()
// STDOUT:   }) : () -> ()
// STDOUT:   "func.func"() <{function_type = (memref<?x?xf32>, tensor<?x?xf32>, memref<?xvector<4xf32>>, index, f32, vector<4xf32>, vector<2x4xf32>, vector<4xi1>) -> (), sym_name = "accesses"}> ({
// STDOUT:   ^bb0(%m: memref<?x?xf32>, %t: tensor<?x?xf32>, %rows: memref<?xvector<4xf32>>, %i: index, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>, %k: vector<4xi1>):
// STDOUT:     %a = "vector.load"(%m, %i, %i) <{alignment = 4 : i64}> : (memref<?x?xf32>, index, index) -> vector<4xf32>
// STDOUT:     "vector.store"(%v, %m, %i, %i) <{nontemporal = true}> : (vector<4xf32>, memref<?x?xf32>, index, index) -> ()
// STDOUT:     %b = "affine.vector_load"(%m, %i) <{map = affine_map<(d0) -> (d0, d0 + 1)>}> : (memref<?x?xf32>, index) -> vector<2x4xf32>
// STDOUT:     "affine.vector_store"(%v, %m, %i) <{map = affine_map<()[s0] -> (s0, 1)>}> : (vector<4xf32>, memref<?x?xf32>, index) -> ()
// STDOUT:     %c = "vector.maskedload"(%m, %i, %i, %k, %v) : (memref<?x?xf32>, index, index, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
// STDOUT:     "vector.maskedstore"(%m, %i, %i, %k, %v) : (memref<?x?xf32>, index, index, vector<4xi1>, vector<4xf32>) -> ()
// STDOUT:     %d = "vector.transfer_read"(%m, %i, %i, %x, %k) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (memref<?x?xf32>, index, index, f32, vector<4xi1>) -> vector<4xf32>
// STDOUT:     %e = "vector.transfer_read"(%t, %i, %i, %x, %k) <{in_bounds = [false, true], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (0, d0)>}> : (tensor<?x?xf32>, index, index, f32, vector<4xi1>) -> vector<2x4xf32>
// STDOUT:     %f = "vector.transfer_write"(%v, %t, %i, %i, %k) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 2, 1>, permutation_map = affine_map<(d0, d1) -> (d1)>}> : (vector<4xf32>, tensor<?x?xf32>, index, index, vector<4xi1>) -> tensor<?x?xf32>
// STDOUT:     "vector.transfer_write"(%w, %rows, %i) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (vector<2x4xf32>, memref<?xvector<4xf32>>, index) -> ()
// STDOUT:     "func.return"() : () -> ()
// STDOUT:   }) : () -> ()
// STDOUT:   "func.func"() <{function_type = (index, tensor<?x4xf32>, tensor<f32>) -> (), sym_name = "forall"}> ({
// STDOUT:   ^bb0(%n: index, %t: tensor<?x4xf32>, %part: tensor<f32>):
// STDOUT:     %r = "scf.forall"(%n, %t) <{operandSegmentSizes = array<i32: 0, 1, 0, 1>, staticLowerBound = array<i64: 0, 0>, staticStep = array<i64: 1, 1>, staticUpperBound = array<i64: -9223372036854775808, 4>}> ({
// STDOUT:     ^bb0(%i: index, %j: index, %out: tensor<?x4xf32>):
// STDOUT:       "scf.forall.in_parallel"() ({
// STDOUT:         "tensor.parallel_insert_slice"(%part, %out, %i, %j) <{operandSegmentSizes = array<i32: 1, 1, 2, 0, 0>, static_offsets = array<i64: -9223372036854775808, -9223372036854775808>, static_sizes = array<i64: 1, 1>, static_strides = array<i64: 1, 1>}> : (tensor<f32>, tensor<?x4xf32>, index, index) -> ()
// STDOUT:       }) : () -> ()
// STDOUT:     }) : (index, tensor<?x4xf32>) -> tensor<?x4xf32>
// STDOUT:     "scf.forall"(%n) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, staticLowerBound = array<i64: 1>, staticStep = array<i64: 2>, staticUpperBound = array<i64: -9223372036854775808>}> ({
// STDOUT:     ^bb0(%i: index):
// STDOUT:       "scf.forall.in_parallel"() ({
// STDOUT:       ^bb0:
// STDOUT:       }) : () -> ()
// STDOUT:     }) : (index) -> ()
// STDOUT:     "func.return"() : () -> ()
// STDOUT:   }) : () -> ()
// STDOUT: }) : () -> ()
