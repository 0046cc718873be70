// ARGS: show aliases
// ARGS: show aliases --dot -f kernel
memref.global @"table \"1\" & <2>" : memref<8xi32>
func.func @kernel(%A: memref<8xi32>, %B: memref<8xi32>, %C: memref<8xi32>, %c: i1) -> memref<8xi32> {
  %g = memref.get_global @"table \"1\" & <2>" : memref<8xi32>
  %t = memref.alloc() : memref<8xi32>
  %half = memref.subview %B[0] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1]>>
  %either = arith.select %c, %A, %g : memref<8xi32>
  memref.copy %either, %t : memref<8xi32> to memref<8xi32>
  memref.copy %t, %B : memref<8xi32> to memref<8xi32>
  return %t : memref<8xi32>
}
func.func @main(%c: i1, %slot: memref<memref<8xi32>>) {
  %x = memref.alloc() : memref<8xi32>
  %y = memref.alloc() : memref<8xi32>
  %r = func.call @kernel(%x, %y, %x, %c) : (memref<8xi32>, memref<8xi32>, memref<8xi32>, i1) -> memref<8xi32>
  memref.store %y, %slot[] : memref<memref<8xi32>>
  %loaded = memref.load %slot[] : memref<memref<8xi32>>
  return
}
// STDOUT: @kernel
// STDOUT:   line 4  %A       argument; may overlap @"table \221\22 & <2>", %C
// STDOUT:   line 4  %B       argument
// STDOUT:   line 4  %C       argument; may overlap @"table \221\22 & <2>", %A
// STDOUT:   line 5  %g       is in @"table \221\22 & <2>"
// STDOUT:   line 6  %t       allocation; escapes: it is returned (line 11)
// STDOUT:   line 7  %half    is in %B
// STDOUT:   line 8  %either  may be in @"table \221\22 & <2>", %A
// STDOUT:
// STDOUT: @main
// STDOUT:   line 13  %slot    argument; may overlap unknown memory
// STDOUT:   line 14  %x       allocation
// STDOUT:   line 15  %y       allocation; may overlap unknown memory; escapes: it is stored in memory (line 17)
// STDOUT:   line 16  %r       allocation
// STDOUT:   line 18  %loaded  may be in unknown memory
// STDOUT:   line 16  call of @kernel  may read %x, @"table \221\22 & <2>"; may write %y; may allocate %r
// STDOUT: digraph {
// STDOUT:   node [shape=box, fontname=monospace];
// STDOUT:   subgraph cluster0 { label="@kernel";
// STDOUT:   op9buffer8589934592 [label="%A"];
// STDOUT:   op9buffer4294967297 [label="@\"table \\221\\22 &amp; <2>\""];
// STDOUT:   op9buffer8589934592 -> op9buffer4294967297 [label="may overlap", style=dashed, dir=none];
// STDOUT:   op9buffer8589934593 [label="%B"];
// STDOUT:   op9buffer8589934594 [label="%C"];
// STDOUT:   op9buffer8589934594 -> op9buffer4294967297 [label="may overlap", style=dashed, dir=none];
// STDOUT:   op9buffer8589934594 -> op9buffer8589934592 [label="may overlap", style=dashed, dir=none];
// STDOUT:   op9buffer4294967297 -> value4;
// STDOUT:   value4 [label="%g", shape=ellipse];
// STDOUT:   op9buffer5 [label="%t"];
// STDOUT:   op9buffer8589934593 -> value6;
// STDOUT:   value6 [label="%half", shape=ellipse];
// STDOUT:   op9buffer4294967297 -> value7;
// STDOUT:   op9buffer8589934592 -> value7;
// STDOUT:   value7 [label="%either", shape=ellipse];
// STDOUT:   }
// STDOUT: }
