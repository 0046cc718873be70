// ARGS: opt -e 'fuse %i %j 1'
// If %n is 0, %k may be anything. It cannot be clamped, since %lo and %hi may be as far.

func.func @f(%B: memref<8xf32>, %n: index, %k: index, %lo: index, %hi: index) {
  %T = memref.alloc() : memref<8xf32>
  %one = arith.constant 1.0 : f32
  affine.for %i = %lo to %hi { affine.store %one, %T[%i] : memref<8xf32> }
  affine.for %j = 0 to 8 {
    affine.for %l = 0 to %n {
      %x = affine.load %T[%j + symbol(%k)] : memref<8xf32>
      affine.store %x, %B[%j] : memref<8xf32>
    }
  }
  memref.dealloc %T : memref<8xf32>
  return
}
// STDERR: fail_offset_may_overflow.mlir:7:3: error: cannot fuse (unknown): a bound of the slice may overflow for some %k
// STDERR:   affine.for %i = %lo to %hi { affine.store %one, %T[%i] : memref<8xf32> }
// STDERR:   ^
// STDERR: fail_offset_may_overflow.mlir:10:12: note: it comes from this access, which may not run
// STDERR:       %x = affine.load %T[%j + symbol(%k)] : memref<8xf32>
// STDERR:            ^
// STATUS: 1
