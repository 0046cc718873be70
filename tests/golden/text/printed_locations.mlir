// ARGS: opt --renumber --mlir-print-debuginfo
module {
  func.func @f(%x: i32 loc("f.c":1:8)) {
    "test.a"() : () -> () loc(callsite("g" at "f.c":2:3))
    "test.b"() : () -> () loc(fused["f.c":2:3, unknown, "f.c":3:1 to :9, "f.c":2:3])
    return loc("end"("f.c":1:8))
  } loc("f.c":1:1)
} loc(unknown)
// STDOUT: #loc2 = loc("f.c":1:8)
// STDOUT: module {
// STDOUT:   func.func @f(%arg0: i32 loc("f.c":1:8)) {
// STDOUT:     "test.a"() : () -> () loc(#loc6)
// STDOUT:     "test.b"() : () -> () loc(#loc7)
// STDOUT:     return loc(#loc8)
// STDOUT:   } loc(#loc1)
// STDOUT: } loc(#loc)
// STDOUT: #loc = loc(unknown)
// STDOUT: #loc1 = loc("f.c":1:1)
// STDOUT: #loc3 = loc("g")
// STDOUT: #loc4 = loc("f.c":2:3)
// STDOUT: #loc5 = loc("f.c":3:1 to :9)
// STDOUT: #loc6 = loc(callsite(#loc3 at #loc4))
// STDOUT: #loc7 = loc(fused[#loc4, #loc5])
// STDOUT: #loc8 = loc("end"(#loc2))
