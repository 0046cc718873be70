// ARGS: opt --mlir-print-debuginfo --mlir-print-local-scope
#early = loc("kernel.c":1:1)
module {
  func.func @f(%x: i32 loc("x"(#early))) {
    "my.op"() : () -> () loc(callsite("inner" at "kernel.c":4:2 to :9))
    "my.op"() : () -> () loc(fused<"cse">["kernel.c":5:2, "kernel.c":6:2 to 7:1])
    return loc(#late)
  } loc(#early)
} loc(unknown)
#late = loc("kernel.c":8:1)
// STDOUT: module {
// STDOUT:   func.func @f(%x: i32 loc("x"("kernel.c":1:1))) {
// STDOUT:     "my.op"() : () -> () loc(callsite("inner" at "kernel.c":4:2 to :9))
// STDOUT:     "my.op"() : () -> () loc(fused<"cse">["kernel.c":5:2, "kernel.c":6:2 to 7:1])
// STDOUT:     return loc("kernel.c":8:1)
// STDOUT:   } loc("kernel.c":1:1)
// STDOUT: } loc(unknown)
