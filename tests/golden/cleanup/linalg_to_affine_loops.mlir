// ARGS: opt --convert-linalg-to-affine-loops
func.func @product(%A: memref<?x4xf32>, %B: memref<4x4xf32>, %C: memref<?x4xf32>) {
  linalg.matmul ins(%A, %B : memref<?x4xf32>, memref<4x4xf32>) outs(%C : memref<?x4xf32>)
  return
}

func.func @refused(%t: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {
  scf.for %size = %n to %n step %n {
    %a = memref.alloca(%size) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%a : memref<?xf32>)
  }
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %filled : tensor<4xf32>
}
// STDOUT: module {
// STDOUT:   func.func @product(%A: memref<?x4xf32>, %B: memref<4x4xf32>, %C: memref<?x4xf32>) {
// STDOUT:     %c0 = arith.constant 0 : index
// STDOUT:     %dim = memref.dim %A, %c0 : memref<?x4xf32>
// STDOUT:     affine.for %i = 0 to %dim {
// STDOUT:       affine.for %j = 0 to 4 {
// STDOUT:         affine.for %k = 0 to 4 {
// STDOUT:           %0 = affine.load %A[%i, %k] : memref<?x4xf32>
// STDOUT:           %1 = affine.load %B[%k, %j] : memref<4x4xf32>
// STDOUT:           %2 = affine.load %C[%i, %j] : memref<?x4xf32>
// STDOUT:           %3 = arith.mulf %0, %1 : f32
// STDOUT:           %4 = arith.addf %2, %3 : f32
// STDOUT:           affine.store %4, %C[%i, %j] : memref<?x4xf32>
// STDOUT:         }
// STDOUT:       }
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @refused(%t: tensor<4xf32>, %x: f32, %n: index) -> tensor<4xf32> {
// STDOUT:     scf.for %size = %n to %n step %n {
// STDOUT:       %a = memref.alloca(%size) : memref<?xf32>
// STDOUT:       linalg.fill ins(%x : f32) outs(%a : memref<?xf32>)
// STDOUT:     }
// STDOUT:     %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
// STDOUT:     return %filled : tensor<4xf32>
// STDOUT:   }
// STDOUT: }
// STDERR: linalg_to_affine_loops.mlir:10:5: remark: cannot convert to loops (unsupported): size 0 of %a is not an affine symbol; --convert-linalg-to-loops takes any size
// STDERR:     linalg.fill ins(%x : f32) outs(%a : memref<?xf32>)
// STDERR:     ^
// STDERR: linalg_to_affine_loops.mlir:12:13: remark: cannot convert to loops (unsupported): %t is still a tensor; bufferize first, with --one-shot-bufferize
// STDERR:   %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
// STDERR:             ^
