// ARGS: emit -f unknown
// ARGS: emit -f wide
// ARGS: emit -f layout
// ARGS: emit -f weights
func.func @unknown() {
  "other.launch"() : () -> ()
  return
}
func.func @wide(%x: i64) -> i64 {
  %wide = arith.extsi %x : i64 to i128
  %back = arith.trunci %wide : i128 to i64
  return %back : i64
}
func.func @layout(%A: memref<?xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>) {
  return
}
memref.global "private" constant @elided : memref<2xf32> = dense_resource<__elided__>
func.func @weights() -> memref<2xf32> {
  %weights = memref.get_global @elided : memref<2xf32>
  return %weights : memref<2xf32>
}
// STDERR: fail_unwritable.mlir:6:3: error: cannot write `other.launch`, which minir does not know, in C
// STDERR:   "other.launch"() : () -> ()
// STDERR:   ^
// STATUS: 1
// STDERR: fail_unwritable.mlir:10:11: error: cannot write the type `i128` in C
// STDERR:   %wide = arith.extsi %x : i64 to i128
// STDERR:           ^
// STATUS: 1
// STDERR: fail_unwritable.mlir:14:1: error: cannot write `memref<?xf32, affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>>`, whose layout has no strides and no known size, in C
// STDERR: func.func @layout(%A: memref<?xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>) {
// STDERR: ^
// STATUS: 1
// STDERR: fail_unwritable.mlir:17:1: error: cannot write this constant in C: the data of `dense_resource<__elided__>` is elided: the file does not have it
// STDERR: memref.global "private" constant @elided : memref<2xf32> = dense_resource<__elided__>
// STDERR: ^
// STATUS: 1
