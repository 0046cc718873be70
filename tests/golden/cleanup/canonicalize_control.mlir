// ARGS: opt --canonicalize
func.func @handed_through(%buffer: memref<8xi32>, %n: index, %c: i1, %x: i32) -> (memref<8xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%b = %buffer, %unused = %x, %sum = %x) -> (memref<8xi32>, i32, i32) {
    %s:2 = scf.if %c -> (memref<8xi32>, i32) {
      memref.store %sum, %b[%i] : memref<8xi32>
      scf.yield %b, %x : memref<8xi32>, i32
    } else {
      scf.yield %b, %x : memref<8xi32>, i32
    }
    %next = arith.addi %sum, %s#1 : i32
    scf.yield %s#0, %sum, %next : memref<8xi32>, i32, i32
  }
  return %r#0, %r#2 : memref<8xi32>, i32
}

func.func @decided(%A: memref<8xi32>, %n: index, %x: i32) {
  affine.for %i = affine_map<(d0) -> (d0 + 1)>(%n) to affine_map<(d0) -> (d0 + 2)>(%n) {
    affine.if affine_set<(d0, d1) : (d0 - d1 - 1 == 0)>(%i, %n) {
      affine.store %x, %A[%i] : memref<8xi32>
    }
    affine.if affine_set<(d0) : (d0 - 4 >= 0, 2 - d0 >= 0)>(%i) {
      affine.store %x, %A[0] : memref<8xi32>
    }
  }
  affine.for %never = 3 to 3 {
    affine.store %x, %A[%never] : memref<8xi32>
  }
  return
}

// A loop that may not run does not have the value that it yields.
func.func @may_not_run(%n: index, %x: i32, %y: i32) -> (i32, i32) {
  %maybe = affine.for %i = 0 to %n iter_args(%a = %x) -> i32 {
    affine.yield %y : i32
  }
  %surely = affine.for %i = 0 to 4 iter_args(%a = %x) -> i32 {
    affine.yield %y : i32
  }
  return %maybe, %surely : i32, i32
}
// STDOUT: module {
// STDOUT:   func.func @handed_through(%buffer: memref<8xi32>, %n: index, %c: i1, %x: i32) -> (memref<8xi32>, i32) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %x) -> (i32) {
// STDOUT:       scf.if %c {
// STDOUT:         memref.store %sum, %buffer[%i] : memref<8xi32>
// STDOUT:       }
// STDOUT:       %next = arith.addi %sum, %x : i32
// STDOUT:       scf.yield %next : i32
// STDOUT:     }
// STDOUT:     return %buffer, %r : memref<8xi32>, i32
// STDOUT:   }
// STDOUT:   func.func @decided(%A: memref<8xi32>, %n: index, %x: i32) {
// STDOUT:     affine.store %x, %A[%n + 1] : memref<8xi32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @may_not_run(%n: index, %x: i32, %y: i32) -> (i32, i32) {
// STDOUT:     %maybe = affine.for %i = 0 to %n iter_args(%a = %x) -> (i32) {
// STDOUT:       affine.yield %y : i32
// STDOUT:     }
// STDOUT:     return %maybe, %y : i32, i32
// STDOUT:   }
// STDOUT: }
