// ARGS: opt -e 'hoist %b' --check
// The alloca comes after the loop and runs once. Its dominator is the loop's body, and it is moved in there.
func.func @kernel(%flag: i1) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100000 : index
  %v = arith.constant 7 : i64
  %spare = memref.alloca() : memref<64xi64>
  cf.br ^head(%c0 : index)
^head(%i: index):
  %j = arith.addi %i, %c1 : index
  %found = arith.cmpi eq, %j, %n : index
  cf.cond_br %found, ^hit, ^latch
^latch:
  cf.cond_br %flag, ^head(%j : index), ^done(%spare : memref<64xi64>)
^hit:
  %b = memref.alloca() : memref<64xi64>
  cf.br ^done(%b : memref<64xi64>)
^done(%m: memref<64xi64>):
  memref.store %v, %m[%c0] : memref<64xi64>
  %r = memref.load %m[%c0] : memref<64xi64>
  return %r : i64
}
func.func @main() -> i64 {
  %t = arith.constant true
  %r = call @kernel(%t) : (i1) -> i64
  return %r : i64
}
// STDERR: fail_into_loop_of_branches.mlir:17:8: error: cannot hoist (unknown): %b would pile up on the stack in a loop of branches
// STDERR:   %b = memref.alloca() : memref<64xi64>
// STDERR:        ^
// STDERR: fail_into_loop_of_branches.mlir:13:3: note: it would have to go before this branch
// STDERR:   cf.cond_br %found, ^hit, ^latch
// STDERR:   ^
// STATUS: 1
