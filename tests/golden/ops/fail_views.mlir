// ARGS: run -f past_the_end
// ARGS: run -f freed
// ARGS: run -f too_long
// ARGS: run -f poison
// A view may be longer than its buffer, but no access may leave the buffer.
func.func @past_the_end() {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %x = arith.constant 1.0 : f32
  %A = memref.alloca() : memref<4xf32>
  %long = memref.reinterpret_cast %A to offset: [0], sizes: [8], strides: [1] : memref<4xf32> to memref<8xf32>
  memref.store %x, %long[%c3] : memref<8xf32>
  memref.store %x, %long[%c4] : memref<8xf32>
  return
}
func.func @freed() -> f32 {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<8xi8>
  %reals = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xf32>
  memref.dealloc %bytes : memref<8xi8>
  %x = memref.load %reals[%c0] : memref<2xf32>
  return %x : f32
}
func.func @too_long() {
  %c4 = arith.constant 4 : index
  %bytes = memref.alloca() : memref<8xi8>
  %reals = memref.view %bytes[%c4][] : memref<8xi8> to memref<2xf32>
  return
}
func.func @poison() {
  %unset = ub.poison : i32
  cf.switch %unset : i32, [default: ^end, 1: ^end]
^end:
  return
}
// STDERR: fail_views.mlir:13:3: error: the view reaches past the end of %A, which has 4 elements
// STDERR:   memref.store %x, %long[%c4] : memref<8xf32>
// STDERR:   ^
// STDERR: fail_views.mlir:10:8: note: it was allocated here
// STDERR:   %A = memref.alloca() : memref<4xf32>
// STDERR:        ^
// STATUS: 1
// STDERR: fail_views.mlir:21:8: error: use of %bytes after it was freed
// STDERR:   %x = memref.load %reals[%c0] : memref<2xf32>
// STDERR:        ^
// STDERR: fail_views.mlir:18:12: note: it was allocated here
// STDERR:   %bytes = memref.alloc() : memref<8xi8>
// STDERR:            ^
// STDERR: fail_views.mlir:20:3: note: it was freed here
// STDERR:   memref.dealloc %bytes : memref<8xi8>
// STDERR:   ^
// STATUS: 1
// STDERR: fail_views.mlir:27:12: error: the view is out of bounds: it takes bytes 4 to 12 of 8
// STDERR:   %reals = memref.view %bytes[%c4][] : memref<8xi8> to memref<2xf32>
// STDERR:            ^
// STATUS: 1
// STDERR: fail_views.mlir:32:3: error: `cf.switch` needs %unset, which is uninitialised or poison
// STDERR:   cf.switch %unset : i32, [default: ^end, 1: ^end]
// STDERR:   ^
// STDERR: fail_views.mlir:31:12: note: it comes from here
// STDERR:   %unset = ub.poison : i32
// STDERR:            ^
// STDERR: fail_views.mlir:32:3: note: what is computed from it is needed here, by `cf.switch`
// STDERR:   cf.switch %unset : i32, [default: ^end, 1: ^end]
// STDERR:   ^
// STATUS: 1
