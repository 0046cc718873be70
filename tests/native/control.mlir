// Each public function has to give the same under the interpreter and as C.

// In C, `i += step` would overflow in each of these loops.
func.func @to_the_end() -> (i64, i8, i8) {
  %near = arith.constant 9223372036854775800 : i64
  %end = arith.constant 9223372036854775807 : i64
  %five = arith.constant 5 : i64
  %a = scf.for %i = %near to %end step %five iter_args(%last = %five) -> (i64) : i64 {
    scf.yield %i : i64
  }
  %c100 = arith.constant 100 : i8
  %c127 = arith.constant 127 : i8
  %c250 = arith.constant -6 : i8
  %c20 = arith.constant 20 : i8
  %b = scf.for %i = %c100 to %c127 step %c20 iter_args(%last = %c20) -> (i8) : i8 {
    scf.yield %i : i8
  }
  %c = scf.for unsigned %i = %c100 to %c250 step %c20 iter_args(%last = %c20) -> (i8) : i8 {
    scf.yield %i : i8
  }
  return %a, %b, %c : i64, i8, i8
}

// The carried values change places, so none may be overwritten before it is read.
func.func @rotate(%x: i32, %y: i32, %z: i32) -> (i32, i32, i32) {
  %r:3 = affine.for %i = 0 to 4 iter_args(%a = %x, %b = %y, %c = %z) -> (i32, i32, i32) {
    affine.yield %b, %c, %a : i32, i32, i32
  }
  %w:2 = scf.while (%a = %r#0, %b = %r#1) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi sgt, %a, %b : i32
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%larger: i32, %smaller: i32):
    scf.yield %smaller, %larger : i32, i32
  }
  return %w#0, %w#1, %r#2 : i32, i32, i32
}

// Poison that nothing depends on is no undefined behaviour.
func.func @poison(%x: i32) -> i32 {
  %c40 = arith.constant 40 : i32
  %least = arith.constant -2147483648 : i32
  %minus = arith.constant -1 : i32
  %huge = arith.constant 1.0e30 : f32
  %0 = arith.shli %x, %c40 : i32
  %1 = arith.fptosi %huge : f32 to i32
  %2 = arith.addi %0, %1 overflow<nsw> : i32
  %3 = arith.remsi %least, %minus : i32
  %never = arith.cmpi slt, %x, %least : i32
  %4 = arith.select %never, %2, %3 : i32
  return %4 : i32
}

func.func @blocks(%n: index) -> (index, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1.0 : f32
  %r:2 = scf.execute_region -> (index, f32) {
    cf.br ^head(%c0, %one : index, f32)
  ^head(%i: index, %x: f32):
    %cell = memref.alloca() : memref<f32>
    memref.store %x, %cell[] : memref<f32>
    %more = arith.cmpi slt, %i, %n : index
    cf.cond_br %more, ^body, ^done
  ^done:
    scf.yield %i, %x : index, f32
  ^never:
    cf.br ^done
  ^body:
    %rest = arith.remui %i, %c3 : index
    %old = memref.load %cell[] : memref<f32>
    %y = scf.index_switch %rest -> f32
    case 1 {
      %0 = arith.addf %old, %old : f32
      scf.yield %0 : f32
    }
    default {
      %0 = arith.addf %old, %one : f32
      scf.yield %0 : f32
    }
    %next = arith.addi %i, %c1 : index
    cf.br ^head(%next, %y : index, f32)
  }
  return %r#0, %r#1 : index, f32
}

// Threads may share the integers, but the floats have to be added in order.
func.func @reductions(%A: memref<100xi8>, %B: memref<100xf32>) -> (i8, i8, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %five = arith.constant 5 : i8
  %total = scf.parallel (%i) = (%c0) to (%c100) step (%c1) init (%five) -> i8 {
    %x = memref.load %A[%i] : memref<100xi8>
    scf.reduce(%x : i8) {
    ^bb0(%a: i8, %b: i8):
      %0 = arith.addi %a, %b : i8
      scf.reduce.return %0 : i8
    }
  }
  %r:2 = affine.parallel (%i) = (0) to (100) reduce ("ori", "maximumf") -> (i8, f32) {
    %x = affine.load %A[%i] : memref<100xi8>
    %y = affine.load %B[%i] : memref<100xf32>
    affine.yield %x, %y : i8, f32
  }
  %sum = affine.parallel (%i) = (0) to (100) reduce ("addf") -> (f32) {
    %y = affine.load %B[%i] : memref<100xf32>
    affine.yield %y : f32
  }
  return %total, %r#0, %r#1, %sum : i8, i8, f32, f32
}

func.func @shares(%t: tensor<8xi32>, %x: i32) -> tensor<8xi32> {
  %r = scf.forall (%i) = (0) to (8) step (4) shared_outs(%out = %t) -> (tensor<8xi32>) {
    %pair = tensor.splat %x : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %pair into %out[%i] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %r : tensor<8xi32>
}

// Names that C or the file has a use for.
memref.global @stdout : memref<1xi32> = dense<3>
func.func @free(%int: i32, %NULL: i32, %a.b: i32, %a_b: i32, %size_t: i32, %add_i32: i32, %_Bool: i32, %INT32_MAX: i32, %min: f32, %sqrtf: f32) -> (i32, f32) {
  %0 = arith.addi %int, %NULL : i32
  %1 = arith.addi %a.b, %a_b : i32
  %2 = arith.addi %size_t, %add_i32 : i32
  %3 = arith.addi %_Bool, %INT32_MAX : i32
  %int32_t = func.call @"*/ #error \22??/"(%0, %1) : (i32, i32) -> i32
  %main = func.call @main(%2, %3) : (i32, i32) -> i32
  %while = arith.xori %int32_t, %main : i32
  %fabsf = math.absf %sqrtf : f32
  %root = math.sqrt %fabsf : f32
  %errno = arith.minimumf %root, %min : f32
  return %while, %errno : i32, f32
}
func.func @"*/ #error \22??/"(%a: i32, %b: i32) -> i32 {
  %0 = arith.subi %a, %b : i32
  return %0 : i32
}
func.func @main(%a: i32, %b: i32) -> i32 {
  %0 = func.call @mul_i32(%a, %b) : (i32, i32) -> i32
  return %0 : i32
}
func.func private @mul_i32(%a: i32, %b: i32) -> i32 {
  %0 = arith.muli %a, %b : i32
  %true = arith.constant true
  cf.assert %true, "%s \22); abort(); /* ??/"
  return %0 : i32
}
func.func private @unused() {
  return
}

// Only the whole of an affine sum has to fit, also where the far operand is a dimension.
memref.global "private" @no_limit : memref<index> = dense<9223372036854775807>
func.func @partial_sums(%out: memref<6x2xindex>) {
  %cell = memref.get_global @no_limit : memref<index>
  %n = memref.load %cell[] : memref<index>
  affine.for %i = 0 to 6 {
    %least = affine.min affine_map<(d0, d1) -> (d0 + d1 - 10, 4)>(%i, %n)
    %half = affine.apply affine_map<(d0, d1) -> ((d0 + d1 - 9) floordiv 2)>(%i, %n)
    affine.store %least, %out[%i, 0] : memref<6x2xindex>
    affine.store %half, %out[%i, 1] : memref<6x2xindex>
  }
  return
}

// The product is the smallest index, whose negation does not fit.
func.func private @less_twice(%a: index, %b: index) -> index {
  %r = affine.apply affine_map<(d0, d1) -> (d0 - d1 * 2)>(%a, %b)
  return %r : index
}

func.func @smallest_product() -> index {
  %c5 = arith.constant 5 : index
  %half = arith.constant 4611686018427387904 : index
  %r = func.call @less_twice(%c5, %half) : (index, index) -> index
  return %r : index
}
