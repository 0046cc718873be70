// Deallocation keeps results, and leaves no leak. A double free or a use after a free is a trap.
#include <doctest/doctest.h>

#include "tests/property/linalg_programs.h"
#include "tests/property/ownership_programs.h"
#include "tests/property/property.h"

namespace minir {
namespace {

constexpr const char* kDeallocate = "--buffer-deallocation-pipeline";

bool leaksNothing(const std::string& statistics) {
  for (std::string_view line : linesOf(statistics))
    if (std::vector<std::string> words = shellWords(line); words.size() > 1 && words[0] == "leaks")
      return words[1] == "0";
  return false;
}

/// The program after `before`, deallocation, and some passes that have to keep it free of leaks.
/// Returns whether deallocation left no buffer, in which case the leaks were counted.
bool checkFreesAll(const std::string& program, Flags before, Random& random) {
  CommandResult expected = runCommand({"run", "-"}, program);
  REQUIRE_MESSAGE(expected.status == 0, expected.err, program);
  before.insert(before.begin(), {"opt", "-", "--remarks=all"});
  before.emplace_back(kDeallocate);
  CommandResult freed = runCommand(before, program);
  INFO(joined(before, " "), "\n", program);
  REQUIRE_MESSAGE(freed.status == 0, freed.err);

  Flags after = {"opt", "-"};
  for (int count = random.between(0, 2); count > 0; --count)
    after.emplace_back(
        random.pick({kDeallocate, kDeallocate, "--optimize-allocation-liveness", "--canonicalize",
                     "--cse", "--buffer-results-to-out-params=modify-public-functions"}));
  CommandResult last = runCommand(after, freed.out);
  INFO("then ", joined(after, " "));
  REQUIRE_MESSAGE(last.status == 0, last.err);
  CommandResult actual = runCommand({"run", "-", "--stats"}, last.out);
  CHECK_MESSAGE(actual.out == expected.out, actual.err);
  bool leftNone = freed.err.find("cannot free") == std::string::npos;
  if (leftNone) CHECK_MESSAGE(leaksNothing(actual.err), actual.err);
  return leftNone;
}

Flags somePasses(std::initializer_list<const char*> choices, Random& random) {
  Flags flags;
  for (int count = random.between(0, 2); count > 0; --count)
    flags.emplace_back(random.pick(choices));
  return flags;
}

}  // namespace

TEST_CASE("deallocation: tensor programs keep their results and leak nothing") {
  int programs = 0, complete = 0;
  for (uint64_t seed : seeds(40)) {
    CAPTURE(seed);
    Random random(~seed);
    Flags flags = somePasses({"--cse", "--canonicalize", "--loop-invariant-code-motion"}, random);
    flags.push_back(
        fmt::format("--one-shot-bufferize=bufferize-function-boundaries {}",
                    random.pick({"", "", "copy-before-write",
                                 "function-boundary-type-conversion=identity-layout-map"})));
    append(
        flags,
        somePasses({"--canonicalize", "--buffer-loop-hoisting", "--buffer-hoisting",
                    "--buffer-results-to-out-params=modify-public-functions hoist-static-allocs"},
                   random));
    complete += checkFreesAll(tensorProgram(seed).text, flags, random) ? 1 : 0;
    ++programs;
  }
  CHECK(complete * 10 >= programs * 9);
}

TEST_CASE("deallocation: linalg programs, fused and tiled, keep their results and leak nothing") {
  for (uint64_t seed : seeds(25)) {
    CAPTURE(seed);
    Random random(~seed);
    RandomProgram program = linalgProgram(seed);
    if (!program.buffers.empty()) {
      std::string op = random.pick(program.buffers);
      const char* how = random.pick({"2", "2,3 fuse", "0,2 fuse", "2 fuse forall"});
      CommandResult tiled = runCommand(
          {"opt", "-", "-f", "kernel", "-e", fmt::format("tile {} {}", op, how)}, program.text);
      if (tiled.status == 0) program.text = tiled.out;
    }
    Flags flags = somePasses(
        {"--linalg-fuse-elementwise-ops", "--eliminate-empty-tensors", "--cse", "--canonicalize"},
        random);
    flags.emplace_back("--one-shot-bufferize=bufferize-function-boundaries");
    append(flags,
           somePasses({"--convert-linalg-to-loops", "--buffer-loop-hoisting", "--canonicalize"},
                      random));
    CHECK(checkFreesAll(program.text, flags, random));
  }
}

TEST_CASE("deallocation: buffer programs keep their results, and leak only what is reported") {
  int programs = 0, complete = 0;
  for (uint64_t seed : seeds(120)) {
    CAPTURE(seed);
    Random random(~seed);
    RandomProgram program = seed % 4 == 0 ? bufferProgram(seed) : ownershipProgram(seed);
    complete +=
        checkFreesAll(program.text,
                      somePasses({"--canonicalize", "--buffer-results-to-out-params"}, random),
                      random)
            ? 1
            : 0;
    ++programs;
  }
  CHECK(complete * 10 >= programs * 7);
}

TEST_CASE("deallocation: a second run changes nothing") {
  for (uint64_t seed : seeds(40)) {
    CAPTURE(seed);
    std::string once = runCommand({"opt", "-", kDeallocate}, ownershipProgram(seed).text).out;
    REQUIRE(!once.empty());
    CHECK(runCommand({"opt", "-", kDeallocate}, once).out == once);
  }
}

}  // namespace minir
