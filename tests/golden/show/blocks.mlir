// ARGS: show dominance
// ARGS: show dominance --dot
// ARGS: show liveness
// ARGS: show loops
func.func @count(%n: i32, %m: memref<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  cf.br ^head(%zero : i32)
^head(%k: i32):
  %more = arith.cmpi slt, %k, %n : i32
  cf.cond_br %more, ^body, ^exit
^body:
  %next = arith.addi %k, %n : i32
  affine.for %i = 0 to 4 {
    affine.store %k, %m[] : memref<i32>
  }
  cf.br ^head(%next : i32)
^exit:
  return %k : i32
^dead:
  return %zero : i32
}
