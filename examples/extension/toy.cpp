// The whole `minir` command, with one more loop and a pass that unrolls it.
//
//   %sum = toy.repeat %i below %n iter_args(%acc = %zero) -> (index) {
//     %more = arith.addi %acc, %i : index
//     toy.next %more : index
//   }
#include "analysis/execution/executable.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/control/region_ops.h"
#include "ir/walk.h"
#include "tools/registry.h"

namespace toy {
using namespace minir;

// A handle gives names to the parts of an op.
struct RepeatOp : OpHandle {
  static constexpr std::string_view kName = "toy.repeat";
  Value* count() const { return op->operand(0); }
  ValueRange inits() const { return op->operands().dropFront(); }
  Block& body() const { return op->region().front(); }
};
struct NextOp : OpHandle {
  static constexpr std::string_view kName = "toy.next";
};

// A definition's bases say what the op can do. `SequentialLoop` implements `LoopLike` and
// `RegionBranch`, which is all that slicing, hoisting and the other analyses ask for.
struct RepeatDef final : OpDef<RepeatOp>, SequentialLoop, Executable {
  OpSpec spec() const override {
    return {.summary = "Runs its body for each index from 0 up to a count.",
            .operands = atLeast(1),
            .results = atLeast(0),
            .regions = 1,
            .traits = kRunsRegions | Trait::SingleBlock | Trait::NeverTraps};
  }
  void parse(OpParser& parser, OpState& state) const override {
    Type index = parser.context().indexType();
    SmallVector<RegionArgument> arguments = {{.name = parser.parseValueName(), .type = index}};
    parser.expect("below");
    parser.resolve(parser.parseOperand(), index, state);
    parseCarried(parser, state, arguments);
    parseBody(parser, state, NextOp::kName, arguments);
    parser.parseOptionalAttrDict(state);
  }
  void print(RepeatOp loop, OpPrinter& printer) const override {
    printer << ' ' << loop.body().argument(0) << " below " << loop.count();
    printCarried(*loop, printer);
    printBody(printer, loop->region());
    printer.printAttrDict(*loop);
  }
  void verify(RepeatOp loop, OpVerifier& check) const override {
    check.areIndices({loop.count()});
    verifyCarried(*loop, loop.inits(), loop.count()->type(), NextOp::kName, check);
  }
  std::optional<LoopRange> range(Operation& op, unsigned /*variable*/) const override {
    return LoopRange{.lower = 0, .upper = view(op).count(), .step = 1};
  }
  void decode(Operation& op, execution::Decoder& decoder) const override {
    execution::Range range{decoder.constant(0), decoder.of(view(op).count()), decoder.constant(1)};
    decoder.carryingLoop(range, op.region(), view(op).inits());
  }
};
struct NextDef final : YieldLikeDef<NextOp> {
  OpSpec spec() const override { return yieldSpec("Ends an iteration.", {RepeatOp::kName}); }
};

// Planning only reads. It gives the number of copies to make, or the reason for making none.
OrRefusal<int64_t> planUnroll(RepeatOp loop, int64_t limit) {
  std::optional<int64_t> count = constantInteger(loop.count());
  if (!count) return unsupported(loop.loc(), "the count is not a constant");
  if (*count > limit) return unprofitable(loop.loc(), "it runs more than {} times", limit);
  return *count;
}

void applyUnroll(RepeatOp loop, int64_t copies) {
  Rewriter rewriter = Builder::before(*loop);
  Block& body = loop.body();
  std::vector<Value*> carried = toVector(loop.inits());
  for (int64_t index = 0; index < copies; ++index) {
    CloneMap map;
    map.map(body.argument(0), indexConstant(rewriter, index));
    map.map(body.arguments().dropFront(), carried);
    for (Operation& op : body.ops())
      if (!op.is<NextOp>()) rewriter.clone(op, map);
    carried = map.lookup(body.back()->operands());
  }
  rewriter.replace(*loop, carried);
}

void unrollRepeats(Operation& root, const OptionValues& options, PassContext& context) {
  walkPostOrder(root, [&](Operation& op) {
    RepeatOp loop = op.as<RepeatOp>();
    if (!loop) return;
    OrRefusal<int64_t> copies = planUnroll(loop, options.integer("limit"));
    if (context.accepts("unroll", copies)) applyUnroll(loop, *copies);
  });
}

}  // namespace toy

int main(int argc, char** argv) {
  minir::Registry registry = minir::builtinRegistry();
  registry.ops.add<toy::RepeatDef>();
  registry.ops.add<toy::NextDef>();
  registry.passes.push_back({.name = "toy-unroll",
                             .summary = "replace each toy.repeat by copies of its body",
                             .options = {minir::integerOption("limit", "the most copies", "8")},
                             .run = toy::unrollRepeats});
  return minir::runMinir(registry, argc, argv);
}
