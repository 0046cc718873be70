#include "analysis/bufferization/places.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "analysis/bufferization/analysis_state.h"
#include "ir/checked.h"
#include "ir/dialects/shapes.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/shaped.h"

namespace minir {
namespace {

/// A wrong guess about one loop can spoil that about the next. After this many, loops are roots.
constexpr unsigned kPlaceGuessRounds = 4;

Slice sliceLeadingTo(const Place& place) {
  return place.slicer->as<Sliced>()->slice(*place.slicer);
}

bool haveSameIndices(ShapedType a, ShapedType b) {
  return a.hasRank() && b.hasRank() && a.rank() == b.rank() &&
         (a.rank() <= 1 || (a.numDynamicDims() <= 1 && a.shape() == b.shape()));
}

/// The memref behind any casts.
Value* withoutCasts(Value* memref) {
  while (const ViewLike* view = memref->definedBy<ViewLike>()) {
    if (view->subscripts(*memref->definingOp()) != ViewSubscripts::Same) break;
    memref = view->viewSource(*memref->definingOp());
  }
  return memref;
}

/// Whether two `Sliced` ops select the same elements of their wholes, into parts of one shape.
bool sliceAlike(Operation& a, Operation& b) {
  auto shapeOfPart = [](Operation& op) {
    return op.as<Sliced>()->part(op)->type().as<ShapedType>().shape();
  };
  Slice slice = a.as<Sliced>()->slice(a);
  if (shapeOfPart(a).size() != shapeOfPart(b).size() || slice != b.as<Sliced>()->slice(b))
    return false;
  return shapeOfPart(a).size() == slice.sizes.size() || shapeOfPart(a) == shapeOfPart(b);
}

bool areSameStep(const Place& a, const Place& b) {
  if (!a.slicer || !b.slicer) return !a.slicer && !b.slicer && haveSameIndices(a.type(), b.type());
  return sliceAlike(*a.slicer, *b.slicer);
}

/// The indices that a slice selects in one dimension, as far as they are constant.
struct SelectedIndices {
  SelectedIndices(const Slice& slice, size_t dim)
      : first(slice.offsets[dim].constant()),
        count(slice.sizes[dim].constant()),
        stride(slice.strides[dim].constant()) {}

  bool isAscending() const { return first && *first >= 0 && stride && *stride > 0; }
  bool endsBefore(const SelectedIndices& other) const {
    return count && (*first + (CheckedInt(*count) - 1) * *stride).orMax() < *other.first;
  }

  std::optional<int64_t> first;
  std::optional<int64_t> count;
  std::optional<int64_t> stride;
};

bool areDisjointSlices(const Slice& a, const Slice& b) {
  for (size_t dim = 0; dim < a.offsets.size(); ++dim) {
    SelectedIndices ofA(a, dim);
    SelectedIndices ofB(b, dim);
    if (!ofA.isAscending() || !ofB.isAscending()) continue;
    bool interleave = (*ofA.first - *ofB.first) % std::gcd(*ofA.stride, *ofB.stride) != 0;
    if (interleave || ofA.endsBefore(ofB) || ofB.endsBefore(ofA)) return true;
  }
  return false;
}

}  // namespace

Overlap overlapOf(const Place& a, const Place& b) {
  if (a.root != b.root) return Overlap::Unknown;
  // The steps below the last place that both paths share, with the first of them at the back.
  SmallVector<const Place*> toA;
  SmallVector<const Place*> toB;
  for (const Place *upA = &a, *upB = &b; upA != upB && (upA->parent || upB->parent);) {
    if (upA->depth >= upB->depth)
      toA.push_back(std::exchange(upA, upA->parent));
    else
      toB.push_back(std::exchange(upB, upB->parent));
  }
  while (!toA.empty() && !toB.empty() && areSameStep(*toA.back(), *toB.back())) {
    toA.pop_back();
    toB.pop_back();
  }
  if (toB.empty()) return toA.empty() ? Overlap::Same : Overlap::Inside;
  bool areSlices = !toA.empty() && toA.back()->slicer && toB.back()->slicer;
  return areSlices && areDisjointSlices(sliceLeadingTo(*toA.back()), sliceLeadingTo(*toB.back()))
             ? Overlap::Disjoint
             : Overlap::Unknown;
}

bool isSameView(Value* a, Value* b) {
  for (a = withoutCasts(a), b = withoutCasts(b); a != b;) {
    Operation *ofA = a->definingOp(), *ofB = b->definingOp();
    if (!a->definedBy<Sliced>() || !b->definedBy<Sliced>() || !sliceAlike(*ofA, *ofB)) return false;
    a = withoutCasts(ofA->as<Sliced>()->whole(*ofA));
    b = withoutCasts(ofB->as<Sliced>()->whole(*ofB));
  }
  return true;
}

bool isPlaceOf(const Place& place, Value* memref) {
  const Place* step = &place;
  for (; step->parent; step = step->parent) {
    Operation* view = withoutCasts(memref)->definingOp();
    if (!step->slicer || !view || !view->is<Sliced>() || !sliceAlike(*step->slicer, *view))
      return false;
    memref = view->as<Sliced>()->whole(*view);
  }
  Value* buffer = step->root->model->existingBuffer(step->root->value);
  return buffer && isSameView(buffer, memref);
}

Places::Places(const TensorGraph& graph, const OneShotAnalysisState* decided)
    : graph_(graph), decided_(decided) {
  unsigned round = 0;
  while (!tryAssigning(round < kPlaceGuessRounds)) ++round;
}

Place Places::touchedBy(const TensorOperand& operand) const {
  const Place& whole = of(*operand.tensor);
  if (!operand.access.isSliced || selectsAll(operand)) return whole;
  Operation& op = operand.op();
  return {whole.root, &whole, &op, op.as<Sliced>()->part(op), whole.depth + 1};
}

/// Whether the slice of the operand is all of it, at the same indices.
bool Places::selectsAll(const TensorOperand& operand) const {
  Operation& op = operand.op();
  Slice slice = op.as<Sliced>()->slice(op);
  if (op.as<Sliced>()->part(op)->type().as<ShapedType>().rank() != slice.sizes.size()) return false;
  const Place& whole = of(*operand.tensor);
  auto isWhole = [&](const TensorNode& tensor) { return places_[tensor.number] == &whole; };
  for (unsigned dim = 0; dim < slice.sizes.size(); ++dim) {
    if (slice.offsets[dim].constant() != 0 || slice.strides[dim].constant() != 1) return false;
    MixedIndex size = slice.sizes[dim];
    TensorDimOp query = size.value ? size.value->definedBy<TensorDimOp>() : TensorDimOp();
    bool isFull =
        knownSize(operand.tensor->value, dim) == size || knownSize(whole.tensor, dim) == size ||
        (operand.copiedFrom && isWhole(*operand.copiedFrom->tensor)) ||
        (query && constantInteger(query.index()) == dim && isWhole(graph_.nodeOf(query.source())));
    if (!isFull) return false;
  }
  return true;
}

// What a loop yields has no place yet when its argument needs one. So guess that the argument stays
// where it starts, and check that afterwards.
bool Places::tryAssigning(bool trustsLoops) {
  storage_.clear();
  places_.assign(graph_.tensors().size(), nullptr);
  std::vector<const TensorNode*> guessed;
  for (const TensorNode& tensor : graph_.tensors()) {
    bool isGuess = false;
    const Place* place = commonPlace(tensor, isGuess);
    if (isGuess && (!trustsLoops || wrongGuesses_.contains(tensor.value))) place = nullptr;
    if (place && isGuess) guessed.push_back(&tensor);
    if (!place) place = &storage_.emplace_back(Place{.root = &tensor, .tensor = tensor.value});
    places_[tensor.number] = place;
  }
  bool allHold = true;
  for (const TensorNode* tensor : guessed) {
    bool isGuess = false;
    if (commonPlace(*tensor, isGuess)) continue;
    wrongGuesses_.insert(tensor->value);
    allHold = false;
  }
  return allHold;
}

/// The place that all its sources agree on, or null. Those that have none yet make it a guess.
const Place* Places::commonPlace(const TensorNode& tensor, bool& isGuess) {
  const Place* common = nullptr;
  for (const TensorNode::Source& source : tensor.sources) {
    if (source.relation == BufferRelation::Unknown ||
        (decided_ && !decided_->isInPlace(*source.operand->use)))
      return nullptr;
    if (!places_[source.operand->tensor->number]) {
      isGuess = true;
      continue;
    }
    const Place* place = placeThrough(source, tensor);
    if (common && overlapOf(*place, *common) != Overlap::Same) return nullptr;
    if (!common) common = place;
  }
  return common;
}

const Place* Places::placeThrough(const TensorNode::Source& source, const TensorNode& tensor) {
  const Place* from = &of(*source.operand->tensor);
  if (source.relation == BufferRelation::Equivalent) return from;
  if (source.relation == BufferRelation::Slice)
    return selectsAll(*source.operand) ? from : &storage_.emplace_back(touchedBy(*source.operand));
  // Reshapes in a row amount to one, or to none if they restore the shape.
  if (from->parent && !from->slicer) from = from->parent;
  if (haveSameIndices(from->type(), tensor.value->type().as<ShapedType>())) return from;
  return &storage_.emplace_back(Place{from->root, from, nullptr, tensor.value, from->depth + 1});
}

}  // namespace minir
