#include <doctest/doctest.h>

#include "tests/property/property.h"
#include "transforms/locality/data_copy.h"
#include "transforms/locality/pipeline.h"

namespace minir {
namespace {

int numPipelinedPrograms = 0;

void pipelineAndCount(Operation& root, const OptionValues&, PassContext& context) {
  uint64_t before = root.context().revision();
  pipelineDataTransfers(root, context);
  numPipelinedPrograms += root.context().revision() != before;
}

/// The pass counts its capacity in KiB, in which any random program fits. This one counts bytes.
const Registry& registryWithTinyMemory() {
  static const Registry registry = [] {
    Registry result = builtinRegistry();
    result.passes.push_back({"copy-to-tiny-memory",
                             "",
                             {integerOption("bytes", ""), flagOption("dma", "")},
                             [](Operation& root, const OptionValues& given, PassContext& context) {
                               generateDataCopies(root,
                                                  {.generateDma = given.flag("dma"),
                                                   .fastMemCapacityBytes = given.integer("bytes")},
                                                  context);
                             }});
    result.passes.push_back({"pipeline-and-count", "", {}, pipelineAndCount});
    return result;
  }();
  return registry;
}

}  // namespace

TEST_CASE("the copy pass keeps results") {
  auto choose = [](const RandomProgram&, Random& random) {
    const char* options = random.pick(
        {"fast-mem-space=0", "generate-dma", "generate-dma fast-mem-space=0",
         "generate-dma min-dma-transfer=64", "skip-non-unit-stride-loops", "fast-mem-capacity=1"});
    return std::vector<Flags>{{fmt::format("--affine-data-copy-generate={}", options)}};
  };
  checkKeepsResults(affineProgram, choose, /*leastChangedPercent=*/70, /*quickCount=*/30);
}

TEST_CASE("copies at any depth, of tiles too, and then pipelining keep results") {
  auto choose = [](const RandomProgram&, Random& random) {
    std::vector<Flags> runs;
    if (random.pick({true, false})) runs.push_back({"--affine-loop-tile=tile-size=3"});
    int bytes = random.pick({16, 48, 100, 200, 400});
    const char* way = random.pick({"", "dma", "dma"});
    runs.push_back({fmt::format("--copy-to-tiny-memory=bytes={} {}", bytes, way)});
    runs.push_back({"--pipeline-and-count"});
    return runs;
  };
  numPipelinedPrograms = 0;
  Tally tally = tryOnRandomPrograms(affineProgram, choose, 30, registryWithTinyMemory());
  for (const std::string& fault : tally.faults) FAIL_CHECK(fault);
  CHECK(tally.changed * 100 >= tally.programs * 70);
  CHECK(numPipelinedPrograms * 100 >= tally.programs * 25);
}

TEST_CASE("staging any loop and pipelining the one around it keeps results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    std::vector<Flags> runs;
    for (int count = 0; count < 2 && !program.nests.empty(); ++count) {
      std::vector<std::string> nest = random.pick(program.nests);
      std::string buffer = random.pick({true, false}) ? random.pick(program.buffers) : "";
      runs.push_back({"-e", fmt::format("copy {} {} dma", nest.back(), buffer)});
      if (nest.size() > 1)
        runs.push_back({"-e", fmt::format("pipeline {}", nest[nest.size() - 2])});
    }
    return runs;
  };
  checkKeepsResults(affineProgram, choose, /*leastChangedPercent=*/50, /*quickCount=*/30);
}

}  // namespace minir
