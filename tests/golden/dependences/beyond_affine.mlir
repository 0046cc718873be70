// ARGS: show deps
// ARGS: show footprint
memref.global @count : memref<i64> = dense<0>
func.func @bump() {
  %count = memref.get_global @count : memref<i64>
  %old = memref.load %count[] : memref<i64>
  %new = arith.addi %old, %old : i64
  memref.store %new, %count[] : memref<i64>
  return
}
func.func @calls(%n: index) {
  affine.for %i = 0 to %n {
    func.call @bump() : () -> ()
  }
  return
}
func.func @scatter(%A: memref<?x?xf32>, %index: memref<?xindex>, %n: index, %x: f32) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %k = affine.load %index[%j] : memref<?xindex>
      memref.store %x, %A[%i, %k] : memref<?x?xf32>
    }
  }
  return
}
func.func @rows(%A: memref<8x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  scf.for %i = %c0 to %c7 step %c1 {
    %next = arith.addi %i, %c1 : index
    %from = memref.subview %A[%i, 0] [1, 4] [1, 1] : memref<8x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    %to = memref.subview %A[%next, 0] [1, 4] [1, 1] : memref<8x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    memref.copy %from, %to : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
  }
  return
}
func.func @repeat(%A: memref<4xi1>, %x: i1) {
  affine.for %i = 0 to 4 {
    scf.while : () -> () {
      %more = affine.load %A[%i] : memref<4xi1>
      scf.condition(%more)
    } do {
      affine.store %x, %A[%i] : memref<4xi1>
      scf.yield
    }
  }
  return
}
func.func @flat(%A: memref<?xf32>, %n: index, %x: f32) {
  affine.parallel (%i, %j) = (0, 0) to (4, symbol(%n)) {
    affine.store %x, %A[%i * symbol(%n) + %j] : memref<?xf32>
  }
  return
}
// STDOUT: @bump
// STDOUT:   no loops
// STDOUT:
// STDOUT: @calls
// STDOUT:   kind    from             to               distance  carried by
// STDOUT:   flow    @count  line 13  @count  line 13  (>=1)     %i  unknown: cannot tell which part of @count this `func.call` writes
// STDOUT:   anti    @count  line 13  @count  line 13  (>=1)     %i  unknown: cannot tell which part of @count this `func.call` reads
// STDOUT:   output  @count  line 13  @count  line 13  (>=1)     %i  unknown: cannot tell which part of @count this `func.call` writes
// STDOUT:
// STDOUT:   affine.for %i  line 12  unknown: cannot tell which part of @count this `func.call` writes
// STDOUT:
// STDOUT: @scatter
// STDOUT:   kind    from               to                 distance  carried by
// STDOUT:   output  %A[i, k]  line 21  %A[i, k]  line 21  (0, >=1)  %j  unknown: %k is not an affine function of the loops
// STDOUT:
// STDOUT:   affine.for %i    line 18  parallel
// STDOUT:     affine.for %j  line 19  unknown: %k is not an affine function of the loops
// STDOUT:
// STDOUT: @rows
// STDOUT:   kind  from                   to                 distance  carried by
// STDOUT:   flow  %A[i + 1, *]  line 34  %A[i, *]  line 34  (1)       %i
// STDOUT:
// STDOUT:   scf.for %i  line 30  sequential: flow dependence on %A
// STDOUT:
// STDOUT: @repeat
// STDOUT:   kind    from            to              distance  carried by
// STDOUT:   flow    %A[i]  line 44  %A[i]  line 41  (0, >=1)  scf.while
// STDOUT:   anti    %A[i]  line 41  %A[i]  line 44  (0, >=1)  scf.while
// STDOUT:   anti    %A[i]  line 41  %A[i]  line 44  (0, 0)    -
// STDOUT:   output  %A[i]  line 44  %A[i]  line 44  (0, >=1)  scf.while
// STDOUT:
// STDOUT:   affine.for %i  line 39  parallel
// STDOUT:     scf.while    line 40  sequential: not a counted loop
// STDOUT:
// STDOUT: @flat
// STDOUT:   no dependences through memory
// STDOUT:
// STDOUT:   affine.parallel %i, %j  line 51  parallel
// STDOUT: @bump
// STDOUT:   no loops
// STDOUT:
// STDOUT: @calls
// STDOUT:   loop                    access  region  elements  bytes
// STDOUT:   affine.for %i  line 12  reads   @count  ?         ?  through `func.call`, line 13
// STDOUT:                           writes  @count  ?         ?  through `func.call`, line 13
// STDOUT:
// STDOUT: @scatter
// STDOUT:   loop                      access  region                  elements  bytes
// STDOUT:   affine.for %i    line 18  reads   %index[0 .. n - 1]      ?         ?  exact
// STDOUT:                             writes  %A[0 .. n - 1, 0 .. ?]  ?         ?  bounding box
// STDOUT:     affine.for %j  line 19  reads   %index[0 .. n - 1]      ?         ?  exact
// STDOUT:                             writes  %A[i, 0 .. ?]           ?         ?  bounding box
// STDOUT:
// STDOUT: @rows
// STDOUT:   loop                 access  region              elements  bytes
// STDOUT:   scf.for %i  line 30  reads   %A[0 .. 6, 0 .. 3]  28        112  exact
// STDOUT:                        writes  %A[1 .. 7, 0 .. 3]  28        112  exact
// STDOUT:
// STDOUT: @repeat
// STDOUT:   loop                    access  region      elements  bytes
// STDOUT:   affine.for %i  line 39  reads   %A[0 .. 3]  4         4  bounding box
// STDOUT:                           writes  %A[0 .. 3]  4         4  bounding box
// STDOUT:     scf.while    line 40  reads   %A[i]       1         1  bounding box
// STDOUT:                           writes  %A[i]       1         1  bounding box
// STDOUT:
// STDOUT: @flat
// STDOUT:   loop                             access  region      elements  bytes
// STDOUT:   affine.parallel %i, %j  line 51  writes  %A[0 .. ?]  ?         ?  bounding box
