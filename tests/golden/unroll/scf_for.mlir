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
