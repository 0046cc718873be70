#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tests/support/test_module.h"
#include "tools/files.h"

namespace minir {
namespace {

/// The picture of `program`, or else of examples/stencil.mlir.
std::string pictureOf(std::string_view flags, std::string_view program = {}) {
  CommandResult result =
      runCommand(shellWords(fmt::format("show deps {} --svg - {}",
                                        program.empty() ? "examples/stencil.mlir" : "-", flags)),
                 program);
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return result.out;
}

int timesIn(std::string_view text, std::string_view part) {
  int count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

int reversedIn(const std::string& svg) { return timesIn(svg, " reversed\">"); }
int tilesIn(const std::string& svg) { return timesIn(svg, "class=\"tile\""); }
int pointsIn(const std::string& svg) { return timesIn(svg, "class=\"point\""); }

/// The number in the point that has this name.
int rankIn(const std::string& svg, std::string_view point) {
  size_t end = svg.find("</text>", svg.find(fmt::format("<title>{}</title>", point)));
  return std::stoi(svg.substr(svg.rfind('>', end) + 1));
}

constexpr std::string_view kSymbolicStencil = R"(
func.func @f(%A: memref<?x?xf32>, %n: index, %height: index, %width: index) {
  affine.for %i = 1 to %n { affine.for %j = 0 to %n {
    %x = affine.load %A[%i - 1, %j + 1] : memref<?x?xf32>
    affine.store %x, %A[%i, %j] : memref<?x?xf32>
  } }
  return
})";

constexpr std::string_view kTimeLoop = R"(
func.func @f(%A: memref<9xf32>) {
  affine.for %t = 0 to 2 { affine.for %i = 0 to 4 {
    %x = affine.load %A[%i + 1] : memref<9xf32>
    affine.store %x, %A[%i] : memref<9xf32>
  } }
  return
})";

}  // namespace

TEST_CASE("the picture in the README is current") {
  // minir show deps examples/stencil.mlir -e 'tile %i,%j 4,4' --force --svg
  // docs/images/stencil-tiled.svg
  CHECK((pictureOf("-e 'tile %i,%j 4,4' --force") == readFile("docs/images/stencil-tiled.svg")));
}

TEST_CASE("a picture has the original points and arrows, with the new order and tiles") {
  struct Case {
    const char* steps;
    int tiles, reversed, rankOfSecondRow;
  };
  for (Case each : {
           Case{"tile %i,%j 4,4", 6, 12, 5},
           Case{"skew %j %i 1; tile %i,%j 4,4", 8, 0, 5},
           Case{"copy %i; tile %i,%j 4,4", 6, 12, 5},
           Case{"normalize %j; tile %i,%j 4,4", 6, 12, 5},
           Case{"permute %j,%i", 0, 77, 2},
           Case{"jam %i 2", 0, 44, 2},
           Case{"unroll %j 5", 0, 0, 13},
           Case{"unroll %j full; unroll %i full", 0, 0, 13},
           Case{"coalesce %i,%j", 0, 0, 13},
           Case{"parallelize %i", 0, 77, 13},
           Case{"split %j 5; peel %i last 1", 0, 0, 13},
           Case{"reverse %j", 0, 88, 24},
           Case{"vectorize %j 4", 0, 8 * 9, 13},
           Case{"vectorize %j 5", 0, 8 * 8, 13},
           Case{"vectorize %j 5 masked", 0, 8 * 9, 13},
           Case{"vectorize %i 2", 0, 44, 2},
           Case{"skew %j %i 2; permute %j,%i; parallelize %i", 0, 0, 4},
       }) {
    CAPTURE(std::string(each.steps));
    std::string svg = pictureOf(fmt::format("--force -e '{}'", each.steps));
    CHECK(pointsIn(svg) == 8 * 12);
    CHECK(timesIn(svg, "flow dependence on %A") == 7 * 11 + 8 * 11);
    CHECK(tilesIn(svg) == each.tiles);
    CHECK(reversedIn(svg) == each.reversed);
    CHECK(rankIn(svg, "%i = 2, %j = 1") == each.rankOfSecondRow);
  }
}

TEST_CASE("a picture has red exactly where a tiling is refused") {
  for (int height : {1, 2, 8})
    for (int width : {1, 5, 12}) {
      std::string step = fmt::format("-e 'tile %i,%j {},{}'", height, width);
      CAPTURE(step);
      bool isRefused = runCommand(shellWords("opt examples/stencil.mlir " + step)).status != 0;
      CHECK((reversedIn(pictureOf(step + " --force")) > 0) == isRefused);
    }
}

TEST_CASE("a loop that is in no subscript is followed by its variable, or the picture says not") {
  std::string svg = pictureOf("-e 'tile %t,%i 2,2' --force", kTimeLoop);
  CHECK(timesIn(svg, "class=\"anti\"") == 6);
  CHECK(timesIn(svg, "class=\"output\"") == 4);
  CHECK(reversedIn(svg) == 1);
  CHECK(timesIn(svg, "reversed, from %t = 0, %i = 2 to %t = 1, %i = 1") == 1);
  CHECK(timesIn(pictureOf("-e 'unroll %t full'", kTimeLoop), "do not tell the new order") == 1);
}

TEST_CASE("a nest of calls or unknown ops is followed by their operands") {
  for (const char* body : {"func.call @visit(%i, %j)", "\"test.visit\"(%i, %j)"}) {
    std::string svg = pictureOf("-e 'skew %j %i 1; tile %i,%j 2,2' --force", fmt::format(R"(
      func.func private @visit(index, index)
      func.func @f() {{
        affine.for %i = 0 to 2 {{ affine.for %j = 0 to 4 {{ {} : (index, index) -> () }} }}
        return
      }})",
                                                                                         body));
    CHECK(tilesIn(svg) == 3);
    CHECK(rankIn(svg, "%i = 1, %j = 1") == 6);
  }
}

TEST_CASE("a nest that no stage has touched keeps its order, even with nothing to follow") {
  std::string svg = pictureOf("--cse", R"(
    func.func @f(%x: f32) -> f32 {
      %r = affine.for %i = 0 to 4 iter_args(%sum = %x) -> f32 {
        %next = arith.addf %sum, %x : f32
        affine.yield %next : f32
      }
      return %r : f32
    })");
  CHECK(rankIn(svg, "%i = 3") == 4);
}

TEST_CASE("a symbolic nest shows a labelled corner, also with symbolic tiles") {
  std::string svg = pictureOf("-e 'tile %i,%j %height,%width' --force", kSymbolicStencil);
  CHECK(pointsIn(svg) == 100);
  CHECK(tilesIn(svg) == 9);
  CHECK(timesIn(svg, "A corner of the nest") == 1);
  CHECK(timesIn(svg, "Drawn for %height = 4, %n = 100, %width = 4.") == 1);
  CHECK(pointsIn(pictureOf("--svg-side 3", kSymbolicStencil)) == 9);
  CHECK(rankIn(pictureOf("-e 'coalesce %i,%j'", kSymbolicStencil), "%i = 2, %j = 0") == 11);
}

TEST_CASE("a corner grows until it shows the edge of a tile") {
  CHECK(reversedIn(pictureOf("-e 'tile %i,%j 16,16' --force", kSymbolicStencil)) == 18);
}

TEST_CASE("of a deeper nest, two loops with arrows are drawn, or those that are asked for") {
  std::string matmul = readFile("examples/matmul.mlir");
  CHECK(timesIn(pictureOf("", matmul), "In the first iteration of %j;") == 1);
  std::string chosen = pictureOf("--svg-loops %j,%i", matmul);
  CHECK(timesIn(chosen, "In the first iteration of %k;") == 1);
  CHECK(timesIn(chosen, "dependence on") == 0);
  CHECK(pointsIn(pictureOf("--svg-loops %k", matmul)) == 10);
}

TEST_CASE("a picture says what it leaves out, and keeps names as text") {
  std::string svg = pictureOf("", R"(
    func.func @"<a&b>"(%A: memref<9xindex>, %B: memref<9xindex>, %flag: i1, %start: index) {
      %either = arith.select %flag, %A, %B : memref<9xindex>
      affine.for %i = 0 to 4 iter_args(%at = %start) -> index {
        %private = memref.alloca() : memref<index>
        affine.store %at, %private[] : memref<index>
        %next = memref.load %A[%at] : memref<9xindex>
        affine.store %next, %either[%i] : memref<9xindex>
        affine.store %next, %B[%i + 1] : memref<9xindex>
        affine.yield %next : index
      }
      return
    })");
  CHECK(timesIn(svg, "dependence on") == 0);
  CHECK(timesIn(svg, "carried values: %at") == 1);
  CHECK(timesIn(svg, "memref.load on line 7") == 1);
  CHECK(timesIn(svg, "may overlap") == 1);
  CHECK(timesIn(svg, "&#60;a&#38;b&#62;") == 2);
}

TEST_CASE("two loops that are fused are drawn side by side, with red where that is illegal") {
  auto twoLoops = [](std::string_view read) {
    return fmt::format(R"(
      func.func @f(%B: memref<8xf32>) {{
        %A = memref.alloc() : memref<8xf32>
        affine.for %i = 0 to 8 {{
          %x = affine.load %B[%i] : memref<8xf32>
          affine.store %x, %A[%i] : memref<8xf32>
        }}
        affine.for %j = 0 to 8 {{
          %y = affine.load %A[{}] : memref<8xf32>
          affine.store %y, %B[%j] : memref<8xf32>
        }}
        return
      }})",
                       read);
  };
  // %B[0..3] are overwritten before they are read.
  std::string forced = pictureOf("-e 'fuse %i %j' --force", twoLoops("7 - %j"));
  CHECK(pointsIn(forced) == 16);
  CHECK(reversedIn(forced) == 4);
  CHECK(timesIn(forced, "anti dependence on %B, reversed, from %i = 3 to %j = 3") == 1);

  std::string legal = pictureOf("-e 'fuse %i %j' --svg-loops %i,%j", twoLoops("%j"));
  CHECK(reversedIn(legal) == 0);
  CHECK(rankIn(legal, "%j = 0") == 2);
}

TEST_CASE("what cannot be drawn is an error") {
  auto failure = [](std::string_view line, std::string_view program = kTimeLoop) {
    CommandResult result = runCommand(shellWords(line), program);
    return fmt::format("{} {}", result.status, result.err.substr(0, result.err.find('\n')));
  };
  CHECK(failure("show loops - --svg -") == "2 minir: error: `show loops` has no picture for --svg");
  CHECK(failure("show deps - --svg-loops %i").ends_with("need --svg FILE"));
  CHECK(
      failure("show deps - --svg - --svg-loops %i,%i").ends_with("not two loops of one function"));
  CHECK(failure("show deps - --svg -", "") ==
        "1 minir: error: there is no counted loop to draw in the input");
}

}  // namespace minir
