// The ops that compute an index with an affine map.
//
//   %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
//   %size = affine.min affine_map<(d0)[s0] -> (32, s0 - d0)>(%i)[%n]
#include <type_traits>

#include "ir/dialects/affine/operands.h"

namespace minir {
namespace {

/// The smallest result of the op's map, or the largest, if that is a constant or an operand.
FoldResult foldExtremeResult(AffineMapHandle handle, bool isMax) {
  AffineMap map = handle.map();
  AffineExpr best;
  for (AffineExpr result : map.results()) {
    AffineExpr expr = withConstantOperands(result, map.numDims(), handle->operands());
    if (best && best != expr && !(best.isConstant() && expr.isConstant())) return {};
    if (!best || (best != expr && (expr.value() > best.value()) == isMax)) best = expr;
  }
  if (best.isBinary()) return {};
  if (best.isConstant()) return Attr(IntegerAttr::get(handle->result()->type(), best.value()));
  return operandOfVariable(best, map.numDims(), handle->operands());
}

template <class Handle>
struct AffineMapDef final : OpDef<Handle>, MayTrap {
  explicit AffineMapDef(std::string_view summary) : summary(summary) {}

  OpSpec spec() const override {
    return {.summary = summary,
            .operands = atLeast(0),
            .results = 1,
            .traits = Trait::NoMemoryEffects,
            .properties = {requiredProperty("map", NodeKind::AffineMap)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    Location loc = parser.location();
    Attr map = parser.parseAttr();
    if (!map.is<AffineMap>()) fail(loc, "expected an affine map, found `{}`", map);
    state.properties[Handle::kMap] = map;
    parseDimsAndSymbols(parser, state, map.as<AffineMap>());
    parser.parseOptionalAttrDict(state);
    state.resultTypes.push_back(parser.context().indexType());
  }

  void print(Handle handle, OpPrinter& printer) const override {
    printDimsAndSymbols(printer << ' ' << handle.map(), handle.map(), handle->operands());
    printOtherAttrs(printer, *handle);
  }

  void verify(Handle handle, OpVerifier& check) const override {
    verifyMapOperandTypes(handle.map(), handle->operands(), check);
    check.areIndices(handle->results());
    unsigned results = handle.map().numResults();
    check.that(results > 0, "has a map with no results");
    if constexpr (std::is_same_v<Handle, AffineApplyOp>) {
      check.that(results == 1, "needs a map with one result, not {}", results);
      verifyApplySymbols(handle, check);
    }
  }

  FoldResult fold(Handle handle) const override {
    return foldExtremeResult(handle, std::is_same_v<Handle, AffineMaxOp>);
  }

  bool isAlwaysDefined(Operation& op) const override { return dividesSafely(this->view(op).map()); }

  std::string_view summary;
};

template <class Handle>
Handle createAffineMapOp(Builder& builder, const AppliedMap& applied) {
  return builder.create<Handle>({.operands = applied.operands,
                                 .resultTypes = {builder.context().indexType()},
                                 .properties = {applied.map}});
}

}  // namespace

AffineApplyOp AffineApplyOp::create(Builder& builder, const AppliedMap& applied) {
  return createAffineMapOp<AffineApplyOp>(builder, applied);
}

AffineMinOp AffineMinOp::create(Builder& builder, const AppliedMap& applied) {
  return createAffineMapOp<AffineMinOp>(builder, applied);
}

AffineMaxOp AffineMaxOp::create(Builder& builder, const AppliedMap& applied) {
  return createAffineMapOp<AffineMaxOp>(builder, applied);
}

void registerAffineMapOps(OpRegistry& registry) {
  registry.add<AffineMapDef<AffineApplyOp>>("Gives the only result of an affine map.");
  registry.add<AffineMapDef<AffineMinOp>>("Gives the smallest result of an affine map.");
  registry.add<AffineMapDef<AffineMaxOp>>("Gives the largest result of an affine map.");
}

}  // namespace minir
