// The parallel loop of `scf`, and its reductions.
//
//   %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%zero) -> f32 {
//     scf.reduce(%element : f32) {
//     ^bb0(%a: f32, %b: f32):
//       %both = arith.addf %a, %b : f32
//       scf.reduce.return %both : f32
//     }
//   }
#include "ir/dialects/control/region_ops.h"
#include "ir/dialects/definitions.h"
#include "ir/dialects/scf.h"

namespace minir {
namespace {

struct ParallelDef final : OpDef<ParallelOp>, ParallelLoop, MayTrap {
  OpSpec spec() const override {
    return {.summary = "Runs its body for each point of a box, in any order.",
            .operands = atLeast(0),
            .results = atLeast(0),
            .regions = 1,
            .traits = kRunsRegions | Trait::SingleBlock,
            .segments = 4};
  }

  void parse(OpParser& parser, OpState& state) const override {
    SmallVector<RegionArgument> variables = parseInductionVariables(parser);
    for (const char* before : {"=", "to", "step"}) {
      parser.expect(before);
      parseIndices(parser, state, "(", ")");
      state.endSegment();
    }
    SmallVector<OperandName> inits;
    if (parser.accept("init")) inits = parser.parseOperandList("(", ")");
    state.resultTypes = parser.parseOptionalArrowTypes();
    parser.resolve(inits, state.resultTypes, state);
    state.endSegment();
    parseBody(parser, state, ReduceOp::kName, variables);
    parser.parseOptionalAttrDict(state);
  }

  void print(ParallelOp loop, OpPrinter& printer) const override {
    printer << " (" << loop.inductionVariables() << ") = (" << loop.lowers() << ") to ("
            << loop.uppers() << ") step (" << loop.steps() << ')';
    if (!loop.inits().empty()) printer << " init (" << loop.inits() << ')';
    printer.printOptionalArrowTypes(loop->results().types());
    printer << ' ';
    printer.printRegion(loop->region(), {.entryArguments = false});
    printer.printAttrDict(*loop);
  }

  void verify(ParallelOp loop, OpVerifier& check) const override {
    check.singleBlock(loop->region(), ReduceOp::kName);
    check.that(loop.numLoops() > 0, "needs at least one induction variable");
    check.areIndices(loop.inductionVariables());
    for (ValueRange list : {loop.lowers(), loop.uppers(), loop.steps()}) {
      check.that(list.size() == loop.numLoops(),
                 "needs a lower bound, an upper bound and a step for each induction variable");
      check.areIndices(list);
    }
    for (Value* step : loop.steps()) {
      int64_t known = constantInteger(step).value_or(1);
      check.that(known > 0, "needs a positive step, not {}", known);
    }
    std::vector<Type> types = loop->results().types();
    check.haveTypes(loop.inits(), types, "initial value");
    check.haveTypes(loop.reduce()->operands(), types, "reduced value");
  }

  std::optional<LoopRange> range(Operation& op, unsigned variable) const override {
    ParallelOp loop = view(op);
    return LoopRange{loop.lowers()[variable], loop.uppers()[variable], loop.steps()[variable]};
  }

  bool isAlwaysDefined(Operation& op) const override {
    return std::ranges::all_of(view(op).steps(),
                               [](Value* step) { return constantInteger(step).value_or(0) > 0; });
  }
};

struct ReduceDef final : OpDef<ReduceOp>, RegionBranch {
  OpSpec spec() const override {
    return {.summary = "Ends the body of an `scf.parallel`, and says how values are combined.",
            .operands = atLeast(0),
            .regions = atLeast(0),
            .traits = kRunsRegions | Trait::NeverTraps | Trait::Terminator | Trait::SingleBlock,
            .parents = {ParallelOp::kName}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseParenthesizedOperands(parser, state);
    if (parser.at("{")) {
      do parser.parseRegion(state.addRegion());
      while (parser.accept(","));
    }
    parser.parseOptionalAttrDict(state);
  }

  void print(ReduceOp reduce, OpPrinter& printer) const override {
    printParenthesizedOperands(printer, reduce->operands());
    printer << ' ';
    printer.printList(reduce->regions(), [&](Region& region) { printer.printRegion(region); });
    printer.printAttrDict(*reduce);
  }

  void verify(ReduceOp reduce, OpVerifier& check) const override {
    if (reduce->numRegions() != reduce->numOperands())
      check.fail("has {} but {}", counted(reduce->numOperands(), "operand"),
                 counted(reduce->numRegions(), "region"));
    for (Region& region : reduce->regions()) {
      Type type = reduce->operand(region.index())->type();
      Block& combiner = check.singleBlock(region, ReduceReturnOp::kName);
      check.haveTypes(combiner.arguments(), {type, type}, "block argument");
      check.haveTypes(combiner.back()->operands(), {type}, "combined value");
    }
  }

  // The regions may run in turn. As in the loop, no value flows along an edge.
  BranchPoints successors(Operation& op, BranchPoint from) const override {
    unsigned next = from.isParent() ? 0 : from.region->index() + 1;
    return {next < op.numRegions() ? BranchPoint::of(op.region(next)) : BranchPoint::parent()};
  }
  ValueRange inputs(Operation&, BranchPoint) const override { return {}; }
  UseRange exitOperands(Operation&, BranchPoint) const override { return {}; }
};

}  // namespace

ParallelOp ParallelOp::create(Builder& builder, ValueRange lowers, ValueRange uppers,
                              ValueRange steps, ValueRange inits) {
  int64_t loops = std::ssize(lowers);
  auto loop =
      builder.create<ParallelOp>({.operands = concatenate({lowers, uppers, steps, inits}),
                                  .resultTypes = inits.types(),
                                  .numRegions = 1,
                                  .segmentSizes = {loops, loops, loops, std::ssize(inits)}});
  addBody(builder, loop->region(), ReduceOp::kName, lowers.types());
  return loop;
}

ReduceOp ReduceOp::create(Builder& builder, ValueRange values) {
  auto reduce = builder.create<ReduceOp>(
      {.operands = values, .numRegions = static_cast<unsigned>(values.size())});
  for (Region& region : reduce->regions()) {
    Type type = values[region.index()]->type();
    region.addBlock({type, type});
  }
  return reduce;
}

ReduceReturnOp ReduceReturnOp::create(Builder& builder, Value* value) {
  return builder.create<ReduceReturnOp>({.operands = {value}});
}

void registerScfParallel(OpRegistry& registry) {
  registry.add<ParallelDef>();
  registry.add<ReduceDef>();
  addRow<ReduceReturnOp>(registry,
                         {.summary = "Ends a region of an `scf.reduce` with the combined value.",
                          .pattern = "op %value<attrs> : <type>",
                          .traits = Trait::Terminator | Trait::Pure,
                          .parents = {ReduceOp::kName}});
}

}  // namespace minir
