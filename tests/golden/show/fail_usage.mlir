// ARGS: show livenes
// ARGS: show everything
// ARGS: show loops --dot
// ARGS: show loops -f mane
func.func @main() {
  return
}
