// ARGS: opt
func.func @kernel(%B: memref<64xi64>, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 1 : i64
  scf.execute_region {
    %r = affine.for %c = affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%n, %m] to 4 iter_args(%a = %c0) -> index {
      %q = affine.for %d = 0 to %n iter_args(%b = %a) -> index {
        %s = arith.addi %b, %c : index
        %t = arith.addi %s, %d : index
        affine.yield %t : index
      }
      affine.yield %q : index
    }
    affine.store %k, %B[symbol(%r)] : memref<64xi64>
    scf.yield
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @kernel(%B: memref<64xi64>, %n: index, %m: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %k = arith.constant 1 : i64
// STDOUT:     scf.execute_region {
// STDOUT:       %r = affine.for %c = affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%n, %m] to 4 iter_args(%a = %c0) -> (index) {
// STDOUT:         %q = affine.for %d = 0 to %n iter_args(%b = %a) -> (index) {
// STDOUT:           %s = arith.addi %b, %c : index
// STDOUT:           %t = arith.addi %s, %d : index
// STDOUT:           affine.yield %t : index
// STDOUT:         }
// STDOUT:         affine.yield %q : index
// STDOUT:       }
// STDOUT:       affine.store %k, %B[symbol(%r)] : memref<64xi64>
// STDOUT:       scf.yield
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
