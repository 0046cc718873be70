// The parallel loop nest of `affine`.
//
//   %sum = affine.parallel (%i, %j) = (0, max(0, %k)) to (8, symbol(%n)) step (1, 2)
//       reduce ("addf") -> (f32) { ... }
//
// All lower bounds are the results of one map, and a list of group sizes says how many of them
// belong to each loop: here [1, 2]. The upper bounds are kept likewise, in the next two slots.
#include "ir/dialects/affine/operands.h"
#include "ir/dialects/control/region_ops.h"
#include "ir/dialects/scalar/definitions.h"

namespace minir {
namespace {

/// The lower or the upper bounds of all loops.
struct GroupedBounds {
  AffineMap map;
  DenseElementsAttr groups;
  ValueRange operands;

  static GroupedBounds of(AffineParallelOp nest, unsigned slot) {
    auto map = nest->property(slot).as<AffineMap>();
    ValueRange all = nest->operands();
    return {map, nest->property(slot + 1).as<DenseElementsAttr>(),
            slot == AffineParallelOp::kLowerBoundsMap ? all.takeFront(map.numInputs())
                                                      : all.takeBack(map.numInputs())};
  }

  AppliedMap boundOf(unsigned loop) const {
    size_t start = 0;
    for (unsigned i = 0; i < loop; ++i) start += groups.bitsAt(i);
    return {map.withResults(map.results().slice(start, groups.bitsAt(loop))), toVector(operands)};
  }
};

/// Sets the property at `slot` and the next, and appends the map's operands.
void storeGroupedBounds(Context& context, Span<AppliedMap> bounds, std::span<Attr> properties,
                        unsigned slot, std::vector<Value*>& operands) {
  Type i32 = context.i32Type();
  auto sizes = mapToVector(bounds, [&](const AppliedMap& bound) -> Attr {
    return IntegerAttr::get(i32, bound.map.numResults());
  });
  AppliedMap all = concatenateMaps(context, bounds);
  properties[slot] = all.map;
  properties[slot + 1] = DenseElementsAttr::get(TensorType::get({std::ssize(bounds)}, i32), sizes);
  append(operands, all.operands);
}

/// One expression, or `combiner(expressions)`.
AppliedMap parseParallelBound(OpParser& parser, std::string_view combiner) {
  SmallVector<OperandName> names;
  AppliedMap bound;
  if (parser.accept(combiner)) {
    bound.map = parser.parseAffineMapOfOperands("(", ")", names);
  } else {
    SmallVector<OperandName> symbols;
    AffineExpr expr = parser.parseAffineExprOfOperands(names, symbols);
    bound.map = AffineMap::get(parser.context(), names.size(), symbols.size(), {expr});
    append(names, symbols);
  }
  for (const OperandName& name : names)
    bound.operands.push_back(parser.resolve(name, parser.context().indexType()));
  return bound;
}

void parseGroupedBounds(OpParser& parser, OpState& state, unsigned slot,
                        std::string_view combiner) {
  std::vector<AppliedMap> bounds;
  parser.parseList("(", ")", [&] { bounds.push_back(parseParallelBound(parser, combiner)); });
  storeGroupedBounds(parser.context(), bounds, state.properties, slot, state.operands);
}

void printGroupedBounds(OpPrinter& printer, AffineParallelOp nest, unsigned slot,
                        std::string_view combiner) {
  GroupedBounds bounds = GroupedBounds::of(nest, slot);
  printer << '(';
  ValueRange dims = bounds.operands.takeFront(bounds.map.numDims());
  ValueRange symbols = bounds.operands.dropFront(dims.size());
  size_t start = 0;
  printer.printList(nest.inductionVariables(), [&](Value* variable) {
    size_t count = bounds.groups.bitsAt(variable->index());
    if (count > 1) printer << combiner << '(';
    printer.printList(bounds.map.results().slice(start, count),
                      [&](AffineExpr bound) { printer.printAffineExpr(bound, dims, symbols); });
    if (count > 1) printer << ')';
    start += count;
  });
  printer << ')';
}

void verifyGroupedBounds(AffineParallelOp nest, unsigned slot, OpVerifier& check) {
  GroupedBounds bounds = GroupedBounds::of(nest, slot);
  ShapedType type = bounds.groups.type();
  check.that(type.elementType().isSignlessInteger(32) && type.numElements() == nest.numLoops(),
             "needs a lower and an upper bound for each of its {} induction variables",
             nest.numLoops());
  uint64_t total = 0;
  for (unsigned loop = 0; loop < nest.numLoops(); ++loop) {
    check.that(bounds.groups.bitsAt(loop) > 0, "has a bound with no results");
    total += bounds.groups.bitsAt(loop);
  }
  check.that(total == bounds.map.numResults(), "groups {} bounds, but their map has {}", total,
             bounds.map.numResults());
  verifyMapOperands(*nest, bounds.map, bounds.operands, check);
}

/// The property is an array of `count` numbers of type `i64`.
void verifyI64Array(const Operation& op, unsigned slot, size_t count, std::string_view need,
                    OpVerifier& check) {
  Span<Attr> elements = op.property(slot).as<ArrayAttr>().elements();
  auto isI64 = [](Attr number) {
    return number.is<IntegerAttr>() && number.type().isSignlessInteger(64);
  };
  check.that(elements.size() == count && std::ranges::all_of(elements, isI64),
             "needs {}, but has {}", need, op.property(slot));
}

struct AffineParallelDef final : OpDef<AffineParallelOp>, ParallelLoop, MayTrap {
  using Op = AffineParallelOp;

  OpSpec spec() const override {
    return {.summary = "Runs its body for each point between affine bounds, in any order.",
            .operands = atLeast(0),
            .results = atLeast(0),
            .regions = 1,
            .traits = kRunsRegions | Trait::SingleBlock,
            .properties = {requiredProperty("reductions", NodeKind::ArrayAttr),
                           requiredProperty("lowerBoundsMap", NodeKind::AffineMap),
                           requiredProperty("lowerBoundsGroups", NodeKind::DenseElementsAttr),
                           requiredProperty("upperBoundsMap", NodeKind::AffineMap),
                           requiredProperty("upperBoundsGroups", NodeKind::DenseElementsAttr),
                           requiredProperty("steps", NodeKind::ArrayAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    SmallVector<RegionArgument> variables = parseInductionVariables(parser);
    parser.expect("=");
    parseGroupedBounds(parser, state, Op::kLowerBoundsMap, "max");
    parser.expect("to");
    parseGroupedBounds(parser, state, Op::kUpperBoundsMap, "min");
    std::vector<int64_t> steps =
        parser.accept("step") ? parseSteps(parser) : std::vector<int64_t>(variables.size(), 1);
    state.properties[Op::kSteps] = i64ArrayAttr(parser.context(), steps);
    std::vector<ReductionKind> reductions;
    if (parser.accept("reduce"))
      parser.parseList("(", ")", [&] { reductions.push_back(parseReduction(parser)); });
    state.properties[Op::kReductions] = i64ArrayAttr(parser.context(), reductions);
    state.resultTypes = parser.parseOptionalArrowTypes();
    parseBody(parser, state, AffineYieldOp::kName, variables);
    parser.parseOptionalAttrDict(state);
  }

  static std::vector<int64_t> parseSteps(OpParser& parser) {
    Location loc = parser.location();
    SmallVector<OperandName> operands;
    AffineMap steps = parser.parseAffineMapOfOperands("(", ")", operands);
    return mapToVector(steps.results(), [&](AffineExpr step) {
      if (!step.isConstant()) fail(loc, "the steps of `affine.parallel` have to be numbers");
      return step.value();
    });
  }

  static ReductionKind parseReduction(OpParser& parser) {
    Location loc = parser.location();
    std::string name = parser.parseString();
    std::optional<ReductionKind> kind = reductionNamed(name);
    if (!kind) fail(loc, "\"{}\" is not a reduction such as \"addf\" or \"muli\"", name);
    return *kind;
  }

  void print(Op nest, OpPrinter& printer) const override {
    printer << " (" << nest.inductionVariables() << ") = ";
    printGroupedBounds(printer, nest, Op::kLowerBoundsMap, "max");
    printGroupedBounds(printer << " to ", nest, Op::kUpperBoundsMap, "min");
    auto steps = mapToVector(nest.inductionVariables(),
                             [&](Value* variable) { return nest.step(variable->index()); });
    if (std::ranges::count(steps, 1) != std::ssize(steps))
      printer << " step (" << joined(steps) << ')';
    if (nest->numResults() > 0) {
      printer << " reduce (";
      printer.printList(nest->results(), [&](Value* result) {
        printer << '"' << reductionName(nest.reduction(result->index())) << '"';
      });
      printResultTypeList(printer << ')', *nest);
    }
    printBody(printer, nest->region());
    printOtherAttrs(printer, *nest);
  }

  void verify(Op nest, OpVerifier& check) const override {
    check.singleBlock(nest->region(), AffineYieldOp::kName);
    check.areIndices(nest.inductionVariables());
    unsigned inputs = nest->property(Op::kLowerBoundsMap).as<AffineMap>().numInputs() +
                      nest->property(Op::kUpperBoundsMap).as<AffineMap>().numInputs();
    if (nest->numOperands() != inputs)
      check.fail("has {}, but its bounds take {}", counted(nest->numOperands(), "operand"), inputs);
    verifyGroupedBounds(nest, Op::kLowerBoundsMap, check);
    verifyGroupedBounds(nest, Op::kUpperBoundsMap, check);
    verifyI64Array(*nest, Op::kSteps, nest.numLoops(), "a step for each induction variable", check);
    for (unsigned loop = 0; loop < nest.numLoops(); ++loop)
      check.that(nest.step(loop) > 0, "needs a positive step, not {}", nest.step(loop));
    verifyReductions(nest, check);
  }

  static void verifyReductions(Op nest, OpVerifier& check) {
    verifyI64Array(*nest, Op::kReductions, nest->numResults(), "a reduction for each result",
                   check);
    for (Value* result : nest->results()) {
      auto number = nest->property(Op::kReductions).as<ArrayAttr>().elements()[result->index()];
      check.that(
          number.as<IntegerAttr>().zeroExtended() <= static_cast<uint64_t>(ReductionKind::XOrI),
          "has the unknown reduction `{}`", number);
      ReductionKind kind = nest.reduction(result->index());
      check.that(canReduce(kind, result->type()), "cannot reduce `{}` with \"{}\"", result->type(),
                 reductionName(kind));
    }
    check.haveTypes(nest.yield().operands(), nest->results().types(), "yielded value");
  }

  std::optional<LoopRange> range(Operation& op, unsigned loop) const override {
    Op nest = view(op);
    return simpleAffineRange(nest.lowerBound(loop), nest.upperBound(loop), nest.step(loop));
  }

  std::optional<LoopBoundMaps> bounds(Operation& op, unsigned loop) const override {
    Op nest = view(op);
    return LoopBoundMaps{nest.lowerBound(loop), nest.upperBound(loop), nest.step(loop)};
  }

  std::optional<uint64_t> constantTripCount(Operation& op) const override {
    Op nest = view(op);
    uint64_t total = 1;
    for (unsigned loop = 0; loop < nest.numLoops(); ++loop) {
      auto trips = affineTripCount(nest.lowerBound(loop), nest.upperBound(loop), nest.step(loop));
      if (!trips || __builtin_mul_overflow(total, *trips, &total)) return std::nullopt;
    }
    return total;
  }

  bool isAlwaysDefined(Operation& op) const override {
    return dividesSafely(op.property(Op::kLowerBoundsMap).as<AffineMap>()) &&
           dividesSafely(op.property(Op::kUpperBoundsMap).as<AffineMap>());
  }
};

}  // namespace

AffineParallelOp AffineParallelOp::create(Builder& builder, Span<AppliedMap> lowers,
                                          Span<AppliedMap> uppers, Span<int64_t> steps,
                                          Span<ReductionKind> reductions, Span<Type> resultTypes) {
  auto nest =
      builder.create<AffineParallelOp>({.resultTypes = resultTypes,
                                        .properties = {i64ArrayAttr(builder.context(), reductions)},
                                        .numRegions = 1});
  nest.setBounds(lowers, uppers);
  nest.setSteps(steps);
  addBody(builder, nest->region(), AffineYieldOp::kName,
          std::vector<Type>(steps.size(), builder.context().indexType()));
  return nest;
}

AppliedMap AffineParallelOp::lowerBound(unsigned loop) const {
  return GroupedBounds::of(*this, kLowerBoundsMap).boundOf(loop);
}

AppliedMap AffineParallelOp::upperBound(unsigned loop) const {
  return GroupedBounds::of(*this, kUpperBoundsMap).boundOf(loop);
}

int64_t AffineParallelOp::step(unsigned loop) const {
  return op->property(kSteps).as<ArrayAttr>().elements()[loop].as<IntegerAttr>().value();
}

Attr AffineParallelOp::reductionStart(unsigned result) const {
  Type type = op->result(result)->type();
  ReductionKind kind = reduction(result);
  if (kind == ReductionKind::Assign)
    kind = type.isFloat() ? ReductionKind::AddF : ReductionKind::AddI;
  Attr identity = reductionIdentity(kind, type);
  // As in MLIR's compiled code, a sum of nothing is 0.0, although the identity is -0.0.
  return identity && kind == ReductionKind::AddF ? FloatAttr::get(type, 0.0) : identity;
}

ReductionKind AffineParallelOp::reduction(unsigned result) const {
  Attr kind = op->property(kReductions).as<ArrayAttr>().elements()[result];
  return static_cast<ReductionKind>(kind.as<IntegerAttr>().value());
}

void AffineParallelOp::setBounds(Span<AppliedMap> lowers, Span<AppliedMap> uppers) const {
  std::vector<Value*> operands;
  storeGroupedBounds(op->context(), lowers, op->properties(), kLowerBoundsMap, operands);
  storeGroupedBounds(op->context(), uppers, op->properties(), kUpperBoundsMap, operands);
  op->setOperands(operands);
}

void AffineParallelOp::setSteps(Span<int64_t> steps) const {
  op->setProperty(kSteps, i64ArrayAttr(op->context(), steps));
}

void registerAffineParallel(OpRegistry& registry) { registry.add<AffineParallelDef>(); }

}  // namespace minir
