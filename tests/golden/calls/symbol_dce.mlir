// ARGS: opt --symbol-dce
memref.global "private" @used : memref<i8> = dense<1>
memref.global "private" @only_by_dead : memref<i8> = dense<2>
func.func private @dead() {
  %m = memref.get_global @only_by_dead : memref<i8>
  func.call @dead() : () -> ()
  return
}
func.func private @in_text()
module @inner {
  func.func nested @named()
  func.func private @in_text()
}
func.func @main() {
  %m = memref.get_global @used : memref<i8>
  "other.op"() {filter = #other.filter<@in_text>, callee = @inner::@named} : () -> ()
  return
}
// STDOUT: module {
// STDOUT:   memref.global "private" @used : memref<i8> = dense<1>
// STDOUT:   func.func private @in_text()
// STDOUT:   module @inner {
// STDOUT:     func.func nested @named()
// STDOUT:   }
// STDOUT:   func.func @main() {
// STDOUT:     %m = memref.get_global @used : memref<i8>
// STDOUT:     "other.op"() {callee = @inner::@named, filter = #other.filter<@in_text>} : () -> ()
// STDOUT:     return
// STDOUT:   }
// STDOUT: }
