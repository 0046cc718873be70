// The property that every transform must have: `@main` returns what it did before.
//
//   checkKeepsResults(affineProgram, {"--affine-loop-tile"}, /*leastChangedPercent=*/50);
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/property/programs.h"
#include "tests/support/random.h"
#include "tests/support/seeds.h"
#include "tests/support/test_module.h"

namespace minir {

using Generator = RandomProgram (*)(uint64_t seed);
/// Arguments for `minir opt`.
using Flags = std::vector<std::string>;
/// Runs of `minir opt`, each on the output of the last that succeeded. A step may be refused, or
/// name a loop that an earlier one removed; any other failure is a fault.
using ChooseRuns = std::function<std::vector<Flags>(const RandomProgram&, Random&)>;

/// A `shift` of `loop` that gives each statement, which ends in an op without results, its own
/// delay.
std::string shiftStep(const RandomProgram& program, const std::string& loop, Random& random);

struct Tally {
  int programs = 0;
  int changed = 0;
  std::vector<std::string> faults;  ///< Each with its seed, flags and program.
};

Tally tryOnRandomPrograms(Generator generator, const ChooseRuns& choose, int quickCount,
                          const Registry& registry = testRegistry());

/// Fails the current test on any fault, or if too few programs change.
void checkKeepsResults(Generator generator, const ChooseRuns& choose, int leastChangedPercent,
                       int quickCount = 60);
void checkKeepsResults(Generator generator, const Flags& flags, int leastChangedPercent,
                       int quickCount = 60);

}  // namespace minir
