#include <doctest/doctest.h>

#include "tests/support/test_module.h"
#include "tools/commands/command_line.h"

namespace minir {

TEST_CASE("a Tab offers what may stand at that place of the line") {
  struct Case {
    const char* line;
    const char* word;
    const char* offered;
  };
  for (Case tab : {
           Case{"minir ", "", "emit, equiv, opt, run, show, slice"},
           Case{"minir --v", "--v", "--version"},
           Case{"minir show  d", "d", "deps, dominance"},
           Case{"minir show -f d --dot reg", "reg", "regions"},
           Case{"minir show deps d", "d", ""},
           Case{"minir show -f d", "d", ""},
           Case{"minir slice k.mlir --back", "--back", "--backward"},
           Case{"minir run k.mlir --affine", "--affine", ""},
           Case{"minir opt --remarks=n", "n", "none"},
           Case{"minir opt --remarks a", "a", "all"},
           Case{"minir opt -o ", "", ""},
           Case{"minir opt --affine-loop-tile=tile-s", "tile-s", "tile-size=, tile-sizes="},
           Case{"minir opt --affine-loop-tile=\"tile-size=8 s", "tile-size=8 s",
                "tile-size=8 separate"},
           Case{"minir opt --one-shot-bufferize=analysis-heuristic=t", "t", "top-down"},
           Case{"minir opt -e 'skew %j %i 1; til", "skew %j %i 1; til", "skew %j %i 1; tile"},
           Case{"minir opt -e 'unroll %i f", "unroll %i f", ""},
           Case{"minir opt -e 'unroll ", "unroll ", ""},
           Case{"minir nonsense --", "--", ""},
           Case{"minir opt --ren", "", ""},
           Case{"", "", ""},
       }) {
    INFO(std::string(tab.line));
    CHECK(joined(completions(testRegistry(), tab.line, tab.word)) == tab.offered);
  }
}

TEST_CASE("every flag and pass in the tables is completed") {
  for (const Command& command : commands()) {
    auto offered = completions(testRegistry(), fmt::format("minir {} -", command.name), "-");
    for (const Option& flag : command.flags) CHECK(contains(offered, flagSpelling(flag.name)));
    for (const Pass& pass : testRegistry().passes)
      CHECK(contains(offered, fmt::format("--{}", pass.name)) == command.takesStages);
  }
}

}  // namespace minir
