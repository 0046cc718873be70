// ARGS: opt --mlir-print-local-scope --raise-scf-to-affine
func.func @f(%A: memref<?xindex>, %n: index, %step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %loaded = memref.load %A[%i] : memref<?xindex>
    memref.store %i, %A[%loaded] : memref<?xindex>
    %wraps = arith.addi %i, %n : index
    scf.for %j = %i to %wraps step %c1 {
    }
    %fits = arith.addi %i, %n overflow<nsw> : index
    scf.for %k = %i to %fits step %c1 {
    }
    scf.for %l = %c0 to %c8 step %step {
    }
    %small = arith.cmpi slt, %i, %n : index
    scf.if %small {
      memref.store %i, %A[%c0] : memref<?xindex>
    }
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%A: memref<?xindex>, %n: index, %step: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     affine.for %i = 0 to 8 {
// STDOUT:       %loaded = affine.load %A[%i] : memref<?xindex>
// STDOUT:       memref.store %i, %A[%loaded] : memref<?xindex>
// STDOUT:       %wraps = arith.addi %i, %n : index
// STDOUT:       scf.for %j = %i to %wraps step %c1 {
// STDOUT:       }
// STDOUT:       affine.for %k = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%n] {
// STDOUT:       }
// STDOUT:       scf.for %l = %c0 to %c8 step %step {
// STDOUT:       }
// STDOUT:       %0 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%n]
// STDOUT:       %n_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%0]
// STDOUT:       affine.if affine_set<(d0)[s0] : (-d0 + s0 - 1 >= 0)>(%i)[%n_near] {
// STDOUT:         affine.store %i, %A[0] : memref<?xindex>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: what_stays.mlir:8:5: remark: cannot raise (unsupported): %loaded is not an affine function of loop variables and symbols
// STDERR:     memref.store %i, %A[%loaded] : memref<?xindex>
// STDERR:     ^
// STDERR: what_stays.mlir:7:15: note: it is defined here
// STDERR:     %loaded = memref.load %A[%i] : memref<?xindex>
// STDERR:               ^
// STDERR: what_stays.mlir:10:5: remark: cannot raise (unknown): %wraps may wrap around, which an affine expression must not
// STDERR:     scf.for %j = %i to %wraps step %c1 {
// STDERR:     ^
// STDERR: what_stays.mlir:9:14: note: this `arith.addi` has no `overflow<nsw>`
// STDERR:     %wraps = arith.addi %i, %n : index
// STDERR:              ^
// STDERR: what_stays.mlir:15:5: remark: cannot raise (unsupported): the step is not a positive constant
// STDERR:     scf.for %l = %c0 to %c8 step %step {
// STDERR:     ^
