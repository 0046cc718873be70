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
// STDOUT: @count
// STDOUT:   line 5  body of @count
// STDOUT:     block  branches to   immediate dominator  immediate post-dominator
// STDOUT:     entry  ^head         -                    ^head
// STDOUT:     ^head  ^body, ^exit  entry                ^exit                     on a cycle
// STDOUT:     ^body  ^head         ^head                ^head                     on a cycle
// STDOUT:     ^exit  -             ^head                -
// STDOUT:     ^dead  -             -                    -                         unreachable
// STDOUT: digraph {
// STDOUT:   node [shape=box, fontname=monospace];
// STDOUT:   subgraph cluster0 { label="@count";
// STDOUT:   block1 [label="entry"];
// STDOUT:   block1 -> block2 [style=dotted, constraint=false];
// STDOUT:   block2 [label="^head"];
// STDOUT:   block1 -> block2;
// STDOUT:   block2 -> block3 [style=dotted, constraint=false];
// STDOUT:   block2 -> block4 [style=dotted, constraint=false];
// STDOUT:   block3 [label="^body"];
// STDOUT:   block2 -> block3;
// STDOUT:   block3 -> block2 [style=dotted, constraint=false];
// STDOUT:   block4 [label="^exit"];
// STDOUT:   block2 -> block4;
// STDOUT:   block6 [label="^dead"];
// STDOUT:   block3 -> block5 [label="line 13  body of affine.for %i"];
// STDOUT:   block5 [label="entry"];
// STDOUT:   }
// STDOUT: }
// STDOUT: @count
// STDOUT:   line 5  body of @count
// STDOUT:     entry
// STDOUT:       live in   -
// STDOUT:       line 7    last use of %zero
// STDOUT:       live out  %n, %m
// STDOUT:     ^head
// STDOUT:       live in   %n, %m
// STDOUT:       line 10   last use of %more
// STDOUT:       live out  %n, %m, %k
// STDOUT:     ^body
// STDOUT:       live in   %n, %m, %k
// STDOUT:       line 13   last use of %k
// STDOUT:       line 16   last use of %next
// STDOUT:       live out  %n, %m
// STDOUT:     ^exit
// STDOUT:       live in   %k
// STDOUT:       line 18   last use of %k
// STDOUT:       live out  -
// STDOUT:     ^dead
// STDOUT:       live in   %zero
// STDOUT:       line 20   last use of %zero
// STDOUT:       live out  -
// STDOUT:   line 13  body of affine.for %i
// STDOUT:     live in  %m, %k
// STDOUT: @count
// STDOUT:   line 9   depth 0  cycle of branches at ^head  trip count unknown
// STDOUT:   line 13  depth 1    affine.for %i             4 trips
