// ARGS: run
// The global is constant: it may be read, but not written.

memref.global "private" constant @primes : memref<4xi64> = dense<[2, 3, 5, 7]>

func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.get_global @primes : memref<4xi64>
  %v = memref.load %m[%c0] : memref<4xi64>
  memref.store %v, %m[%c1] : memref<4xi64>
  return %v : i64
}
// STDERR: fail_store_to_constant.mlir:11:3: error: write to the constant @primes
// STDERR:   memref.store %v, %m[%c1] : memref<4xi64>
// STDERR:   ^
// STDERR: fail_store_to_constant.mlir:4:1: note: it is defined here
// STDERR: memref.global "private" constant @primes : memref<4xi64> = dense<[2, 3, 5, 7]>
// STDERR: ^
// STATUS: 1
