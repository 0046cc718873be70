// Making vectors, and moving lanes about without looking at them.
//
//   %v = vector.broadcast %x : f32 to vector<2x4xf32>
//   %row = vector.extract %v[1] : vector<4xf32> from vector<2x4xf32>
//   %t = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
//   %mask = vector.create_mask %n : vector<4xi1>                 true in the first %n lanes
#include <numeric>

#include "ir/dialects/mixed_list_syntax.h"
#include "ir/dialects/vector/definitions.h"

namespace minir {
namespace {

/// The scalar constant that `value` is, or that each of its lanes is; or null.
Attr constantOfAllLanes(const Value* value) {
  Attr constant = constantValue(value);
  if (auto dense = constant.as<DenseElementsAttr>(); dense && dense.isSplat())
    constant = dense.elementAt(0);
  return constant.is<IntegerAttr>() || constant.is<FloatAttr>() ? constant : Attr();
}

/// For an op whose lanes all come from `source`: its result, if those are one constant.
Attr foldEqualLanes(const Operation& op, const Value* source) {
  Attr lane = constantOfAllLanes(source);
  VectorType type = vectorTypeOf(op.result());
  return lane && type ? DenseElementsAttr::get(type, {lane}) : lane;
}

void verifySameLaneType(Type from, Type to, const OpVerifier& check) {
  auto laneOf = [](Type type) { return type.is<VectorType>() ? type.elementTypeOrSelf() : type; };
  check.that(laneOf(from) == laneOf(to), "cannot change the element type from `{}` to `{}`",
             laneOf(from), laneOf(to));
}

/// An array property that a pattern reads as a mixed list, but that takes only numbers.
Span<int64_t> verifyNumberList(const Operation& op, unsigned numOperands, unsigned count,
                               std::string_view what, const OpVerifier& check) {
  check.that(op.numOperands() == numOperands, "needs each {} as a number", what);
  verifyMixedList(op.property(0), {}, count, what, check);
  return op.property(0).as<DenseArrayAttr>().values();
}

struct VectorBroadcastDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    VectorType to = checkedVectorTypeOf(op.result(), check);
    verifySameLaneType(op.operand(0)->type(), to, check);
    VectorType from = vectorTypeOf(op.operand(0));
    if (!from) return;
    check.that(from.rank() <= to.rank(), "cannot lower the rank, from `{}` to `{}`", from, to);
    for (unsigned dim = 0, other = to.rank() - from.rank(); dim < from.rank(); ++dim, ++other) {
      bool isKept = from.shape()[dim] == to.shape()[other] &&
                    from.isScalableDim(dim) == to.isScalableDim(other);
      check.that(isKept || (from.shape()[dim] == 1 && !from.isScalableDim(dim)),
                 "can stretch only dimensions of size 1, unlike dimension {} of `{}`", dim, from);
    }
  }
  FoldResult foldOp(Operation& op) const override {
    if (op.operand(0)->type() == op.result()->type()) return op.operand(0);
    return foldEqualLanes(op, op.operand(0));
  }
};

/// Checks a position in `whole`, and returns the type of what it selects.
Type verifyLanePosition(const Operation& op, VectorType whole, ValueRange dynamic,
                        const OpVerifier& check) {
  Span<int64_t> position = op.property(0).as<DenseArrayAttr>().values();
  auto length = static_cast<unsigned>(position.size());
  verifyMixedList(op.property(0), dynamic, length, "subscript", check);
  check.areIndices(dynamic);
  if (length > whole.rank()) check.fail("has {} for `{}`", counted(length, "subscript"), whole);
  // MLIR writes -1 for a position that is poison.
  for (unsigned dim = 0; dim < length; ++dim)
    check.that(
        position[dim] == kDynamic || (position[dim] >= -1 && position[dim] < whole.shape()[dim]),
        "has the subscript {} in dimension {}, which has size {}", position[dim], dim,
        whole.shape()[dim]);
  SmallVector<unsigned> rest(whole.rank() - length);
  std::iota(rest.begin(), rest.end(), length);
  return withDimsOrScalar(whole, rest);
}

/// The lane's place in row-major order, if the position is all constants and selects one lane.
std::optional<int64_t> constantLane(VectorType type, const MixedList& position) {
  if (position.size() != type.rank() || isScalable(type) || !type.numElements()) return {};
  int64_t lane = 0;
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    std::optional<int64_t> index = position[dim].constant();
    if (!index || *index < 0 || *index >= type.shape()[dim]) return {};
    lane = lane * type.shape()[dim] + *index;
  }
  return lane;
}

struct VectorExtractDef final : OpDef<VectorExtractOp> {
  OpSpec spec() const override {
    return {.summary = "A lane of a vector, or a vector of lower rank within it.",
            .operands = atLeast(1),
            .results = 1,
            .traits = Trait::Pure,
            .properties = {requiredProperty("static_position", NodeKind::DenseArrayAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName source = parser.parseOperand();
    SmallVector<OperandName> dynamic;
    state.properties[0] = parseMixedList(parser, "[", "]", dynamic);
    parser.parseOptionalAttrDict(state);
    state.resultTypes.push_back(parser.parseColonType());
    parser.expect("from");
    parser.resolve(source, parser.parseTypeAs<VectorType>("a vector"), state);
    parser.resolve(dynamic, parser.context().indexType(), state);
  }

  void print(VectorExtractOp extract, OpPrinter& printer) const override {
    printMixedList(printer << ' ' << extract.source() << '[', extract.position());
    printOtherAttrs(printer << ']', *extract);
    printer << " : " << extract->result()->type() << " from " << extract.source()->type();
  }

  void verify(VectorExtractOp extract, OpVerifier& check) const override {
    Type part = verifyLanePosition(*extract, checkedVectorTypeOf(extract.source(), check),
                                   extract->operands().dropFront(), check);
    // A lane may also be taken as a vector of one lane.
    if (part.is<VectorType>() || extract->result()->type() != VectorType::get({1}, part))
      verifyType(extract->result(), part, "result", check);
  }

  FoldResult fold(VectorExtractOp extract) const override {
    if (Attr constant = foldEqualLanes(*extract, extract.source())) return constant;
    Value* source = extract.source();
    Type type = extract->result()->type();
    std::optional<int64_t> lane = constantLane(vectorTypeOf(source), extract.position());
    auto dense = constantValue(source).as<DenseElementsAttr>();
    if (dense && lane && !type.is<VectorType>()) return dense.elementAt(*lane);

    Value* found = nullptr;
    if (extract.position().empty() && source->type() == type)
      found = source;
    else if (auto insert = source->definedBy<VectorInsertOp>())
      found = insert.position() == extract.position() ? insert.value() : nullptr;
    else if (auto broadcast = source->definedBy<VectorBroadcastOp>())
      found = broadcast.source();
    else if (auto list = source->definedBy<VectorFromElementsOp>(); list && lane)
      found = list->operand(*lane);
    return found && found->type() == type ? found : nullptr;
  }
};

struct VectorInsertDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    Type part = verifyLanePosition(op, checkedVectorTypeOf(op.operand(1), check),
                                   op.operands().dropFront(2), check);
    verifyType(op.operand(0), part, "inserted value", check);
  }
  FoldResult foldOp(Operation& op) const override {
    auto insert = op.as<VectorInsertOp>();
    if (insert.value()->type() == insert.dest()->type()) return insert.value();
    auto extract = insert.value()->definedBy<VectorExtractOp>();
    bool putsBack =
        extract && extract.source() == insert.dest() && extract.position() == insert.position();
    return putsBack ? insert.dest() : nullptr;
  }
};

struct VectorFromElementsDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    VectorType type = checkedVectorTypeOf(op.result(), check);
    if (isScalable(type) || type.numElements() != op.numOperands())
      check.fail("has {} for `{}`", counted(op.numOperands(), "element"), type);
  }
  FoldResult foldOp(Operation& op) const override {
    std::vector<Attr> lanes = mapToVector(op.operands(), constantOfAllLanes);
    if (contains(lanes, Attr())) return {};
    return DenseElementsAttr::get(vectorTypeOf(op.result()), lanes);
  }
};

struct VectorStepDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    VectorType type = checkedVectorTypeOf(op.result(), check);
    check.that(type.rank() == 1 && type.elementType().isIndex(),
               "gives indices in one dimension, unlike `{}`", type);
  }
};

struct VectorShapeCastDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    VectorType from = checkedVectorTypeOf(op.operand(0), check);
    VectorType to = checkedVectorTypeOf(op.result(), check);
    verifySameLaneType(from, to, check);
    check.that(from.numElements() == to.numElements() && isScalable(from) == isScalable(to),
               "cannot change the number of lanes, from `{}` to `{}`", from, to);
  }
  FoldResult foldOp(Operation& op) const override {
    Value* source = op.operand(0);
    if (source->type() == op.result()->type()) return source;
    auto earlier = source->definedBy<VectorShapeCastOp>();
    if (earlier && earlier.source()->type() == op.result()->type()) return earlier.source();
    return foldEqualLanes(op, source);
  }
};

struct VectorTransposeDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    VectorType from = checkedVectorTypeOf(op.operand(0), check);
    SmallVector<unsigned> dims;
    for (int64_t dim : verifyNumberList(op, 1, from.rank(), "position", check)) {
      check.that(dim >= 0 && dim < from.rank(), "names dimension {}, which `{}` lacks", dim, from);
      check.that(!contains(dims, dim), "names dimension {} twice", dim);
      dims.push_back(static_cast<unsigned>(dim));
    }
    verifyType(op.result(), withDims(from, dims, from.elementType()), "result", check);
  }
  FoldResult foldOp(Operation& op) const override {
    auto transpose = op.as<VectorTransposeOp>();
    if (std::ranges::is_sorted(transpose.permutation())) return transpose.source();
    if (auto earlier = transpose.source()->definedBy<VectorTransposeOp>()) {
      auto both = mapToVector(transpose.permutation(),
                              [&](int64_t dim) { return earlier.permutation()[dim]; });
      if (std::ranges::is_sorted(both)) return earlier.source();
    }
    return foldEqualLanes(op, transpose.source());
  }
};

/// The sizes in which a mask is described: its shape, or `{1}` for rank 0.
SmallVector<int64_t> maskExtents(VectorType type) {
  return type.rank() == 0 ? SmallVector<int64_t>{1} : SmallVector<int64_t>(type.shape());
}

struct VectorMaskDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    VectorType type = checkedVectorTypeOf(op.result(), check);
    check.that(type.elementType().isSignlessInteger(1), "gives lanes of `i1`, unlike `{}`", type);
    SmallVector<int64_t> extents = maskExtents(type);
    auto count = static_cast<unsigned>(extents.size());
    if (op.is<CreateMaskOp>())
      return check.that(op.numOperands() == count, "needs {} for `{}`, but has {}",
                        counted(count, "size"), type, op.numOperands());
    Span<int64_t> sizes = verifyNumberList(op, 0, count, "size", check);
    for (unsigned dim = 0; dim < count; ++dim)
      check.that(sizes[dim] >= 0 && sizes[dim] <= extents[dim],
                 "sets {} lanes of dimension {}, which has {}", sizes[dim], dim, extents[dim]);
    int64_t zeros = std::ranges::count(sizes, 0);
    check.that(zeros == 0 || zeros == count, "sets no lanes, so it needs every size to be 0");
  }

  /// To a constant that is all true or all false.
  FoldResult foldOp(Operation& op) const override {
    VectorType type = vectorTypeOf(op.result());
    MixedList sizes = *leadingMaskSizes(op.result());
    SmallVector<int64_t> extents = maskExtents(type);
    auto all = [&](bool flag) {
      return DenseElementsAttr::get(type, {IntegerAttr::getBool(op.context(), flag)});
    };
    bool isFull = !isScalable(type);
    for (size_t dim = 0; dim < sizes.size(); ++dim) {
      if (sizes[dim].constant().value_or(1) <= 0) return all(false);
      isFull &= sizes[dim].constant() >= extents[dim];
    }
    return isFull ? all(true) : Attr();
  }
};

}  // namespace

std::optional<MixedList> leadingMaskSizes(Value* mask) {
  if (auto created = mask->definedBy<CreateMaskOp>())
    return MixedList(created->operands().begin(), created->operands().end());
  if (auto written = mask->definedBy<ConstantMaskOp>())
    return MixedList(written.sizes().begin(), written.sizes().end());
  auto flag = constantOfAllLanes(mask).as<IntegerAttr>();
  if (!flag) return std::nullopt;
  MixedList sizes;
  for (int64_t extent : maskExtents(vectorTypeOf(mask)))
    sizes.push_back(flag.value() != 0 ? extent : 0);
  return sizes;
}

MixedList VectorExtractOp::position() const {
  return mixedList(op->property(0), op->operands().dropFront());
}

MixedList VectorInsertOp::position() const {
  return mixedList(op->property(0), op->operands().dropFront(2));
}

VectorBroadcastOp VectorBroadcastOp::create(Builder& builder, VectorType type, Value* source) {
  return builder.create<VectorBroadcastOp>({.operands = {source}, .resultTypes = {type}});
}

VectorExtractOp VectorExtractOp::create(Builder& builder, Value* source, int64_t lane) {
  return builder.create<VectorExtractOp>(
      {.operands = {source},
       .resultTypes = {vectorTypeOf(source).elementType()},
       .properties = {DenseArrayAttr::getI64(builder.context(), {lane})}});
}

VectorFromElementsOp VectorFromElementsOp::create(Builder& builder, VectorType type,
                                                  ValueRange elements) {
  return builder.create<VectorFromElementsOp>({.operands = elements, .resultTypes = {type}});
}

CreateMaskOp CreateMaskOp::create(Builder& builder, VectorType type, ValueRange sizes) {
  return builder.create<CreateMaskOp>({.operands = sizes, .resultTypes = {type}});
}

void registerVectorValueOps(OpRegistry& registry) {
  auto row = [](std::string_view summary, std::string_view pattern, std::string_view list = {}) {
    OpRow made = {.summary = summary, .pattern = pattern, .traits = Trait::Pure};
    if (!list.empty()) made.properties = {requiredProperty(list, NodeKind::DenseArrayAttr)};
    return made;
  };
  std::string_view cast = "%value = op %value<attrs> : <type> to <type>";
  addRow<VectorBroadcastOp, VectorBroadcastDef>(
      registry, row("A scalar or vector, repeated to fill a larger vector.", cast));
  registry.add<VectorExtractDef>();
  addRow<VectorInsertOp, VectorInsertDef>(
      registry, row("A vector with a lane, or a vector of lower rank within it, replaced.",
                    "%same = op %value, %value $static_position<attrs> : <type> into <type>",
                    "static_position"));
  addRow<VectorFromElementsOp, VectorFromElementsDef>(
      registry, row("A vector of the given lanes.", "%value = op %elements<attrs> : <type>"));
  addRow<VectorStepOp, VectorStepDef>(
      registry, row("A vector of the indices 0, 1, 2, ...", "%value = op<attrs> : <type>"));
  addRow<VectorShapeCastOp, VectorShapeCastDef>(registry,
                                                row("The same lanes in another shape.", cast));
  addRow<VectorTransposeOp, VectorTransposeDef>(
      registry, row("A vector with its dimensions in another order.",
                    "%value = op %value, $permutation<attrs> : <type> to <type>", "permutation"));
  addRow<CreateMaskOp, VectorMaskDef>(
      registry, row("A mask that is true in so many leading lanes of each dimension.",
                    "%value = op %indices<attrs> : <type>"));
  addRow<ConstantMaskOp, VectorMaskDef>(
      registry, row("A mask that is true in a fixed number of leading lanes of each dimension.",
                    "%value = op $mask_dim_sizes<attrs> : <type>", "mask_dim_sizes"));
}

}  // namespace minir
