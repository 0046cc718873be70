// ARGS: show bounds
func.func @f(%n: index, %m: index, %c: i1, %A: memref<?x?xf32>, %t: tensor<?xf32>, %z: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %d = memref.dim %A, %c1 : memref<?x?xf32>
  %p = tensor.pad %t low[2] high[%m] { ^bb0(%q: index): tensor.yield %z : f32 } : tensor<?xf32> to tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c8 iter_args(%a = %c1) -> index {
    %s = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]
    %h = arith.divsi %i, %c2 : index
    %x = arith.select %c, %i, %d : index
    %y = scf.if %c -> index { %w = arith.addi %i, %c2 : index
      scf.yield %w : index } else { scf.yield %s : index }
    %b = memref.alloca(%s, %x) {alignment = 64} : memref<?x?xf32, 3>
    %v = memref.subview %b[1, 0] [1, %h] [1, 1] : memref<?x?xf32, 3> to memref<?xf32, strided<[1], offset: ?>, 3>
    memref.store %z, %v[%c0] : memref<?xf32, strided<[1], offset: ?>, 3>
    %e = arith.addi %a, %c2 : index
    scf.yield %e : index
  }
  return
}
// STDOUT: @f
// STDOUT:   line 2   %n          ? .. ?
// STDOUT:   line 2   %m          ? .. ?
// STDOUT:   line 2   dim(%A, 0)  0 .. ?
// STDOUT:   line 2   dim(%A, 1)  0 .. ?
// STDOUT:   line 2   dim(%t, 0)  0 .. ?
// STDOUT:   line 7   %d          0 .. ?  dim(%A, 1)
// STDOUT:   line 8   dim(%p, 0)  0 .. ?  max(0, dim(%t, 0) + %m + 2) .. dim(%t, 0) + %m + 2
// STDOUT:   line 8   %q          ? .. ?
// STDOUT:   line 9   %r          1 .. ?  max(1, ((%n + 7) floordiv 8) * 2 + 1)
// STDOUT:   line 9   %i          0 .. ?  0 .. %n - 1
// STDOUT:   line 9   %a          1 .. ?  1 .. (%n + 3) floordiv 4
// STDOUT:   line 10  %s          1 .. 8  1 .. min(8, %n)
// STDOUT:   line 11  %h          0 .. ?  0 .. (%n - 1) floordiv 2
// STDOUT:   line 12  %x          0 .. ?  0 .. max(%n - 1, dim(%A, 1))
// STDOUT:   line 13  %y          1 .. ?  1 .. %n + 1
// STDOUT:   line 13  %w          2 .. ?  2 .. %n + 1
// STDOUT:   line 15  dim(%b, 0)  1 .. 8  1 .. min(8, %n)
// STDOUT:   line 15  dim(%b, 1)  0 .. ?  0 .. max(%n - 1, dim(%A, 1))
// STDOUT:   line 16  dim(%v, 0)  0 .. ?  0 .. (%n - 1) floordiv 2
// STDOUT:   line 18  %e          3 .. ?  3 .. (%n + 11) floordiv 4
