#include <doctest/doctest.h>

#include "ir/dialects/arith.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/control_flow.h"
#include "tests/support/test_module.h"
#include "transforms/bufferize/buffer_rewrite.h"

namespace minir {
namespace {

/// Its operand, with the first element replaced by zero.
struct ClearFirstOp : OpHandle {
  static constexpr std::string_view kName = "demo.clear_first";
};

struct ClearFirstDef final : OpDef<ClearFirstOp>, Bufferizable, BufferRewrite {
  OpSpec spec() const override { return {.operands = 1, .results = 1, .traits = Trait::Pure}; }

  TensorAccess access(Use&, const OneShotAnalysisState&) const override {
    return {.keepsContents = true, .writes = true};
  }
  AliasList aliases(Use& operand, const OneShotAnalysisState&) const override {
    return {{operand.owner()->result(), BufferRelation::Equivalent}};
  }
  void bufferize(Operation& op, BufferRewriter& rewriter) const override {
    Value* zero = indexConstant(rewriter, 0);
    StoreOp::create(rewriter, zero, op.operand(0), {zero});
    rewriter.replaceWithBuffers(op, {op.operand(0)});
  }
};

/// Runs its region twice, passing values through it. It says nothing about bufferization.
struct TwiceOp : OpHandle {
  static constexpr std::string_view kName = "demo.twice";
};

struct TwiceDef final : OpDef<TwiceOp>, RegionBranch {
  OpSpec spec() const override { return {.operands = 1, .results = 1, .regions = 1}; }
  BranchPoints successors(Operation& op, BranchPoint) const override {
    return {BranchPoint::of(op.region()), BranchPoint::parent()};
  }
  UseRange entryOperands(Operation& op, BranchPoint) const override { return op.uses(); }
};

struct TwiceEndOp : OpHandle {
  static constexpr std::string_view kName = "demo.end";
};

struct TwiceEndDef final : OpDef<TwiceEndOp> {
  OpSpec spec() const override { return {.operands = 1, .traits = Trait::Terminator}; }
};

}  // namespace

TEST_CASE("a user's loop op bufferizes by its region graph alone") {
  Registry registry = builtinRegistry();
  registry.ops.add<TwiceDef>();
  registry.ops.add<TwiceEndDef>();
  std::string_view program = R"(!T = tensor<4xindex>
    func.func @f(%t: !T, %i: index) -> (!T, !T) {
      %r = "demo.twice"(%t) ({
      ^bb0(%old: !T):
        %new = tensor.insert %i into %old[%i] : !T
        "demo.end"(%new) : (!T) -> ()
      }) : (!T) -> !T
      return %r, %t : !T, !T
    })";
  CommandResult result = runCommand(
      {"opt", "-", "--one-shot-bufferize=bufferize-function-boundaries"}, program, registry);
  REQUIRE(result.status == 0);
  CHECK(result.out.find("memref.copy %t") < result.out.find("demo.twice"));
  CHECK(result.out.find("memref.store %i, %old[%i]") != std::string::npos);
}

TEST_CASE("a user's op is bufferized in place where it can be, and otherwise on a copy") {
  Registry registry = builtinRegistry();
  registry.ops.add<ClearFirstDef>();
  auto bufferizedReturning = [&](std::string_view second) {
    std::string program = fmt::format(R"(!T = tensor<4xindex>
      func.func @f(%t: !T) -> (!T, !T) {{
        %u = "demo.clear_first"(%t) : (!T) -> !T
        return %u, {} : !T, !T
      }})",
                                      second);
    return runCommand({"opt", "-", "--one-shot-bufferize=bufferize-function-boundaries"}, program,
                      registry)
        .out;
  };
  CHECK(bufferizedReturning("%u").find("memref.store %c0, %t[%c0]") != std::string::npos);
  CHECK(bufferizedReturning("%t").find("memref.copy %t, %u") != std::string::npos);
}

}  // namespace minir
