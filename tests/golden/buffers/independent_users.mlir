// ARGS: opt --memref-make-loop-independent=num-loops=2 --buffer-loop-hoisting --check
func.func private @first(%m: memref<2x?xf32, strided<[?, ?], offset: ?>>) -> f32 {
  %x = affine.load %m[1, 0] : memref<2x?xf32, strided<[?, ?], offset: ?>>
  return %x : f32
}
func.func @views(%flag: i1, %x: f32, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 1 to 4 {
    affine.for %j = 0 to 2 {
      %size = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
      %m = memref.alloca(%size) {alignment = 16} : memref<2x?xf32>
      linalg.fill ins(%x : f32) outs(%m : memref<2x?xf32>)
      %row = memref.subview %m[1, 0] [1, %size] [1, 1] : memref<2x?xf32> to memref<?xf32, strided<[1], offset: ?>>
      %head = memref.subview %row[0] [1] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<f32, strided<[], offset: ?>>
      %other = memref.alloca() : memref<2x1xf32>
      linalg.fill ins(%x : f32) outs(%other : memref<2x1xf32>)
      %any = memref.cast %other : memref<2x1xf32> to memref<2x?xf32>
      %either = arith.select %flag, %m, %any : memref<2x?xf32>
      %passed = memref.cast %either : memref<2x?xf32> to memref<2x?xf32, strided<[?, ?], offset: ?>>
      %y = func.call @first(%passed) : (memref<2x?xf32, strided<[?, ?], offset: ?>>) -> f32
      %z = memref.load %head[] : memref<f32, strided<[], offset: ?>>
      %sum = arith.addf %y, %z : f32
      affine.store %sum, %out[%i] : memref<4xf32>
    }
  }
  return
}
func.func @always_empty() {
  affine.for %i = 0 to 1 {
    %m = memref.alloca(%i) : memref<?xf32>
  }
  return
}
func.func @never_negative(%n: index) {
  affine.for %i = 0 to %n {
    %m = memref.alloca(%i) : memref<?xf32, 3>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func private @first(%m: memref<2x?xf32, strided<[?, ?], offset: ?>>) -> f32 {
// STDOUT:     %x = affine.load %m[1, 0] : memref<2x?xf32, strided<[?, ?], offset: ?>>
// STDOUT:     return %x : f32
// STDOUT:   }
// STDOUT:   func.func @views(%flag: i1, %x: f32, %out: memref<4xf32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %m = memref.alloca() {alignment = 16 : i64} : memref<2x4xf32>
// STDOUT:     %other = memref.alloca() : memref<2x1xf32>
// STDOUT:     affine.for %i = 1 to 4 {
// STDOUT:       affine.for %j = 0 to 2 {
// STDOUT:         %size = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
// STDOUT:         %m_part = memref.subview %m[0, 0] [2, %size] [1, 1] : memref<2x4xf32> to memref<2x?xf32, strided<[4, 1]>>
// STDOUT:         linalg.fill ins(%x : f32) outs(%m_part : memref<2x?xf32, strided<[4, 1]>>)
// STDOUT:         %row = memref.subview %m_part[1, 0] [1, %size] [1, 1] : memref<2x?xf32, strided<[4, 1]>> to memref<?xf32, strided<[1], offset: 4>>
// STDOUT:         %head = memref.subview %row[0] [1] [1] : memref<?xf32, strided<[1], offset: 4>> to memref<f32, strided<[], offset: 4>>
// STDOUT:         linalg.fill ins(%x : f32) outs(%other : memref<2x1xf32>)
// STDOUT:         %any = memref.cast %other : memref<2x1xf32> to memref<2x?xf32>
// STDOUT:         %cast = memref.cast %m_part : memref<2x?xf32, strided<[4, 1]>> to memref<2x?xf32, strided<[?, ?], offset: ?>>
// STDOUT:         %cast_1 = memref.cast %any : memref<2x?xf32> to memref<2x?xf32, strided<[?, ?], offset: ?>>
// STDOUT:         %either = arith.select %flag, %cast, %cast_1 : memref<2x?xf32, strided<[?, ?], offset: ?>>
// STDOUT:         %passed = memref.cast %either : memref<2x?xf32, strided<[?, ?], offset: ?>> to memref<2x?xf32, strided<[?, ?], offset: ?>>
// STDOUT:         %y = func.call @first(%passed) : (memref<2x?xf32, strided<[?, ?], offset: ?>>) -> f32
// STDOUT:         %z = memref.load %head[] : memref<f32, strided<[], offset: 4>>
// STDOUT:         %sum = arith.addf %y, %z : f32
// STDOUT:         affine.store %sum, %out[%i] : memref<4xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @always_empty() {
// STDOUT:     %m = memref.alloca() : memref<1xf32>
// STDOUT:     affine.for %i = 0 to 1 {
// STDOUT:       %m_part = memref.subview %m[0] [%i] [1] : memref<1xf32> to memref<?xf32, strided<[1]>>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @never_negative(%n: index) {
// STDOUT:     %0 = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%n]
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %1 = arith.maxsi %0, %c0 : index
// STDOUT:     %c0_1 = arith.constant 0 : index
// STDOUT:     %2 = arith.cmpi slt, %c0_1, %n : index
// STDOUT:     %c0_2 = arith.constant 0 : index
// STDOUT:     %3 = arith.select %2, %1, %c0_2 : index
// STDOUT:     %m = memref.alloca(%3) : memref<?xf32, 3>
// STDOUT:     affine.for %i = 0 to %n {
// STDOUT:       %m_part = memref.subview %m[0] [%i] [1] : memref<?xf32, 3> to memref<?xf32, strided<[1]>, 3>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: independent_users.mlir:15:16: remark: cannot make independent (unprofitable): the size of %other follows none of these loops
// STDERR:       %other = memref.alloca() : memref<2x1xf32>
// STDERR:                ^
// STDERR: check `--memref-make-loop-independent=num-loops=2`: 4 of 4 functions the same, on 62 inputs (tested, not proved)
// STDERR: independent_users.mlir:36:10: remark: cannot hoist (unprofitable): %m is in no loop
// STDERR:     %m = memref.alloca(%i) : memref<?xf32, 3>
// STDERR:          ^
// STDERR: check `--buffer-loop-hoisting`: 4 of 4 functions the same, on 61 inputs (tested, not proved)
// STDERR: check: 4 functions checked, 0 unchecked
