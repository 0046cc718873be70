// The four ops that split or merge dimensions: see `Reshape`.
//
//   %e = tensor.expand_shape %t [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
//   %c = tensor.collapse_shape %e [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
//
// On memrefs they move no data. Splitting a strided dimension always gives strided dimensions, but
// two can be merged only if one stride steps through both: rows with gaps between them cannot.
#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

using ReshapeGroup = std::vector<unsigned>;

/// `strided<[1]>` is the map `(d0) -> (d0)`, so MLIR gives its reshapes no layout either.
bool hasIdentityLayout(MemRefType type) {
  return !type.layout() || type.stridedLayout() == StridedLayout{.offset = 0, .strides = {1}};
}

int64_t collapsedSize(ShapedType expanded, const ReshapeGroup& group) {
  int64_t size = 1;
  for (unsigned dim : group) {
    if (expanded.isDynamicDim(dim)) return kDynamic;
    size = staticProduct(size, expanded.shape()[dim]);
  }
  return size;
}

/// That of the group's innermost dimension whose size is not 1.
int64_t collapsedStride(MemRefType source, Span<int64_t> strides, const ReshapeGroup& group) {
  unsigned dim = group.back();
  while (dim > group.front() && source.shape()[dim] == 1) --dim;
  // A dynamic size may be 1 as well, and then it is another dimension's stride that counts.
  return dim > group.front() && source.isDynamicDim(dim) ? kDynamic : strides[dim];
}

/// Whether one stride steps through each group; `ifDynamic` where only a run can tell.
bool areGroupsContiguous(MemRefType source, const Reassociation& groups, bool ifDynamic) {
  if (hasIdentityLayout(source)) return true;
  std::optional<StridedLayout> layout = source.stridedLayout();
  if (!layout) return false;
  for (const ReshapeGroup& group : groups) {
    int64_t needed = collapsedStride(source, layout->strides, group);
    bool isInnermost = true;
    for (unsigned dim = group.back() + 1; dim-- > group.front();) {
      if (source.shape()[dim] == 1) continue;
      int64_t stride = layout->strides[dim];
      bool fits = needed == kDynamic || stride == kDynamic ? ifDynamic : stride == needed;
      if (!fits && !isInnermost) return false;
      isInnermost = false;
      needed = staticProduct(needed, source.shape()[dim]);
    }
  }
  return true;
}

/// The groups must list the dimensions of `expanded` in order, and be as many as `collapsed` has.
void verifyReassociation(ArrayAttr groups, ShapedType collapsed, ShapedType expanded,
                         const OpVerifier& check) {
  if (groups.elements().size() != collapsed.rank())
    check.fail("needs {}, one for each dimension of `{}`, but has {}",
               counted(collapsed.rank(), "group"), collapsed, groups.elements().size());
  int64_t next = 0;
  for (Attr element : groups.elements()) {
    auto group = element.as<ArrayAttr>();
    check.that(group && !group.elements().empty(), "needs a list of dimensions, not `{}`", element);
    for (Attr member : group.elements()) {
      auto dim = member.as<IntegerAttr>();
      check.that(dim && dim.type().isSignlessInteger(64) && dim.value() == next,
                 "needs groups that list dimensions in order, but has `{}` in the place of {}",
                 member, next);
      ++next;
    }
  }
  if (collapsed.rank() > 0 && next != expanded.rank())
    check.fail("groups {}, but `{}` has {}", counted(next, "dimension"), expanded, expanded.rank());
}

struct ReshapeDef : RowDef, Reshape, MayTrap, SizedResult {
  static MixedList writtenSizes(Operation& op) {
    return mixedList(op.property(ReshapeHandle::kStaticOutputShape), op.operands().dropFront());
  }

  void verify(Operation& op, OpVerifier& check) const override {
    ShapedType source = rankedTypeOf(op.operand(0), check);
    ShapedType result = rankedTypeOf(op.result(), check);
    verifySameElementType(source, result, check);
    ShapedType collapsed = isExpanding(op) ? source : result;
    ShapedType expanded = isExpanding(op) ? result : source;
    verifyReassociation(op.property(ReshapeHandle::kReassociation).as<ArrayAttr>(), collapsed,
                        expanded, check);
    std::vector<int64_t> shape = mapToVector(
        groups(op), [&](const ReshapeGroup& group) { return collapsedSize(expanded, group); });
    check.that(collapsed.shape() == Span<int64_t>(shape),
               "has groups that make `{}` of `{}`, not `{}`",
               TensorType::get(shape, source.elementType()), expanded, collapsed);
    if (collapsed.rank() == 0)
      for (int64_t size : expanded.shape())
        check.that(size == 1 || (size == kDynamic && source.is<TensorType>()),
                   "has one element in `{}`, but not in `{}`", collapsed, expanded);
    if (isExpanding(op))
      verifyMixedList(op.property(ReshapeHandle::kStaticOutputShape), op.operands().dropFront(),
                      result.rank(), "output size", check);
  }

  FoldResult foldOp(Operation& op) const override {
    Value* source = op.operand(0);
    ShapedType type = shapedTypeOf(op.result());
    if (source->type() == type) return source;
    const Reshape* inner = source->definedBy<Reshape>();
    Value* original = inner ? source->definingOp()->operand(0) : nullptr;
    if (!original || original->type() != type) return {};
    // `?x?` merged and split again may come back with other sizes.
    bool undoesInner = !isExpanding(op) && inner->groups(*source->definingOp()) == groups(op);
    return undoesInner || type.hasStaticShape() ? original : nullptr;
  }

  bool isExpanding(Operation& op) const final {
    return op.is<MemRefExpandShapeOp>() || op.is<TensorExpandShapeOp>();
  }
  Reassociation groups(Operation& op) const override {
    auto groups = op.property(ReshapeHandle::kReassociation).as<ArrayAttr>();
    return mapToVector(groups.elements(), [](Attr group) {
      return mapToVector(group.as<ArrayAttr>().elements(), [](Attr dim) {
        return static_cast<unsigned>(dim.as<IntegerAttr>().value());
      });
    });
  }
  MixedList outputSizes(Operation& op) const override {
    if (!isExpanding(op)) return {};
    MixedList sizes = writtenSizes(op);
    // On tensors nothing makes the written sizes agree with the type, and then the type counts.
    ShapedType type = shapedTypeOf(op.result());
    for (unsigned dim = 0; dim < type.rank(); ++dim)
      if (!type.isDynamicDim(dim)) sizes[dim] = type.shape()[dim];
    return sizes;
  }

  bool isAlwaysDefined(Operation& op) const override {
    ShapedType source = shapedTypeOf(op.operand(0));
    // Dynamic output sizes might not multiply to the size of the source.
    if (isExpanding(op)) return shapedTypeOf(op.result()).hasStaticShape();
    if (groups(op).empty()) return source.hasStaticShape();
    return source.is<TensorType>() || isGuaranteedCollapsible(source.as<MemRefType>(), groups(op));
  }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    return isExpanding(op) ? std::optional(writtenSizes(op)[dim]) : std::nullopt;
  }
};

struct MemRefReshapeDef final : ReshapeDef, ViewLike {
  ViewSubscripts subscripts(Operation&) const override { return ViewSubscripts::Mapped; }
  void verify(Operation& op, OpVerifier& check) const override {
    ReshapeDef::verify(op, check);
    auto source = op.operand(0)->type().as<MemRefType>();
    verifyHasStrides(source, check);
    MemRefType inferred =
        isExpanding(op) ? inferExpandedType(source, shapedTypeOf(op.result()).shape(), groups(op))
                        : inferCollapsedType(source, groups(op));
    check.that(static_cast<bool>(inferred), "merges dimensions that are not contiguous in `{}`",
               source);
    verifyType(op.result(), inferred, "result", check);
    auto isSameNumber = [](MixedIndex a, MixedIndex b) { return a.number == b.number; };
    check.that(
        !isExpanding(op) || std::ranges::equal(writtenSizes(op), outputSizes(op), isSameNumber),
        "has an output shape that differs from `{}`", inferred);
  }
};

Attr reassociationAttr(Context& context, const Reassociation& groups) {
  auto groupAttr = [&](const ReshapeGroup& group) { return i64ArrayAttr(context, group); };
  return ArrayAttr::get(context, mapToVector(groups, groupAttr));
}

}  // namespace

MemRefType inferExpandedType(MemRefType source, Span<int64_t> shape, const Reassociation& groups) {
  if (hasIdentityLayout(source))
    return MemRefType::get(shape, source.elementType(), {}, source.memorySpace());
  std::optional<StridedLayout> outer = source.stridedLayout();
  if (!outer) return {};
  StridedLayout layout{outer->offset, SmallVector<int64_t>(shape.size(), 1)};
  for (size_t group = 0; group < groups.size(); ++group) {
    int64_t stride = outer->strides[group];
    for (unsigned dim = groups[group].back() + 1; dim-- > groups[group].front();) {
      layout.strides[dim] = stride;
      stride = staticProduct(stride, shape[dim]);
    }
  }
  return MemRefType::get(shape, source.elementType(),
                         StridedLayoutAttr::get(source.context(), layout), source.memorySpace());
}

MemRefType inferCollapsedType(MemRefType source, const Reassociation& groups) {
  if (!areGroupsContiguous(source, groups, /*ifDynamic=*/true)) return {};
  std::vector<int64_t> shape =
      mapToVector(groups, [&](const ReshapeGroup& group) { return collapsedSize(source, group); });
  if (hasIdentityLayout(source))
    return MemRefType::get(shape, source.elementType(), {}, source.memorySpace());
  StridedLayout layout = source.stridedLayout().value();
  SmallVector<int64_t> expanded = std::exchange(layout.strides, {});
  for (const ReshapeGroup& group : groups)
    layout.strides.push_back(collapsedStride(source, expanded, group));
  return MemRefType::get(shape, source.elementType(),
                         StridedLayoutAttr::get(source.context(), layout), source.memorySpace());
}

bool isGuaranteedCollapsible(MemRefType source, const Reassociation& groups) {
  return areGroupsContiguous(source, groups, /*ifDynamic=*/false);
}

MemRefExpandShapeOp MemRefExpandShapeOp::create(Builder& builder, Type type, Value* source,
                                                const Reassociation& groups,
                                                Span<MixedIndex> outputSizes) {
  SmallVector<Value*> operands = {source};
  Attr shape = storeMixedList(builder.context(), outputSizes, operands);
  return builder.create<MemRefExpandShapeOp>(
      {.operands = operands,
       .resultTypes = {type},
       .properties = {reassociationAttr(builder.context(), groups), shape}});
}

MemRefCollapseShapeOp MemRefCollapseShapeOp::create(Builder& builder, Type type, Value* source,
                                                    const Reassociation& groups) {
  return builder.create<MemRefCollapseShapeOp>(
      {.operands = {source},
       .resultTypes = {type},
       .properties = {reassociationAttr(builder.context(), groups)}});
}

void registerReshapeOps(OpRegistry& registry) {
  Property groups = requiredProperty("reassociation", NodeKind::ArrayAttr);
  auto expand = [&](std::string_view resultName) {
    return OpRow{
        .summary = "Splits dimensions.",
        .pattern =
            "%shaped = op %shaped $reassociation output_shape $static_output_shape"
            "<attrs> : <type> into <type>",
        .resultName = resultName,
        .traits = Trait::NoMemoryEffects,
        .properties = {groups, requiredProperty("static_output_shape", NodeKind::DenseArrayAttr)}};
  };
  auto collapse = [&](std::string_view resultName) {
    return OpRow{.summary = "Merges neighbouring dimensions.",
                 .pattern = "%shaped = op %shaped $reassociation<attrs> : <type> into <type>",
                 .resultName = resultName,
                 .traits = Trait::NoMemoryEffects,
                 .properties = {groups}};
  };
  addRow<MemRefExpandShapeOp, MemRefReshapeDef>(registry, expand("expand_shape"));
  addRow<MemRefCollapseShapeOp, MemRefReshapeDef>(registry, collapse("collapse_shape"));
  addRow<TensorExpandShapeOp, ReshapeDef>(registry, expand("expanded"));
  addRow<TensorCollapseShapeOp, ReshapeDef>(registry, collapse("collapsed"));
}

}  // namespace minir
