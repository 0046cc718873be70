// The sequential loop and the conditional of `affine`.
//
//   affine.for %i = max #lower(%j)[%m] to %n step 2 iter_args(%acc = %zero) -> (f32) { ... }
//   affine.if #set(%i)[%n] { ... } else { ... }
#include "ir/dialects/affine/bound_help.h"
#include "ir/dialects/affine/operands.h"
#include "ir/dialects/control/region_ops.h"

namespace minir {
namespace {

/// A number, a symbol, or a map with its operands. A map of several results follows `combiner`.
AffineMap parseLoopBound(OpParser& parser, OpState& state, std::string_view combiner) {
  bool hasCombiner = parser.accept(combiner);
  Location loc = parser.location();
  AffineMap map;
  if (parser.at(OpParser::Start::Operand)) {
    parseIndex(parser, state);
    map = AffineMap::get(parser.context(), 0, 1, {affineSymbol(parser.context(), 0)});
  } else if (parser.at(OpParser::Start::Integer)) {
    map = AffineMap::getConstant(parser.context(), parser.parseInteger());
  } else {
    Attr bound = parser.parseAttr();
    if (auto number = bound.as<IntegerAttr>()) {
      map = AffineMap::getConstant(parser.context(), number.value());
    } else {
      map = bound.as<AffineMap>();
      if (!map) fail(loc, "expected a number, a value or an affine map, found `{}`", bound);
      parseDimsAndSymbols(parser, state, map);
    }
  }
  if (map.numResults() > 1 && !hasCombiner)
    fail(loc, "a bound with several results needs `{}` before it", combiner);
  state.endSegment();
  return map;
}

void printLoopBound(OpPrinter& printer, AffineMap map, ValueRange operands,
                    std::string_view combiner) {
  NodeKind kind = map.result(0).kind();
  if (map.numResults() > 1) printer << combiner << ' ';
  if (map.numResults() == 1 && kind == NodeKind::Constant && operands.empty())
    printer << map.result(0).value();
  else if (map.numResults() == 1 && kind == NodeKind::Symbol && operands.size() == 1)
    printer << operands[0];
  else
    printDimsAndSymbols(printer << map, map, operands);
}

void verifyLoopBound(Operation& loop, AffineMap map, ValueRange operands, OpVerifier& check) {
  try {
    verifyMapOperands(loop, map, operands, check);
  } catch (const Error& fault) {
    if (operands.size() != map.numInputs()) throw;
    Diagnostic diagnostic = fault.diagnostic();
    diagnostic.help = helpForBound(map, operands, affineScope(loop));
    throw Error(std::move(diagnostic));
  }
}

struct AffineForDef final : OpDef<AffineForOp>, SequentialLoop, MayTrap {
  OpSpec spec() const override {
    return {.summary = "Runs its body between affine bounds, carrying values along.",
            .operands = atLeast(0),
            .results = atLeast(0),
            .regions = 1,
            .traits = kRunsRegions | Trait::SingleBlock,
            .properties = {requiredProperty("lowerBoundMap", NodeKind::AffineMap),
                           requiredProperty("upperBoundMap", NodeKind::AffineMap),
                           requiredProperty("step", NodeKind::IntegerAttr)},
            .segments = 3};
  }

  void parse(OpParser& parser, OpState& state) const override {
    Type index = parser.context().indexType();
    SmallVector<RegionArgument> arguments = {parseArgument(parser, index)};
    parser.expect("=");
    state.properties[AffineForOp::kLowerBoundMap] = parseLoopBound(parser, state, "max");
    parser.expect("to");
    state.properties[AffineForOp::kUpperBoundMap] = parseLoopBound(parser, state, "min");
    bool hasStep = parser.accept("step");
    if (hasStep && parser.at(OpParser::Start::Operand))
      fail(parser.location(), "the step of `affine.for` is a number; `scf.for` takes a value");
    state.properties[AffineForOp::kStep] =
        hasStep ? parser.parseAttr(index) : IntegerAttr::get(index, 1);
    parseCarried(parser, state, arguments);
    state.endSegment();
    parseBody(parser, state, AffineYieldOp::kName, arguments);
    parser.parseOptionalAttrDict(state);
  }

  void print(AffineForOp loop, OpPrinter& printer) const override {
    printer << ' ' << loop.inductionVariable();
    printer.printOptionalLocation(loop.inductionVariable()->loc());
    printLoopBound(printer << " = ", loop.lowerMap(), loop.lowerOperands(), "max");
    printLoopBound(printer << " to ", loop.upperMap(), loop.upperOperands(), "min");
    if (loop.step() != 1) printer << " step " << loop.step();
    printCarried(*loop, printer);
    printBody(printer, loop->region());
    printOtherAttrs(printer, *loop);
  }

  void verify(AffineForOp loop, OpVerifier& check) const override {
    Type stepType = loop->property(AffineForOp::kStep).type();
    check.that(stepType.isIndex(), "needs a step of type `index`, not `{}`", stepType);
    check.that(loop.step() > 0, "needs a positive step, not {}", loop.step());
    check.that(loop.lowerMap().numResults() > 0 && loop.upperMap().numResults() > 0,
               "has a bound with no results");
    verifyLoopBound(*loop, loop.lowerMap(), loop.lowerOperands(), check);
    verifyLoopBound(*loop, loop.upperMap(), loop.upperOperands(), check);
    verifyCarried(*loop, loop.inits(), stepType, AffineYieldOp::kName, check);
  }

  std::optional<LoopRange> range(Operation& op, unsigned) const override {
    return simpleAffineRange(view(op).lowerBound(), view(op).upperBound(), view(op).step());
  }

  std::optional<LoopBoundMaps> bounds(Operation& op, unsigned) const override {
    return LoopBoundMaps{view(op).lowerBound(), view(op).upperBound(), view(op).step()};
  }

  Operation* createLike(Builder& builder, Operation&, const LoopBoundMaps& bounds,
                        ValueRange inits) const override {
    std::optional<int64_t> step = bounds.step.constant();
    if (step.value_or(0) < 1) return nullptr;
    return AffineForOp::create(builder, bounds.lower, bounds.upper, *step, inits).op;
  }

  std::optional<uint64_t> constantTripCount(Operation& op) const override {
    return affineTripCount(view(op).lowerBound(), view(op).upperBound(), view(op).step());
  }

  bool isAlwaysDefined(Operation& op) const override {
    return dividesSafely(view(op).lowerMap()) && dividesSafely(view(op).upperMap());
  }
};

struct AffineIfDef final : OpDef<AffineIfOp>, Conditional, MayTrap {
  OpSpec spec() const override {
    return {.summary = "Runs one of two regions, as its operands are in an integer set or not.",
            .operands = atLeast(0),
            .results = atLeast(0),
            .regions = 2,
            .traits = kRunsRegions | Trait::SingleBlock,
            .properties = {requiredProperty("condition", NodeKind::IntegerSet)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    Location loc = parser.location();
    if (parser.at(OpParser::Start::Operand) || parser.at("("))
      parser.failExpected("a set, as in `affine_set<(d0)[s0] : (s0 - d0 >= 0)>(%i)[%n]`");
    Attr condition = parser.parseAttr();
    if (!condition.is<IntegerSet>()) fail(loc, "expected an integer set, found `{}`", condition);
    state.properties[AffineIfOp::kCondition] = condition;
    parseDimsAndSymbols(parser, state, condition.as<IntegerSet>().asMap());
    parseBranches(parser, state, AffineYieldOp::kName);
  }

  void print(AffineIfOp branch, OpPrinter& printer) const override {
    printer << ' ' << branch.condition();
    printDimsAndSymbols(printer, branch.condition().asMap(), branch->operands());
    printer.printOptionalArrowTypes(branch->results().types());
    printBranches(*branch, printer);
    printOtherAttrs(printer, *branch);
  }

  void verify(AffineIfOp branch, OpVerifier& check) const override {
    verifyMapOperands(*branch, branch.condition().asMap(), branch->operands(), check);
    verifyBranches(*branch, AffineYieldOp::kName, check);
  }

  std::optional<bool> knownCondition(Operation& op) const override {
    IntegerSet set = view(op).condition();
    std::optional<bool> holds = true;
    for (unsigned i = 0; i < set.constraints().size(); ++i) {
      AffineExpr expr = withConstantOperands(set.constraints()[i], set.numDims(), op.operands());
      if (!expr.isConstant())
        holds = std::nullopt;
      else if (set.isEquality(i) ? expr.value() != 0 : expr.value() < 0)
        return false;
    }
    return holds;
  }

  bool isAlwaysDefined(Operation& op) const override {
    return dividesSafely(view(op).condition().asMap());
  }
};

struct AffineYieldDef final : YieldLikeDef<AffineYieldOp> {
  OpSpec spec() const override {
    return yieldSpec("Ends the region of an affine op, and passes values to that op.",
                     {AffineForOp::kName, AffineIfOp::kName, AffineParallelOp::kName});
  }
};

}  // namespace

AffineYieldOp AffineYieldOp::create(Builder& builder, ValueRange values) {
  return builder.create<AffineYieldOp>({.operands = values});
}

AffineForOp AffineForOp::create(Builder& builder, const AppliedMap& lower, const AppliedMap& upper,
                                int64_t step, ValueRange inits) {
  Type index = builder.context().indexType();
  auto loop = builder.create<AffineForOp>(
      {.operands = concatenate({lower.operands, upper.operands, inits}),
       .resultTypes = inits.types(),
       .properties = {lower.map, upper.map, IntegerAttr::get(index, step)},
       .numRegions = 1,
       .segmentSizes = {std::ssize(lower.operands), std::ssize(upper.operands),
                        std::ssize(inits)}});
  SequentialLoop::addLoopBody(builder, *loop, index, AffineYieldOp::kName);
  return loop;
}

AffineForOp AffineForOp::create(Builder& builder, int64_t lower, int64_t upper, int64_t step,
                                ValueRange inits) {
  return create(builder, AppliedMap::constant(builder.context(), lower),
                AppliedMap::constant(builder.context(), upper), step, inits);
}

AffineForOp AffineForOp::ofInductionVariable(const Value* value) {
  if (!isAffineInductionVariable(value)) return {};
  return value->parentBlock()->parentOp()->as<AffineForOp>();
}

void AffineForOp::setLowerBound(const AppliedMap& bound) const {
  op->setProperty(kLowerBoundMap, bound.map);
  op->setSegment(0, bound.operands);
}

void AffineForOp::setUpperBound(const AppliedMap& bound) const {
  op->setProperty(kUpperBoundMap, bound.map);
  op->setSegment(1, bound.operands);
}

void AffineForOp::setLowerBound(int64_t bound) const {
  setLowerBound(AppliedMap::constant(op->context(), bound));
}

void AffineForOp::setUpperBound(int64_t bound) const {
  setUpperBound(AppliedMap::constant(op->context(), bound));
}

void AffineForOp::setStep(int64_t step) const {
  op->setProperty(kStep, IntegerAttr::get(op->context().indexType(), step));
}

AffineIfOp AffineIfOp::create(Builder& builder, IntegerSet condition, ValueRange operands,
                              Span<Type> resultTypes, bool withElse) {
  auto branch = builder.create<AffineIfOp>({.operands = operands,
                                            .resultTypes = resultTypes,
                                            .properties = {condition},
                                            .numRegions = 2});
  Conditional::addBranches(builder, *branch, AffineYieldOp::kName, withElse);
  return branch;
}

void AffineIfOp::setCondition(IntegerSet condition, ValueRange operands) const {
  op->setProperty(kCondition, condition);
  op->setOperands(toVector(operands));
}

void registerAffineControl(OpRegistry& registry) {
  registry.add<AffineForDef>();
  registry.add<AffineIfDef>();
  registry.add<AffineYieldDef>();
}

}  // namespace minir
