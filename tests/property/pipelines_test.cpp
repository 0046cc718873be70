// Everything together: random programs of each kind, through random sequences of all passes and
// steps.
#include <doctest/doctest.h>

#include "ir/diagnostic.h"
#include "tests/property/property.h"

namespace minir {
namespace {

RandomProgram programOfAnyKind(uint64_t seed) {
  if (seed % 5 == 3) return tensorProgram(seed);
  return seed % 5 == 4 ? bufferProgram(seed) : affineProgram(seed);
}

/// Small values, so that the small random programs are affected.
std::string anyValueOf(const Option& option, Random& random) {
  switch (option.type) {
    case OptionType::Integer:
      return std::to_string(std::max<int64_t>(option.least, random.between(1, 4)));
    case OptionType::IntegerList: return random.pick({"2,3", "4,1,2"});
    case OptionType::Number: return random.pick({"0", "2.5"});
    case OptionType::Choice: return std::string(random.pick(option.choices));
    default: return random.pick({"true", "false"});
  }
}

std::string anyPassFlag(const Pass& pass, Random& random) {
  if (pass.name == "affine-loop-permute")
    return fmt::format("--{}=permutation-map={}", pass.name,
                       random.pick({"1,0", "1,2,0", "2,1,0"}));
  std::string flag = fmt::format("--{}=", pass.name);
  for (const Option& option : pass.options) {
    bool onlyAnalyses = contains(
        std::vector{"test-analysis-only", "print-conflicts", "dump-alias-sets"}, option.name);
    // The judge compiles for one kind of memory.
    if (option.name.ends_with("-space"))
      flag += fmt::format("{}=0 ", option.name);
    else if (option.name == "bufferize-function-boundaries")
      flag += fmt::format("{} ", option.name);
    else if (option.name == "buffer-alignment")
      flag += "buffer-alignment=16 ";
    else if (!onlyAnalyses && random.chance(35))
      flag += fmt::format("{}={} ", option.name, anyValueOf(option, random));
  }
  return flag;
}

std::string anyStepOf(const RandomProgram& program, Random& random) {
  std::vector<std::string> nest = random.pick(program.nests);
  std::string other = random.pick(program.nests).front();
  std::string buffer = random.pick(program.buffers);
  size_t depth = random.between(0, static_cast<int>(nest.size()) - 1);
  int number = random.between(2, 4);
  const char* form = random.pick(
      {"unroll {0} {2}", "unroll {0} full", "promote {0}", "normalize {0}", "jam {0} {2}",
       "tile {0} {2}", "parallelize {0}", "copy {0}", "copy {0} {4}", "copy {0} dma; pipeline {0}",
       "fuse {3} {5}", "fuse {5} {3} 1", "independent {4} {0}", "hoist {4}", "to-stack {4}"});
  if (depth + 1 < nest.size() && random.chance(60))
    form = random.pick({"tile {0},{1} {2},3", "tile {0},{1} 2,{2} separate", "tile {0},{1} %n,%m",
                        "permute {1},{0}", "skew {1} {0} 1", "coalesce {0},{1}"});
  return fmt::format(fmt::runtime(form), nest[depth], nest[std::min(depth + 1, nest.size() - 1)],
                     number, other, buffer, nest.front());
}

}  // namespace

TEST_CASE("random pipelines of all passes and steps keep results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    const std::vector<Pass>& passes = testRegistry().passes;
    std::vector<Flags> runs;
    bool hasNames = !program.nests.empty() && !program.buffers.empty();
    if (program.text.find("tensor<") != std::string::npos) {
      const Pass& bufferize = *std::ranges::find(passes, "one-shot-bufferize", &Pass::name);
      runs.push_back({random.pick({"--cse", "--canonicalize", "--loop-invariant-code-motion"})});
      runs.push_back({anyPassFlag(bufferize, random), "--convert-linalg-to-affine-loops"});
    }
    for (int count = random.between(2, 5); count > 0; --count) {
      if (hasNames && random.chance(35)) {
        runs.push_back({"-e", anyStepOf(program, random)});
        continue;
      }
      // Neighbouring passes share a run, and so see each other's IR as it is in memory.
      if (runs.empty() || runs.back().front() == "-e") runs.push_back({"--remarks=all"});
      const Pass& pass = passes[random.between(0, static_cast<int>(passes.size()) - 1)];
      runs.back().push_back(anyPassFlag(pass, random));
    }
    return runs;
  };
  checkKeepsResults(programOfAnyKind, choose, /*leastChangedPercent=*/70, /*quickCount=*/100);
}

}  // namespace minir
