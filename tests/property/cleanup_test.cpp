#include <doctest/doctest.h>

#include "tests/property/property.h"

namespace minir {
namespace {

constexpr int kCleanupPrograms = 15;
constexpr const char* kBufferizeAll = "--one-shot-bufferize=bufferize-function-boundaries";

void checkOnAllGenerators(const Flags& flags, int leastChangedPercent) {
  for (Generator generator : {affineProgram, tensorProgram, bufferProgram})
    checkKeepsResults(generator, flags, leastChangedPercent, kCleanupPrograms);
}

}  // namespace

TEST_CASE("cleanup: canonicalization keeps results") {
  checkOnAllGenerators({"--canonicalize"}, 90);
}

TEST_CASE("cleanup: merging equal ops keeps results") { checkOnAllGenerators({"--cse"}, 70); }

TEST_CASE("cleanup: hoisting invariants keeps results") {
  checkOnAllGenerators({"--loop-invariant-code-motion"}, 5);
}

TEST_CASE("cleanup: simplifying maps and sets keeps results") {
  checkKeepsResults(affineProgram, {"--affine-simplify-structures"}, 10, kCleanupPrograms);
}

TEST_CASE("cleanup: lowering affine ops keeps results") {
  checkKeepsResults(affineProgram, {"--lower-affine"}, 90, kCleanupPrograms);
  checkKeepsResults(
      affineProgram,
      {"--affine-parallelize=parallel-reductions", "--canonicalize", "--lower-affine"}, 90,
      kCleanupPrograms);
}

TEST_CASE("cleanup: converting linalg ops to loops keeps results") {
  for (const char* pass : {"--convert-linalg-to-loops", "--convert-linalg-to-affine-loops"})
    checkKeepsResults(tensorProgram, {kBufferizeAll, pass}, 90, kCleanupPrograms);
}

TEST_CASE("cleanup: any sequence of passes keeps results") {
  auto choose = [](const RandomProgram&, Random& random) {
    Flags flags;
    for (int count = 0; count < 6; ++count)
      flags.push_back(
          random.pick({"--canonicalize", "--canonicalize", "--cse", "--lower-affine",
                       "--affine-simplify-structures", "--loop-invariant-code-motion",
                       "--affine-loop-unroll=unroll-factor=2", "--affine-loop-tile=tile-size=2",
                       "--convert-linalg-to-affine-loops", kBufferizeAll}));
    return std::vector<Flags>{flags};
  };
  for (Generator generator : {affineProgram, tensorProgram, bufferProgram})
    checkKeepsResults(generator, choose, 60, kCleanupPrograms);
}

}  // namespace minir
