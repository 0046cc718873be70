// ARGS: opt -e 'vectorize %near 8'
// ARGS: opt -e 'vectorize %near 8' --force --check
// ARGS: opt -e 'vectorize %outer 2'
// ARGS: opt -e 'vectorize %sum 4'
// ARGS: opt -e 'vectorize %divide 4 masked'
// ARGS: opt -e 'vectorize %divide 16'
// ARGS: opt -e 'vectorize %triangle 4'
func.func @near(%A: memref<19xf32>) {
  affine.for %near = 0 to 16 {
    %a = affine.load %A[%near] : memref<19xf32>
    affine.store %a, %A[%near + 3] : memref<19xf32>
  }
  return
}

func.func @outer(%A: memref<9x9xf32>) {
  affine.for %outer = 0 to 8 {
    affine.for %inner = 0 to 8 {
      %a = affine.load %A[%inner + 1, %outer] : memref<9x9xf32>
      affine.store %a, %A[%inner, %outer + 1] : memref<9x9xf32>
    }
  }
  return
}

func.func @rounds(%A: memref<8xf32>, %start: f32) -> f32 {
  %total = affine.for %sum = 0 to 8 iter_args(%acc = %start) -> f32 {
    %a = affine.load %A[%sum] : memref<8xf32>
    %next = arith.addf %acc, %a : f32
    affine.yield %next : f32
  }
  return %total : f32
}

func.func @divides(%A: memref<6xi32>, %x: i32) {
  affine.for %divide = 0 to 6 {
    %a = affine.load %A[%divide] : memref<6xi32>
    %q = arith.divsi %x, %a : i32
    affine.store %q, %A[%divide] : memref<6xi32>
  }
  return
}

func.func @diverges(%A: memref<8x8xi32>, %x: i32) {
  affine.for %triangle = 0 to 8 {
    affine.for %row = 0 to affine_map<(i) -> (i)>(%triangle) {
      affine.store %x, %A[%row, %triangle] : memref<8x8xi32>
    }
  }
  return
}
// STDERR: fail_vectorize.mlir:9:3: error: cannot vectorize (illegal): it would reverse a flow dependence on %A, distance (3)
// STDERR:   affine.for %near = 0 to 16 {
// STDERR:   ^
// STDERR: fail_vectorize.mlir:11:5: note: %A[3] is written here at near=0
// STDERR:     affine.store %a, %A[%near + 3] : memref<19xf32>
// STDERR:     ^
// STDERR: fail_vectorize.mlir:10:10: note: and read here at near=3, which would run first
// STDERR:     %a = affine.load %A[%near] : memref<19xf32>
// STDERR:          ^
// STDERR: help: `vectorize %near 2` is legal
// STATUS: 1
// STDERR: fail_vectorize.mlir:8:1: error: after `vectorize %near 8`, @near is DIFFERENT in 13 elements; first %A[6]: -0.048081856 vs -3.8011127; with %A = random:19
// STDERR: func.func @near(%A: memref<19xf32>) {
// STDERR: ^
// STATUS: 1
// STDERR: fail_vectorize.mlir:17:3: error: cannot vectorize (illegal): it would reverse a flow dependence on %A, distance (1, -1)
// STDERR:   affine.for %outer = 0 to 8 {
// STDERR:   ^
// STDERR: fail_vectorize.mlir:20:7: note: %A[1, 1] is written here at outer=0, inner=1
// STDERR:       affine.store %a, %A[%inner, %outer + 1] : memref<9x9xf32>
// STDERR:       ^
// STDERR: fail_vectorize.mlir:19:12: note: and read here at outer=1, inner=0, which would run first
// STDERR:       %a = affine.load %A[%inner + 1, %outer] : memref<9x9xf32>
// STDERR:            ^
// STATUS: 1
// STDERR: fail_vectorize.mlir:27:12: error: cannot vectorize (illegal): each iteration needs the %acc of the one before it
// STDERR:   %total = affine.for %sum = 0 to 8 iter_args(%acc = %start) -> f32 {
// STDERR:            ^
// STDERR: fail_vectorize.mlir:30:5: note: its next value is yielded here
// STDERR:     affine.yield %next : f32
// STDERR:     ^
// STDERR: fail_vectorize.mlir:29:13: note: it cannot be split into partial results: `arith.addf` rounds at each step, and lacks `fastmath<reassoc>`
// STDERR:     %next = arith.addf %acc, %a : f32
// STDERR:             ^
// STDERR: help: `vectorize %sum 4 ordered` is legal
// STATUS: 1
// STDERR: fail_vectorize.mlir:36:3: error: cannot vectorize (unsupported): a mask cannot turn off the lanes of `arith.divsi`
// STDERR:   affine.for %divide = 0 to 6 {
// STDERR:   ^
// STDERR: fail_vectorize.mlir:38:10: note: it would run here for indices past the end
// STDERR:     %q = arith.divsi %x, %a : i32
// STDERR:          ^
// STDERR: help: without `masked`, a remainder loop runs the last iterations
// STATUS: 1
// STDERR: fail_vectorize.mlir:36:3: error: cannot vectorize (unprofitable): the loop runs 6 times, which does not fill 16 lanes
// STDERR:   affine.for %divide = 0 to 6 {
// STDERR:   ^
// STDERR: help: with `masked`, a mask turns the other lanes off
// STATUS: 1
// STDERR: fail_vectorize.mlir:45:3: error: cannot vectorize (unprofitable): no op in the loop would work on vectors
// STDERR:   affine.for %triangle = 0 to 8 {
// STDERR:   ^
// STDERR: fail_vectorize.mlir:46:5: note: this `affine.for` would be repeated for each lane
// STDERR:     affine.for %row = 0 to affine_map<(i) -> (i)>(%triangle) {
// STDERR:     ^
// STATUS: 1
