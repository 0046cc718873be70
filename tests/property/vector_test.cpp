#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/property/property.h"
#include "tests/property/vector_programs.h"

namespace minir {
namespace {

std::string anyVectorizeStep(const RandomProgram& program, Random& random) {
  std::string loop = random.pick(random.pick(program.nests));
  int lanes = random.pick({2, 2, 3, 4});
  return fmt::format("vectorize {} {}{}", loop, lanes,
                     random.pick({"", "", "", " masked", " masked", " ordered", " ordered"}));
}

/// A step that reorders the iterations of a nest, or moves its accesses.
std::string anyReorderingStep(const RandomProgram& program, Random& random) {
  std::vector<std::string> nest = random.pick(program.nests);
  std::string loop = random.pick(nest);
  switch (random.between(0, 9)) {
    case 0: return fmt::format("tile {},{} 2,3", nest.front(), nest.back());
    case 1:
      return nest.size() > 1 ? fmt::format("permute {},{}", nest[1], nest[0]) : "normalize " + loop;
    case 2: return fmt::format("jam {} 2", loop);
    case 3: return fmt::format("unroll {} 2", loop);
    case 4: return fmt::format("fuse {} {}", nest.front(), random.pick(program.nests).front());
    case 5: return "copy " + loop;
    case 6: return fmt::format("{} {}", random.pick({"fission", "reverse", "carry"}), loop);
    case 7:
      return fmt::format("fuse {} {} shift", nest.front(), random.pick(program.nests).front());
    case 8: return fmt::format("peel {} {} 1", loop, random.pick({"first", "last"}));
    default: return "parallelize " + loop;
  }
}

constexpr const char* kPassesThatMoveAccesses[] = {"--affine-scalrep",
                                                   "--affine-loop-invariant-code-motion",
                                                   "--affine-loop-fusion=maximal",
                                                   "--affine-data-copy-generate=generate-dma=false",
                                                   "--affine-loop-fission",
                                                   "--affine-loop-schedule",
                                                   "--affine-parallelize",
                                                   "--affine-loop-tile=tile-size=2",
                                                   "--canonicalize",
                                                   "--cse",
                                                   "--lower-affine"};

}  // namespace

TEST_CASE("vectorizing any loop, inner or outer, keeps results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    std::vector<Flags> runs;
    for (int count = 0; count < 3 && !program.nests.empty(); ++count)
      runs.push_back({"-e", anyVectorizeStep(program, random)});
    return runs;
  };
  checkKeepsResults(affineProgram, choose, /*leastChangedPercent=*/40);
}

TEST_CASE("the vectorizing pass keeps results, and so do other transforms after it") {
  auto choose = [](const RandomProgram& program, Random& random) {
    const char* options = random.pick({"2", "4", "3 vectorize-reductions", "2,2"});
    std::vector<Flags> runs = {
        {fmt::format("--affine-super-vectorize=virtual-vector-size={}", options)}};
    if (!program.nests.empty()) runs.push_back({"-e", anyReorderingStep(program, random)});
    runs.push_back(
        {kPassesThatMoveAccesses[random.between(0, std::ssize(kPassesThatMoveAccesses) - 1)]});
    return runs;
  };
  checkKeepsResults(affineProgram, choose, /*leastChangedPercent=*/70);
}

TEST_CASE("no transform takes an access of several elements for an access of one") {
  for (const char* pass : kPassesThatMoveAccesses)
    checkKeepsResults(vectorProgram, Flags{pass}, /*leastChangedPercent=*/0, /*quickCount=*/15);
  auto choose = [](const RandomProgram& program, Random& random) {
    std::vector<Flags> runs;
    for (int count = 0; count < 3; ++count)
      runs.push_back({"-e", anyReorderingStep(program, random)});
    return runs;
  };
  checkKeepsResults(vectorProgram, choose, /*leastChangedPercent=*/50);
}

TEST_CASE("bufferizing or lowering scf.forall and transfers keeps results") {
  auto choose = [](const RandomProgram&, Random& random) {
    std::vector<Flags> runs;
    if (random.chance(30))
      runs.push_back({random.pick({"--scf-forall-to-for", "--canonicalize", "--cse"})});
    runs.push_back({fmt::format("--one-shot-bufferize=bufferize-function-boundaries {}",
                                random.pick({"", "analysis-heuristic=top-down"}))});
    runs.push_back({random.pick({"--scf-forall-to-for", "--scf-forall-to-parallel",
                                 "--canonicalize", "--fold-memref-alias-ops",
                                 "--buffer-deallocation-pipeline", "--buffer-loop-hoisting"})});
    return runs;
  };
  checkKeepsResults(forallProgram, choose, /*leastChangedPercent=*/100);
}

}  // namespace minir
