// Tests of the generators and of the check itself.
#include "tests/property/property.h"

#include <doctest/doctest.h>

#include "ir/dialects/affine.h"

namespace minir {

TEST_CASE("random programs are valid, run without a trap, and print to a fixed point") {
  for (Generator generator : {affineProgram, tensorProgram, bufferProgram}) {
    for (uint64_t seed : seeds(40)) {
      std::string text = generator(seed).text;
      INFO("seed ", seed, "\n", text);
      REQUIRE(errorOf(text) == "");
      std::string printed = runCommand({"opt", "-"}, text).out;
      std::string generic = runCommand({"opt", "-", "--mlir-print-op-generic"}, text).out;
      REQUIRE(runCommand({"opt", "-"}, printed).out == printed);
      REQUIRE(runCommand({"opt", "-", "--renumber"}, generic).out ==
              runCommand({"opt", "-", "--renumber"}, text).out);
      CHECK(runCommand({"run", "-"}, text).status == 0);
    }
  }
}

TEST_CASE("the check catches a pass that drops the last iteration of a loop") {
  Registry registry = builtinRegistry();
  auto dropLastIteration = [](Operation& root, const OptionValues&, PassContext&) {
    for (AffineForOp loop : collect<AffineForOp>(root))
      if (loop.constantUpper()) loop.setUpperBound(*loop.constantUpper() - 1);
  };
  registry.passes.push_back({.name = "wrong", .run = dropLastIteration});
  auto wrong = [](const RandomProgram&, Random&) { return std::vector<Flags>{{"--wrong"}}; };
  Tally tally = tryOnRandomPrograms(affineProgram, wrong, 20, registry);
  CHECK(std::ssize(tally.faults) * 2 > tally.programs);
  CHECK(tally.faults.front().find("but got") != std::string::npos);
}

}  // namespace minir
