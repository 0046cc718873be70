// ARGS: opt --affine-loop-unroll=unroll-factor=2 --mlir-print-local-scope
func.func @triangle(%A: memref<?x?xindex>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to %n step 3 {
      affine.store %j, %A[%i, %j] : memref<?x?xindex>
    }
  }
  return
}
func.func @partial_tile(%A: memref<?xindex>, %n: index) {
  affine.for %t = 0 to %n step 4 {
    affine.for %i = affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%t)[%n] {
      affine.store %i, %A[%i] : memref<?xindex>
    }
  }
  return
}
