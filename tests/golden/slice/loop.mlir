// ARGS: slice %result --backward
// ARGS: slice %result --backward --direct
// ARGS: slice %scale --forward
// ARGS: slice %x --within %i
// ARGS: slice 20 --backward
// ARGS: slice %next --backward --dot
// ARGS: slice %result --extract
// ARGS: slice %next --extract --within %i
func.func private @twice(%v: i32) -> i32 {
  %w = arith.addi %v, %v : i32
  return %w : i32
}
func.func @f(%A: memref<8xi32>, %B: memref<8xi32>, %start: i32) -> i32 {
  %scale = arith.constant 3 : i32
  %other = arith.constant 5 : i32
  %sum = affine.for %i = 0 to 8 iter_args(%acc = %start) -> i32 {
    %x = affine.load %A[%i] : memref<8xi32>
    %y = arith.muli %x, %scale : i32
    %next = arith.addi %acc, %y : i32
    affine.store %other, %B[%i] : memref<8xi32>
    affine.yield %next : i32
  }
  %result = func.call @twice(%sum) : (i32) -> i32
  return %result : i32
}
