// ARGS: show deps
func.func @row_above(%A: memref<?xf32>, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %m step %c1 {
    %row = arith.muli %i, %n : index
    scf.for %j = %c0 to %n step %c1 {
      %at = arith.addi %row, %j : index
      %above = arith.subi %at, %n : index
      %x = memref.load %A[%above] : memref<?xf32>
      memref.store %x, %A[%at] : memref<?xf32>
    }
  }
  return
}
func.func @three_dimensions(%A: memref<?xf32>, %n: index, %m: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %m {
        affine.store %x, %A[(%i * symbol(%n) + %j) * symbol(%m) + %k] : memref<?xf32>
      }
    }
  }
  return
}
func.func @expanded(%A: memref<?xf32>, %n: index, %m: index, %w: index, %x: f32) {
  %M = memref.expand_shape %A [[0, 1]] output_shape [%m, %n] : memref<?xf32> into memref<?x?xf32>
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %w {
      affine.store %x, %M[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
// The strides that the buffer is made with keep its rows apart.
func.func @allocated(%n: index, %m: index, %x: f32) {
  %A = memref.alloc(%m, %n)[%n] : memref<?x?xf32, strided<[?, 1]>>
  %B = memref.alloc(%m, %n)[%m] : memref<?x?xf32, strided<[?, 1]>>
  affine.for %i = 0 to %m {
    affine.store %x, %A[%i, 0] : memref<?x?xf32, strided<[?, 1]>>
  }
  affine.for %k = 0 to %m {
    affine.store %x, %B[%k, 0] : memref<?x?xf32, strided<[?, 1]>>
  }
  return
}
func.func @guarded(%A: memref<?xf32>, %n: index, %m: index, %x: f32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %m step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      scf.if %c {
        %row = arith.muli %i, %n : index
        %at = arith.addi %row, %j : index
        memref.store %x, %A[%at] : memref<?xf32>
      }
    }
  }
  return
}
// A row may run on into the next.
func.func @too_wide(%A: memref<?xf32>, %n: index, %w: index, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %w {
      affine.store %x, %A[%i * symbol(%n) + %j] : memref<?xf32>
    }
  }
  return
}
// STDOUT: @row_above
// STDOUT:   kind  from                  to                         distance  carried by
// STDOUT:   flow  %A[j + i*n]  line 11  %A[-n + j + i*n]  line 10  (1, 0)    %i
// STDOUT:
// STDOUT:   scf.for %i    line 5  sequential: flow dependence on %A
// STDOUT:     scf.for %j  line 7  parallel
// STDOUT:
// STDOUT: @three_dimensions
// STDOUT:   no dependences through memory
// STDOUT:
// STDOUT:   affine.for %i      line 17  parallel
// STDOUT:     affine.for %j    line 18  parallel
// STDOUT:       affine.for %k  line 19  parallel
// STDOUT:
// STDOUT: @expanded
// STDOUT:   no dependences through memory
// STDOUT:
// STDOUT:   affine.for %i    line 28  parallel
// STDOUT:     affine.for %j  line 29  parallel
// STDOUT:
// STDOUT: @allocated
// STDOUT:   kind    from               to                 distance  carried by
// STDOUT:   output  %B[k, 0]  line 43  %B[k, 0]  line 43  (>=1)     %k  unknown: the layout of %B may give two elements one address
// STDOUT:
// STDOUT:   affine.for %i  line 39  parallel
// STDOUT:   affine.for %k  line 42  unknown: the layout of %B may give two elements one address
// STDOUT:
// STDOUT: @guarded
// STDOUT:   no dependences through memory
// STDOUT:
// STDOUT:   scf.for %i    line 50  parallel
// STDOUT:     scf.for %j  line 51  parallel
// STDOUT:
// STDOUT: @too_wide
// STDOUT:   kind    from                  to                    distance   carried by
// STDOUT:   output  %A[j + i*n]  line 65  %A[j + i*n]  line 65  (1..3, *)  %i  unknown: a subscript or bound here multiplies or divides by a run-time value
// STDOUT:
// STDOUT:   affine.for %i    line 63  unknown: a subscript or bound here multiplies or divides by a run-time value
// STDOUT:     affine.for %j  line 64  parallel
