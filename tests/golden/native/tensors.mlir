// ARGS: emit
func.func private @report(f32, memref<2xf32, strided<[3], offset: 1>>) -> (i1, f16)
func.func @exp(%x: tensor<4xf32>, %int: tensor<4xf32>) -> f32 {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %power = math.exp %x : tensor<4xf32>
  %dot = linalg.dot ins(%power, %int : tensor<4xf32>, tensor<4xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  %sum = tensor.extract %dot[] : tensor<f32>
  return %sum : f32
}
// STDOUT: // Written by `minir emit`. It is C11, for GCC and Clang; link it with -lm.
// STDOUT: #define _POSIX_C_SOURCE 200809L  // So that the headers declare no extras.
// STDOUT:
// STDOUT: // GCC 12 may vectorize a loop wrongly if its iterations depend on each other.
// STDOUT: #ifdef __clang__
// STDOUT: #define MINIR_KEEP_IN_ORDER
// STDOUT: #else
// STDOUT: #define MINIR_KEEP_IN_ORDER __asm__("")
// STDOUT: #endif
// STDOUT:
// STDOUT: // Round after each operation on floats: no product is fused with a sum.
// STDOUT: #ifdef __clang__
// STDOUT: #pragma STDC FP_CONTRACT OFF
// STDOUT: #else
// STDOUT: #pragma GCC optimize("fp-contract=off")
// STDOUT: #endif
// STDOUT:
// STDOUT: #include <math.h>
// STDOUT: #include <stdbool.h>
// STDOUT: #include <stdint.h>
// STDOUT: #include <stdio.h>
// STDOUT: #include <stdlib.h>
// STDOUT: #include <string.h>
// STDOUT:
// STDOUT: typedef uint16_t f16;
// STDOUT: struct report_results { bool r0; f16 r1; };
// STDOUT:
// STDOUT: static inline void *allocate(int64_t count, size_t size, size_t alignment) {
// STDOUT:   void *memory = aligned_alloc(alignment, ((size_t)count * size / alignment + 1) * alignment);
// STDOUT:   if (!memory) {
// STDOUT:     fputs("out of memory\n", stderr);
// STDOUT:     abort();
// STDOUT:   }
// STDOUT:   return memory;
// STDOUT: }
// STDOUT:
// STDOUT: static float constant_xf32[1];
// STDOUT:
// STDOUT: struct report_results report(float arg0, float *arg1);
// STDOUT:
// STDOUT: float exp_(float x[4], float int_[4]) {
// STDOUT:   float *power = allocate(4, sizeof(float), 16);
// STDOUT:   for (int64_t i = 0; i < 4; ++i) {
// STDOUT:     power[i] = expf(x[i]);
// STDOUT:   }
// STDOUT:   float *dot = allocate(1, sizeof(float), 16);
// STDOUT:   memmove(dot, constant_xf32, sizeof(float));
// STDOUT:   for (int64_t i = 0; i < 4; ++i) {
// STDOUT:     MINIR_KEEP_IN_ORDER;
// STDOUT:     dot[0] = dot[0] + power[i] * int_[i];
// STDOUT:   }
// STDOUT:   free(power);
// STDOUT:   float sum = dot[0];
// STDOUT:   free(dot);
// STDOUT:   return sum;
// STDOUT: }
