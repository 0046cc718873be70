// Halves an even number, triples an odd one and adds 1, and counts the rounds until it is 1.
func.func @collatz(%start: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %end:2 = scf.while (%n = %start, %count = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi sgt, %n, %c1 : i32
    scf.condition(%more) %n, %count : i32, i32
  } do {
  ^bb0(%m: i32, %rounds: i32):
    %odd = arith.trunci %m : i32 to i1
    %next = scf.if %odd -> i32 {
      %triple = arith.muli %m, %c3 : i32
      %up = arith.addi %triple, %c1 : i32
      scf.yield %up : i32
    } else {
      %down = arith.shrsi %m, %c1 : i32
      scf.yield %down : i32
    }
    %counted = arith.addi %rounds, %c1 : i32
    scf.yield %next, %counted : i32, i32
  }
  return %end#1 : i32
}
