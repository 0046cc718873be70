// The folds of every scalar op, and the analyses of every view, against the interpreter.
#include <doctest/doctest.h>

#include "tests/property/op_programs.h"
#include "tests/property/property.h"

namespace minir {

TEST_CASE("ops: folding arithmetic and switches keeps results") {
  checkKeepsResults(scalarProgram, {"--canonicalize", "--cse"}, 90, /*quickCount=*/40);
}

TEST_CASE("ops: folding views into accesses keeps results") {
  checkKeepsResults(viewProgram, {"--fold-memref-alias-ops"}, 30, /*quickCount=*/40);
  checkKeepsResults(viewProgram, {"--lower-affine", "--fold-memref-alias-ops", "--canonicalize"},
                    90, /*quickCount=*/20);
}

TEST_CASE("ops: no transform misses a dependence through a view that reinterprets") {
  auto choose = [](const RandomProgram& program, Random& random) {
    std::vector<std::string> nest = random.pick(program.nests);
    const char* step = random.pick({"permute {1},{0}", "tile {0},{1} 2,2", "jam {0} 2",
                                    "parallelize {0}", "parallelize {1}", "copy {0}"});
    return std::vector<Flags>{
        {"-e", fmt::format(fmt::runtime(step), nest[0], nest[1])},
        {random.pick(
            {"--affine-loop-fusion", "--affine-scalrep", "--affine-loop-invariant-code-motion",
             "--affine-data-copy-generate=fast-mem-space=0", "--memref-alloc-to-alloca"})}};
  };
  checkKeepsResults(viewProgram, choose, 30);
}

}  // namespace minir
