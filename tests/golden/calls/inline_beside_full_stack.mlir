// ARGS: opt --inline=default-pipeline=
// Kept until @main returns, the small buffer would still be there while @large fills the stack.
func.func private @small(%v: i8) {
  %buf = memref.alloca() : memref<60000xi8>
  affine.store %v, %buf[0] : memref<60000xi8>
  return
}
func.func private @large(%v: i8) attributes {no_inline} {
  %buf = memref.alloca() : memref<8350000xi8>
  affine.store %v, %buf[0] : memref<8350000xi8>
  return
}
func.func @main(%v: i8) {
  call @small(%v) : (i8) -> ()
  call @large(%v) : (i8) -> ()
  return
}
// STDOUT: module {
// STDOUT:   func.func private @large(%v: i8) attributes {no_inline} {
// STDOUT:     %buf = memref.alloca() : memref<8350000xi8>
// STDOUT:     affine.store %v, %buf[0] : memref<8350000xi8>
// STDOUT:     return
// STDOUT:   }
// STDOUT:   func.func @main(%v: i8) {
// STDOUT:     memref.alloca_scope  {
// STDOUT:       %buf = memref.alloca() : memref<60000xi8>
// STDOUT:       affine.store %v, %buf[0] : memref<60000xi8>
// STDOUT:     }
// STDOUT:     call @large(%v) : (i8) -> ()
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
// STDERR: inline_beside_full_stack.mlir:15:3: remark: cannot inline (unprofitable): the call or @large is marked `no_inline`
// STDERR:   call @large(%v) : (i8) -> ()
// STDERR:   ^
