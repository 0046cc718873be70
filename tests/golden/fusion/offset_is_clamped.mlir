// ARGS: opt -e 'fuse %i %j 1' --check
// If %n is 0, %k may be anything, so the bounds of the slice clamp it.

func.func @f(%B: memref<8xf32>, %n: index, %k: index, %m: index) {
  %T = memref.alloc() : memref<8xf32>
  %one = arith.constant 1.0 : f32
  affine.for %i = 0 to %m { affine.store %one, %T[%i] : memref<8xf32> }
  affine.for %j = 0 to 8 {
    affine.for %l = 0 to %n {
      %x = affine.load %T[%j + symbol(%k)] : memref<8xf32>
      affine.store %x, %B[%j] : memref<8xf32>
    }
  }
  memref.dealloc %T : memref<8xf32>
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%B: memref<8xf32>, %n: index, %k: index, %m: index) {
// STDOUT:     %T = memref.alloc() : memref<8xf32>
// STDOUT:     %one = arith.constant 1.000000e+00 : f32
// STDOUT:     affine.for %j = 0 to 8 {
// STDOUT:       %0 = affine.max affine_map<()[s0] -> (s0, -72057594037927936)>()[%k]
// STDOUT:       %k_near = affine.min affine_map<()[s0] -> (s0, 72057594037927936)>()[%0]
// STDOUT:       affine.for %i = max affine_map<(d0)[s0] -> (0, d0 + s0)>(%j)[%k_near] to min affine_map<(d0)[s0, s1] -> (s0, d0 + s1 + 1)>(%j)[%m, %k_near] {
// STDOUT:         affine.store %one, %T[%i] : memref<8xf32>
// STDOUT:       }
// STDOUT:       affine.for %l = 0 to %n {
// STDOUT:         %x = affine.load %T[%j + symbol(%k)] : memref<8xf32>
// STDOUT:         affine.store %x, %B[%j] : memref<8xf32>
// STDOUT:       }
// STDOUT:     }
// STDOUT:     memref.dealloc %T : memref<8xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `fuse %i %j 1`: 1 of 1 function the same, on 25 inputs (tested, not proved)
// STDERR: check: 1 function checked, 0 unchecked
