// What the fuzz targets share. docs/testing.md says how to run them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_module.h"

namespace minir {

/// How the command line, and each line of a script or of an argument's file, begin in an input.
constexpr std::string_view kArgumentsLine = "// ARGS: ", kFileLine = "// FILE: ";

/// Each target defines this. It aborts on a fault.
void fuzzOne(std::string_view input);

[[noreturn]] void reportFault(std::string_view what, std::string_view details);

/// Runs a command line with small limits. Output that does not verify is a fault.
CommandResult runWithinLimits(std::vector<std::string> words, std::string_view program);

}  // namespace minir
