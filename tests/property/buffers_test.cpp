#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "analysis/execution/interpreter.h"
#include "tests/property/property.h"

namespace minir {
namespace {

struct KernelRun {
  int64_t result = 0;
  int64_t leaks = 0;
};

/// One run for each of a few trip counts: a program may leak with some and not with others.
std::vector<KernelRun> runKernel(const std::string& text) {
  TestModule module(text);
  execution::Interpreter interpreter;
  std::vector<KernelRun> runs;
  for (int64_t n : {-1, 0, 1, 3}) {
    execution::Execution run =
        interpreter.run(module.function("@kernel"), {execution::Input::ofInteger(n)});
    REQUIRE_MESSAGE(!run.stop, run.stop->diagnostic.message);
    runs.push_back({run.results[0].bits, run.statistics.leaks});
  }
  return runs;
}

Flags randomBufferPasses(Random& random) {
  Flags flags;
  for (int count = random.between(1, 4); count > 0; --count)
    flags.emplace_back(random.pick(
        {"--buffer-hoisting", "--buffer-loop-hoisting", "--promote-buffers-to-stack",
         "--promote-buffers-to-stack=max-alloc-size-in-bytes=4096", "--memref-alloc-to-alloca",
         "--memref-make-loop-independent", "--memref-make-loop-independent=num-loops=3"}));
  return flags;
}

}  // namespace

TEST_CASE("buffers: the passes keep results, add no trap, and start no leak") {
  int programs = 0, changed = 0;
  for (uint64_t seed : seeds(60)) {
    std::string before = bufferProgram(seed).text;
    Random random(~seed);
    Flags command = randomBufferPasses(random);
    INFO("seed ", seed, " with ", joined(command, " "), "\n", before);
    command.insert(command.begin(), {"opt", "-", "--remarks=all"});
    CommandResult after = runCommand(command, before);
    REQUIRE_MESSAGE(after.status == 0, after.err);
    ++programs;
    changed += after.out != runCommand({"opt", "-"}, before).out ? 1 : 0;

    std::vector<KernelRun> expected = runKernel(before), actual = runKernel(after.out);
    for (size_t i = 0; i < expected.size(); ++i) {
      REQUIRE(actual[i].result == expected[i].result);
      REQUIRE(actual[i].leaks <= expected[i].leaks);
    }
  }
  CHECK(changed * 100 / programs >= 50);
}

TEST_CASE("buffers: the steps keep results") {
  auto choose = [](const RandomProgram& program, Random& random) {
    std::vector<Flags> runs;
    for (int count = 0; count < 3 && !program.buffers.empty(); ++count) {
      std::string buffer = random.pick(program.buffers);
      if (!program.nests.empty())
        runs.push_back({"-e", fmt::format("independent {} {}", buffer,
                                          joined(random.pick(program.nests), ","))});
      runs.push_back({"-e", fmt::format("{} {}", random.pick({"hoist", "to-stack"}), buffer)});
    }
    return runs;
  };
  checkKeepsResults(bufferProgram, choose, /*leastChangedPercent=*/30, /*quickCount=*/20);
}

TEST_CASE("buffers: forced passes give valid IR") {
  for (uint64_t seed : seeds(30)) {
    Random random(~seed);
    Flags command = randomBufferPasses(random);
    command.insert(command.begin(), {"opt", "-", "--force", "--remarks=none"});
    CommandResult forced = runCommand(command, bufferProgram(seed).text);
    INFO("seed ", seed, " with ", joined(command, " "), "\n", forced.err);
    REQUIRE(forced.status == 0);
    CHECK(errorOf(forced.out) == "");
  }
}

}  // namespace minir
