// ARGS: run --threads 2
// ARGS: run --native --stats
// ARGS: opt --native
func.func @main() {
  return
}
// STDERR: minir: error: --threads is for compiled code, so it needs --native; the interpreter has one thread
// STATUS: 2
// STDERR: minir: error: only the interpreter counts, so --stats and --cache do not go with --native or --time
// STATUS: 2
// STDERR: minir: error: --native says how --check runs the program, and does nothing without it
// STATUS: 2
