// A blur in two sweeps, along the rows and then along the columns.
func.func @blur(%image: memref<4002x4002xf32>, %rows: memref<4002x4000xf32>, %out: memref<4000x4000xf32>) {
  affine.for %y = 0 to 4002 {
    affine.for %x = 0 to 4000 {
      %left = affine.load %image[%y, %x] : memref<4002x4002xf32>
      %middle = affine.load %image[%y, %x + 1] : memref<4002x4002xf32>
      %right = affine.load %image[%y, %x + 2] : memref<4002x4002xf32>
      %two = arith.addf %left, %middle : f32
      %three = arith.addf %two, %right : f32
      affine.store %three, %rows[%y, %x] : memref<4002x4000xf32>
    }
  }
  affine.for %y = 0 to 4000 {
    affine.for %x = 0 to 4000 {
      %above = affine.load %rows[%y, %x] : memref<4002x4000xf32>
      %middle = affine.load %rows[%y + 1, %x] : memref<4002x4000xf32>
      %below = affine.load %rows[%y + 2, %x] : memref<4002x4000xf32>
      %two = arith.addf %above, %middle : f32
      %three = arith.addf %two, %below : f32
      affine.store %three, %out[%y, %x] : memref<4000x4000xf32>
    }
  }
  return
}
