// ARGS: run --arg A=iota --arg B=identity --arg C=zeros --arg n=3 --stats
// ARGS: run --arg 0=2 --arg A=[[1,2],[3,4.5]] --arg B=ones:2x2 --arg %C=0.25
// ARGS: run --arg n=2 --seed 1
func.func @matmul(%n: index, %A: memref<?x?xf32>, %B: memref<?x?xf32>, %C: memref<?x?xf32>) -> index {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %n {
        %a = affine.load %A[%i, %k] : memref<?x?xf32>
        %b = affine.load %B[%k, %j] : memref<?x?xf32>
        %c = affine.load %C[%i, %j] : memref<?x?xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %C[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return %n : index
}
// STDOUT: 3
// STDOUT: %C =
// STDOUT: [[0, 1, 2],
// STDOUT:  [3, 4, 5],
// STDOUT:  [6, 7, 8]]
// STDERR: generated from --seed 0: %A = iota:3x3, %B = identity:3x3, %C = zeros:3x3
// STDERR: statistics:
// STDERR:   ops                          215
// STDERR:   loads                         81
// STDERR:   stores                        27
// STDERR:   allocations                    0
// STDERR:   copied bytes                   0
// STDERR:   peak heap bytes              108
// STDERR:   peak stack bytes               0
// STDERR:   leaks                          0
// STDERR:   leaked bytes                   0
// STDOUT: 2
// STDOUT: %C =
// STDOUT: [[3.25, 3.25],
// STDOUT:  [7.75, 7.75]]
// STDERR: generated from --seed 0: %C = literal:2x2
// STDOUT: 2
// STDOUT: %C =
// STDOUT: [[   7.125,   1.6875],
// STDOUT:  [    7.25, -31.8125]]
// STDERR: generated from --seed 1: %A = random:2x2, %B = random:2x2, %C = random:2x2
