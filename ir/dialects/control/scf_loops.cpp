// The sequential loops of `scf`.
//
//   %sum = scf.for %i = %a to %b step %c iter_args(%acc = %zero) -> (f32) { ... scf.yield %next }
//   %r = scf.while (%x = %init) : (i32) -> i32 { ... scf.condition(%more) %x : i32 } do { ... }
#include <algorithm>

#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/control/region_ops.h"
#include "ir/dialects/definitions.h"
#include "ir/dialects/scf.h"

namespace minir {
namespace {

struct ForDef final : OpDef<ForOp>, SequentialLoop, MayTrap {
  OpSpec spec() const override {
    return {.summary = "Runs its body for each index of a range, carrying values along.",
            .operands = atLeast(3),
            .results = atLeast(0),
            .regions = 1,
            .traits = kRunsRegions | Trait::SingleBlock,
            .properties = {optionalProperty("unsignedCmp", NodeKind::UnitAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    state.properties[ForOp::kUnsignedCmp] = flagAttr(parser.context(), parser.accept("unsigned"));
    SmallVector<RegionArgument> arguments = {{.name = parser.parseValueName()}};
    SmallVector<OperandName> range;
    for (const char* before : {"=", "to", "step"}) {
      parser.expect(before);
      range.push_back(parser.parseOperand());
    }
    // The range comes first among the operands, but its type is written last.
    state.operands.resize(range.size());
    parseCarried(parser, state, arguments);
    Type type = parser.accept(":") ? parser.parseType() : parser.context().indexType();
    for (size_t i = 0; i < range.size(); ++i) state.operands[i] = parser.resolve(range[i], type);
    arguments.front().type = type;
    parseBody(parser, state, YieldOp::kName, arguments);
    parser.parseOptionalAttrDict(state);
  }

  void print(ForOp loop, OpPrinter& printer) const override {
    printer << (loop.isUnsigned() ? " unsigned " : " ") << loop.inductionVariable() << " = "
            << loop.lower() << " to " << loop.upper() << " step " << loop.step();
    printCarried(*loop, printer);
    if (Type type = loop.lower()->type(); !type.isIndex()) printer << "  : " << type;
    printBody(printer, loop->region());
    printer.printAttrDict(*loop, {"unsignedCmp"});
  }

  void verify(ForOp loop, OpVerifier& check) const override {
    Type type = loop.lower()->type();
    check.that(type.isIndex() || type.isSignlessInteger(),
               "counts in an index or a signless integer, not in `{}`", type);
    check.haveTypes({loop.upper(), loop.step()}, {type, type}, "bound or step");
    verifyCarried(*loop, loop.inits(), type, YieldOp::kName, check);
  }

  std::optional<LoopRange> range(Operation& op, unsigned) const override {
    ForOp loop = view(op);
    if (loop.isUnsigned()) return std::nullopt;
    return LoopRange{loop.lower(), loop.upper(), loop.step()};
  }

  std::optional<RangeOperands> rangeOperands(Operation& op) const override {
    UseRange uses = op.uses();
    return RangeOperands{&uses[0], &uses[1], &uses[2], view(op).isUnsigned()};
  }

  // The maps are computed in front of the new loop, which counts in `index`.
  Operation* createLike(Builder& builder, Operation&, const LoopBoundMaps& bounds,
                        ValueRange inits) const override {
    auto isIndex = [](const Value* value) { return !value || value->type().isIndex(); };
    if (!std::ranges::all_of(bounds.lower.operands, isIndex) ||
        !std::ranges::all_of(bounds.upper.operands, isIndex) || !isIndex(bounds.step.value))
      return nullptr;
    Value* lower = createMax(builder, bounds.lower);
    Value* upper = createMin(builder, bounds.upper);
    return ForOp::create(builder, lower, upper, materialize(builder, bounds.step), inits).op;
  }

  std::optional<uint64_t> constantTripCount(Operation& op) const override {
    ForOp loop = view(op);
    if (loop.lower() == loop.upper()) return 0;
    if (!loop.isUnsigned()) return LoopLike::constantTripCount(op);
    auto lower = constantValue(loop.lower()).as<IntegerAttr>();
    auto upper = constantValue(loop.upper()).as<IntegerAttr>();
    auto step = constantValue(loop.step()).as<IntegerAttr>();
    if (!lower || !upper || !step || step.value() == 0 || step.type().bitWidth() > 64)
      return std::nullopt;
    if (upper.zeroExtended() <= lower.zeroExtended()) return 0;
    return (upper.zeroExtended() - lower.zeroExtended() - 1) / step.zeroExtended() + 1;
  }

  bool isAlwaysDefined(Operation& op) const override {
    return constantInteger(view(op).step()).value_or(0) > 0;
  }
};

struct WhileDef final : OpDef<WhileOp>, LoopLike, RegionBranch {
  OpSpec spec() const override {
    return {.summary = "Runs two regions in turn, until the first ends with a false condition.",
            .operands = atLeast(0),
            .results = atLeast(0),
            .regions = 2,
            .traits = kRunsRegions | Trait::SingleBlock};
  }

  void parse(OpParser& parser, OpState& state) const override {
    SmallVector<RegionArgument> arguments;
    SmallVector<OperandName> inits;
    if (parser.at("(")) inits = parseAssignments(parser, arguments);
    auto type = parser.parseColonType<FunctionType>("a function type");
    resolveAssignments(parser, state, arguments, inits, type.inputs());
    state.resultTypes = toVector(type.results());
    parser.parseRegion(state.addRegion(), arguments);
    parser.expect("do");
    parser.parseRegion(state.addRegion());
    parser.parseOptionalAttrDictWithKeyword(state);
  }

  void print(WhileOp loop, OpPrinter& printer) const override {
    if (!loop.inits().empty())
      printAssignments(printer << ' ', loop.before().arguments(), loop.inits());
    printer << " : ";
    printer.printFunctionalType(loop.inits().types(), loop->results().types());
    printer << ' ';
    printer.printRegion(loop->region(0), {.entryArguments = false});
    printer << " do ";
    printer.printRegion(loop->region(1));
    printer.printAttrDictWithKeyword(*loop);
  }

  // The types are checked along the edges.
  void verify(WhileOp loop, OpVerifier& check) const override {
    check.singleBlock(loop->region(0), ConditionOp::kName);
    check.singleBlock(loop->region(1), YieldOp::kName);
  }

  Region& loopBody(Operation& op) const override { return op.region(1); }
  UseRange inits(Operation& op) const override { return op.uses(); }
  ValueRange carriedArguments(Operation& op) const override { return op.region(0).arguments(); }
  UseRange yields(Operation& op) const override { return view(op).yield().uses(); }

  BranchPoints successors(Operation& op, BranchPoint from) const override {
    if (from.region != &op.region(0)) return {BranchPoint::of(op.region(0))};
    return {BranchPoint::of(op.region(1)), BranchPoint::parent()};
  }
  BranchPoints feasibleSuccessors(Operation& op, BranchPoint from) const override {
    BranchPoints targets = successors(op, from);
    std::optional<int64_t> goesOn = constantInteger(view(op).condition().condition());
    if (from.region == &op.region(0) && goesOn) return {targets[*goesOn != 0 ? 0 : 1]};
    return targets;
  }
  UseRange entryOperands(Operation& op, BranchPoint) const override { return op.uses(); }
  UseRange exitOperands(Operation& exit, BranchPoint) const override {
    return exit.uses().subspan(exit.is<ConditionOp>() ? 1 : 0);
  }
};

}  // namespace

ForOp ForOp::create(Builder& builder, Value* lower, Value* upper, Value* step, ValueRange inits) {
  auto loop = builder.create<ForOp>({.operands = concatenate({{lower, upper, step}, inits}),
                                     .resultTypes = inits.types(),
                                     .numRegions = 1});
  SequentialLoop::addLoopBody(builder, *loop, lower->type(), YieldOp::kName);
  return loop;
}

void registerScfLoops(OpRegistry& registry) {
  registry.add<ForDef>();
  registry.add<WhileDef>();
  addRow<ConditionOp>(registry, {.summary = "Decides whether an `scf.while` goes on.",
                                 .pattern = "op(%condition)<attrs>{ %values : <type>}",
                                 .traits = Trait::Terminator | Trait::Pure,
                                 .parents = {WhileOp::kName}});
}

}  // namespace minir
