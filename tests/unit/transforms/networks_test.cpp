// The two networks in examples/, the whole way from tensors to loops.
#include <doctest/doctest.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_module.h"
#include "tools/files.h"

namespace minir {
namespace {

/// The number that follows `label`.
int64_t networkFigure(std::string_view text, std::string_view label) {
  size_t start = text.find(label);
  REQUIRE_MESSAGE(start != std::string_view::npos, text);
  std::string_view line = linesOf(text.substr(start + label.size())).front();
  std::string digits = shellWords(line).front();
  std::erase(digits, ',');
  return std::stoll(digits);
}

/// The limits are those in docs/tensors.md.
void checkNetwork(const std::string& name, int mostCopies, int64_t mostPeakBytes) {
  std::string original = readFile("examples/" + name + ".mlir");
  CommandResult lowered = runCommand(
      {"opt", "-", "--linalg-fuse-elementwise-ops", "--script", "examples/" + name + ".steps",
       "--eliminate-empty-tensors", "--one-shot-bufferize=bufferize-function-boundaries",
       "--buffer-deallocation-pipeline", "--convert-linalg-to-affine-loops"},
      original);
  REQUIRE_MESSAGE(lowered.status == 0, lowered.err);
  CHECK(lowered.out.find("linalg.") == std::string::npos);
  CHECK(TestModule(lowered.out).count("memref.copy") <= mostCopies);
  CHECK(networkFigure(runCommand({"show", "lifetimes", "-"}, lowered.out).out, "peak:") <=
        mostPeakBytes);

  CommandResult before = runCommand({"run", "-"}, original);
  CommandResult after = runCommand({"run", "-", "--stats"}, lowered.out);
  REQUIRE_MESSAGE(before.status == 0, before.err);
  CHECK(after.out == before.out);
  CHECK(networkFigure(after.err, "leaks") == 0);
}

}  // namespace

TEST_CASE("the convolutional network keeps its values, leaks nothing and needs little memory") {
  checkNetwork("convnet", 2, 180'624);
}

TEST_CASE("the attention block keeps its values, leaks nothing and needs little memory") {
  checkNetwork("attention", 2, 147'584);
}

}  // namespace minir
