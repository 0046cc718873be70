// ARGS: opt -e 'vectorize %tail 4; vectorize %j 4; vectorize %row 2; vectorize %far 4; vectorize %sum 4; vectorize %odd 2' --check
// A remainder loop. The index itself is needed as a vector.
func.func @remainder(%A: memref<?xi32>, %n: index) {
  affine.for %tail = 0 to %n {
    %a = affine.load %A[%tail] : memref<?xi32>
    %number = arith.index_cast %tail : index to i32
    %new = arith.addi %a, %number : i32
    affine.store %new, %A[%tail] : memref<?xi32>
  }
  return
}

// An outer loop. The sum over %k keeps its order in each lane, so it needs no `fastmath`.
func.func @outer(%A: memref<8xf32>, %B: memref<8x8xf32>, %C: memref<8xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %j = 0 to 8 {
    %dot = affine.for %k = 0 to 8 iter_args(%acc = %zero) -> f32 {
      %a = affine.load %A[%k] : memref<8xf32>
      %b = affine.load %B[%k, %j] : memref<8x8xf32>
      %p = arith.mulf %a, %b : f32
      %next = arith.addf %acc, %p : f32
      affine.yield %next : f32
    }
    affine.store %dot, %C[%j] : memref<8xf32>
  }
  return
}

// A column is gathered, and of the stores to one element only the last counts.
func.func @column(%A: memref<4x4xf32>, %last: memref<f32>) {
  affine.for %row = 0 to 4 {
    %a = affine.load %A[%row, 1] : memref<4x4xf32>
    %b = arith.negf %a : f32
    affine.store %b, %last[] : memref<f32>
  }
  return
}

// The loop is not parallel: a flow dependence of distance 4, and one of 1 that runs down the text.
func.func @distances(%A: memref<20xf32>, %B: memref<16xf32>) {
  affine.for %far = 0 to 16 {
    %a = affine.load %A[%far] : memref<20xf32>
    affine.store %a, %A[%far + 4] : memref<20xf32>
    %b = affine.load %A[%far + 3] : memref<20xf32>
    affine.store %b, %B[%far] : memref<16xf32>
  }
  return
}

func.func @reduction(%A: memref<10xi32>, %start: i32) -> i32 {
  %total = affine.for %sum = 0 to 10 iter_args(%acc = %start) -> i32 {
    %a = affine.load %A[%sum] : memref<10xi32>
    %next = arith.addi %acc, %a overflow<nsw> : i32
    affine.yield %next : i32
  }
  return %total : i32
}

// The lanes may take different paths, so each runs its own conditional.
func.func @diverges(%A: memref<4xi32>) {
  %zero = arith.constant 0 : i32
  affine.for %odd = 0 to 4 {
    %a = affine.load %A[%odd] : memref<4xi32>
    %isNegative = arith.cmpi slt, %a, %zero : i32
    scf.if %isNegative {
      affine.store %zero, %A[%odd] : memref<4xi32>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @remainder(%A: memref<?xi32>, %n: index) {
// STDOUT:     %cst = arith.constant dense<[0, 1, 2, 3]> : vector<4xindex>
// STDOUT:     affine.for %tail = 0 to affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%n] step 4 {
// STDOUT:       %0 = vector.broadcast %tail : index to vector<4xindex>
// STDOUT:       %tail_vec = arith.addi %0, %cst : vector<4xindex>
// STDOUT:       %a = affine.vector_load %A[%tail] : memref<?xi32>, vector<4xi32>
// STDOUT:       %number = arith.index_cast %tail_vec : vector<4xindex> to vector<4xi32>
// STDOUT:       %new = arith.addi %a, %number : vector<4xi32>
// STDOUT:       affine.vector_store %new, %A[%tail] : memref<?xi32>, vector<4xi32>
// STDOUT:     }
// STDOUT:     affine.for %tail_2 = max affine_map<()[s0] -> (0, (s0 floordiv 4) * 4)>()[%n] to %n {
// STDOUT:       %a = affine.load %A[%tail_2] : memref<?xi32>
// STDOUT:       %number = arith.index_cast %tail_2 : index to i32
// STDOUT:       %new = arith.addi %a, %number : i32
// STDOUT:       affine.store %new, %A[%tail_2] : memref<?xi32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @outer(%A: memref<8xf32> {llvm.noalias}, %B: memref<8x8xf32> {llvm.noalias}, %C: memref<8xf32> {llvm.noalias}) {
// STDOUT:     %zero = arith.constant 0.000000e+00 : f32
// STDOUT:     %cst = arith.constant dense<0.000000e+00> : vector<4xf32>
// STDOUT:     affine.for %j = 0 to 8 step 4 {
// STDOUT:       %dot = affine.for %k = 0 to 8 iter_args(%acc = %cst) -> (vector<4xf32>) {
// STDOUT:         %a = affine.load %A[%k] : memref<8xf32>
// STDOUT:         %a_vec = vector.broadcast %a : f32 to vector<4xf32>
// STDOUT:         %b = affine.vector_load %B[%k, %j] : memref<8x8xf32>, vector<4xf32>
// STDOUT:         %p = arith.mulf %a_vec, %b : vector<4xf32>
// STDOUT:         %next = arith.addf %acc, %p : vector<4xf32>
// STDOUT:         affine.yield %next : vector<4xf32>
// STDOUT:       }
// STDOUT:       affine.vector_store %dot, %C[%j] : memref<8xf32>, vector<4xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @column(%A: memref<4x4xf32> {llvm.noalias}, %last: memref<f32> {llvm.noalias}) {
// STDOUT:     affine.for %row = 0 to 4 step 2 {
// STDOUT:       %a_lane0 = affine.load %A[%row, 1] : memref<4x4xf32>
// STDOUT:       %a_lane1 = affine.load %A[%row + 1, 1] : memref<4x4xf32>
// STDOUT:       %a_vec = vector.from_elements %a_lane0, %a_lane1 : vector<2xf32>
// STDOUT:       %b = arith.negf %a_vec : vector<2xf32>
// STDOUT:       %b_lane1 = vector.extract %b[1] : f32 from vector<2xf32>
// STDOUT:       affine.store %b_lane1, %last[] : memref<f32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @distances(%A: memref<20xf32> {llvm.noalias}, %B: memref<16xf32> {llvm.noalias}) {
// STDOUT:     affine.for %far = 0 to 16 step 4 {
// STDOUT:       %a = affine.vector_load %A[%far] : memref<20xf32>, vector<4xf32>
// STDOUT:       affine.vector_store %a, %A[%far + 4] : memref<20xf32>, vector<4xf32>
// STDOUT:       %b = affine.vector_load %A[%far + 3] : memref<20xf32>, vector<4xf32>
// STDOUT:       affine.vector_store %b, %B[%far] : memref<16xf32>, vector<4xf32>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @reduction(%A: memref<10xi32>, %start: i32) -> i32 {
// STDOUT:     %c0_i32 = arith.constant 0 : i32
// STDOUT:     %cst = arith.constant dense<0> : vector<4xi32>
// STDOUT:     %total = affine.for %sum = 0 to 8 step 4 iter_args(%acc = %cst) -> (vector<4xi32>) {
// STDOUT:       %a = affine.vector_load %A[%sum] : memref<10xi32>, vector<4xi32>
// STDOUT:       %next = arith.addi %acc, %a : vector<4xi32>
// STDOUT:       affine.yield %next : vector<4xi32>
// STDOUT:     }
// STDOUT:     %total_joined = vector.reduction <add>, %total, %start : vector<4xi32> into i32
// STDOUT:     %total_1 = affine.for %sum_2 = 8 to 10 iter_args(%acc = %total_joined) -> (i32) {
// STDOUT:       %a = affine.load %A[%sum_2] : memref<10xi32>
// STDOUT:       %next = arith.addi %acc, %a overflow<nsw> : i32
// STDOUT:       affine.yield %next : i32
// STDOUT:     }
// STDOUT:     return %total_1 : i32
// STDOUT:   }
// STDOUT:   func.func @diverges(%A: memref<4xi32>) {
// STDOUT:     %zero = arith.constant 0 : i32
// STDOUT:     %cst = arith.constant dense<0> : vector<2xi32>
// STDOUT:     affine.for %odd = 0 to 4 step 2 {
// STDOUT:       %odd_lane1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%odd)
// STDOUT:       %a = affine.vector_load %A[%odd] : memref<4xi32>, vector<2xi32>
// STDOUT:       %isNegative = arith.cmpi slt, %a, %cst : vector<2xi32>
// STDOUT:       %isNegative_lane1 = vector.extract %isNegative[1] : i1 from vector<2xi1>
// STDOUT:       %isNegative_lane0 = vector.extract %isNegative[0] : i1 from vector<2xi1>
// STDOUT:       scf.if %isNegative_lane0 {
// STDOUT:         affine.store %zero, %A[%odd] : memref<4xi32>
// STDOUT:       }
// STDOUT:       scf.if %isNegative_lane1 {
// STDOUT:         affine.store %zero, %A[%odd_lane1] : memref<4xi32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `vectorize %tail 4`: 6 of 6 functions the same, on 120 inputs (tested, not proved)
// STDERR: check `vectorize %j 4`: 6 of 6 functions the same, on 120 inputs (tested, not proved)
// STDERR: check `vectorize %row 2`: 6 of 6 functions the same, on 120 inputs (tested, not proved)
// STDERR: check `vectorize %far 4`: 6 of 6 functions the same, on 120 inputs (tested, not proved)
// STDERR: check `vectorize %sum 4`: 6 of 6 functions the same, on 122 inputs (tested, not proved)
// STDERR: check `vectorize %odd 2`: 6 of 6 functions the same, on 120 inputs (tested, not proved)
// STDERR: check: 6 functions checked, 0 unchecked
