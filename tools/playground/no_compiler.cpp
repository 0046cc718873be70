// In the place of tools/native/executor.cpp. With this, the linker leaves out all that only serves
// to compile C and run it.
#include "tools/native/executor.h"

namespace minir::native {

execution::Execution NativeExecutor::run(Operation&, Span<execution::Input>,
                                         const execution::RunOptions&) {
  fail({}, "a browser has no C compiler, so --native and --time need an installed minir");
}

}  // namespace minir::native
