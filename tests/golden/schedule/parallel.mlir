// ARGS: opt --affine-loop-schedule=parallel --save-script - -o /dev/null -f stays_parallel
// ARGS: opt --affine-loop-schedule=parallel --save-script - -o /dev/null -f would_be_sequential
// ARGS: opt --affine-loop-schedule=parallel --save-script - -o /dev/null -f sweeps
// ARGS: opt --affine-loop-schedule=parallel --save-script - -o /dev/null -f product
// ARGS: opt --affine-loop-schedule=parallel --save-script - -o /dev/null -f chain
// ARGS: opt --affine-loop-schedule=parallel --save-script - -o /dev/null -f short
// Two nests are fused only if that leaves them parallel.
func.func @stays_parallel(%A: memref<?x?xf32>, %B: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %a = affine.load %A[%i, %j] : memref<?x?xf32>
      affine.store %a, %B[%i, %j] : memref<?x?xf32>
    }
  }
  %two = arith.constant 2.0 : f32
  affine.for %p = 0 to %n {
    affine.for %q = 0 to %n {
      %b = affine.load %B[%p, %q] : memref<?x?xf32>
      %c = affine.load %B[%p, %q + 1] : memref<?x?xf32>
      %sum = arith.addf %b, %c : f32
      %mean = arith.divf %sum, %two : f32
      affine.store %mean, %A[%p, %q] : memref<?x?xf32>
    }
  }
  return
}
func.func @would_be_sequential(%A: memref<?x?xf32>, %B: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %a = affine.load %A[%i, %j] : memref<?x?xf32>
      affine.store %a, %B[%i, %j] : memref<?x?xf32>
    }
  }
  %two = arith.constant 2.0 : f32
  affine.for %p = 0 to %n {
    affine.for %q = 0 to %n {
      %b = affine.load %B[%p, %q] : memref<?x?xf32>
      %c = affine.load %B[%p + 1, %q] : memref<?x?xf32>
      %sum = arith.addf %b, %c : f32
      %mean = arith.divf %sum, %two : f32
      affine.store %mean, %A[%p, %q] : memref<?x?xf32>
    }
  }
  return
}
// With the least skew, the tiles in time would lean too far for a wavefront.
func.func @sweeps(%A: memref<2000x2000xf64>, %B: memref<2000x2000xf64>) {
  affine.for %t = 0 to 40 {
    affine.for %i = 1 to 1999 {
      affine.for %j = 1 to 1999 {
        %up = affine.load %A[%i - 1, %j] : memref<2000x2000xf64>
        %down = affine.load %A[%i + 1, %j] : memref<2000x2000xf64>
        %sum = arith.addf %up, %down : f64
        affine.store %sum, %B[%i, %j] : memref<2000x2000xf64>
      }
    }
    affine.for %p = 1 to 1999 {
      affine.for %q = 1 to 1999 {
        %up = affine.load %B[%p - 1, %q] : memref<2000x2000xf64>
        %down = affine.load %B[%p + 1, %q] : memref<2000x2000xf64>
        %sum = arith.addf %up, %down : f64
        affine.store %sum, %A[%p, %q] : memref<2000x2000xf64>
      }
    }
  }
  return
}
// The tiles of %i are independent, so there is no wavefront.
func.func @product(%A: memref<?x?xf32>, %B: memref<?x?xf32>, %C: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %n {
        %a = affine.load %A[%i, %k] : memref<?x?xf32>
        %b = affine.load %B[%k, %j] : memref<?x?xf32>
        %c = affine.load %C[%i, %j] : memref<?x?xf32>
        %product = arith.mulf %a, %b : f32
        %sum = arith.addf %c, %product : f32
        affine.store %sum, %C[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return
}
func.func @chain(%A: memref<40000xf32>) {
  affine.for %i = 1 to 40000 {
    %before = affine.load %A[%i - 1] : memref<40000xf32>
    affine.store %before, %A[%i] : memref<40000xf32>
  }
  return
}
func.func @short(%A: memref<1024xf32>, %x: f32) {
  affine.for %i = 0 to 1024 {
    affine.store %x, %A[%i] : memref<1024xf32>
  }
  return
}
// STDOUT: fuse %i %p 1 shift guarded  // each row of %A is used twice while it is in the cache
// STDOUT: vectorize %j 16             // it runs along the rows of %A and %B
// STDOUT: vectorize %q 16             // it runs along the rows of %B and %A
// STDOUT: parallelize %i              // the outermost loop that carries no dependence
// STDOUT: vectorize %j 16  // it runs along the rows of %A and %B
// STDOUT: vectorize %q 16  // it runs along the rows of %B and %A
// STDOUT: parallelize %i   // the outermost loop that carries no dependence
// STDOUT: parallelize %p   // the outermost loop that carries no dependence
// STDOUT: fuse %i %p 1 shift guarded  // one sweep does a whole time step
// STDOUT: skew %i %t 4                // no step needs what lies ahead of the step before
// STDOUT: tile %t,%i 6,4              // 6 steps pass over what is in the cache
// STDOUT: vectorize %j 8              // it runs along the rows of %A and %B
// STDOUT: vectorize %q 8              // it runs along the rows of %B and %A
// STDOUT: wavefront %t_tile,%i_tile   // the tiles on a diagonal do not depend on each other
// STDOUT: parallelize %t_tile         // the outermost loop that carries no dependence
// STDOUT: permute %k,%i,%j                    // the loops to be tiled for the cache go outside
// STDOUT: tile %k,%i 448,280                  // a panel of %B stays in the cache
// STDOUT: permute %j,%i,%k                    // a panel serves all rows before the next is read
// STDOUT: tile %j,%i 32,8 separate            // 8 rows of 32 sums fit in registers, and share each load of %B
// STDOUT: permute %k,%i,%j                    // the loops of a tile go inside the sums
// STDOUT: permute %k_2,%i_partial,%j_partial  // the loops of a tile go inside the sums
// STDOUT: pack %b@74.1,%b@74.2 %i_tile_2      // the rows of the panel of %B lie far apart
// STDOUT: vectorize %j 16                     // it runs along the rows of %B and %C
// STDOUT: unroll %j full                      // 8 rows of 32 sums fit in registers, and share each load of %B
// STDOUT: unroll %i full                      // 8 rows of 32 sums fit in registers, and share each load of %B
// STDOUT: carry %k                            // what the loop updates stays in registers
// STDOUT: parallelize %i_tile                 // the outermost loop that carries no dependence
// STDERR: parallel.mlir:85:3: remark: cannot schedule (unprofitable): each iteration of %i waits for the one before, and there is no other work to overlap with that
// STDERR:   affine.for %i = 1 to 40000 {
// STDERR:   ^
// STDERR: parallel.mlir:85:3: remark: cannot mark any loop as parallel (illegal): the loop carries a flow dependence on %A, distance (1)
// STDERR:   affine.for %i = 1 to 40000 {
// STDERR:   ^
// STDERR: parallel.mlir:87:5: note: %A[1] is written here at i=1
// STDERR:     affine.store %before, %A[%i] : memref<40000xf32>
// STDERR:     ^
// STDERR: parallel.mlir:86:15: note: and read here at i=2
// STDERR:     %before = affine.load %A[%i - 1] : memref<40000xf32>
// STDERR:               ^
// STDOUT: vectorize %i 16  // it runs along the rows of %A
// STDERR: parallel.mlir:92:3: remark: cannot mark any loop as parallel (unprofitable): no loop has enough work to pay for threads
// STDERR:   affine.for %i = 0 to 1024 {
// STDERR:   ^
