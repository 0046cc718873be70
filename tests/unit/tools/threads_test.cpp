// The preset `threads` builds this test under ThreadSanitizer.
#include <doctest/doctest.h>

#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "tests/support/test_module.h"

namespace minir {
namespace {

constexpr std::string_view kSharedProgram = R"(
func.func @main(%t: tensor<8x8xf32>, %x: f32) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<8x8xf32>) -> tensor<8x8xf32>
  %product = linalg.matmul ins(%t, %t : tensor<8x8xf32>, tensor<8x8xf32>)
                           outs(%filled : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %product, %t : tensor<8x8xf32>, tensor<8x8xf32>
})";

/// Each command makes a context of its own; the registry is shared.
void transformAndRun(std::string& transcript) {
  CommandResult optimised = runCommand(
      shellWords("opt - --check --trials=2 --one-shot-bufferize=bufferize-function-boundaries "
                 "--convert-linalg-to-affine-loops --affine-loop-fusion --affine-scalrep "
                 "--affine-loop-tile=tile-size=4 --affine-loop-unroll --affine-parallelize "
                 "--buffer-hoisting --lower-affine --canonicalize --cse"),
      kSharedProgram);
  CommandResult ran = runCommand({"run", "-", "--stats"}, optimised.out);
  if (optimised.status == 0 && ran.status == 0) transcript = optimised.out + ran.out;
}

}  // namespace

TEST_CASE("two contexts on two threads give what one gives alone") {
  std::string first, second, alone;
  std::thread one(transformAndRun, std::ref(first));
  std::thread other(transformAndRun, std::ref(second));
  one.join();
  other.join();
  transformAndRun(alone);
  REQUIRE(!alone.empty());
  CHECK(first == alone);
  CHECK(second == alone);
}

}  // namespace minir
