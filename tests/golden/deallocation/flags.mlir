// ARGS: opt --buffer-deallocation-pipeline --buffer-deallocation-pipeline --remarks=none --check
// The owner depends on the path. A second run adds nothing.
func.func @starts_with_argument(%m: memref<f32>, %n: index) -> f32 {
  %last = affine.for %i = 0 to %n iter_args(%old = %m) -> (memref<f32>) {
    %new = memref.alloc() : memref<f32>
    memref.copy %old, %new : memref<f32> to memref<f32>
    affine.yield %new : memref<f32>
  }
  %x = memref.load %last[] : memref<f32>
  return %x : f32
}
func.func private @pick(%c: i1, %m: memref<f32>) -> memref<f32> {
  %new = memref.alloc() : memref<f32>
  %r = arith.select %c, %new, %m : memref<f32>
  return %r : memref<f32>
}
func.func @caller(%c: i1, %x: f32) {
  %a = memref.alloc() : memref<f32>
  %r = call @pick(%c, %a) : (i1, memref<f32>) -> memref<f32>
  memref.store %x, %r[] : memref<f32>
  return
}
// STDOUT: module {
// STDOUT:   func.func @starts_with_argument(%m: memref<f32>, %n: index) -> f32 {
// STDOUT:     %true = arith.constant true
// STDOUT:     %false = arith.constant false
// STDOUT:     %last, %last_owned = affine.for %i = 0 to %n iter_args(%old = %m, %old_owned = %false) -> (memref<f32>, i1) {
// STDOUT:       %new = memref.alloc() : memref<f32>
// STDOUT:       memref.copy %old, %new : memref<f32> to memref<f32>
// STDOUT:       scf.if %old_owned {
// STDOUT:         memref.dealloc %old : memref<f32>
// STDOUT:       }
// STDOUT:       affine.yield %new, %true : memref<f32>, i1
// STDOUT:     }
// STDOUT:     %x = memref.load %last[] : memref<f32>
// STDOUT:     scf.if %last_owned {
// STDOUT:       memref.dealloc %last : memref<f32>
// STDOUT:     }
// STDOUT:     return %x : f32
// STDOUT:   }
// STDOUT:   func.func private @pick(%c: i1, %m: memref<f32>) -> memref<f32> {
// STDOUT:     %true = arith.constant true
// STDOUT:     %new = memref.alloc() : memref<f32>
// STDOUT:     %r = arith.select %c, %new, %m : memref<f32>
// STDOUT:     %0 = arith.xori %c, %true : i1
// STDOUT:     scf.if %0 {
// STDOUT:       memref.dealloc %new : memref<f32>
// STDOUT:     }
// STDOUT:     return %r : memref<f32>
// STDOUT:   }
// STDOUT:   func.func @caller(%c: i1, %x: f32) {
// STDOUT:     %a = memref.alloc() : memref<f32>
// STDOUT:     %r = call @pick(%c, %a) : (i1, memref<f32>) -> memref<f32>
// STDOUT:     %intptr = memref.extract_aligned_pointer_as_index %r : memref<f32> -> index
// STDOUT:     %intptr_1 = memref.extract_aligned_pointer_as_index %a : memref<f32> -> index
// STDOUT:     %r_owned = arith.cmpi ne, %intptr, %intptr_1 : index
// STDOUT:     memref.store %x, %r[] : memref<f32>
// STDOUT:     scf.if %r_owned {
// STDOUT:       memref.dealloc %r : memref<f32>
// STDOUT:     }
// STDOUT:     memref.dealloc %a : memref<f32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: check `--buffer-deallocation-pipeline`: 3 of 3 functions the same, on 65 inputs (tested, not proved)
// STDERR: check `--buffer-deallocation-pipeline`: nothing changed, so nothing was run
// STDERR: check: 3 functions checked, 0 unchecked
