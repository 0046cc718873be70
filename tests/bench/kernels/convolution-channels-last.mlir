// A 3x3 convolution of stride 2 with the channels last, a bias and a ReLU.
func.func @convolution_channels_last(%in: memref<113x113x64xf32>, %filter: memref<3x3x64x128xf32>, %bias: memref<128xf32>, %out: memref<56x56x128xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %y = 0 to 56 {
    affine.for %x = 0 to 56 {
      affine.for %f = 0 to 128 {
        %start = affine.load %bias[%f] : memref<128xf32>
        affine.store %start, %out[%y, %x, %f] : memref<56x56x128xf32>
        affine.for %dy = 0 to 3 {
          affine.for %dx = 0 to 3 {
            affine.for %c = 0 to 64 {
              %pixel = affine.load %in[%y * 2 + %dy, %x * 2 + %dx, %c] : memref<113x113x64xf32>
              %weight = affine.load %filter[%dy, %dx, %c, %f] : memref<3x3x64x128xf32>
              %sum = affine.load %out[%y, %x, %f] : memref<56x56x128xf32>
              %term = arith.mulf %pixel, %weight : f32
              %next = arith.addf %sum, %term : f32
              affine.store %next, %out[%y, %x, %f] : memref<56x56x128xf32>
            }
          }
        }
        %total = affine.load %out[%y, %x, %f] : memref<56x56x128xf32>
        %active = arith.maximumf %total, %zero : f32
        affine.store %active, %out[%y, %x, %f] : memref<56x56x128xf32>
      }
    }
  }
  return
}
