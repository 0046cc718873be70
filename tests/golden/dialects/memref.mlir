// ARGS: opt --renumber
memref.global "private" constant @primes : memref<3xi16> = dense<[2, 3, 5]> {alignment = 16}
memref.global @scratch : memref<8xf64> = uninitialized
memref.global "private" @elsewhere : memref<i1>

func.func @lifetimes(%n: index, %x: f32) -> f32 {
  %heap = memref.alloc(%n)[%n] {alignment = 32} : memref<?xf32, strided<[1], offset: ?>>
  %kept = memref.alloca_scope -> f32 {
    %stack = memref.alloca() : memref<f32>
    memref.store %x, %stack[] {nontemporal = true} : memref<f32>
    %y = memref.load %stack[] {nontemporal = false} : memref<f32>
    memref.alloca_scope.return %y : f32
  }
  memref.alloca_scope {
    %primes = memref.get_global @primes : memref<3xi16>
  }
  memref.dealloc %heap : memref<?xf32, strided<[1], offset: ?>>
  return %kept : f32
}

func.func @views(%m: memref<6x10xf32>, %i: index) {
  %column = memref.subview %m[1, 3] [2, 1] [2, 1] : memref<6x10xf32> to memref<2xf32, strided<[20], offset: 13>>
  %rows = memref.subview %m[%i, 0] [%i, 10] [1, 1] : memref<6x10xf32> to memref<?x10xf32, strided<[10, 1], offset: ?>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<6x10xf32> into memref<60xf32>
  %split = memref.expand_shape %rows [[0], [1, 2]] output_shape [%i, 2, 5]
      : memref<?x10xf32, strided<[10, 1], offset: ?>> into memref<?x2x5xf32, strided<[10, 5, 1], offset: ?>>
  %any = memref.cast %flat : memref<60xf32> to memref<*xf32>
  %size = memref.dim %any, %i : memref<*xf32>
  memref.copy %rows, %m : memref<?x10xf32, strided<[10, 1], offset: ?>> to memref<6x10xf32>
  return
}

func.func @transfers(%far: memref<6x10xf32>, %near: memref<10xf32, 2>, %tag: memref<i32>, %i: index, %n: index) {
  memref.dma_start %far[%i, %i], %near[%i], %n, %tag[] : memref<6x10xf32>, memref<10xf32, 2>, memref<i32>
  memref.dma_start %near[%i], %far[%i, %i], %n, %tag[], %n, %i : memref<10xf32, 2>, memref<6x10xf32>, memref<i32>
  memref.dma_wait %tag[], %n : memref<i32>
  return
}
// STDOUT: module {
// STDOUT:   memref.global "private" constant @primes : memref<3xi16> = dense<[2, 3, 5]> {alignment = 16 : i64}
// STDOUT:   memref.global @scratch : memref<8xf64> = uninitialized
// STDOUT:   memref.global "private" @elsewhere : memref<i1>
// STDOUT:   func.func @lifetimes(%arg0: index, %arg1: f32) -> f32 {
// STDOUT:     %alloc = memref.alloc(%arg0)[%arg0] {alignment = 32 : i64} : memref<?xf32, strided<[1], offset: ?>>
// STDOUT:     %0 = memref.alloca_scope  -> (f32) {
// STDOUT:       %alloca = memref.alloca() : memref<f32>
// STDOUT:       memref.store %arg1, %alloca[] {nontemporal = true} : memref<f32>
// STDOUT:       %1 = memref.load %alloca[] : memref<f32>
// STDOUT:       memref.alloca_scope.return %1 : f32
// STDOUT:     }
// STDOUT:     memref.alloca_scope  {
// STDOUT:       %1 = memref.get_global @primes : memref<3xi16>
// STDOUT:     }
// STDOUT:     memref.dealloc %alloc : memref<?xf32, strided<[1], offset: ?>>
// STDOUT:     return %0 : f32
// STDOUT:   }
// STDOUT:   func.func @views(%arg0: memref<6x10xf32>, %arg1: index) {
// STDOUT:     %subview = memref.subview %arg0[1, 3] [2, 1] [2, 1] : memref<6x10xf32> to memref<2xf32, strided<[20], offset: 13>>
// STDOUT:     %subview_0 = memref.subview %arg0[%arg1, 0] [%arg1, 10] [1, 1] : memref<6x10xf32> to memref<?x10xf32, strided<[10, 1], offset: ?>>
// STDOUT:     %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<6x10xf32> into memref<60xf32>
// STDOUT:     %expand_shape = memref.expand_shape %subview_0 [[0], [1, 2]] output_shape [%arg1, 2, 5] : memref<?x10xf32, strided<[10, 1], offset: ?>> into memref<?x2x5xf32, strided<[10, 5, 1], offset: ?>>
// STDOUT:     %cast = memref.cast %collapse_shape : memref<60xf32> to memref<*xf32>
// STDOUT:     %dim = memref.dim %cast, %arg1 : memref<*xf32>
// STDOUT:     memref.copy %subview_0, %arg0 : memref<?x10xf32, strided<[10, 1], offset: ?>> to memref<6x10xf32>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @transfers(%arg0: memref<6x10xf32>, %arg1: memref<10xf32, 2>, %arg2: memref<i32>, %arg3: index, %arg4: index) {
// STDOUT:     memref.dma_start %arg0[%arg3, %arg3], %arg1[%arg3], %arg4, %arg2[] : memref<6x10xf32>, memref<10xf32, 2>, memref<i32>
// STDOUT:     memref.dma_start %arg1[%arg3], %arg0[%arg3, %arg3], %arg4, %arg2[], %arg4, %arg3 : memref<10xf32, 2>, memref<6x10xf32>, memref<i32>
// STDOUT:     memref.dma_wait %arg2[], %arg4 : memref<i32>
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
