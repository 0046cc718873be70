// Tiling, fusion and lowering of linalg ops keep every bit of the result, on tensors and on
// buffers.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "ir/diagnostic.h"
#include "tests/property/linalg_programs.h"
#include "tests/property/property.h"

namespace minir {
namespace {

constexpr const char* kBufferizeFunctions = "--one-shot-bufferize=bufferize-function-boundaries";

std::string tileStepFor(const std::string& op, Random& random) {
  std::vector<int> sizes;
  for (int count = random.pick({1, 2, 2, 2, 2, 3, 4}); count > 0; --count)
    sizes.push_back(random.pick({0, 1, 2, 2, 3, 4}));
  const char* fuse = random.chance(75) ? " fuse" : "";
  return fmt::format("tile {} {}{}{}", op, joined(sizes, ","), fuse,
                     random.chance(25) ? " forall" : "");
}

std::vector<Flags> tileTensors(const RandomProgram& program, Random& random) {
  std::vector<Flags> runs;
  for (int count = 0; count < 4 && !program.buffers.empty(); ++count) {
    std::string op = count == 0 ? program.buffers.back() : random.pick(program.buffers);
    if (count == 3) op += "_tile";
    runs.push_back({"-e", tileStepFor(op, random), "-f", "kernel"});
  }
  return runs;
}

/// Ops on buffers have no results, so they are named by their line.
std::vector<Flags> tileBuffers(const RandomProgram& program, Random& random) {
  std::vector<Flags> runs = {{kBufferizeFunctions, "--cse"}};
  std::string text = runCommand({"opt", "-"}, program.text).out;
  while (runs.size() < 5) {
    Flags command = {"opt", "-"};
    append(command, runs.back());
    if (CommandResult result = runCommand(command, text); result.status == 0) text = result.out;
    std::vector<std::string_view> lines = linesOf(text);
    std::vector<std::string> numbers;
    for (size_t index = 0; index < lines.size(); ++index)
      if (lines[index].find(" outs(") != std::string_view::npos)
        numbers.push_back(std::to_string(index + 1));
    if (numbers.empty()) break;
    runs.push_back({"-e", tileStepFor(random.pick(numbers), random)});
  }
  return runs;
}

std::vector<Flags> anyLinalgPipeline(const RandomProgram& program, Random& random) {
  std::vector<Flags> runs;
  auto addSome = [&](std::vector<std::string> passes) {
    for (int count = random.between(1, 3); count > 0; --count)
      runs.push_back({random.pick(passes)});
  };
  std::vector<std::string> onTensors = {"--convert-elementwise-to-linalg",
                                        "--linalg-generalize-named-ops",
                                        "--linalg-fuse-elementwise-ops",
                                        "--decompose-ops",
                                        "--eliminate-empty-tensors",
                                        "--canonicalize",
                                        "--cse"};
  addSome(onTensors);
  append(runs, tileTensors(program, random));
  addSome(onTensors);
  runs.push_back({kBufferizeFunctions});
  addSome({"--linalg-fuse-elementwise-ops", "--canonicalize", "--cse"});
  runs.push_back({random.pick({"--convert-linalg-to-loops", "--convert-linalg-to-affine-loops",
                               "--convert-linalg-to-parallel-loops"})});
  return runs;
}

}  // namespace

TEST_CASE("tiling linalg ops on tensors keeps results") {
  checkKeepsResults(linalgProgram, tileTensors, /*leastChangedPercent=*/70);
}

TEST_CASE("tiling linalg ops on buffers keeps results") {
  checkKeepsResults(linalgProgram, tileBuffers, /*leastChangedPercent=*/100, /*quickCount=*/30);
}

TEST_CASE("elementwise fusion keeps results") {
  checkKeepsResults(linalgProgram,
                    {"--convert-elementwise-to-linalg", "--linalg-fuse-elementwise-ops"},
                    /*leastChangedPercent=*/70);
  checkKeepsResults(linalgProgram, {kBufferizeFunctions, "--cse", "--linalg-fuse-elementwise-ops"},
                    /*leastChangedPercent=*/100, /*quickCount=*/30);
}

TEST_CASE("eliminating empty tensors keeps results") {
  checkKeepsResults(linalgProgram,
                    {"--decompose-ops", "--eliminate-empty-tensors", kBufferizeFunctions},
                    /*leastChangedPercent=*/100, /*quickCount=*/30);
}

TEST_CASE("random pipelines from linalg on tensors to loops keep results") {
  checkKeepsResults(linalgProgram, anyLinalgPipeline, /*leastChangedPercent=*/100,
                    /*quickCount=*/30);
}

}  // namespace minir
