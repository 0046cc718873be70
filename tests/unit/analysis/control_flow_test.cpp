#include <doctest/doctest.h>

#include <array>

#include "analysis/control_flow/block_cycles.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/control_flow/value_flow.h"
#include "analysis/liveness.h"
#include "ir/op_definition.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

/// Bit `4 * from + to` of `edges` is an edge. Points 0 to 2 are the regions, and 3 is the op.
struct GraphTestDef final : OpDefinition, RegionBranch {
  std::string_view name() const override { return "test.graph"; }
  OpSpec spec() const override { return {.regions = 3, .traits = Trait::NoTerminator}; }
  BranchPoints successors(Operation& op, BranchPoint from) const override {
    int64_t edges = op.attr("edges").as<IntegerAttr>().value();
    unsigned row = from.isParent() ? 3 : from.region->index();
    BranchPoints points;
    for (unsigned to = 0; to < 4; ++to)
      if (edges >> (4 * row + to) & 1) points.push_back({to < 3 ? &op.region(to) : nullptr});
    return points;
  }
};

using RegionPaths = std::array<std::array<bool, 4>, 4>;

RegionPaths pathsByBruteForce(int edges) {
  RegionPaths path;
  for (int bit = 0; bit < 16; ++bit) path[bit / 4][bit % 4] = edges >> bit & 1;
  for (int via = 0; via < 3; ++via)
    for (int from = 0; from < 4; ++from)
      for (int to = 0; to < 4; ++to) path[from][to] |= path[from][via] && path[via][to];
  return path;
}

TEST_CASE("region queries agree with brute force on all graphs of three regions") {
  Registry registry = builtinRegistry();
  registry.ops.add<GraphTestDef>();
  TestModule module(R"("test.graph"() ({ "test.a"() : () -> () }, { "test.b"() : () -> () },
                                       { "test.c"() : () -> () }) {edges = 0} : () -> ())",
                    registry);
  Operation& op = *module.root().region().front().front();
  int wrong = 0;
  for (int edges = 0; edges < 1 << 16; ++edges) {
    // Edges to the exit change no answer, so try only none and all of them.
    if ((edges & 0x8888) != 0 && (edges & 0x8888) != 0x8888) continue;
    op.setAttr("edges", IntegerAttr::get(module.context().indexType(), edges));
    RegionPaths path = pathsByBruteForce(edges);
    bool loops = false;
    for (unsigned a = 0; a < 3; ++a) {
      bool repeats = path[3][a] && path[a][a];
      loops |= repeats;
      wrong += isRepetitiveRegion(op.region(a)) != repeats;
      for (unsigned b = 0; b < 3; ++b) {
        wrong += isRegionReachable(op.region(a), op.region(b)) != path[a][b];
        wrong += insideMutuallyExclusiveRegions(*op.region(a).front().front(),
                                                *op.region(b).front().front()) !=
                 (a != b && !path[a][b] && !path[b][a]);
      }
    }
    wrong += hasLoop(op) != loops || isLoop(op) != loops;
  }
  CHECK(wrong == 0);
}

constexpr std::string_view kNestedRegions = R"(
  func.func @f(%c: i1, %n: index, %init: index) -> index {
    %c1 = arith.constant 1 : index
    %r = scf.for %i = %c1 to %n step %c1 iter_args(%acc = %init) -> index {
      %next = scf.if %c -> index {
        %then = arith.addi %acc, %i : index
        scf.yield %then : index
      } else {
        %else = arith.muli %acc, %n : index
        scf.yield %else : index
      }
      scf.yield %next : index
    }
    "test.unknown"() ({
      %inside = arith.addi %r, %r : index
      "test.end"() : () -> ()
    }) : () -> ()
    return %r : index
  })";

TEST_CASE("the enclosing repetitive region skips an if, and may be an unknown op's") {
  TestModule module(kNestedRegions);
  Region* body = &module.loop("%i").region();
  CHECK(getEnclosingRepetitiveRegion(module.definer("%then")) == body);
  CHECK(getEnclosingRepetitiveRegion(module.value("%acc")) == body);
  CHECK(getEnclosingRepetitiveRegion(module.value("%r")) == nullptr);
  CHECK(getEnclosingRepetitiveRegion(module.value("%inside")) ==
        module.value("%inside")->parentRegion());
  CHECK(insideMutuallyExclusiveRegions(module.definer("%then"), module.definer("%else")));
  CHECK(!insideMutuallyExclusiveRegions(module.definer("%then"), module.definer("%next")));
  CHECK(!insideMutuallyExclusiveRegions(module.definer("%then"), module.definer("%inside")));
}

TEST_CASE("constant operands rule out edges only on request") {
  TestModule module(R"(
    %c1 = arith.constant 1 : index
    scf.for %i = %c1 to %c1 step %c1 {})");
  CHECK(hasLoop(module.loop("%i")));
  CHECK(!hasLoop(module.loop("%i"), RegionEdges::Feasible));
}

TEST_CASE("an init and a yield both flow to the carried argument and to the result") {
  TestModule module(kNestedRegions);
  ValueFlow flow;
  for (const char* name : {"%acc", "%r"}) {
    Inflow inflow = flow.sources(module.value(name));
    CHECK(inflow.isComplete);
    CHECK(mapToVector(inflow.operands, [](Use* use) { return use->get(); }) ==
          std::vector{module.value("%init"), module.value("%next")});
    for (Use* use : inflow.operands) CHECK(contains(flowTargets(*use), module.value(name)));
  }
  CHECK(!flow.sources(module.value("%i")).isComplete);
  CHECK(flowTargets(module.loop("%i").use(1)).empty());
}

TEST_CASE("a value that a loop captures stays live until the loop ends") {
  TestModule module(kNestedRegions);
  Liveness liveness;
  CHECK(!liveness.isDeadAfter(module.value("%n"), module.definer("%else")));
  CHECK(liveness.isDeadAfter(module.value("%n"), module.loop("%i")));
  CHECK(liveness.isDeadAfter(module.value("%acc"), module.definer("%then")));
  CHECK(!liveness.isDeadAfter(module.value("%r"), module.loop("%i")));
}

TEST_CASE("cycles and liveness follow a ring of 20,000 blocks") {
  constexpr int kBlocks = 20000;
  std::string text = "func.func @f(%c: i1, %x: i32) -> i32 {\n cf.br ^b0\n";
  for (int i = 0; i < kBlocks; ++i) text += fmt::format("^b{}: cf.br ^b{}\n", i, i + 1);
  text += fmt::format("^b{}: cf.cond_br %c, ^b1, ^end\n^end: return %x : i32\n}}", kBlocks);
  TestModule module(text);
  Region& body = module.function("@f").region();
  Block* first = body.front().next();

  BlockCycles cycles;
  CHECK(!cycles.isOnCycle(first));
  CHECK(cycles.isOnCycle(first->next()));
  CHECK(cycles.cycleOf(first->next()) == cycles.cycleOf(body.back().previous()));
  CHECK(!cycles.isOnCycle(&body.back()));

  Liveness liveness;
  CHECK(liveness.isLiveOut(module.value("%c"), body.back().previous()));
  CHECK(liveness.isLiveIn(module.value("%c"), first));
  CHECK(!liveness.isLiveIn(module.value("%c"), &body.back()));
  CHECK(liveness.lastUser(module.value("%x"), &body.back()) == body.back().back());
}

}  // namespace
}  // namespace minir
