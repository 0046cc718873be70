#include <doctest/doctest.h>

#include <optional>
#include <string>

#include "tests/property/property.h"
#include "tests/support/mutants.h"
#include "tools/files.h"

namespace minir {
namespace {

TEST_CASE("mutants of random programs are found, and none is called the same") {
  int found = 0, made = 0;
  for (uint64_t seed : seeds(6)) {
    int number = 0;
    for (Generator generator : {affineProgram, tensorProgram, bufferProgram}) {
      std::string program = generator(seed).text;
      // For tests/mutation, which measures the same at length.
      if (!saveFolder().empty())
        writeFile(fmt::format("{}/{}-{}.mlir", saveFolder(), seed, number++), program);
      Random random(seed);
      std::optional<Mutant> mutant = mutate(program, random);
      if (!mutant || !saveFolder().empty()) continue;
      Fate fate = fateOf(program, *mutant, /*isAlone=*/false);
      CAPTURE(program);
      CAPTURE(mutant->change);
      CHECK(fate != Fate::Same);
      ++made;
      found += fate == Fate::Different ? 1 : 0;
    }
  }
  CHECK(2 * found >= made);
}

}  // namespace
}  // namespace minir
