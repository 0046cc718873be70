#include <doctest/doctest.h>

#include <algorithm>

#include "tests/property/edge_nests.h"
#include "tests/property/property.h"

namespace minir {
namespace {

using Names = std::vector<std::string>;

/// Neighbouring loops of one nest; at least two where it has as many.
Names pickBand(const Names& nest, Random& random) {
  int size = static_cast<int>(nest.size());
  int count = random.between(std::min(2, size), size);
  int start = random.between(0, size - count);
  return {nest.begin() + start, nest.begin() + start + count};
}

std::string tileStep(const Names& band, Random& random) {
  bool byValues = random.chance(25);
  Names sizes = mapToVector(band, [&](const std::string&) -> std::string {
    return byValues ? random.pick({"%n", "%m"}) : random.pick({"1", "2", "3", "4", "20"});
  });
  return fmt::format("tile {} {}{}", joined(band, ","), joined(sizes, ","),
                     random.chance(30) ? " separate" : "");
}

std::string permuteStep(Names band, Random& random) {
  std::rotate(band.begin(), band.begin() + 1, band.end());
  if (band.size() > 2 && random.chance(50)) std::swap(band[0], band[1]);
  return "permute " + joined(band, ",");
}

std::string randomLoopStep(const RandomProgram& program, const Names& nest, Random& random) {
  Names band = pickBand(nest, random);
  std::string loop = random.pick(nest);
  switch (random.between(band.size() > 1 ? -1 : 5, 11)) {
    case -1: return "wavefront " + joined(band, ",");
    case 0:
    case 1: return permuteStep(band, random);
    case 2:
    case 3:
      return fmt::format("skew {} {} {}", band.back(), band.front(), random.pick({-1, 1, 1, 2}));
    case 4: return "coalesce " + joined(band, ",");
    case 5:
    case 6: return tileStep(band, random);
    case 7: return fmt::format("jam {} {}", band.front(), random.between(2, 3));
    case 8: return "normalize " + loop;
    case 9: return "parallelize " + loop;
    case 10: return shiftStep(program, loop, random);
    default: return fmt::format("unroll {} 2", loop);
  }
}

std::string randomLoopPass(Random& random) {
  return random.pick(
      {"--affine-loop-tile=tile-size=3", "--affine-loop-tile=tile-sizes=2,4 separate",
       "--affine-loop-tile=cache-size=1", "--affine-loop-tile-parametric",
       "--affine-loop-permute=permutation-map=1,0", "--affine-loop-permute=permutation-map=1,2,0",
       "--affine-loop-unroll-jam=unroll-jam-factor=2", "--affine-loop-normalize",
       "--affine-loop-normalize=promote-single-iter", "--affine-loop-coalescing",
       "--affine-parallelize=parallel-reductions", "--affine-parallelize=max-nested=1"});
}

void checkLoopPass(const Names& variants, int leastChangedPercent) {
  auto choose = [&](const RandomProgram&, Random& random) {
    return std::vector<Flags>{{random.pick(variants)}};
  };
  checkKeepsResults(affineProgram, choose, leastChangedPercent, /*quickCount=*/30);
}

}  // namespace

TEST_CASE("loop pass: tiling keeps results") {
  checkLoopPass({"--affine-loop-tile=tile-size=3", "--affine-loop-tile=tile-size=2 separate",
                 "--affine-loop-tile=tile-sizes=1,4,3 separate", "--affine-loop-tile=cache-size=1",
                 "--affine-loop-tile-parametric"},
                90);
}

TEST_CASE("loop pass: permuting keeps results") {
  checkLoopPass({"--affine-loop-permute=permutation-map=1,0"}, 40);
}

TEST_CASE("loop pass: unroll-and-jam keeps results") {
  checkLoopPass({"--affine-loop-unroll-jam=unroll-jam-factor=2",
                 "--affine-loop-unroll-jam=unroll-jam-factor=3"},
                60);
}

TEST_CASE("loop pass: normalizing keeps results") {
  checkLoopPass({"--affine-loop-normalize", "--affine-loop-normalize=promote-single-iter"}, 60);
}

TEST_CASE("loop pass: coalescing keeps results") {
  checkLoopPass({"--affine-loop-coalescing"}, 50);
}

TEST_CASE("loop pass: parallelizing keeps results") {
  checkLoopPass({"--affine-parallelize", "--affine-parallelize=parallel-reductions"}, 50);
}

TEST_CASE("loop steps: shifting keeps results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    return mapToVector(program.nests, [&](const Names& nest) {
      return Flags{"-e", shiftStep(program, random.pick(nest), random)};
    });
  };
  checkKeepsResults(affineProgram, choose, /*leastChangedPercent=*/5);
}

TEST_CASE("loop steps: random sequences keep results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    Names nest = random.pick(program.nests);
    std::vector<Flags> runs;
    for (int count = random.between(2, 4); count > 0; --count)
      runs.push_back({"-f", "kernel", "-e", randomLoopStep(program, nest, random)});
    if (random.chance(50)) runs.push_back({randomLoopPass(random)});
    return runs;
  };
  checkKeepsResults(affineProgram, choose, /*leastChangedPercent=*/70);
}

TEST_CASE("loop steps: those on a nest at the edges of arithmetic keep results") {
  auto edgeProgram = +[](uint64_t seed) {
    // The nest at the edge is the last, and only some programs have one.
    for (seed *= 64;; ++seed)
      if (RandomProgram program = affineProgram(seed);
          program.text.find(kEdgeNestMark) != std::string::npos)
        return program;
  };
  auto choose = [](const RandomProgram& program, Random& random) {
    std::vector<Flags> runs;
    for (int count = random.between(1, 2); count > 0; --count)
      runs.push_back({"-f", "kernel", "-e", randomLoopStep(program, program.nests.back(), random)});
    runs.push_back({random.chance(25) ? "--affine-scalrep" : randomLoopPass(random)});
    return runs;
  };
  checkKeepsResults(edgeProgram, choose, /*leastChangedPercent=*/70);
}

TEST_CASE("raising keeps results, and so do steps on the loops that they raise") {
  auto choose = [](const RandomProgram& program, Random& random) {
    Names nest = random.pick(program.nests);
    std::vector<Flags> runs = {{"--lower-affine"}};
    if (random.chance(40)) runs.push_back({random.pick({"--canonicalize", "--cse"})});
    if (random.chance(50))
      runs.push_back({"--raise-scf-to-affine", randomLoopPass(random)});
    else
      runs.push_back({"-f", "kernel", "-e", tileStep(pickBand(nest, random), random)});
    runs.push_back(
        {random.pick({"--affine-raise-from-memref", "--affine-loop-invariant-code-motion"})});
    return runs;
  };
  checkKeepsResults(affineProgram, choose, /*leastChangedPercent=*/100, /*quickCount=*/40);
}

TEST_CASE("loop steps: a forced one gives valid IR, and advice to skew can be followed") {
  for (uint64_t seed : seeds(60)) {
    RandomProgram program = affineProgram(seed);
    Random random(~seed);
    Names nest = random.pick(program.nests);
    std::string step = randomLoopStep(program, nest, random);
    INFO("seed ", seed, ": ", step);
    CommandResult forced =
        runCommand({"opt", "-", "--force", "-f", "kernel", "-e", step}, program.text);
    if (forced.status == 0)
      CHECK(errorOf(forced.out) == "");
    else
      CHECK_MESSAGE(forced.err.find("error: cannot ") != std::string::npos, forced.err);

    std::string refusal =
        runCommand({"opt", "-", "-e", permuteStep(nest, random)}, program.text).err;
    size_t quote = refusal.find("-e '");
    if (quote == std::string::npos) continue;
    std::string advice = refusal.substr(quote + 4, refusal.rfind('\'') - quote - 4);
    CommandResult followed = runCommand({"opt", "-", "-e", advice}, program.text);
    CHECK_MESSAGE(followed.status == 0, followed.err);
    CHECK(runCommand({"run", "-"}, followed.out).out == runCommand({"run", "-"}, program.text).out);
  }
}

}  // namespace minir
