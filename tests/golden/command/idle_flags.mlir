// ARGS: opt -o /dev/null --arg n=1 --seed 2 --max-heap 1M --trials 3 --tolerance 0.1 --html-nests 1
// ARGS: opt -o /dev/null --arg n=1 --max-heap 1M --trials 3 --cache 1K,4,16
// ARGS: opt -o /dev/null --arg n=1 --max-heap 1M --trials 3 --check
func.func @f(%n: index) {
  return
}
// STDERR: minir: warning: --html-nests does nothing without --html
// STDERR: minir: warning: --trials does nothing without --check
// STDERR: minir: warning: --tolerance does nothing without --check
// STDERR: minir: warning: --max-heap does nothing without --check or --cache
// STDERR: minir: warning: --arg does nothing without --check, --cache or --time
// STDERR: minir: warning: --seed does nothing without --check, --cache or --time
// STDERR: minir: warning: --trials does nothing without --check
// STDERR: cache at the start: 0 misses in 0 accesses
// STDERR: check: 0 functions checked, 0 unchecked
