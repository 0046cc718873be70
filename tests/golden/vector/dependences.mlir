// ARGS: show deps
// Blocks that meet, and blocks that overlap by one lane.
func.func @blocks(%A: memref<64xf32>, %B: memref<64xf32>, %v: vector<4xf32>) {
  affine.for %apart = 0 to 32 step 4 {
    affine.vector_store %v, %A[%apart] : memref<64xf32>, vector<4xf32>
  }
  affine.for %overlap = 0 to 32 step 3 {
    affine.vector_store %v, %B[%overlap] : memref<64xf32>, vector<4xf32>
  }
  return
}

// The mask turns off the lane that would overlap; a mask that is not known leaves a doubt.
func.func @masks(%A: memref<64xf32>, %B: memref<64xf32>, %v: vector<4xf32>, %any: vector<4xi1>) {
  %three = vector.constant_mask [3] : vector<4xi1>
  affine.for %masked = 0 to 32 step 3 {
    vector.maskedstore %A[%masked], %three, %v : memref<64xf32>, vector<4xi1>, vector<4xf32>
  }
  affine.for %unknown = 0 to 32 step 3 {
    vector.maskedstore %B[%unknown], %any, %v : memref<64xf32>, vector<4xi1>, vector<4xf32>
  }
  return
}

// The lanes run down a column.
func.func @columns(%A: memref<8x8xf32>, %v: vector<4xf32>) {
  affine.for %row = 0 to 4 {
    affine.for %column = 0 to 8 {
      vector.transfer_write %v, %A[%row, %column] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, memref<8x8xf32>
    }
  }
  return
}
// STDOUT: @blocks
// STDOUT:   kind    from                                to                                  distance  carried by
// STDOUT:   output  %B[overlap .. overlap + 3]  line 8  %B[overlap .. overlap + 3]  line 8  (3)       %overlap
// STDOUT:
// STDOUT:   affine.for %apart    line 4  parallel
// STDOUT:   affine.for %overlap  line 7  sequential: output dependence on %B
// STDOUT:
// STDOUT: @masks
// STDOUT:   kind    from                                 to                                   distance  carried by
// STDOUT:   output  %B[unknown .. unknown + 3]  line 20  %B[unknown .. unknown + 3]  line 20  (3)       %unknown  unknown: cannot tell which part of %B this `vector.maskedstore` writes
// STDOUT:
// STDOUT:   affine.for %masked   line 16  parallel
// STDOUT:   affine.for %unknown  line 19  unknown: cannot tell which part of %B this `vector.maskedstore` writes
// STDOUT:
// STDOUT: @columns
// STDOUT:   kind    from                                 to                                   distance   carried by
// STDOUT:   output  %A[row .. row + 3, column]  line 29  %A[row .. row + 3, column]  line 29  (1..3, 0)  %row
// STDOUT:
// STDOUT:   affine.for %row       line 27  sequential: output dependence on %A
// STDOUT:     affine.for %column  line 28  parallel
