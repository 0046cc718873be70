// Folding a view into the loads and stores that use it.
//
//   %row = memref.subview %A[%i, 2] [1, 4] [1, 3] : ...          %k = affine.apply (d0 * 3 + 2)(%j)
//   %x = memref.load %row[%j] : ...                        =>    %x = memref.load %A[%i, %k] : ...
//
// Each access reaches the element that it did, so there is nothing to check but that an affine one
// stays affine. A subview of a subview becomes one, and a view that has lost its last use goes.
#include "transforms/lowering/fold_views.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "ir/checked.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/rank_reduction.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/vector_access.h"
#include "ir/walk.h"
#include "transforms/lowering/fold_vector_views.h"
#include "transforms/support/commit.h"
#include "transforms/support/map_results.h"

namespace minir {
namespace {

/// Subscripts as expressions, on their way from a view to its source.
class SubscriptFolder {
 public:
  /// What is new is built before `user`. `symbols` remembers which values are symbols.
  SubscriptFolder(Operation& user, const AppliedMap& subscripts, ValueMap<bool>& symbols)
      : user_(user), symbols_(symbols), maps_(user.context()), exprs_(maps_.add(subscripts)) {}

  /// Returns false if the view does not say which elements it shows.
  bool passThrough(Operation& view) {
    if (auto subview = view.as<SubViewOp>()) {
      exprs_ = throughSlice(subview.slice(), subview.droppedDims());
    } else if (auto expand = view.as<MemRefExpandShapeOp>()) {
      exprs_ = throughExpansion(expand);
    } else if (auto collapse = view.as<MemRefCollapseShapeOp>()) {
      exprs_ = throughCollapse(collapse);
    } else if (std::optional<AffineMap> map = subscriptsInSource(view)) {
      exprs_ =
          mapToVector(map->results(), [&](AffineExpr expr) { return substitute(expr, exprs_); });
    } else {
      return false;
    }
    return true;
  }

  AppliedMap subscripts() const { return maps_.build(exprs_); }

 private:
  AffineExpr factor(MixedIndex index) {
    return index.value ? maps_.symbol(index.value) : maps_.constant(index.number);
  }
  AffineExpr term(MixedIndex index) {
    bool isDim = index.value && !isValidSymbol(index.value, affineScope(user_), &symbols_);
    return isDim ? maps_.dim(index.value) : factor(index);
  }

  std::vector<AffineExpr> throughSlice(const Slice& slice, Span<bool> dropped) {
    std::vector<AffineExpr> outer;
    for (size_t dim = 0, kept = 0; dim < dropped.size(); ++dim) {
      outer.push_back(term(slice.offsets[dim]));
      if (!dropped[dim]) outer.back() = exprs_[kept++] * factor(slice.strides[dim]) + outer.back();
    }
    return outer;
  }

  std::vector<AffineExpr> throughExpansion(ReshapeHandle expand) {
    MixedList sizes = expand.outputSizes();
    return mapToVector(expand.groups(), [&](Span<unsigned> group) {
      AffineExpr position = exprs_[group.front()];
      for (unsigned dim : group.dropFront()) position = position * factor(sizes[dim]) + exprs_[dim];
      return position;
    });
  }

  std::vector<AffineExpr> throughCollapse(ReshapeHandle collapse) {
    std::vector<AffineExpr> outer(collapse.source()->type().as<ShapedType>().rank(),
                                  maps_.constant(0));
    Reassociation groups = collapse.groups();
    Builder builder = Builder::before(user_);
    for (size_t index = 0; index < groups.size(); ++index) {
      AffineExpr rest = exprs_[index];
      for (unsigned dim = groups[index].back(); dim > groups[index].front(); --dim) {
        AffineExpr size = factor(getMixedSize(builder, collapse.source(), dim));
        outer[dim] = floorMod(rest, size);
        rest = floorDiv(rest, size);
      }
      outer[groups[index].front()] = rest;
    }
    return outer;
  }

  Operation& user_;
  ValueMap<bool>& symbols_;
  MapBuilder maps_;
  std::vector<AffineExpr> exprs_;
};

class ViewFolder {
 public:
  explicit ViewFolder(Remarks& remarks) : remarks_(remarks) {}

  void visit(Operation& op) {
    if (auto subview = op.as<SubViewOp>()) return joinSubViews(subview);
    const VectorAccess* vector = op.as<VectorAccess>();
    if (!op.is<LoadOp>() && !op.is<StoreOp>() && !op.is<AffineLoadOp>() &&
        !op.is<AffineStoreOp>() && !vector)
      return;
    // Code that never runs may hold a cycle of views.
    OpSet seen;
    unsigned position = vector                 ? vector->lanes(op).start.bufferOperand
                        : op.numResults() == 0 ? 1
                                               : 0;
    while (Operation* view = op.operand(position)->definingOp())
      if (!view->is<ViewLike>() || !seen.insert(view) || !foldInto(op, position, *view)) break;
  }

  /// Users come after what they use, so going backward frees whole chains.
  void eraseUnusedViews(Operation& root) {
    std::vector<Operation*> views;
    walk(root, [&](Operation& op) {
      if (bypassed_.contains(&op)) views.push_back(&op);
    });
    for (; !views.empty(); views.pop_back())
      if (!views.back()->hasUses()) views.back()->erase();
  }

 private:
  bool foldInto(Operation& access, unsigned position, Operation& view) {
    if (view.as<ViewLike>()->subscripts(view) == ViewSubscripts::Same) return false;
    const VectorAccess* vector = access.as<VectorAccess>();
    OrRefusal<std::vector<unsigned>> laneDims =
        vector ? planLanesThroughView(access, view) : std::vector<unsigned>();
    if (!laneDims) return refuse(laneDims.failure());
    AffineMap affine = vector ? vector->lanes(access).start.map
                       : access.is<AffineAccess>()
                           ? access.as<AffineAccess>()->access(access, 0).map
                           : AffineMap();
    ValueRange operands =
        vector ? vector->lanes(access).start.operands : access.operands().dropFront(position + 1);
    Operation* lastOld = access.previous();
    SubscriptFolder folder(access,
                           affine ? AppliedMap{affine, toVector(operands)}
                                  : AppliedMap::ofDims(access.context(), operands),
                           symbols_);
    if (!folder.passThrough(view))
      return refuse(unsupported(
          view.loc(), "it is not proved which elements of its source `{}` shows", view.name()));
    AppliedMap subscripts = folder.subscripts();
    if (affine && !hasAffineOperands(subscripts, affineScope(access))) {
      while (access.previous() != lastOld) access.previous()->erase();
      return refuse(unsupported(
          access.loc(),
          "the subscripts would not be affine with the offsets, sizes and strides of {}",
          view.result()->label()));
    }
    Builder builder = Builder::before(access);
    std::vector<Value*> folded = affine ? subscripts.operands : createApplies(builder, subscripts);
    if (affine) access.setAttr("map", subscripts.map);
    if (vector) {
      moveLanesToSource(access, view.operand(0), folded, *laneDims);
    } else {
      access.replaceOperands(position + 1, operands.size(), folded);
      access.setOperand(position, view.operand(0));
    }
    bypassed_.insert(&view);
    remarks_.done(access.loc(), "folded the view {} into the access", view.result()->label());
    return true;
  }

  bool hasAffineOperands(const AppliedMap& applied, Region* scope) {
    auto isDim = [&](Value* value) { return isValidDim(value, scope, &symbols_, &dims_); };
    auto isSymbol = [&](Value* value) { return isValidSymbol(value, scope, &symbols_); };
    return std::ranges::all_of(applied.dims(), isDim) &&
           std::ranges::all_of(applied.symbols(), isSymbol);
  }

  bool refuse(const Refusal& refusal) {
    remarks_.refused("fold the view", refusal);
    return false;
  }

  /// Where the outer view skips nothing, the offsets add up. Until the new subview is known to
  /// verify, the inner one's result stands for each offset that is yet to be computed.
  void joinSubViews(SubViewOp inner) {
    auto outer = inner.source()->definedBy<SubViewOp>();
    if (!outer || outer == inner) return;
    Slice part = inner.slice(), slice = outer.slice();
    auto isOne = [](MixedIndex stride) { return stride.number == 1; };
    if (!std::ranges::all_of(slice.strides, isOne)) return;
    SmallVector<bool> dropped = outer.droppedDims(), innerDropped = inner.droppedDims();
    MapBuilder maps(inner->context());
    auto exprOf = [&](MixedIndex index) {
      return index.value ? maps.dim(index.value) : maps.constant(index.number);
    };
    auto source = outer.source()->type().as<MemRefType>();
    std::vector<AffineExpr> offsets;
    for (size_t dim = 0, kept = 0; dim < dropped.size(); ++dim) {
      offsets.push_back(exprOf(slice.offsets[dim]));
      if (dropped[dim]) continue;
      offsets.back() = offsets.back() + exprOf(part.offsets[kept]);
      bool isNumber =
          !slice.offsets[dim].value && !part.offsets[kept].value && offsets.back().isConstant();
      slice.offsets[dim] =
          isNumber ? MixedIndex(offsets.back().value()) : MixedIndex(inner->result());
      slice.sizes[dim] = part.sizes[kept];
      slice.strides[dim] = part.strides[kept];
      dropped[dim] = innerDropped[kept++];
      if (isNumber && !staysInside(slice, dim, source.shape()[dim])) return;
    }
    if (inferSubViewType(source, slice, dropped) != inner->result()->type()) return;
    if (!followsRankReductionRule(inferSubViewType(source, slice),
                                  inner->result()->type().as<MemRefType>()))
      return;
    Rewriter rewriter = Builder::before(*inner);
    for (size_t dim = 0; dim < offsets.size(); ++dim)
      if (slice.offsets[dim].value == inner->result())
        slice.offsets[dim] = createApply(rewriter, maps.build({offsets[dim]}));
    bypassed_.insert(outer.op);
    auto joined = SubViewOp::create(rewriter, inner->result()->type(), outer.source(), slice);
    joined->setAttrs(inner->attrs());
    if (bypassed_.contains(inner.op)) bypassed_.insert(joined.op);
    rewriter.replace(*inner, joined->results());
  }

  /// What the verifier asks of the numbers in a subview, which dynamic sizes in between may have
  /// hidden.
  static bool staysInside(const Slice& slice, size_t dim, int64_t extent) {
    CheckedInt last = slice.offsets[dim].number;
    if (extent == kDynamic || last.orMax() >= extent) return extent == kDynamic;
    if (slice.sizes[dim].value || slice.strides[dim].value) return true;
    return (last + (CheckedInt(slice.sizes[dim].number) - 1) * slice.strides[dim].number).orMax() <
           extent;
  }

  Remarks& remarks_;
  OpSet bypassed_;
  ValueMap<bool> symbols_, dims_;  // So that a chain of offsets is followed once.
};

}  // namespace

void foldMemRefAliasOps(Operation& root, Remarks& remarks) {
  // A stride that is a dimension makes an `affine.apply` that has to be written with `arith` ops.
  commit(root, [&] {
    ViewFolder folder(remarks);
    walkPostOrder(root, [&](Operation& op) { folder.visit(op); });
    folder.eraseUnusedViews(root);
  });
}

}  // namespace minir
