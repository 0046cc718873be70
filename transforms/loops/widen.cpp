// A varying value can be had in two forms: as a vector, or as a scalar for each lane. An op is made
// in one form, and its results are converted to the other where some user needs that:
//
//   %x = affine.load %A[%j, %i]        %x0 = affine.load %A[%j, %i]          each lane
//                                =>    %x1 = affine.load %A[%j + 1, %i]
//                                      %x = vector.from_elements %x0, %x1
//   %y = arith.negf %x                 %y = arith.negf %x : vector<2xf32>    widened
//
// The old ops stay until the end, to mark the places for such conversions.
#include "transforms/loops/widen.h"

#include <vector>

#include "analysis/loops/index_range.h"
#include "analysis/memory/effects.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/vector.h"
#include "ir/walk.h"
#include "transforms/loops/carried_values.h"
#include "transforms/support/map_results.h"

namespace minir {
namespace {

class BodyWidener {
 public:
  BodyWidener(const VectorizePlan& plan, ConstantPool& constants)
      : plan_(plan),
        uniformity_(plan.uniformity),
        loop_(plan.loop),
        numLanes_(plan.options.lanes),
        constants_(constants) {}

  void run() {
    std::vector<Operation*> ops = opsOf(loop_.body());
    if (plan_.options.isMasked) mask_ = createMask();
    std::vector<Value*> inits = toVector(loop_.inits());
    bool isOrdered = plan_.options.isOrdered;
    if (!isOrdered) startPartialResults();
    for (Operation* op : ops) rewrite(*op);
    if (isOrdered) combineInOrder();
    if (mask_) keepPartialResultsOfIdleLanes();
    for (size_t index = replaced_.size(); index-- > 0;) replaced_[index]->erase();
    eraseUnused(loop_.body());
    if (!isOrdered) joinPartialResults(inits);
  }

 private:
  static std::vector<Operation*> opsOf(Block& block) {
    std::vector<Operation*> ops;
    for (Operation& op : block.ops()) ops.push_back(&op);
    return ops;
  }

  VectorType vectorTypeFor(Type lane) const { return VectorType::get({numLanes_}, lane); }

  // The two forms of a value.

  /// Where a conversion of `value` goes, so that it serves all uses.
  Builder builderAfter(Value* value) const {
    if (!loop_->encloses(value)) return Builder::before(*loop_);
    if (value->isBlockArgument()) return Builder::atStart(*value->parentBlock());
    return Builder::after(*value->definingOp());
  }

  Value* vectorOf(Value* value) {
    if (Value* known = vectors_.lookup(value)) return known;
    Builder builder = builderAfter(value);
    VectorType type = vectorTypeFor(value->type());
    Attr constant = constantValue(value);
    if (constant.is<IntegerAttr>() || constant.is<FloatAttr>())
      return vectors_[value] = constants_.get(*loop_, DenseElementsAttr::get(type, {constant}));

    Value* vector = nullptr;
    if (std::optional<int64_t> stride = uniformity_.strideOf(value)) {
      vector = VectorBroadcastOp::create(builder, type, laneOf(value, 0))->result();
      if (stride != 0) vector = createBinary(builder, Opcode::AddI, vector, multiplesOf(*stride));
    } else {
      vector = VectorFromElementsOp::create(builder, type, lanes_[value])->result();
    }
    vector->deriveName(value, "vec");
    return vectors_[value] = vector;
  }

  /// The constant 0, `stride`, 2 * `stride`, ...
  Value* multiplesOf(int64_t stride) {
    Type index = loop_->context().indexType();
    std::vector<Attr> multiples;
    for (uint64_t lane = 0; lane < static_cast<uint64_t>(numLanes_); ++lane)
      multiples.push_back(IntegerAttr::get(index, static_cast<int64_t>(lane * stride)));
    return constants_.get(*loop_, DenseElementsAttr::get(vectorTypeFor(index), multiples));
  }

  Value* laneOf(Value* value, int64_t lane) {
    bool isIndex = value == loop_.inductionVariable();
    if (!uniformity_.varies(value) || (isIndex && lane == 0)) return value;
    lanes_[value].resize(numLanes_);
    Value*& scalar = lanes_[value][lane];
    if (scalar) return scalar;
    Builder builder = builderAfter(value);
    MapBuilder maps(builder.context());
    scalar = isIndex ? createApply(builder, maps.build({maps.dim(value) + lane * loop_.step()}))
                     : VectorExtractOp::create(builder, vectors_.lookup(value), lane)->result();
    scalar->deriveName(value, fmt::format("lane{}", lane));
    return scalar;
  }

  /// Makes an argument or result of a loop or conditional a vector.
  void widenInPlace(Value* value) {
    value->setType(vectorTypeFor(value->type()));
    vectors_[value] = value;
  }

  // The treatments.

  void rewrite(Operation& op) {
    if (op.has(Trait::Terminator)) return widenPassedValues(op.uses(), op.parentOp()->results());
    switch (plan_.treatments.lookup(&op)) {
      case LaneTreatment::Once: return;
      case LaneTreatment::Shared: return share(op);
      case LaneTreatment::InOrder: break;
      case LaneTreatment::Widened: widen(op); break;
      case LaneTreatment::Contiguous: moveVector(op); break;
      case LaneTreatment::LastLane: repeatForLane(op, numLanes_ - 1); break;
      case LaneTreatment::EachLane:
        for (int64_t lane = 0; lane < numLanes_; ++lane) repeatForLane(op, lane);
        break;
    }
    replaced_.push_back(&op);
  }

  /// Passes a vector wherever the receiver has become one.
  void widenPassedValues(UseRange passed, ValueRange receivers) {
    for (size_t index = 0; index < passed.size(); ++index)
      if (vectors_.lookup(receivers[index]) == receivers[index])
        passed[index].set(vectorOf(passed[index].get()));
  }

  void share(Operation& op) {
    ValueRange arguments = op.region().arguments();
    for (ValueRange values : {op.results(), arguments})
      for (Value* value : values)
        if (uniformity_.varies(value)) widenInPlace(value);
    if (!arguments.empty()) widenPassedValues(op.uses().last(op.numResults()), op.results());
    for (Region& region : op.regions())
      for (Block& block : region.blocks())
        for (Operation* nested : opsOf(block)) rewrite(*nested);
  }

  void widen(Operation& op) {
    auto operands = mapToVector(op.operands(), [&](Value* operand) { return vectorOf(operand); });
    auto types = mapToVector(op.results(),
                             [&](Value* result) -> Type { return vectorTypeFor(result->type()); });
    Operation* wide = Builder::before(op).rebuild(op, operands, types);
    for (Value* result : op.results()) vectors_[result] = wide->result(result->index());
  }

  void moveVector(Operation& op) {
    Subscripted at = *elementAccessOf(op);
    Value* stored = op.numResults() == 0 ? vectorOf(op.operand(0)) : nullptr;
    AppliedMap first = {at.map, mapToVector(at.operands, [&](Value* v) { return laneOf(v, 0); })};
    VectorType type = vectorTypeFor(at.buffer->type().elementTypeOrSelf());
    Builder builder = Builder::before(op);
    OpHandle access;
    if (mask_)
      access = createMaskedTransfer(builder, op, first, stored);
    else if (stored && at.map)
      access = AffineVectorStoreOp::create(builder, stored, at.buffer, first);
    else if (stored)
      access = VectorStoreOp::create(builder, stored, at.buffer, first.operands);
    else if (at.map)
      access = AffineVectorLoadOp::create(builder, type, at.buffer, first);
    else
      access = VectorLoadOp::create(builder, type, at.buffer, first.operands);
    if (stored) return;
    access->result()->setName(op.result()->name());
    vectors_[op.result()] = access->result();
  }

  void repeatForLane(Operation& op, int64_t lane) {
    CloneMap map;
    walk(op, [&](Operation& nested) {
      for (Value* operand : nested.operands())
        if (!op.encloses(operand)) map.map(operand, laneOf(operand, lane));
    });
    Operation* copy = Builder::before(op).clone(op, map);
    for (Value* result : op.results()) {
      lanes_[result].push_back(copy->result(result->index()));
      lanes_[result].back()->deriveName(result, fmt::format("lane{}", lane));
    }
    // `%A[%j + 1]` reads better than an `affine.apply` and a load.
    if (std::optional<Subscripted> at = elementAccessOf(*copy); at && at->map) {
      AppliedMap composed = composeAffineMapAndOperands({at->map, toVector(at->operands)});
      copy->as<AffineAccess>()->setAccess(*copy, 0, at->buffer, composed.map, composed.operands);
    }
  }

  /// Removes the forms that nothing has asked for, such as the lanes of a contiguous subscript.
  void eraseUnused(Block& block) {
    for (Operation& op : block.opsReversed()) {
      if (op.numRegions() == 0 && isOpTriviallyDead(op))
        op.erase();
      else if (uniformity_.isShared(op))
        for (Region& region : op.regions())
          if (!region.empty()) eraseUnused(region.front());
    }
  }

  // Masks.

  /// True in the lanes whose index is below the upper bound.
  Value* createMask() {
    Builder builder = Builder::atStart(loop_.body());
    MapBuilder maps(builder.context());
    std::vector<AffineExpr> left = maps.add(loop_.upperBound());
    for (AffineExpr& bound : left)
      bound = ceilDiv(bound - maps.dim(loop_.inductionVariable()), loop_.step());
    // The distance to a bound that stands for "no limit" may not fit; that to the least does. And a
    // map subtracts by adding the negation, which the smallest index does not have.
    IndexRanges ranges(*loop_);
    if ((left.size() > 1 && ranges.mayOverflow(maps.build(left))) ||
        ranges.of(loop_.inductionVariable()).least == INT64_MIN) {
      Value* end = createMin(builder, loop_.upperBound());
      Value* distance = createBinary(builder, Opcode::SubI, end, loop_.inductionVariable());
      left = {ceilDiv(maps.dim(distance), loop_.step())};
    }
    Value* count = createMin(builder, maps.build(left));
    VectorType type = vectorTypeFor(builder.context().boolType());
    Value* mask = CreateMaskOp::create(builder, type, {count})->result();
    mask->deriveName(loop_.inductionVariable(), "mask");
    return mask;
  }

  OpHandle createMaskedTransfer(Builder& builder, Operation& op, const AppliedMap& first,
                                Value* stored) {
    Value* buffer = elementAccessOf(op)->buffer;
    std::vector<Value*> indices = first.map ? createApplies(builder, first) : first.operands;
    Context& context = builder.context();
    AffineMap along =
        AffineMap::get(context, indices.size(), 0, {affineDim(context, *plan_.dimOfLanes(op))});
    if (stored) return TransferWriteOp::create(builder, stored, buffer, indices, along, mask_);
    Type element = op.result()->type();
    return TransferReadOp::create(builder, vectorTypeFor(element), buffer, indices, along,
                                  createPadding(builder, element), mask_);
  }

  void keepPartialResultsOfIdleLanes() {
    Builder builder = Builder::before(loop_.yield());
    for (Use& next : loop_.yield().uses())
      next.set(createSelect(builder, mask_, next.get(), loop_.carriedArguments()[next.index()]));
  }

  // Reductions.

  /// Repeats the combiners at the end of the body, for one lane after the other.
  void combineInOrder() {
    for (unsigned position = 0; const Reduction& reduction : plan_.reductions) {
      Value* running = loop_.carriedArguments()[position];
      for (int64_t lane = 0; lane < numLanes_; ++lane)
        for (CombinerUse link : reduction.combiners) {
          CloneMap map;
          for (Use& use : link.op->uses())
            map.map(use.get(),
                    use.index() == link.carriedOperand ? running : laneOf(use.get(), lane));
          running = Builder::before(loop_.yield()).clone(*link.op, map)->result();
          running->deriveName(link.op->result(), fmt::format("lane{}", lane));
        }
      loop_.yield().setOperand(position++, running);
    }
  }

  void startPartialResults() {
    std::vector<Value*> starts;
    for (unsigned position = 0; const Reduction& reduction : plan_.reductions) {
      allowRegrouping(reduction);
      starts.push_back(vectorOf(isFloatExtremum(reduction)
                                    ? loop_.inits()[position]
                                    : constants_.get(*loop_, reduction.identity)));
      combiners_.push_back(*opcodeOf(reduction.combiners.front().op));
      widenInPlace(loop_.carriedArguments()[position]);
      widenInPlace(loop_->result(position++));
    }
    loop_.setInits(starts);
  }

  void joinPartialResults(ValueRange inits) {
    Builder builder = Builder::after(*loop_);
    for (Value* partial : loop_->results()) {
      unsigned position = partial->index();
      auto total =
          VectorReductionOp::create(builder, combiners_[position], partial, inits[position]);
      partial->replaceAllUsesWith(total->result());
      total->setOperand(0, partial);
      total->result()->deriveName(partial, "joined");
    }
  }

  const VectorizePlan& plan_;
  const Uniformity& uniformity_;
  AffineForOp loop_;
  int64_t numLanes_;
  ConstantPool& constants_;
  ValueMap<Value*> vectors_;
  ValueMap<std::vector<Value*>> lanes_;
  std::vector<Operation*> replaced_;
  std::vector<Opcode> combiners_;  // For each carried value.
  Value* mask_ = nullptr;
};

}  // namespace

void widenLoopBody(const VectorizePlan& plan, ConstantPool& constants) {
  BodyWidener(plan, constants).run();
}

}  // namespace minir
