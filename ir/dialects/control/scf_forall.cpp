// `scf.forall` and its terminator: see forall.h. Loops from 0 in steps of 1 have a short form.
//
//   scf.forall (%i, %j) in (%n, 4) { ... }
#include <array>

#include "ir/dialects/control/region_ops.h"
#include "ir/dialects/definitions.h"
#include "ir/dialects/forall.h"
#include "ir/dialects/mixed_list_syntax.h"

namespace minir {
namespace {

constexpr std::array<std::string_view, 3> kForallListNames = {"lower bound", "upper bound", "step"};

Attr repeatedNumber(Context& context, size_t count, int64_t number) {
  return DenseArrayAttr::getI64(context, SmallVector<int64_t>(count, number));
}

void endWithInParallel(Block& body, Location loc) {
  Builder builder(body.context(), loc);
  builder.setPlace(body, nullptr);
  builder.create<InParallelOp>({.numRegions = 1})->region().addBlock();
}

struct ForallDef final : OpDef<ForallOp>, ParallelLoop, MayTrap, SizedResult {
  OpSpec spec() const override {
    return {
        .summary = "Runs its body for each point of a box, in any order, to fill shared tensors.",
        .operands = atLeast(0),
        .results = atLeast(0),
        .regions = 1,
        .traits = kRunsRegions | Trait::SingleBlock,
        .properties = {requiredProperty("staticLowerBound", NodeKind::DenseArrayAttr),
                       requiredProperty("staticUpperBound", NodeKind::DenseArrayAttr),
                       requiredProperty("staticStep", NodeKind::DenseArrayAttr),
                       optionalProperty("mapping", NodeKind::ArrayAttr)},
        .segments = 4};
  }

  static void parseBounds(OpParser& parser, OpState& state, size_t numLoops) {
    auto parseList = [&](unsigned slot) {
      SmallVector<OperandName> dynamic;
      state.properties[slot] = parseMixedList(parser, "(", ")", dynamic);
      parser.resolve(dynamic, parser.context().indexType(), state);
      state.endSegment();
    };
    auto implyList = [&](unsigned slot, int64_t number) {
      state.properties[slot] = repeatedNumber(parser.context(), numLoops, number);
      state.endSegment();
    };
    if (parser.accept("in")) {
      implyList(ForallOp::kStaticLowerBound, 0);
      parseList(ForallOp::kStaticUpperBound);
      return implyList(ForallOp::kStaticStep, 1);
    }
    if (!parser.at("=")) parser.failExpected("`in` or `=`");
    unsigned slot = 0;
    for (const char* before : {"=", "to", "step"}) {
      parser.expect(before);
      parseList(slot++);
    }
  }

  void parse(OpParser& parser, OpState& state) const override {
    SmallVector<RegionArgument> arguments = parseInductionVariables(parser);
    parseBounds(parser, state, arguments.size());
    if (parser.accept("shared_outs")) {
      SmallVector<OperandName> outputs = parseAssignments(parser, arguments);
      state.resultTypes = parser.parseOptionalArrowTypes();
      resolveAssignments(parser, state, arguments, outputs, state.resultTypes);
    }
    state.endSegment();
    Region& region = state.addRegion();
    parser.parseRegion(region, arguments);
    if (region.empty()) Block::create(parser.context())->moveTo(region);
    if (!region.back().back() || !region.back().back()->has(Trait::Terminator))
      endWithInParallel(region.back(), state.loc);
    parser.parseOptionalAttrDict(state);
  }

  void print(ForallOp loop, OpPrinter& printer) const override {
    auto isAll = [&](unsigned slot, int64_t number) {
      return loop->property(slot) == repeatedNumber(loop->context(), loop.numLoops(), number);
    };
    printer << " (" << loop.inductionVariables();
    if (isAll(ForallOp::kStaticLowerBound, 0) && isAll(ForallOp::kStaticStep, 1)) {
      printMixedList(printer << ") in (", loop.uppers());
    } else {
      printMixedList(printer << ") = (", loop.lowers());
      printMixedList(printer << ") to (", loop.uppers());
      printMixedList(printer << ") step (", loop.steps());
    }
    printer << ')';
    if (loop->numResults() > 0)
      printAssignments(printer << " shared_outs", loop.sharedArguments(), loop.outputs());
    printResultTypeList(printer, *loop);
    bool showsEnd = loop->numResults() > 0 || !loop.terminator().body().empty();
    (printer << ' ')
        .printRegion(loop->region(), {.entryArguments = false, .terminators = showsEnd});
    printer.printAttrDict(*loop, {"staticLowerBound", "staticUpperBound", "staticStep"});
  }

  void verify(ForallOp loop, OpVerifier& check) const override {
    Block& body = check.singleBlock(loop->region(), InParallelOp::kName);
    for (unsigned slot = 0; slot < kForallListNames.size(); ++slot) {
      verifyMixedList(loop->property(slot), loop->segment(slot), loop.numLoops(),
                      kForallListNames[slot], check);
      check.areIndices(loop->segment(slot));
    }
    for (MixedIndex step : loop.steps())
      check.that(step.value || step.number > 0, "needs a positive step, not {}", step.number);
    for (Value* result : loop->results())
      check.that(result->type().is<TensorType>() && result->type().as<TensorType>().hasRank(),
                 "shares tensors of known rank, not `{}`", result->type());
    std::vector<Type> types = loop->results().types();
    check.haveTypes(loop.outputs(), types, "shared output");
    types.insert(types.begin(), loop.numLoops(), loop->context().indexType());
    check.haveTypes(body.arguments(), types, "block argument");
    if (auto mapping = loop->property(ForallOp::kMapping).as<ArrayAttr>())
      check.that(mapping.elements().empty() || mapping.elements().size() >= loop.numLoops(),
                 "needs an entry of `mapping` for each of its loops");
  }

  ValueRange inductionVariables(Operation& op) const override {
    return view(op).inductionVariables();
  }
  std::optional<LoopRange> range(Operation& op, unsigned variable) const override {
    ForallOp loop = view(op);
    return LoopRange{loop.lowers()[variable], loop.uppers()[variable], loop.steps()[variable]};
  }

  // With shared outputs, the inserts may race.
  bool isAlwaysDefined(Operation& op) const override {
    auto isPositive = [](MixedIndex step) { return step.constant() > 0; };
    return op.numResults() == 0 && std::ranges::all_of(view(op).steps(), isPositive);
  }
  Value* shapedLike(Operation& op, unsigned result) const override {
    return view(op).outputs()[result].get();
  }
};

struct InParallelDef final : OpDef<InParallelOp>, RunsOnce {
  OpSpec spec() const override {
    return {
        .summary = "Ends the body of an `scf.forall`, with its inserts into the shared tensors.",
        .regions = 1,
        .traits = kRunsRegions | Trait::NeverTraps | Trait::Terminator | Trait::SingleBlock |
                  Trait::NoTerminator,
        .parents = {ForallOp::kName}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    Region& region = state.addRegion();
    parser.parseRegion(region);
    if (region.empty()) Block::create(parser.context())->moveTo(region);
    parser.parseOptionalAttrDict(state);
  }

  void print(InParallelOp inserts, OpPrinter& printer) const override {
    (printer << ' ').printRegion(inserts->region(), {.entryArguments = false});
    printer.printAttrDict(*inserts);
  }

  void verify(InParallelOp inserts, OpVerifier& check) const override {
    check.that(inserts->region().hasOneBlock() && inserts.body().numArguments() == 0,
               "needs one block, with no arguments");
    ValueRange shared = inserts->parentOp()->as<ForallOp>().sharedArguments();
    for (Operation& op : inserts.body().ops()) {
      auto insert = op.as<ParallelInsertSliceOp>();
      check.that(insert || !op.isKnown(), "holds only inserts, and no `{}`", op.name());
      if (insert && !contains(shared, insert.dest()))
        check.fail("inserts into {}, which is not among the `shared_outs` of its loop",
                   insert.dest()->label());
    }
  }
};

}  // namespace

MixedList ForallOp::lowers() const {
  return mixedList(op->property(kStaticLowerBound), op->segment(0));
}

MixedList ForallOp::uppers() const {
  return mixedList(op->property(kStaticUpperBound), op->segment(1));
}

MixedList ForallOp::steps() const { return mixedList(op->property(kStaticStep), op->segment(2)); }

ForallOp ForallOp::create(Builder& builder, Span<MixedIndex> lowers, Span<MixedIndex> uppers,
                          Span<MixedIndex> steps, ValueRange outputs) {
  SmallVector<Value*> operands;
  SmallVector<Attr> properties;
  SmallVector<int64_t> segmentSizes;
  for (Span<MixedIndex> list : {lowers, uppers, steps}) {
    int64_t before = std::ssize(operands);
    properties.push_back(storeMixedList(builder.context(), list, operands));
    segmentSizes.push_back(std::ssize(operands) - before);
  }
  append(operands, outputs);
  segmentSizes.push_back(std::ssize(outputs));
  std::vector<Type> types = outputs.types();
  auto loop = builder.create<ForallOp>({.operands = operands,
                                        .resultTypes = types,
                                        .properties = properties,
                                        .numRegions = 1,
                                        .segmentSizes = segmentSizes});
  types.insert(types.begin(), steps.size(), builder.context().indexType());
  endWithInParallel(loop->region().addBlock(types), builder.loc());
  return loop;
}

void registerForallOps(OpRegistry& registry) {
  registry.add<ForallDef>();
  registry.add<InParallelDef>();
}

}  // namespace minir
