// ARGS: show regions
// ARGS: show regions --dot -f constant
func.func @kinds(%c: i1, %n: index) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.if %c {
    }
    scf.yield
  }
  scf.index_switch %n
  case 1 {
    scf.yield
  }
  default {
  }
  "my.\22quoted\22"() ({
    "my.end"() : () -> ()
  }) : () -> ()
  return
}
func.func @constant(%x: i32) -> i32 {
  %true = arith.constant true
  %r = scf.if %true -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
