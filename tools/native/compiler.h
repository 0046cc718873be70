// Compiling C with the user's compiler, and running what it makes.
//
// A compiled program is kept in memory. Files exist only while a compiler runs or a program starts,
// and interrupts are held for that long, so none is left behind however a run ends.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/platform/process.h"
#include "tools/native/c/program.h"

namespace minir::native {

struct Compiler {
  /// `$CC` or `cc`, and `$CFLAGS` or `-O3 -march=native`. Both are split at white space.
  static Compiler ofEnvironment();

  std::vector<std::string> command, flags;
};

struct CompiledProgram {
  std::string bytes;
  bool usesOpenMP = false;
};

/// With OpenMP if it is wanted and the compiler has it. `tick` is called while it waits. Throws
/// `Error` if there is no compiler, if it fails, and on an interrupt.
CompiledProgram compile(const Compiler& compiler, const Source& source, bool wantsOpenMP,
                        const std::function<void()>& tick);

/// `child.command` has only the arguments. Throws `Error` unless the program ran, and on an
/// interrupt.
platform::ChildEnd runCompiled(const CompiledProgram& program, platform::Child child);

}  // namespace minir::native
