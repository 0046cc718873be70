// ARGS: run --stats
// Two views of one buffer of bytes see each other's writes, lowest byte first.
func.func @main() -> (f32, i16, i8, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %bytes = memref.alloc() : memref<12xi8>
  %words = memref.view %bytes[%c0][] : memref<12xi8> to memref<3xi32>
  %reals = memref.view %bytes[%c4][%c1] : memref<12xi8> to memref<?xf32>
  %halves = memref.view %bytes[%c4][] : memref<12xi8> to memref<2xi16>
  %bits = arith.constant 0xBFC00000 : i32
  memref.store %bits, %words[%c1] : memref<3xi32>
  %real = memref.load %reals[%c0] : memref<?xf32>
  %half = memref.load %halves[%c1] : memref<2xi16>
  %byte = memref.load %bytes[%c7] : memref<12xi8>
  %first = memref.extract_aligned_pointer_as_index %bytes : memref<12xi8> -> index
  %second = memref.extract_aligned_pointer_as_index %reals : memref<?xf32> -> index
  %distance = arith.subi %second, %first : index
  %any = memref.cast %words : memref<3xi32> to memref<*xi32>
  %rank = memref.rank %any : memref<*xi32>
  memref.dealloc %bytes : memref<12xi8>
  return %real, %half, %byte, %distance, %rank : f32, i16, i8, index, index
}
// STDOUT: -1.5
// STDOUT: -16448
// STDOUT: -65
// STDOUT: 4
// STDOUT: 1
// STDERR: statistics:
// STDERR:   ops                           20
// STDERR:   loads                          3
// STDERR:   stores                         1
// STDERR:   allocations                    1
// STDERR:   copied bytes                   0
// STDERR:   peak heap bytes               12
// STDERR:   peak stack bytes               0
// STDERR:   leaks                          0
// STDERR:   leaked bytes                   0
