// ARGS: emit -e 'tile %i,%j 24,24; parallelize %i_tile'
// ARGS: emit -e 'vectorize %j 8'
func.func @scale(%A: memref<64x60xf32>, %B: memref<?x60xf32>, %factor: f32) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 60 {
      %0 = affine.load %B[%i, %j] : memref<?x60xf32>
      %scaled = arith.mulf %0, %factor : f32
      %1 = affine.load %A[%i, %j] : memref<64x60xf32>
      %2 = arith.subf %1, %scaled : f32
      affine.store %2, %A[%i, %j] : memref<64x60xf32>
    }
  }
  return
}
// STDOUT: // Written by `minir emit`. It is C11, for GCC and Clang; link it with -lm.
// STDOUT: #define _POSIX_C_SOURCE 200809L  // So that the headers declare no extras.
// STDOUT:
// STDOUT: // Round after each operation on floats: no product is fused with a sum.
// STDOUT: #ifdef __clang__
// STDOUT: #pragma STDC FP_CONTRACT OFF
// STDOUT: #else
// STDOUT: #pragma GCC optimize("fp-contract=off")
// STDOUT: #endif
// STDOUT:
// STDOUT: // Without -fopenmp, the parallel loops run in order.
// STDOUT: #pragma GCC diagnostic ignored "-Wunknown-pragmas"
// STDOUT:
// STDOUT: #include <stdbool.h>
// STDOUT: #include <stdint.h>
// STDOUT:
// STDOUT: typedef struct { float *data; int64_t offset, size[2], stride[2]; } memref_2d_f32;
// STDOUT: static inline int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }
// STDOUT:
// STDOUT: void scale(float A[restrict 64][60], float *restrict B_data, memref_2d_f32 B,
// STDOUT:     float factor) {
// STDOUT:   B.data = B_data;
// STDOUT:   #pragma omp parallel for
// STDOUT:   for (int64_t i_tile = 0; i_tile < 64; i_tile += 24) {
// STDOUT:     for (int64_t j_tile = 0; j_tile < 60; j_tile += 24) {
// STDOUT:       for (int64_t i = i_tile; i < min(i_tile + 24, 64); ++i) {
// STDOUT:         for (int64_t j = j_tile; j < min(j_tile + 24, 60); ++j) {
// STDOUT:           float scaled = B.data[i * 60 + j] * factor;
// STDOUT:           A[i][j] = A[i][j] - scaled;
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:   }
// STDOUT: }
// STDOUT: // Written by `minir emit`. It is C11, for GCC and Clang; link it with -lm.
// STDOUT: #define _POSIX_C_SOURCE 200809L  // So that the headers declare no extras.
// STDOUT:
// STDOUT: // How vectors are passed depends on the processor, which matters only between files.
// STDOUT: #pragma GCC diagnostic ignored "-Wpsabi"
// STDOUT:
// STDOUT: // Round after each operation on floats: no product is fused with a sum.
// STDOUT: #ifdef __clang__
// STDOUT: #pragma STDC FP_CONTRACT OFF
// STDOUT: #else
// STDOUT: #pragma GCC optimize("fp-contract=off")
// STDOUT: #endif
// STDOUT:
// STDOUT: #include <stdbool.h>
// STDOUT: #include <stdint.h>
// STDOUT:
// STDOUT: typedef struct { float *data; int64_t offset, size[2], stride[2]; } memref_2d_f32;
// STDOUT: typedef float f32x8 __attribute__((vector_size(32), aligned(4)));
// STDOUT: static inline f32x8 load_f32x8(float *at) { return *(f32x8 *)at; }
// STDOUT:
// STDOUT: void scale(float A[restrict 64][60], float *restrict B_data, memref_2d_f32 B,
// STDOUT:     float factor) {
// STDOUT:   B.data = B_data;
// STDOUT:   for (int64_t i = 0; i < 64; ++i) {
// STDOUT:     f32x8 factor_vec = (f32x8){factor, factor, factor, factor, factor, factor, factor, factor};
// STDOUT:     for (int64_t j = 0; j < 56; j += 8) {
// STDOUT:       f32x8 v0 = load_f32x8(&B.data[i * 60 + j]);
// STDOUT:       f32x8 scaled = v0 * factor_vec;
// STDOUT:       f32x8 v1 = load_f32x8(&A[i][j]);
// STDOUT:       f32x8 v2 = v1 - scaled;
// STDOUT:       *(f32x8 *)&A[i][j] = v2;
// STDOUT:     }
// STDOUT:     for (int64_t j_2 = 56; j_2 < 60; ++j_2) {
// STDOUT:       float scaled = B.data[i * 60 + j_2] * factor;
// STDOUT:       A[i][j_2] = A[i][j_2] - scaled;
// STDOUT:     }
// STDOUT:   }
// STDOUT: }
