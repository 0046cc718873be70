// ARGS: show reductions
func.func @reductions(%A: memref<8xf32>, %f: f32, %k: i32, %n: index) {
  %r:4 = affine.for %i = 0 to 8 iter_args(%sum = %f, %fast = %f, %max = %k, %mixed = %k) -> (f32, f32, i32, i32) {
    %x = affine.load %A[%i] : memref<8xf32>
    %a = arith.addf %sum, %x : f32
    %b = arith.mulf %x, %fast fastmath<reassoc> : f32
    %c = arith.maxsi %max, %k : i32
    %d = arith.muli %mixed, %k : i32
    %e = arith.addi %d, %k : i32
    affine.yield %a, %b, %c, %e : f32, f32, i32, i32
  }
  return
}
func.func @structured(%t: tensor<8xi32>, %init: tensor<i32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%t : tensor<8xi32>) outs(%init : tensor<i32>) {
  ^bb0(%element: i32, %out: i32):
    %next = arith.andi %element, %out : i32
    linalg.yield %next : i32
  } -> tensor<i32>
  return
}
func.func @indirect(%k: i32, %n: index, %M: memref<i32>, %N: memref<i32>) {
  %r:4 = scf.for %i = %n to %n step %n iter_args(%twice = %k, %far = %k, %stored = %k, %apart = %k) -> (i32, i32, i32, i32) {
    %seen = memref.load %M[] : memref<i32>
    %unrelated = memref.load %N[] : memref<i32>
    %p = arith.addi %twice, %twice : i32
    %q = arith.addi %p, %k : i32
    %s = arith.addi %q, %k : i32
    memref.store %s, %M[] : memref<i32>
    %a = arith.addi %far, %s : i32
    %b = arith.addi %stored, %seen : i32
    %c = arith.addi %apart, %unrelated : i32
    scf.yield %p, %a, %b, %c : i32, i32, i32, i32
  }
  return
}
func.func private @opaque(i32) -> i32
func.func @misshapen(%k: i32, %c: i1) {
  %r:6 = affine.for %i = 0 to 8 iter_args(%left = %k, %right = %k, %unused = %k, %same = %k, %called = %k, %nested = %k) -> (i32, i32, i32, i32, i32, i32) {
    %a = arith.addi %left, %k : i32
    %b = arith.addi %right, %k : i32
    %d = func.call @opaque(%called) : (i32) -> i32
    %e = scf.if %c -> i32 {
      scf.yield %nested : i32
    } else {
      scf.yield %k : i32
    }
    affine.yield %b, %a, %k, %same, %d, %e : i32, i32, i32, i32, i32, i32
  }
  return
}
// STDOUT: @reductions
// STDOUT:   line 3  affine.for %i
// STDOUT:     %sum    reduces %x by arith.addf; must keep its order without fastmath<reassoc>; identity -0.000000e+00 : f32
// STDOUT:     %fast   reduces %x by arith.mulf; may be reordered; identity 1.000000e+00 : f32
// STDOUT:     %max    reduces %k by arith.maxsi; may be reordered; identity -2147483648 : i32
// STDOUT:     %mixed  reduces %k by arith.muli, then %k by arith.addi; must keep its order
// STDOUT:
// STDOUT: @structured
// STDOUT:   line 15  %r = linalg.generic
// STDOUT:     %out  reduces %element by arith.andi; may be reordered; identity -1 : i32
// STDOUT:
// STDOUT: @indirect
// STDOUT:   line 24  scf.for %i
// STDOUT:     %twice   no reduction: %twice is used more than once (line 24)
// STDOUT:     %far     no reduction: %s depends on the carried value %twice (line 29)
// STDOUT:     %stored  no reduction: %seen depends on the carried value %twice (line 25)
// STDOUT:     %apart   reduces %unrelated by arith.addi; may be reordered; identity 0 : i32
// STDOUT:
// STDOUT: @misshapen
// STDOUT:   line 40  affine.for %i
// STDOUT:     %left    no reduction: %a is passed on, but not as the next value of %left (line 49)
// STDOUT:     %right   no reduction: %b is passed on, but not as the next value of %right (line 49)
// STDOUT:     %unused  no reduction: %unused is not used (line 40)
// STDOUT:     %same    no reduction: %same is combined with nothing (line 40)
// STDOUT:     %called  no reduction: %called is used by `func.call`, which may have side effects (line 43)
// STDOUT:     %nested  no reduction: %nested is used in a nested region or another block (line 45)
