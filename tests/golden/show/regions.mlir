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
// STDOUT: @kinds
// STDOUT:   line 4  scf.while: has a loop
// STDOUT:     entry     -> region 0
// STDOUT:     region 0  -> region 1, exit  repeats
// STDOUT:     region 1  -> region 0        repeats
// STDOUT:   line 7  scf.if: no loop
// STDOUT:     entry     -> region 0, exit
// STDOUT:     region 0  -> exit
// STDOUT:   line 11  scf.index_switch: no loop
// STDOUT:     entry     -> region 0, region 1
// STDOUT:     region 0  -> exit
// STDOUT:     region 1  -> exit
// STDOUT:   line 17  my."quoted": has a loop (assumed: the op does not state its edges)
// STDOUT:     entry     -> region 0, exit
// STDOUT:     region 0  -> region 0, exit  repeats
// STDOUT:
// STDOUT: @constant
// STDOUT:   line 24  %r = scf.if: no loop
// STDOUT:     entry     -> region 0, region 1 (ruled out by constants)
// STDOUT:     region 0  -> exit
// STDOUT:     region 1  -> exit
// STDOUT: digraph {
// STDOUT:   node [shape=box, fontname=monospace];
// STDOUT:   subgraph cluster0 { label="line 24: %r = scf.if";
// STDOUT:   op16exit [label="exit", shape=ellipse];
// STDOUT:   op16entry [label="entry", shape=ellipse];
// STDOUT:   op16entry -> op16region0;
// STDOUT:   op16entry -> op16region1 [style=dotted];
// STDOUT:   op16region0 [label="region 0"];
// STDOUT:   op16region0 -> op16exit;
// STDOUT:   op16region1 [label="region 1"];
// STDOUT:   op16region1 -> op16exit;
// STDOUT:   }
// STDOUT: }
