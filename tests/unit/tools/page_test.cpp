// What can be told about `opt --html` without a browser; the rest is in tests/browser.
#include <doctest/doctest.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "tests/support/test_module.h"
#include "tools/files.h"

namespace minir {
namespace {

struct PageRun {
  PageRun(const std::string& arguments, std::string_view input = {}) {
    std::string path =
        std::filesystem::temp_directory_path() / fmt::format("minir-{}.html", getpid());
    result = runCommand(shellWords(fmt::format("opt {} --html {}", arguments, path)), input);
    html = readFile(path);
    std::filesystem::remove(path);
  }
  bool has(std::string_view text) const { return html.find(text) != std::string::npos; }

  CommandResult result;
  std::string html;
};

}  // namespace

TEST_CASE("the page is written when a step is refused, and when --check finds a difference") {
  PageRun refused("examples/stencil.mlir -e 'tile %i,%j 4,4; unroll %j 2'");
  CHECK(refused.result.status == 1);
  CHECK(refused.result.out.empty());
  CHECK(refused.has("cannot tile (illegal)"));
  CHECK(refused.has("reversed (12 here)"));
  CHECK(refused.has(R"("notRun":["unroll %j 2"])"));

  PageRun different("examples/stencil.mlir -e 'tile %i,%j 4,4' --force --check");
  CHECK(different.result.status == 1);
  CHECK(different.has(R"("verdict":"different")"));
}

TEST_CASE("the page is written when a stage passes the limit on new ops") {
  PageRun run("examples/stencil.mlir --affine-loop-unroll=unroll-factor=-1 --max-new-ops 5");
  CHECK(run.has("max-new-ops"));
}

TEST_CASE("the page gets every remark, while the terminal gets what it would without one") {
  std::string program;
  for (int copy = 0; copy < 12; ++copy) {
    program += readFile("examples/stencil.mlir");
    program.replace(program.rfind("@stencil"), 8, fmt::format("@f{}", copy));
  }
  for (const char* level : {"first", "all", "none"}) {
    std::string arguments = fmt::format("- --affine-loop-tile=tile-size=4 --remarks={}", level);
    PageRun page(arguments, program);
    CommandResult plain = runCommand(shellWords("opt " + arguments), program);
    CHECK(page.result.err == plain.err);
    CHECK(page.result.out == plain.out);
    CHECK(page.has(R"({"kind":"refusal","parts":[{"line":135,)"));
    CHECK(page.has("tiled %i by 4"));
  }
}

TEST_CASE("a message on the page is at the copy of an op that it means") {
  // Line 2 of the listing is %i_tile, and line 3 is %i. Both come from line 3 of the source.
  PageRun page("- -e 'tile %i 4; parallelize %i'", R"(
    func.func @f(%A: memref<1xf32>, %x: f32) {
      affine.for %i = 0 to 16 {
        affine.store %x, %A[0] : memref<1xf32>
      }
      return
    })");
  CHECK(page.has(R"({"kind":"remark","parts":[{"line":3,"at":2,)"));
  CHECK(page.has(R"({"kind":"error","parts":[{"line":3,"at":3,)"));
}

TEST_CASE("no text of the user's can end the page's data") {
  PageRun page("tests/browser/awkward.mlir --affine-loop-tile=tile-size=2");
  size_t start = page.html.find("{\"file\"");
  std::string data = page.html.substr(start, page.html.find('<', start) - start);
  CHECK(data.ends_with("]}"));
  CHECK(data.find("\\u003c/script>") != std::string::npos);
}

TEST_CASE("--cache reports the misses at the start and after each stage") {
  CommandResult result = runCommand(shellWords("opt - --cache 64,1,64 -e 'permute %j,%i'"), R"(
    func.func @f(%A: memref<16x16xf32>, %x: f32) {
      affine.for %i = 0 to 16 { affine.for %j = 0 to 16 {
        affine.store %x, %A[%j, %i] : memref<16x16xf32>
      } }
      return
    })");
  CHECK(result.err ==
        "cache at the start: 256 misses in 256 accesses\n"
        "cache after `permute %j,%i`: 16 misses in 256 accesses\n");
}

}  // namespace minir
