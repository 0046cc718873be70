// ARGS: opt --buffer-deallocation-pipeline --check
// A `memref.view` moves the address, so a comparison must not take it for another buffer.
func.func private @same_or_new(%c: i1, %m: memref<f32>) -> memref<f32> {
  %new = memref.alloc() : memref<f32>
  memref.copy %m, %new : memref<f32> to memref<f32>
  %r = arith.select %c, %m, %new : memref<f32>
  return %r : memref<f32>
}
func.func @passes_view(%c: i1, %x: f32) -> f32 {
  %c8 = arith.constant 8 : index
  %bytes = memref.alloc() : memref<16xi8>
  %view = memref.view %bytes[%c8][] : memref<16xi8> to memref<f32>
  memref.store %x, %view[] : memref<f32>
  %r = call @same_or_new(%c, %view) : (i1, memref<f32>) -> memref<f32>
  %y = memref.load %r[] : memref<f32>
  return %y : f32
}
func.func private @part(%bytes: memref<16xi8>) -> memref<f32> {
  %c8 = arith.constant 8 : index
  %view = memref.view %bytes[%c8][] : memref<16xi8> to memref<f32>
  return %view : memref<f32>
}
func.func @borrows_part(%x: f32) -> f32 {
  %bytes = memref.alloc() : memref<16xi8>
  %r = call @part(%bytes) : (memref<16xi8>) -> memref<f32>
  memref.store %x, %r[] : memref<f32>
  %y = memref.load %r[] : memref<f32>
  return %y : f32
}
func.func private @part_or_new(%c: i1, %bytes: memref<16xi8>, %x: f32) -> memref<f32> {
  %view = call @part(%bytes) : (memref<16xi8>) -> memref<f32>
  %new = memref.alloc() : memref<f32>
  %r = arith.select %c, %view, %new : memref<f32>
  memref.store %x, %r[] : memref<f32>
  return %r : memref<f32>
}
func.func @gets_view(%c: i1, %x: f32) -> f32 {
  %bytes = memref.alloc() : memref<16xi8>
  %r = call @part_or_new(%c, %bytes, %x) : (i1, memref<16xi8>, f32) -> memref<f32>
  %y = memref.load %r[] : memref<f32>
  return %y : f32
}
func.func @merges_view(%c: i1, %m: memref<f32>, %x: f32) -> f32 {
  %c8 = arith.constant 8 : index
  %r = scf.execute_region -> memref<f32> {
    %bytes = memref.alloc() : memref<16xi8>
    %view = memref.view %bytes[%c8][] : memref<16xi8> to memref<f32>
    %either = scf.if %c -> memref<f32> {
      scf.yield %view : memref<f32>
    } else {
      scf.yield %m : memref<f32>
    }
    scf.yield %either : memref<f32>
  }
  memref.store %x, %r[] : memref<f32>
  %y = memref.load %r[] : memref<f32>
  return %y : f32
}
// STDOUT: module {
// STDOUT:   func.func private @same_or_new(%c: i1, %m: memref<f32>) -> memref<f32> {
// STDOUT:     %new = memref.alloc() : memref<f32>
// STDOUT:     memref.copy %m, %new : memref<f32> to memref<f32>
// STDOUT:     %r = arith.select %c, %m, %new : memref<f32>
// STDOUT:     scf.if %c {
// STDOUT:       memref.dealloc %new : memref<f32>
// STDOUT:     }
// STDOUT:     return %r : memref<f32>
// STDOUT:   }
// STDOUT:   func.func @passes_view(%c: i1, %x: f32) -> f32 {
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %bytes = memref.alloc() : memref<16xi8>
// STDOUT:     %view = memref.view %bytes[%c8][] : memref<16xi8> to memref<f32>
// STDOUT:     memref.store %x, %view[] : memref<f32>
// STDOUT:     %r = call @same_or_new(%c, %view) : (i1, memref<f32>) -> memref<f32>
// STDOUT:     %intptr = memref.extract_aligned_pointer_as_index %r : memref<f32> -> index
// STDOUT:     %intptr_1 = memref.extract_aligned_pointer_as_index %view : memref<f32> -> index
// STDOUT:     %r_owned = arith.cmpi ne, %intptr, %intptr_1 : index
// STDOUT:     %y = memref.load %r[] : memref<f32>
// STDOUT:     scf.if %r_owned {
// STDOUT:       memref.dealloc %r : memref<f32>
// STDOUT:     }
// STDOUT:     memref.dealloc %bytes : memref<16xi8>
// STDOUT:     return %y : f32
// STDOUT:   }
// STDOUT:   func.func private @part(%bytes: memref<16xi8>) -> memref<f32> {
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %view = memref.view %bytes[%c8][] : memref<16xi8> to memref<f32>
// STDOUT:     return %view : memref<f32>
// STDOUT:   }
// STDOUT:   func.func @borrows_part(%x: f32) -> f32 {
// STDOUT:     %bytes = memref.alloc() : memref<16xi8>
// STDOUT:     %r = call @part(%bytes) : (memref<16xi8>) -> memref<f32>
// STDOUT:     memref.store %x, %r[] : memref<f32>
// STDOUT:     %y = memref.load %r[] : memref<f32>
// STDOUT:     memref.dealloc %bytes : memref<16xi8>
// STDOUT:     return %y : f32
// STDOUT:   }
// STDOUT:   func.func private @part_or_new(%c: i1, %bytes: memref<16xi8>, %x: f32) -> memref<f32> {
// STDOUT:     %false = arith.constant false
// STDOUT:     %view = call @part(%bytes) : (memref<16xi8>) -> memref<f32>
// STDOUT:     %new = memref.alloc() : memref<f32>
// STDOUT:     %r = arith.select %c, %view, %new : memref<f32>
// STDOUT:     memref.store %x, %r[] : memref<f32>
// STDOUT:     %intptr = memref.extract_aligned_pointer_as_index %view : memref<f32> -> index
// STDOUT:     %intptr_1 = memref.extract_aligned_pointer_as_index %new : memref<f32> -> index
// STDOUT:     %0 = arith.cmpi ne, %intptr, %intptr_1 : index
// STDOUT:     %1 = arith.select %c, %0, %false : i1
// STDOUT:     scf.if %1 {
// STDOUT:       memref.dealloc %new : memref<f32>
// STDOUT:     }
// STDOUT:     return %r : memref<f32>
// STDOUT:   }
// STDOUT:   func.func @gets_view(%c: i1, %x: f32) -> f32 {
// STDOUT:     %bytes = memref.alloc() : memref<16xi8>
// STDOUT:     %r = call @part_or_new(%c, %bytes, %x) : (i1, memref<16xi8>, f32) -> memref<f32>
// STDOUT:     %y = memref.load %r[] : memref<f32>
// STDOUT:     memref.dealloc %bytes : memref<16xi8>
// STDOUT:     return %y : f32
// STDOUT:   }
// STDOUT:   func.func @merges_view(%c: i1, %m: memref<f32>, %x: f32) -> f32 {
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %r = scf.execute_region -> memref<f32> {
// STDOUT:       %bytes = memref.alloc() : memref<16xi8>
// STDOUT:       %view = memref.view %bytes[%c8][] : memref<16xi8> to memref<f32>
// STDOUT:       %either = scf.if %c -> (memref<f32>) {
// STDOUT:         scf.yield %view : memref<f32>
// STDOUT:       } else {
// STDOUT:         scf.yield %m : memref<f32>
// STDOUT:       }
// STDOUT:       scf.yield %either : memref<f32>
// STDOUT:     }
// STDOUT:     memref.store %x, %r[] : memref<f32>
// STDOUT:     %y = memref.load %r[] : memref<f32>
// STDOUT:     return %y : f32
// STDOUT:   }
// STDOUT: }
// STDERR: shifted_views.mlir:39:8: remark: cannot free %r (unknown): the callee may also return a buffer that it does not own
// STDERR:   %r = call @part_or_new(%c, %bytes, %x) : (i1, memref<16xi8>, f32) -> memref<f32>
// STDERR:        ^
// STDERR: shifted_views.mlir:46:14: remark: cannot free %bytes (unknown): it would have to be known by its address, which a `memref.view` moves
// STDERR:     %bytes = memref.alloc() : memref<16xi8>
// STDERR:              ^
// STDERR: shifted_views.mlir:47:13: note: it escapes here
// STDERR:     %view = memref.view %bytes[%c8][] : memref<16xi8> to memref<f32>
// STDERR:             ^
// STDERR: check `--buffer-deallocation-pipeline`: 7 of 7 functions the same, on 155 inputs (tested, not proved)
// STDERR: check: 7 functions checked, 0 unchecked
