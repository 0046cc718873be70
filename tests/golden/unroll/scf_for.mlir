// ARGS: opt -e 'unroll %i 2; unroll %j 2'
func.func @f(%A: memref<?xindex>, %n: index, %step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    memref.store %i, %A[%i] : memref<?xindex>
  }
  scf.for %j = %c1 to %n step %step {
    memref.store %j, %A[%j] : memref<?xindex>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<?xindex>, %n: index, %step: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %0 = arith.maxsi %c0, %n : index
// STDOUT:     %1 = arith.divui %0, %c2 : index
// STDOUT:     %2 = arith.muli %1, %c2 : index
// STDOUT:     scf.for %i = %c0 to %2 step %c2 {
// STDOUT:       memref.store %i, %A[%i] : memref<?xindex>
// STDOUT:       %i_1 = arith.addi %i, %c1 : index
// STDOUT:       memref.store %i_1, %A[%i_1] : memref<?xindex>
// STDOUT:     }
// STDOUT:     scf.for %i_2 = %2 to %n step %c1 {
// STDOUT:       memref.store %i_2, %A[%i_2] : memref<?xindex>
// STDOUT:     }
// STDOUT:     %3 = arith.maxsi %c1, %n : index
// STDOUT:     %4 = arith.subi %3, %c1 : index
// STDOUT:     %5 = arith.ceildivui %4, %step : index
// STDOUT:     %6 = arith.divui %5, %c2 : index
// STDOUT:     %7 = arith.muli %6, %c2 : index
// STDOUT:     %8 = arith.muli %7, %step : index
// STDOUT:     %9 = arith.addi %c1, %8 : index
// STDOUT:     %10 = arith.cmpi eq, %7, %5 : index
// STDOUT:     %11 = arith.select %10, %n, %9 : index
// STDOUT:     %12 = arith.muli %step, %c2 : index
// STDOUT:     scf.for %j_group = %c0 to %6 step %c1 {
// STDOUT:       %13 = arith.muli %j_group, %12 : index
// STDOUT:       %j = arith.addi %c1, %13 : index
// STDOUT:       memref.store %j, %A[%j] : memref<?xindex>
// STDOUT:       %j_1 = arith.addi %j, %step : index
// STDOUT:       memref.store %j_1, %A[%j_1] : memref<?xindex>
// STDOUT:     }
// STDOUT:     scf.for %j = %11 to %n step %step {
// STDOUT:       memref.store %j, %A[%j] : memref<?xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
