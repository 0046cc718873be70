// Attention with eight heads: scores, their softmax, and the weighted values.
func.func @attention(%Q: memref<8x512x64xf32>, %K: memref<8x512x64xf32>, %V: memref<8x512x64xf32>, %S: memref<512x512xf32>, %O: memref<8x512x64xf32>) {
  %zero = arith.constant 0.0 : f32
  %scale = arith.constant 1.0e-04 : f32
  affine.for %h = 0 to 8 {
    affine.for %i = 0 to 512 {
      affine.for %j = 0 to 512 {
        affine.store %zero, %S[%i, %j] : memref<512x512xf32>
        affine.for %d = 0 to 64 {
          %q = affine.load %Q[%h, %i, %d] : memref<8x512x64xf32>
          %k = affine.load %K[%h, %j, %d] : memref<8x512x64xf32>
          %sum = affine.load %S[%i, %j] : memref<512x512xf32>
          %term = arith.mulf %q, %k : f32
          %next = arith.addf %sum, %term : f32
          affine.store %next, %S[%i, %j] : memref<512x512xf32>
        }
      }
    }
    affine.for %row = 0 to 512 {
      %total = affine.for %column = 0 to 512 iter_args(%sum = %zero) -> (f32) {
        %score = affine.load %S[%row, %column] : memref<512x512xf32>
        %scaled = arith.mulf %score, %scale : f32
        %weight = math.exp %scaled : f32
        affine.store %weight, %S[%row, %column] : memref<512x512xf32>
        %next = arith.addf %sum, %weight : f32
        affine.yield %next : f32
      }
      affine.for %column = 0 to 512 {
        %weight = affine.load %S[%row, %column] : memref<512x512xf32>
        %share = arith.divf %weight, %total : f32
        affine.store %share, %S[%row, %column] : memref<512x512xf32>
      }
    }
    affine.for %i = 0 to 512 {
      affine.for %d = 0 to 64 {
        affine.store %zero, %O[%h, %i, %d] : memref<8x512x64xf32>
        affine.for %j = 0 to 512 {
          %s = affine.load %S[%i, %j] : memref<512x512xf32>
          %v = affine.load %V[%h, %j, %d] : memref<8x512x64xf32>
          %sum = affine.load %O[%h, %i, %d] : memref<8x512x64xf32>
          %term = arith.mulf %s, %v : f32
          %next = arith.addf %sum, %term : f32
          affine.store %next, %O[%h, %i, %d] : memref<8x512x64xf32>
        }
      }
    }
  }
  return
}
