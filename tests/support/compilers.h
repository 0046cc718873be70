// The C compilers that the tests of compiled code use.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "tools/native/executor.h"

namespace minir {

/// Those of `gcc` and `clang` that are installed, with every warning an error and UBSan on.
inline std::vector<native::Compiler> strictCompilers() {
  std::vector<native::Compiler> compilers;
  for (const char* name : {"gcc", "clang"})
    if (platform::runChild({.command = {name, "--version"}}).kind == platform::ChildEnd::Succeeded)
      compilers.push_back({{name},
                           {"-std=c11", "-O1", "-march=native", "-Wall", "-Wextra", "-Werror",
                            "-fsanitize=undefined", "-fno-sanitize-recover=all"}});
  if (compilers.empty()) throw std::runtime_error("this test needs gcc or clang");
  return compilers;
}

/// If the compiler fails, what is thrown has its messages.
inline execution::Execution runOrExplain(native::NativeExecutor& executor, Operation& function,
                                         Span<execution::Input> inputs) {
  try {
    return executor.run(function, inputs, {});
  } catch (const Error& error) {
    std::string text = error.what();
    for (const Note& note : error.diagnostic().notes) text += '\n' + note.message;
    throw std::runtime_error(text);
  }
}

}  // namespace minir
