// The two ops that are shorthand for the arithmetic of row-major order.
//
//   %i, %j = affine.delinearize_index %p into (4, %n) : index, index    p floordiv n, p mod n
//   %p = affine.linearize_index [%i, %j] by (4, %n) : index             i * n + j
#include "ir/dialects/affine/operands.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/affine_index.h"
#include "ir/dialects/arith.h"
#include "ir/interfaces/decomposable.h"

namespace minir {
namespace {

ValueRange basisOperands(const Operation& op) {
  return op.is<LinearizeIndexOp>() ? ValueRange(op.segment(1)) : op.operands().dropFront();
}

/// The operands that are not sizes.
ValueRange givenIndices(const Operation& op) {
  return op.operands().dropBack(basisOperands(op).size());
}

size_t numSubscripts(const Operation& op) {
  return op.is<LinearizeIndexOp>() ? op.segment(0).size() : op.numResults();
}

/// `expr` in `arith` ops, which take any index.
Value* buildIndexArithmetic(Builder& builder, AffineExpr expr, const AppliedMap& applied) {
  if (expr.isConstant()) return indexConstant(builder, expr.value());
  if (!expr.isBinary()) return operandOfVariable(expr, applied.map.numDims(), applied.operands);
  Value* lhs = buildIndexArithmetic(builder, expr.lhs(), applied);
  Value* rhs = buildIndexArithmetic(builder, expr.rhs(), applied);
  if (expr.kind() == NodeKind::Add) return createBinary(builder, Opcode::AddI, lhs, rhs);
  if (expr.kind() == NodeKind::Mul) return createBinary(builder, Opcode::MulI, lhs, rhs);
  Value* quotient = createBinary(builder, Opcode::FloorDivSI, lhs, rhs);
  if (expr.kind() == NodeKind::FloorDiv) return quotient;
  return createBinary(builder, Opcode::SubI, lhs,
                      createBinary(builder, Opcode::MulI, quotient, rhs));
}

template <class Handle>
struct IndexArithmeticDef : OpDef<Handle>, Decomposable, MayTrap {
  /// `(4, %n) {attributes} : types`
  static void parseFromBasis(OpParser& parser, OpState& state) {
    SmallVector<int64_t> sizes;
    parser.parseList("(", ")", [&] {
      bool isNumber = parser.at(OpParser::Start::Integer);
      sizes.push_back(isNumber ? parser.parseInteger() : kDynamic);
      if (!isNumber) parseIndex(parser, state);
    });
    state.properties[Handle::kStaticBasis] = DenseArrayAttr::getI64(parser.context(), sizes);
    parser.parseOptionalAttrDict(state);
    parser.expect(":");
    state.resultTypes = parser.parseTypeList();
  }

  static void printFromBasis(Operation& op, OpPrinter& printer) {
    printer << '(';
    printer.printList(
        mixedList(op.property(Handle::kStaticBasis), basisOperands(op)),
        [&](MixedIndex size) { size.value ? printer << size.value : printer << size.number; });
    printOtherAttrs(printer << ')', op);
    (printer << " : ").printTypesOf(op.results());
  }

  void verify(Handle handle, OpVerifier& check) const override {
    check.areIndices(handle->operands());
    check.areIndices(handle->results());
    Attr basis = handle->property(Handle::kStaticBasis);
    auto count = static_cast<unsigned>(basis.numberParts().size());
    size_t subscripts = numSubscripts(*handle);
    check.that(subscripts == count || subscripts == count + 1,
               "has {}, so it needs a size for each, or for all but the first; but it has {}",
               counted(static_cast<int64_t>(subscripts), "subscript"), count);
    verifyMixedList(basis, basisOperands(*handle), count, "size", check);
    for (int64_t size : basis.numberParts())
      check.that(size > 0 || size == kDynamic || handle->template is<LinearizeIndexOp>(),
                 "needs positive sizes, not {}", size);
  }

  FoldResult fold(Handle handle) const override {
    AppliedMap applied = *indexMapOf(*handle);
    unsigned numDims = applied.map.numDims();
    AffineExpr expr = withConstantOperands(applied.map.result(0), numDims, applied.operands);
    if (expr.isBinary() || handle->numResults() != 1) return {};
    if (expr.isConstant()) return Attr(IntegerAttr::get(handle->result()->type(), expr.value()));
    return operandOfVariable(expr, numDims, applied.operands);
  }

  bool isAlwaysDefined(Operation& op) const override { return dividesSafely(indexMapOf(op)->map); }

  std::vector<Value*> decompose(Operation& op, Builder& builder) const override {
    AppliedMap applied = *indexMapOf(op);
    // A map cannot multiply or divide by a dimension.
    bool fitsMap =
        std::ranges::all_of(applied.symbols(), [](Value* size) { return isValidSymbol(size); });
    return mapToVector(applied.map.results(), [&](AffineExpr expr) {
      if (!fitsMap) return buildIndexArithmetic(builder, expr, applied);
      return createApply(
          builder, canonicalizeMapAndOperands({applied.map.withResults({expr}), applied.operands}));
    });
  }
};

struct DelinearizeIndexDef final : IndexArithmeticDef<DelinearizeIndexOp> {
  OpSpec spec() const override {
    return {.summary = "Splits a position in row-major order into subscripts.",
            .operands = atLeast(1),
            .results = atLeast(1),
            .traits = Trait::NoMemoryEffects,
            .properties = {requiredProperty("static_basis", NodeKind::DenseArrayAttr)}};
  }
  void parse(OpParser& parser, OpState& state) const override {
    parseIndex(parser, state);
    parser.expect("into");
    parseFromBasis(parser, state);
  }
  void print(DelinearizeIndexOp split, OpPrinter& printer) const override {
    printFromBasis(*split, printer << ' ' << split->operand(0) << " into ");
  }
};

struct LinearizeIndexDef final : IndexArithmeticDef<LinearizeIndexOp> {
  OpSpec spec() const override {
    return {.summary = "The position in row-major order that subscripts name.",
            .operands = atLeast(0),
            .results = 1,
            .traits = Trait::NoMemoryEffects,
            .properties = {requiredProperty("static_basis", NodeKind::DenseArrayAttr),
                           anyProperty("disjoint", /*required=*/false)},
            .segments = 2};
  }
  void parse(OpParser& parser, OpState& state) const override {
    // The generic form says `disjoint`, or else `disjoint = false`.
    Context& context = parser.context();
    state.properties[LinearizeIndexOp::kDisjoint] =
        parser.accept("disjoint") ? flagAttr(context, true) : IntegerAttr::getBool(context, false);
    parseIndices(parser, state, "[", "]");
    state.endSegment();
    parser.expect("by");
    parseFromBasis(parser, state);
    state.endSegment();
  }
  void print(LinearizeIndexOp join, OpPrinter& printer) const override {
    Attr disjoint = join->property(LinearizeIndexOp::kDisjoint);
    if (disjoint && disjoint != IntegerAttr::getBool(join->context(), false))
      printer << " disjoint";
    printFromBasis(*join, printer << " [" << givenIndices(*join) << "] by ");
  }
};

}  // namespace

std::optional<AppliedMap> indexMapOf(Operation& op) {
  if (!op.is<LinearizeIndexOp>() && !op.is<DelinearizeIndexOp>()) return std::nullopt;
  Context& context = op.context();
  unsigned numSymbols = 0;
  std::vector<AffineExpr> sizes = mapToVector(op.property(0).numberParts(), [&](int64_t size) {
    return size == kDynamic ? affineSymbol(context, numSymbols++) : affineConstant(context, size);
  });
  size_t count = numSubscripts(op);
  auto sizeOf = [&](size_t subscript) { return sizes[subscript + sizes.size() - count]; };
  AffineExpr position = count == 0 ? affineConstant(context, 0) : affineDim(context, 0);
  SmallVector<AffineExpr> results(op.numResults());
  for (unsigned step = 1; step < count; ++step) {
    if (op.is<LinearizeIndexOp>()) {
      position = position * sizeOf(step) + affineDim(context, step);
    } else {
      results[count - step] = floorMod(position, sizeOf(count - step));
      position = floorDiv(position, sizeOf(count - step));
    }
  }
  results.front() = position;
  auto numDims = static_cast<unsigned>(givenIndices(op).size());
  return AppliedMap{AffineMap::get(context, numDims, numSymbols, results), toVector(op.operands())};
}

void registerAffineIndexOps(OpRegistry& registry) {
  registry.add<DelinearizeIndexDef>();
  registry.add<LinearizeIndexDef>();
}

}  // namespace minir
