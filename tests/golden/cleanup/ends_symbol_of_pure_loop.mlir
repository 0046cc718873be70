// ARGS: opt --canonicalize --check

func.func @kernel(%B: memref<64xi64>, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 1 : i64
  %blocks = affine.apply affine_map<()[s0, s1] -> (s0 ceildiv s1)>()[%n, %m]
  affine.for %t = 0 to 2 {
    %r = affine.for %c = 0 to %blocks iter_args(%a = %c0) -> index {
      %s = arith.addi %a, %c : index
      affine.yield %s : index
    }
    affine.store %k, %B[symbol(%r) + %t] : memref<64xi64>
  }
  return
}

func.func @main() -> i64 {
  %k0 = arith.constant 0 : i64
  %c8 = arith.constant 8 : index
  %c2 = arith.constant 2 : index
  %out = memref.alloca() : memref<64xi64>
  linalg.fill ins(%k0 : i64) outs(%out : memref<64xi64>)
  func.call @kernel(%out, %c8, %c2) : (memref<64xi64>, index, index) -> ()
  %r = affine.load %out[6] : memref<64xi64>
  return %r : i64
}
// STDOUT: module {
// STDOUT:   func.func @kernel(%B: memref<64xi64>, %n: index, %m: index) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %k = arith.constant 1 : i64
// STDOUT:     affine.for %t = 0 to 2 {
// STDOUT:       %r = affine.for %c = 0 to affine_map<()[s0, s1] -> (s0 ceildiv s1)>()[%n, %m] iter_args(%a = %c0) -> (index) {
// STDOUT:         %s = arith.addi %a, %c : index
// STDOUT:         affine.yield %s : index
// STDOUT:       }
// STDOUT:       affine.store %k, %B[%t + symbol(%r)] : memref<64xi64>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @main() -> i64 {
// STDOUT:     %k0 = arith.constant 0 : i64
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %c2 = arith.constant 2 : index
// STDOUT:     %out = memref.alloca() : memref<64xi64>
// STDOUT:     linalg.fill ins(%k0 : i64) outs(%out : memref<64xi64>)
// STDOUT:     call @kernel(%out, %c8, %c2) : (memref<64xi64>, index, index) -> ()
// STDOUT:     %r = affine.load %out[6] : memref<64xi64>
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT: }
// STDERR: check `--canonicalize`: 2 of 2 functions the same, on 21 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
