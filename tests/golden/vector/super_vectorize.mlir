// ARGS: opt --affine-super-vectorize=virtual-vector-size=4 --check
// %k adds to one element, so %j is taken.
func.func @matmul(%A: memref<8x8xf32>, %B: memref<8x8xf32>, %C: memref<8x8xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      affine.for %k = 0 to 8 {
        %a = affine.load %A[%i, %k] : memref<8x8xf32>
        %b = affine.load %B[%k, %j] : memref<8x8xf32>
        %c = affine.load %C[%i, %j] : memref<8x8xf32>
        %new = math.fma %a, %b, %c : f32
        affine.store %new, %C[%i, %j] : memref<8x8xf32>
      }
    }
  }
  return
}

// Both loops are legal, but only the outer one runs along the rows.
func.func @by_columns(%A: memref<8x8xf32>) {
  affine.for %column = 0 to 8 {
    affine.for %row = 0 to 8 {
      %a = affine.load %A[%row, %column] : memref<8x8xf32>
      %b = arith.negf %a : f32
      affine.store %b, %A[%row, %column] : memref<8x8xf32>
    }
  }
  return
}

func.func @needs_option(%A: memref<8xi32>, %start: i32) -> i32 {
  %total = affine.for %i = 0 to 8 iter_args(%acc = %start) -> i32 {
    %a = affine.load %A[%i] : memref<8xi32>
    %next = arith.addi %acc, %a : i32
    affine.yield %next : i32
  }
  return %total : i32
}
// STDOUT: module {
// STDOUT:   func.func @matmul(%A: memref<8x8xf32> {llvm.noalias}, %B: memref<8x8xf32> {llvm.noalias}, %C: memref<8x8xf32> {llvm.noalias}) {
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       affine.for %j = 0 to 8 step 4 {
// STDOUT:         affine.for %k = 0 to 8 {
// STDOUT:           %a = affine.load %A[%i, %k] : memref<8x8xf32>
// STDOUT:           %a_vec = vector.broadcast %a : f32 to vector<4xf32>
// STDOUT:           %b = affine.vector_load %B[%k, %j] : memref<8x8xf32>, vector<4xf32>
// STDOUT:           %c = affine.vector_load %C[%i, %j] : memref<8x8xf32>, vector<4xf32>
// STDOUT:           %new = math.fma %a_vec, %b, %c : vector<4xf32>
// STDOUT:           affine.vector_store %new, %C[%i, %j] : memref<8x8xf32>, vector<4xf32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @by_columns(%A: memref<8x8xf32>) {
// STDOUT:     affine.for %column = 0 to 8 step 4 {
// STDOUT:       affine.for %row = 0 to 8 {
// STDOUT:         %a = affine.vector_load %A[%row, %column] : memref<8x8xf32>, vector<4xf32>
// STDOUT:         %b = arith.negf %a : vector<4xf32>
// STDOUT:         affine.vector_store %b, %A[%row, %column] : memref<8x8xf32>, vector<4xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @needs_option(%A: memref<8xi32>, %start: i32) -> i32 {
// STDOUT:     %total = affine.for %i = 0 to 8 iter_args(%acc = %start) -> (i32) {
// STDOUT:       %a = affine.load %A[%i] : memref<8xi32>
// STDOUT:       %next = arith.addi %acc, %a : i32
// STDOUT:       affine.yield %next : i32
// STDOUT:     }
// STDOUT:     return %total : i32
// STDOUT:   }
// STDOUT: }
// STDERR: super_vectorize.mlir:31:12: remark: cannot vectorize (unsupported): the loop carries a reduction, which needs the option `vectorize-reductions`
// STDERR:   %total = affine.for %i = 0 to 8 iter_args(%acc = %start) -> i32 {
// STDERR:            ^
// STDERR: check `--affine-super-vectorize=virtual-vector-size=4`: 3 of 3 functions the same, on 60 inputs (tested, not proved)
// STDERR: check: 3 functions checked, 0 unchecked
