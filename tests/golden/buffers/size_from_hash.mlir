// ARGS: opt -e 'independent %buf %i; hoist %buf' --check
// A hash on `index` wraps and goes negative, so the size is 1 to 15. The bound says 8.
func.func @kernel() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c20 = arith.constant 20 : index
  %k = arith.constant 1103515245 : index
  %zero = arith.constant 0 : i64
  %r = scf.for %i = %c0 to %c20 step %c1 iter_args(%acc = %zero) -> i64 {
    %h1 = arith.muli %i, %k : index
    %h2 = arith.muli %h1, %k : index
    %rem = arith.remsi %h2, %c8 : index
    %n = arith.subi %c8, %rem : index
    %buf = memref.alloca(%n) : memref<?xi64>
    %last = arith.subi %n, %c1 : index
    memref.store %acc, %buf[%last] : memref<?xi64>
    %x = memref.load %buf[%last] : memref<?xi64>
    scf.yield %x : i64
  }
  return %r : i64
}
func.func @main() -> i64 {
  %r = call @kernel() : () -> i64
  return %r : i64
}
// STDOUT: module {
// STDOUT:   func.func @kernel() -> i64 {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %c1 = arith.constant 1 : index
// STDOUT:     %c8 = arith.constant 8 : index
// STDOUT:     %c20 = arith.constant 20 : index
// STDOUT:     %k = arith.constant 1103515245 : index
// STDOUT:     %zero = arith.constant 0 : i64
// STDOUT:     %buf = memref.alloca() : memref<15xi64>
// STDOUT:     %r = scf.for %i = %c0 to %c20 step %c1 iter_args(%acc = %zero) -> (i64) {
// STDOUT:       %h1 = arith.muli %i, %k : index
// STDOUT:       %h2 = arith.muli %h1, %k : index
// STDOUT:       %rem = arith.remsi %h2, %c8 : index
// STDOUT:       %n = arith.subi %c8, %rem : index
// STDOUT:       %buf_part = memref.subview %buf[0] [%n] [1] : memref<15xi64> to memref<?xi64, strided<[1]>>
// STDOUT:       %last = arith.subi %n, %c1 : index
// STDOUT:       memref.store %acc, %buf_part[%last] : memref<?xi64, strided<[1]>>
// STDOUT:       %x = memref.load %buf_part[%last] : memref<?xi64, strided<[1]>>
// STDOUT:       scf.yield %x : i64
// STDOUT:     }
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT:   func.func @main() -> i64 {
// STDOUT:     %r = call @kernel() : () -> i64
// STDOUT:     return %r : i64
// STDOUT:   }
// STDOUT: }
// STDERR: check `independent %buf %i`: 2 of 2 functions the same, on 2 inputs (tested, not proved)
// STDERR: check `hoist %buf`: 2 of 2 functions the same, on 2 inputs (tested, not proved)
// STDERR: check: 2 functions checked, 0 unchecked
