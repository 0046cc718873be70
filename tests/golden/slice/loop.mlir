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
// STDOUT: loop.mlir:14:12: %scale = arith.constant 3 : i32
// STDOUT: loop.mlir:16:10: %sum = affine.for %i = 0 to 8 iter_args(%acc = %start) -> i32 {
// STDOUT: loop.mlir:17:10: %x = affine.load %A[%i] : memref<8xi32>
// STDOUT: loop.mlir:18:10: %y = arith.muli %x, %scale : i32
// STDOUT: loop.mlir:19:13: %next = arith.addi %acc, %y : i32
// STDOUT: loop.mlir:21:5: affine.yield %next : i32
// STDOUT: loop.mlir:23:13: %result = func.call @twice(%sum) : (i32) -> i32
// STDOUT: loop.mlir:16:10: %sum = affine.for %i = 0 to 8 iter_args(%acc = %start) -> i32 {
// STDOUT: loop.mlir:23:13: %result = func.call @twice(%sum) : (i32) -> i32
// STDOUT: loop.mlir:16:10: %sum = affine.for %i = 0 to 8 iter_args(%acc = %start) -> i32 {
// STDOUT: loop.mlir:18:10: %y = arith.muli %x, %scale : i32
// STDOUT: loop.mlir:19:13: %next = arith.addi %acc, %y : i32
// STDOUT: loop.mlir:21:5: affine.yield %next : i32
// STDOUT: loop.mlir:23:13: %result = func.call @twice(%sum) : (i32) -> i32
// STDOUT: loop.mlir:24:3: return %result : i32
// STDOUT: loop.mlir:17:10: %x = affine.load %A[%i] : memref<8xi32>
// STDOUT: loop.mlir:18:10: %y = arith.muli %x, %scale : i32
// STDOUT: loop.mlir:19:13: %next = arith.addi %acc, %y : i32
// STDOUT: loop.mlir:21:5: affine.yield %next : i32
// STDOUT: loop.mlir:15:12: %other = arith.constant 5 : i32
// STDOUT: loop.mlir:16:10: %sum = affine.for %i = 0 to 8 iter_args(%acc = %start) -> i32 {
// STDOUT: loop.mlir:20:5: affine.store %other, %B[%i] : memref<8xi32>
// STDOUT: digraph {
// STDOUT:   node [shape=box, fontname=monospace];
// STDOUT:   op4 [label="14: %scale = arith.constant 3 : i32"];
// STDOUT:   op11 [label="16: %sum = affine.for %i = 0 to 8 iter_args(%acc = %start) -> i32 {"];
// STDOUT:   op6 [label="17: %x = affine.load %A[%i] : memref<8xi32>"];
// STDOUT:   op7 [label="18: %y = arith.muli %x, %scale : i32"];
// STDOUT:   op8 [label="19: %next = arith.addi %acc, %y : i32", style=bold];
// STDOUT:   op10 [label="21: affine.yield %next : i32"];
// STDOUT:   value4 [label="%start", shape=ellipse];
// STDOUT:   value4 -> op11;
// STDOUT:   value3 [label="%B", shape=ellipse];
// STDOUT:   value3 -> op11;
// STDOUT:   op10 -> op11 [style=dashed];
// STDOUT:   value2 [label="%A", shape=ellipse];
// STDOUT:   value2 -> op6;
// STDOUT:   value7 [label="%i", shape=ellipse];
// STDOUT:   op11 -> value7 [style=dashed];
// STDOUT:   value7 -> op6;
// STDOUT:   op6 -> op7;
// STDOUT:   op4 -> op7;
// STDOUT:   value8 [label="%acc", shape=ellipse];
// STDOUT:   op11 -> value8 [style=dashed];
// STDOUT:   op10 -> value8 [style=dashed];
// STDOUT:   value8 -> op8;
// STDOUT:   op7 -> op8;
// STDOUT:   op8 -> op10;
// STDOUT: }
// STDOUT: module {
// STDOUT:   func.func private @twice(%v: i32) -> i32 {
// STDOUT:     %w = arith.addi %v, %v : i32
// STDOUT:     return %w : i32
// STDOUT:   }
// STDOUT:   func.func @slice(%A: memref<8xi32>, %B: memref<8xi32>, %start: i32) -> i32 {
// STDOUT:     %scale = arith.constant 3 : i32
// STDOUT:     %other = arith.constant 5 : i32
// STDOUT:     %sum = affine.for %i = 0 to 8 iter_args(%acc = %start) -> (i32) {
// STDOUT:       %x = affine.load %A[%i] : memref<8xi32>
// STDOUT:       %y = arith.muli %x, %scale : i32
// STDOUT:       %next = arith.addi %acc, %y : i32
// STDOUT:       affine.store %other, %B[%i] : memref<8xi32>
// STDOUT:       affine.yield %next : i32
// STDOUT:     }
// STDOUT:     %result = call @twice(%sum) : (i32) -> i32
// STDOUT:     return %result : i32
// STDOUT:   }
// STDOUT: }
// STDOUT: module {
// STDOUT:   func.func @slice(%A: memref<8xi32>, %scale: i32, %i: index, %acc: i32) -> i32 {
// STDOUT:     %x = affine.load %A[%i] : memref<8xi32>
// STDOUT:     %y = arith.muli %x, %scale : i32
// STDOUT:     %next = arith.addi %acc, %y : i32
// STDOUT:     return %next : i32
// STDOUT:   }
// STDOUT: }
