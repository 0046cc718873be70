// ARGS: opt --canonicalize
// Composed, the first would be `%t + %n - %m` and the second `%n * 2 - %m * 2`: both overflow for the largest %n.
func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
  affine.for %t = 0 to 4 {
    %left = affine.apply affine_map<(d0)[s0] -> (s0 - d0)>(%t)[%m]
    %size = affine.min affine_map<(d0)[s0] -> (s0, s0 - d0)>(%left)[%n]
    %gap = affine.apply affine_map<()[s0, s1] -> (s0 - s1)>()[%n, %m]
    %twice = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%gap]
    memref.store %size, %A[%twice] : memref<?xindex>
  }
  return
}
// STDOUT: module {
// STDOUT:   func.func @f(%n: index, %m: index, %A: memref<?xindex>) {
// STDOUT:     affine.for %t = 0 to 4 {
// STDOUT:       %left = affine.apply affine_map<(d0)[s0] -> (-d0 + s0)>(%t)[%m]
// STDOUT:       %size = affine.min affine_map<(d0)[s0] -> (s0, -d0 + s0)>(%left)[%n]
// STDOUT:       %gap = affine.apply affine_map<()[s0, s1] -> (s0 - s1)>()[%n, %m]
// STDOUT:       %twice = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%gap]
// STDOUT:       memref.store %size, %A[%twice] : memref<?xindex>
// STDOUT:     }
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
