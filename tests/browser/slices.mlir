func.func @flow(%n: index, %flag: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %one, %b = %two) -> (i32, i32) {
    %x = arith.addi %a, %a : i32
    %y = arith.muli %b, %b : i32
    scf.yield %x, %y : i32, i32
  }
  %picked = scf.if %flag -> i32 {
    scf.yield %r#0 : i32
  } else {
    scf.yield %one : i32
  }
  %twice = arith.addi %r#1, %r#1 : i32
  cf.br ^end(%picked : i32)
^end(%last: i32):
  %sum = arith.addi %last, %last : i32
  return %sum, %twice : i32, i32
}
