#tile_end = affine_map<(d0)[s0] -> (d0 + 8, s0)>
func.func @bounds(%A: memref<?xi32>, %n: index, %x: i32) {
  affine.for %t = 0 to %n step 8 {
    affine.for %i = max affine_map<(d0) -> (d0, 1)>(%t) to min #tile_end(%t)[%n] {
      %half = affine.apply affine_map<(d0, d1) -> ((d1 - d0) floordiv 2)>(%t, %i)
      %rest = affine.min affine_map<(d0)[s0] -> (s0 - d0, 8)>(%t)[%n]
      affine.if affine_set<(d0)[s0] : (d0 - 2 >= 0, s0 - d0 - 3 >= 0)>(%i)[%n] {
        memref.store %x, %A[%half] {note = "affine_map<() -> (1)>()"} : memref<?xi32>
        memref.store %x, %A[%rest] : memref<?xi32>
      }
    }
  }
  return
}
