#include "analysis/execution/cache.h"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/support/test_module.h"

namespace minir::execution {
namespace {

/// "h" for each hit and "m" for each miss.
std::string hitsAndMisses(CacheShape shape, const std::vector<uint64_t>& addresses) {
  Cache cache(shape);
  std::string outcome;
  for (uint64_t address : addresses) outcome += cache.touch(address) ? 'h' : 'm';
  return outcome;
}

std::vector<CacheCounts> missesOf(const std::string& program, CacheShape shape) {
  TestModule module(program);
  Cache cache(shape);
  Execution run = Interpreter().run(module.function("main"), {}, {.observers = {&cache}});
  REQUIRE(!run.stop);
  return cache.byBuffer();
}

std::string sweepOfMatrix(const char* subscripts) {
  return fmt::format(R"(
    func.func @main() {{
      %A = memref.alloc() : memref<64x64xf32>
      affine.for %i = 0 to 64 {{
        affine.for %j = 0 to 64 {{
          %a = affine.load %A[{}] : memref<64x64xf32>
        }}
      }}
      return
    }})",
                     subscripts);
}

TEST_CASE("a cache line serves all of its addresses") {
  CHECK(hitsAndMisses({256, 2, 64}, {0, 63, 64, 1, 127}) == "mhmhh");
}

TEST_CASE("a full set evicts the line used longest ago, not the one that came first") {
  CHECK(hitsAndMisses({128, 2, 64}, {0, 64, 0, 128, 0, 64}) == "mmhmhm");
}

TEST_CASE("lines of one set evict each other while other sets stay empty") {
  CHECK(hitsAndMisses({256, 1, 64}, {0, 256, 0, 64, 256, 64}) == "mmmmmh");
  CHECK(hitsAndMisses({36, 1, 12}, {0, 11, 12, 36, 23, 0}) == "mhmmhm");
}

TEST_CASE("a cycle of one line more than the ways never hits") {
  CHECK(hitsAndMisses({192, 3, 64}, {0, 64, 128, 192, 0, 64, 128, 192}) == "mmmmmmmm");
}

TEST_CASE("a sweep along rows misses once a line, and one down columns every time") {
  CHECK(missesOf(sweepOfMatrix("%i, %j"), {1024, 4, 64})[0].misses == 64 * 64 / 16);
  CHECK(missesOf(sweepOfMatrix("%j, %i"), {1024, 4, 64})[0].misses == 64 * 64);
  CHECK(missesOf(sweepOfMatrix("%j, %i"), {16384, 4, 64})[0].misses == 64 * 64 / 16);
}

TEST_CASE("two buffers a cache apart thrash one way, and share two") {
  std::string copy = R"(
    func.func @main() {
      %A = memref.alloc() : memref<128xi64>
      %B = memref.alloc() : memref<128xi64>
      memref.copy %A, %B : memref<128xi64> to memref<128xi64>
      return
    })";
  std::vector<CacheCounts> direct = missesOf(copy, {1024, 1, 64});
  CHECK(direct[0].buffer == "%A");
  CHECK(direct[0].misses == 128);
  CHECK(direct[1].misses == 128);
  CHECK(missesOf(copy, {1024, 2, 64})[1].misses == 16);
}

TEST_CASE("a layout map decides which elements share a line") {
  std::vector<CacheCounts> counts = missesOf(R"(
    !tiled = memref<16x16xf32, affine_map<(i, j) -> (i floordiv 4, j floordiv 4, i mod 4, j mod 4)>>
    func.func @main() {
      %A = memref.alloc() : !tiled
      affine.for %i = 0 to 16 {
        %a = affine.load %A[%i, 0] : !tiled
      }
      return
    })",
                                             {1024, 16, 64});
  CHECK(counts[0].misses == 4);
}

}  // namespace
}  // namespace minir::execution
