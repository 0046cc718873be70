// ARGS: opt --linalg-fuse-elementwise-ops --check
func.func @chain(%a: tensor<3x2xf32>, %v: tensor<3xf32>, %start: tensor<2xf32>) -> tensor<2xf32> {
  %e = tensor.empty() : tensor<2x3xf32>
  %t = linalg.transpose ins(%a : tensor<3x2xf32>) outs(%e : tensor<2x3xf32>) permutation = [1, 0]
  %b = linalg.broadcast ins(%v : tensor<3xf32>) outs(%e : tensor<2x3xf32>) dimensions = [0]
  %s = linalg.sub ins(%t, %b : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %q = linalg.mul ins(%s, %s : tensor<2x3xf32>, tensor<2x3xf32>) outs(%s : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = linalg.reduce { arith.addf } ins(%q : tensor<2x3xf32>) outs(%start : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}
func.func @would_repeat(%a: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %shared = linalg.abs ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  %factor = linalg.sqrt ins(%shared : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.matmul ins(%factor, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r, %shared : tensor<2x2xf32>, tensor<2x2xf32>
}
func.func @buffers(%a: memref<2x2xf32>, %b: memref<2x2xf32>) {
  %temporary = memref.alloc() : memref<2x2xf32>
  linalg.abs ins(%a : memref<2x2xf32>) outs(%temporary : memref<2x2xf32>)
  linalg.sqrt ins(%temporary : memref<2x2xf32>) outs(%b : memref<2x2xf32>)
  linalg.negf ins(%b : memref<2x2xf32>) outs(%b : memref<2x2xf32>)
  memref.dealloc %temporary : memref<2x2xf32>
  return
}
func.func @needs_its_temporary(%a: memref<2x2xf32>) {
  %temporary = memref.alloca() : memref<2x2xf32>
  linalg.transpose ins(%a : memref<2x2xf32>) outs(%temporary : memref<2x2xf32>) permutation = [1, 0]
  linalg.negf ins(%temporary : memref<2x2xf32>) outs(%a : memref<2x2xf32>)
  return
}
// STDOUT: module {
// STDOUT:   func.func @chain(%a: tensor<3x2xf32>, %v: tensor<3xf32>, %start: tensor<2xf32>) -> tensor<2xf32> {
// STDOUT:     %r = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%a, %v : tensor<3x2xf32>, tensor<3xf32>) outs(%start : tensor<2xf32>) {
// STDOUT:     ^bb0(%in: f32, %in_1: f32, %out: f32):
// STDOUT:       %0 = arith.subf %in, %in_1 : f32
// STDOUT:       %1 = arith.mulf %0, %0 : f32
// STDOUT:       %2 = arith.addf %out, %1 : f32
// STDOUT:       linalg.yield %2 : f32
// STDOUT:     } -> tensor<2xf32>
// STDOUT:     return %r : tensor<2xf32>
// STDOUT:   }
// STDOUT:   func.func @would_repeat(%a: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
// STDOUT:     %shared = linalg.abs ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
// STDOUT:     %factor = linalg.sqrt ins(%shared : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
// STDOUT:     %r = linalg.matmul ins(%factor, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
// STDOUT:     return %r, %shared : tensor<2x2xf32>, tensor<2x2xf32>
// STDOUT:   }
// STDOUT:   func.func @buffers(%a: memref<2x2xf32> {llvm.noalias}, %b: memref<2x2xf32> {llvm.noalias}) {
// STDOUT:     linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%a : memref<2x2xf32>) outs(%b : memref<2x2xf32>) {
// STDOUT:     ^bb0(%in: f32, %out: f32):
// STDOUT:       %0 = math.absf %in : f32
// STDOUT:       %1 = math.sqrt %0 : f32
// STDOUT:       %2 = arith.negf %1 : f32
// STDOUT:       linalg.yield %2 : f32
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @needs_its_temporary(%a: memref<2x2xf32>) {
// STDOUT:     %temporary = memref.alloca() : memref<2x2xf32>
// STDOUT:     linalg.transpose ins(%a : memref<2x2xf32>) outs(%temporary : memref<2x2xf32>) permutation = [1, 0] 
// STDOUT:     linalg.negf ins(%temporary : memref<2x2xf32>) outs(%a : memref<2x2xf32>)
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: fuse_elementwise.mlir:27:3: remark: cannot fuse into its consumer (unknown): its consumer may overwrite %a before it is read
// STDERR:   linalg.transpose ins(%a : memref<2x2xf32>) outs(%temporary : memref<2x2xf32>) permutation = [1, 0]
// STDERR:   ^
// STDERR: fuse_elementwise.mlir:13:13: remark: cannot fuse into its consumer (unprofitable): each element would be computed many times
// STDERR:   %factor = linalg.sqrt ins(%shared : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
// STDERR:             ^
// STDERR: fuse_elementwise.mlir:14:8: note: this op reads each element of %factor again and again
// STDERR:   %r = linalg.matmul ins(%factor, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
// STDERR:        ^
// STDERR: fuse_elementwise.mlir:12:13: remark: cannot fuse into its consumer (unprofitable): %shared has another user, so it would be computed twice
// STDERR:   %shared = linalg.abs ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
// STDERR:             ^
// STDERR: fuse_elementwise.mlir:15:3: note: that user is here
// STDERR:   return %r, %shared : tensor<2x2xf32>, tensor<2x2xf32>
// STDERR:   ^
// STDERR: check `--linalg-fuse-elementwise-ops`: 4 of 4 functions the same, on 80 inputs (tested, not proved)
// STDERR: check: 4 functions checked, 0 unchecked
