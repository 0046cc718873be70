// A 7x7 filter on an image.
func.func @filter(%image: memref<2006x3006xf32>, %mask: memref<7x7xf32>, %out: memref<2000x3000xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %y = 0 to 2000 {
    affine.for %x = 0 to 3000 {
      affine.store %zero, %out[%y, %x] : memref<2000x3000xf32>
      affine.for %dy = 0 to 7 {
        affine.for %dx = 0 to 7 {
          %pixel = affine.load %image[%y + %dy, %x + %dx] : memref<2006x3006xf32>
          %weight = affine.load %mask[%dy, %dx] : memref<7x7xf32>
          %sum = affine.load %out[%y, %x] : memref<2000x3000xf32>
          %term = arith.mulf %pixel, %weight : f32
          %next = arith.addf %sum, %term : f32
          affine.store %next, %out[%y, %x] : memref<2000x3000xf32>
        }
      }
    }
  }
  return
}
