// ARGS: opt -e 'vectorize %i 4 masked' --check
func.func @dot(%A: memref<?xi32>, %B: memref<?x2xi32>, %n: index) -> i32 {
  %one = arith.constant 1 : i32
  %total = affine.for %i = 0 to %n iter_args(%acc = %one) -> i32 {
    %a = affine.load %A[%i] : memref<?xi32>
    affine.store %a, %B[%i, 1] : memref<?x2xi32>
    %next = arith.muli %acc, %a : i32
    affine.yield %next : i32
  }
  return %total : i32
}
// STDOUT: module {
// STDOUT:   func.func @dot(%A: memref<?xi32> {llvm.noalias}, %B: memref<?x2xi32> {llvm.noalias}, %n: index) -> i32 {
// STDOUT:     %one = arith.constant 1 : i32
// STDOUT:     %cst = arith.constant dense<1> : vector<4xi32>
// STDOUT:     %total = affine.for %i = 0 to %n step 4 iter_args(%acc = %cst) -> (vector<4xi32>) {
// STDOUT:       %0 = affine.apply affine_map<(d0)[s0] -> (-d0 + s0)>(%i)[%n]
// STDOUT:       %i_mask = vector.create_mask %0 : vector<4xi1>
// STDOUT:       %c0_i32 = arith.constant 0 : i32
// STDOUT:       %a = vector.transfer_read %A[%i], %c0_i32, %i_mask {in_bounds = [true]} : memref<?xi32>, vector<4xi32>
// STDOUT:       %c1 = arith.constant 1 : index
// STDOUT:       vector.transfer_write %a, %B[%i, %c1], %i_mask {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<4xi32>, memref<?x2xi32>
// STDOUT:       %next = arith.muli %acc, %a : vector<4xi32>
// STDOUT:       %1 = arith.select %i_mask, %next, %acc : vector<4xi1>, vector<4xi32>
// STDOUT:       affine.yield %1 : vector<4xi32>
// STDOUT:     }
// STDOUT:     %total_joined = vector.reduction <mul>, %total, %one : vector<4xi32> into i32
// STDOUT:     return %total_joined : i32
// STDOUT:   }
// STDOUT: }
// STDERR: check `vectorize %i 4 masked`: 1 of 1 function the same, on 20 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
