// ARGS: emit
// A partial sum may wrap if an operand may be far, be that a dimension or a symbol.
func.func @sums(%A: memref<?xindex>, %n: index, %count: i32) {
  %small = arith.index_cast %count : i32 to index
  affine.for %i = 0 to 6 {
    %dim = affine.min affine_map<(d0, d1) -> (d0 + d1 - 10, 4)>(%i, %n)
    %symbol = affine.min affine_map<(d0)[s0] -> (d0 + s0 - 10, 4)>(%i)[%n]
    %fits = affine.min affine_map<(d0)[s0] -> (d0 + s0 - 10, 4)>(%i)[%small]
    affine.store %dim, %A[%i * 3] : memref<?xindex>
    affine.store %symbol, %A[%i * 3 + 1] : memref<?xindex>
    affine.store %fits, %A[%i * 3 + 2] : memref<?xindex>
  }
  return
}
// STDOUT: // Written by `minir emit`. It is C11, for GCC and Clang; link it with -lm.
// STDOUT: #define _POSIX_C_SOURCE 200809L  // So that the headers declare no extras.
// STDOUT:
// STDOUT: #include <stdbool.h>
// STDOUT: #include <stdint.h>
// STDOUT:
// STDOUT: typedef struct { int64_t *data; int64_t offset, size[1], stride[1]; } memref_1d_i64;
// STDOUT: static inline int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }
// STDOUT:
// STDOUT: void sums(memref_1d_i64 A, int64_t n, int32_t count) {
// STDOUT:   int64_t small = (int64_t)count;
// STDOUT:   for (int64_t i = 0; i < 6; ++i) {
// STDOUT:     int64_t dim = min((int64_t)((uint64_t)i + n - 10), 4);
// STDOUT:     int64_t symbol = min((int64_t)((uint64_t)i + n - 10), 4);
// STDOUT:     int64_t fits = min(i + small - 10, 4);
// STDOUT:     A.data[i * 3] = dim;
// STDOUT:     A.data[i * 3 + 1] = symbol;
// STDOUT:     A.data[i * 3 + 2] = fits;
// STDOUT:   }
// STDOUT: }
