// A loop op that minir knows only through `LoopLike`.
#include <doctest/doctest.h>

#include <string>

#include "analysis/dependence/dependences.h"
#include "ir/dialects/control/region_ops.h"
#include "tests/support/test_module.h"
#include "transforms/loops/any_for.h"

namespace minir {
namespace {

/// Runs from its first operand for four trips, or up to its second if that comes first.
struct WindowOp : OpHandle {
  static constexpr std::string_view kName = "toy.window";
};
struct WindowEndOp : OpHandle {
  static constexpr std::string_view kName = "toy.end";
};

struct WindowDef final : OpDef<WindowOp>, SequentialLoop {
  OpSpec spec() const override {
    return {.operands = 2, .regions = 1, .traits = kRunsRegions | Trait::SingleBlock};
  }
  std::optional<LoopBoundMaps> bounds(Operation& op, unsigned) const override {
    Context& context = op.context();
    AffineMap ends =
        AffineMap::get(context, 2, 0, {affineDim(context, 0) + 4, affineDim(context, 1)});
    return LoopBoundMaps{
        AppliedMap::ofDims(context, {op.operand(0)}), {ends, toVector(op.operands())}, 1};
  }
};
struct WindowEndDef final : YieldLikeDef<WindowEndOp> {
  OpSpec spec() const override { return yieldSpec("Ends a trip.", {WindowOp::kName}); }
};

const Registry& registryWithWindow() {
  static const Registry kRegistry = [] {
    Registry registry = builtinRegistry();
    registry.ops.add<WindowDef>();
    registry.ops.add<WindowEndDef>();
    return registry;
  }();
  return kRegistry;
}

/// Copies each element to the one that is `distance` further on.
std::string windowProgram(int distance, std::string_view end = "%n") {
  return fmt::format(R"(
    func.func @f(%A: memref<?xf32>, %n: index) {{
      %c2 = arith.constant 2 : index
      %c9 = arith.constant 9 : index
      "toy.window"(%c2, {}) ({{
      ^body(%i: index):
        %distance = arith.constant {} : index
        %later = arith.addi %i, %distance : index
        %x = memref.load %A[%i] : memref<?xf32>
        memref.store %x, %A[%later] : memref<?xf32>
        toy.end
      }}) : (index, index) -> ()
      return
    }})",
                     end, distance);
}

TEST_CASE("a user's loop gets exact dependences, from a minimum in its bounds too") {
  auto carried = [](int distance) -> std::vector<int64_t> {
    TestModule module(windowProgram(distance), registryWithWindow());
    MemoryModel memory;
    std::optional<Conflict> conflict =
        Dependences(memory, module.loop("%i")).findCarried(module.loop("%i"));
    if (!conflict) return {};
    REQUIRE(!conflict->doubt);
    return conflict->distance;
  };
  CHECK(carried(3) == std::vector<int64_t>{3});
  CHECK(carried(4).empty());
}

TEST_CASE("a user's loop is unrolled as it is, and raised for a step that needs new bounds") {
  auto transformed = [](std::string_view end, const std::string& step) {
    CommandResult result = runCommand({"opt", "-", "--mlir-print-local-scope", "-e", step},
                                      windowProgram(4, end), registryWithWindow());
    return result.out + result.err;
  };
  TestModule unrolled(transformed("%c9", "unroll %i full"));
  CHECK(unrolled.count("memref.store") == 4);
  CHECK(transformed("%n", "parallelize %i")
            .find("affine.parallel (%i) = (2) to (min(6, symbol(%n)))") != std::string::npos);
  CHECK(transformed("%n", "unroll %i 2").find("the step `raise`") != std::string::npos);
}

TEST_CASE("a loop makes another of its own kind, from the bounds of any other") {
  TestModule module(R"(
    func.func @f(%n: index) {
      affine.for %i = 1 to min affine_map<()[s0] -> (s0, 8)>()[%n] step 2 {
      }
      scf.for %j = %n to %n step %n {
      }
      return
    })");
  AnyForOp affine = AnyForOp::of(module.loop("%i")), other = AnyForOp::of(module.loop("%j"));
  Builder builder = Builder::before(*other);
  auto made = other.model().createLike(builder, *other, *affine.bounds(), {})->as<ForOp>();
  REQUIRE(made);
  CHECK(constantInteger(made.lower()) == 1);
  CHECK(made.upper()->definedBy<AffineMinOp>());
  CHECK(constantInteger(made.step()) == 2);
  // An `affine.for` has no step that is a value.
  CHECK(affine.model().createLike(builder, *affine, *other.bounds(), {}) == nullptr);
  CHECK(errorOf(module.text()) == "");
}

}  // namespace
}  // namespace minir
