// A new op of a known family takes one row or one class, here in this file. It then runs,
// bufferizes, lowers and hoists, with no model of its own in any of those layers.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "analysis/execution/executable.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/control/region_ops.h"
#include "ir/dialects/named_linalg.h"
#include "ir/dialects/op_row.h"
#include "ir/interfaces/decomposable.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

struct CubeOp : OpHandle {
  static constexpr std::string_view kName = "new.cube";
};
/// An elementwise op says only what it does to one number.
struct CubeDef final : RowDef, Executable {
  void decode(Operation&, execution::Decoder& decoder) const override {
    decoder.compute([](execution::RunningOp& op) {
      op.setInteger(0, op.integer(0) * op.integer(0) * op.integer(0));
    });
  }
};

struct TwiceOverOp : OpHandle {
  static constexpr std::string_view kName = "new.twice";
};
/// A shorthand op says only what it stands for.
struct TwiceOverDef final : RowDef, Decomposable {
  std::vector<Value*> decompose(Operation& op, Builder& builder) const override {
    return {createBinary(builder, Opcode::AddI, op.operand(0), op.operand(0))};
  }
};

struct ThriceOp : OpHandle {
  static constexpr std::string_view kName = "new.thrice";
};
/// A loop says only what its range is. It has the generic form alone.
struct ThriceDef final : OpDef<ThriceOp>, SequentialLoop {
  OpSpec spec() const override {
    return {.operands = atLeast(0),
            .results = atLeast(0),
            .regions = 1,
            .traits = kRunsRegions | Trait::SingleBlock | Trait::NeverTraps};
  }
  std::optional<LoopRange> range(Operation&, unsigned) const override { return LoopRange{0, 3, 1}; }
};
struct AgainOp : OpHandle {
  static constexpr std::string_view kName = "new.again";
};
struct AgainDef final : YieldLikeDef<AgainOp> {
  OpSpec spec() const override { return yieldSpec("", {ThriceOp::kName}); }
};

Registry registryWithNewOps() {
  Registry registry = builtinRegistry();
  addRow<CubeOp, CubeDef>(registry.ops, {.pattern = "%same = op %value : <type>",
                                         .traits = Trait::Pure | Trait::Elementwise});
  addRow<TwiceOverOp, TwiceOverDef>(
      registry.ops, {.pattern = "%same = op %value : <type>", .traits = Trait::Pure});
  addNamedLinalgOp(registry.ops, {.name = "linalg.outer",
                                  .maps = "ij: i, j -> ij",
                                  .formula = "add(out, mul(cast(a), cast(b)))"});
  registry.ops.add<ThriceDef>();
  registry.ops.add<AgainDef>();
  return registry;
}

// Each iteration adds the outer product of (1, 8) and (2, 4), plus (1 2, 3 4).
constexpr std::string_view kProgramOfNewOps = R"(
!v = tensor<2xi32>
!m = tensor<2x2xi32>
func.func @main() -> !m {
  %x = arith.constant dense<[1, 2]> : !v
  %m = arith.constant dense<[[1, 2], [3, 4]]> : !m
  %sum = "new.thrice"(%m) ({
  ^bb0(%i: index, %total: !m):
    %cubes = new.cube %x : !v
    %doubled = new.twice %x : !v
    %product = linalg.outer ins(%cubes, %doubled : !v, !v) outs(%m : !m) -> !m
    %next = linalg.add ins(%total, %product : !m, !m) outs(%total : !m) -> !m
    new.again %next : !m
  }) : (!m) -> !m
  return %sum : !m
})";

/// What the passes make of the program, which must still give the same value.
std::string newOpsAfter(std::vector<std::string> flags, const Registry& registry) {
  flags.insert(flags.begin(), {"opt", "-"});
  CommandResult transformed = runCommand(flags, kProgramOfNewOps, registry);
  REQUIRE_MESSAGE(transformed.status == 0, transformed.err);
  CommandResult run = runCommand({"run", "-"}, transformed.out, registry);
  CHECK_MESSAGE(run.out == "[[10, 20], [60, 112]]\n", run.err);
  return transformed.out;
}

}  // namespace

TEST_CASE("a new elementwise, shorthand, named linalg and loop op each need one definition") {
  Registry registry = registryWithNewOps();

  SUBCASE("to run") { newOpsAfter({}, registry); }
  SUBCASE("to bufferize and lower") {
    TestModule lowered(newOpsAfter({"--one-shot-bufferize=bufferize-function-boundaries",
                                    "--convert-linalg-to-affine-loops"},
                                   registry),
                       registry);
    CHECK(lowered.text().find("tensor<") == std::string::npos);
    CHECK(lowered.count("linalg.outer") == 0);
    CHECK(lowered.count("new.thrice") == 1);
    CHECK(lowered.first<CubeOp>()->result()->type().isSignlessInteger(32));
  }
  SUBCASE("to become generic") {
    TestModule generic(newOpsAfter({"--decompose-ops", "--convert-elementwise-to-linalg",
                                    "--linalg-generalize-named-ops"},
                                   registry),
                       registry);
    CHECK(generic.count("linalg.generic") == 4);
  }
  SUBCASE("to be hoisted, and hoisted from") {
    TestModule hoisted(newOpsAfter({"--loop-invariant-code-motion"}, registry), registry);
    for (const char* invariant : {"%cubes", "%doubled", "%product"})
      CHECK(hoisted.definer(invariant).parentOp()->name() == "func.func");
    CHECK(hoisted.definer("%next").parentOp()->is<ThriceOp>());
  }
}

}  // namespace minir
