// ARGS: show livenes
// ARGS: show loops --dot
// ARGS: show loops -f mane
func.func @main() {
  return
}
// STDERR: minir: error: unknown topic `livenes`; did you mean `liveness`?
// STATUS: 2
// STDERR: minir: error: `show loops` has no picture for --dot
// STATUS: 2
// STDERR: minir: error: there is no function @mane; the choices are main
// STATUS: 1
