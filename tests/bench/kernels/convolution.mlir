// A 3x3 convolution with the channels first.
func.func @convolution(%in: memref<64x58x58xf32>, %filter: memref<128x64x3x3xf32>, %out: memref<128x56x56xf32>) {
  affine.for %f = 0 to 128 {
    affine.for %y = 0 to 56 {
      affine.for %x = 0 to 56 {
        affine.for %c = 0 to 64 {
          affine.for %dy = 0 to 3 {
            affine.for %dx = 0 to 3 {
              %pixel = affine.load %in[%c, %y + %dy, %x + %dx] : memref<64x58x58xf32>
              %weight = affine.load %filter[%f, %c, %dy, %dx] : memref<128x64x3x3xf32>
              %sum = affine.load %out[%f, %y, %x] : memref<128x56x56xf32>
              %term = arith.mulf %pixel, %weight : f32
              %next = arith.addf %sum, %term : f32
              affine.store %next, %out[%f, %y, %x] : memref<128x56x56xf32>
            }
          }
        }
      }
    }
  }
  return
}
