// Which producers can move into a tile loop. One can if each iteration needs a slice of its result
// that no other needs, so that every element is still computed exactly once:
//
//   r[i, j] = p[j, i]        tiles of i     each needs its own columns of %p: fused
//   r[i, j] = p[j]           tiles of i     each needs all of %p: left outside
//   r[i] += p[i + k]         tiles of i     neighbours need the same elements: left outside
//
// The block is searched from the tiled op upward, so all users of an op are placed before it is.
#include <algorithm>
#include <utility>

#include "ir/dialects/tensor.h"
#include "ir/interfaces/decomposable.h"
#include "transforms/tensors/tile_nest.h"

namespace minir {
namespace {

class ProducerSearch {
 public:
  ProducerSearch(TiledOp root, MemoryModel& memory) : root_(*root.nest.op), memory_(memory) {
    add(std::move(root));
  }

  /// Returns the ops of the loop, in the order of the text.
  std::vector<TiledOp> run(const OpSet* among, std::vector<Refusal>& refusals) {
    for (Operation* op = root_.previous(); op; op = op->previous()) {
      std::optional<StructuredNest> nest = StructuredNest::of(*op);
      if (nest && (!among || among->contains(op)) && !linksOf(*nest).empty()) {
        OrRefusal<TiledOp> producer = place(*nest);
        if (producer) {
          add(std::move(*producer));
          continue;
        }
        refusals.push_back(producer.failure());
      }
      if (root_.numResults() == 0) append(passed_, memory_.effectsWithin(*op));
    }
    explainOtherProducers(refusals);
    std::ranges::reverse(members_);
    return std::move(members_);
  }

 private:
  /// An operand of an op in the loop that is an output of the producer.
  struct Link {
    const TiledOp* consumer;
    unsigned operand, output;
  };

  void add(TiledOp member) {
    (member.alsoStaysOutside ? isRepeated_ : isMoved_).insert(member.nest.op);
    for (Use& use : member.nest.op->uses())
      usesInLoop_[use.get()].emplace_back(members_.size(), use.index());
    members_.push_back(std::move(member));
  }

  std::vector<Link> linksOf(const StructuredNest& producer) const {
    std::vector<Link> links;
    for (unsigned output = producer.numInputs; output < producer.maps.size(); ++output) {
      Value* made = producer.isOnBuffers() ? producer.op->operand(output)
                                           : producer.op->result(output - producer.numInputs);
      for (auto [member, operand] : usesInLoop_.lookup(made))
        links.push_back({&members_[member], operand, output});
    }
    return links;
  }

  OrRefusal<TiledOp> place(const StructuredNest& nest) const {
    Operation& op = *nest.op;
    TiledOp producer{nest, {}};
    for (const Link& link : linksOf(nest)) {
      OrRefusal<SmallVector<unsigned>> loops = loopsThrough(link, nest);
      if (!loops) return loops.failure();
      if (!producer.loops.empty() && !(producer.loops == *loops))
        return unprofitable(op.loc(),
                            "a tile needs different slices of it, so it would be repeated");
      producer.loops = *loops;
    }
    if (!nest.hasPlainBody()) return unknown(op.loc(), "its body touches memory");
    if (auto refusal = checkHasSlices(producer)) return *refusal;
    auto refusal = nest.isOnBuffers() ? checkBuffers(producer) : checkUsersComeLater(op);
    producer.alsoStaysOutside = refusal && !nest.isOnBuffers() && nest.onlyMovesElements();
    if (refusal && !producer.alsoStaysOutside) return *refusal;
    return producer;
  }

  /// The producer's loops that run along the dimensions in which the consumer takes a slice.
  static OrRefusal<SmallVector<unsigned>> loopsThrough(const Link& link,
                                                       const StructuredNest& producer) {
    Location loc = producer.op->loc();
    const StructuredNest& consumer = link.consumer->nest;
    SmallVector<unsigned> loops;
    for (unsigned loop : link.consumer->loops) {
      std::optional<unsigned> dim = consumer.plainDim(link.operand, loop);
      if (!dim)
        return unprofitable(loc,
                            "several tiles need the same elements, and would each compute them")
            .note(consumer.op->loc(), "tiles along dimension {} of this op overlap in {}", loop,
                  consumer.op->operand(link.operand)->label());
      AffineExpr subscript = producer.maps[link.output].result(*dim);
      if (subscript.kind() != NodeKind::Dim || !producer.separatesOutputs(subscript.position()) ||
          producer.plainDim(link.output, subscript.position()) != dim)
        return unsupported(loc, "it cannot compute a part of dimension {} on its own", *dim);
      loops.push_back(subscript.position());
    }
    return loops;
  }

  /// The whole tensor exists only once the loop has ended.
  std::optional<Refusal> checkUsersComeLater(Operation& producer) const {
    for (Value* result : producer.results()) {
      for (Use& use : result->uses()) {
        if (isMoved_.contains(use.owner())) continue;
        if (isShapeOnlyUse(use) && !isRepeated_.contains(use.owner())) continue;
        Operation* user = root_.block()->ancestorOf(use.owner());
        if (user && !root_.isBefore(user))
          return unprofitable(producer.loc(), "{} is needed whole before the tiles are done",
                              result->label())
              .note(use.owner()->loc(), "it is used here");
      }
    }
    return std::nullopt;
  }

  std::optional<Refusal> checkBuffers(const TiledOp& producer) const {
    const StructuredNest& nest = producer.nest;
    Location loc = nest.op->loc();
    if (!members_.front().nest.hasPlainBody())
      return unknown(loc, "the body of the tiled op touches memory");
    if (auto refusal = nest.checkOnlyOutputsCarry(memory_)) return refusal;
    for (const BufferEffect& effect : passed_)
      if (auto refusal = nest.checkMayMovePast(effect, memory_)) return refusal;
    for (Use& use : nest.op->uses()) {
      if (!use.get()->type().is<MemRefType>()) continue;
      for (const TiledOp& member : members_)
        for (Use& other : member.nest.op->uses())
          if (mayMeetInOtherTile(producer, use, member, other))
            return unknown(loc, "one tile may touch elements of {} that belong to another",
                           use.get()->label())
                .note(member.nest.op->loc(), "this op uses {}", other.get()->label());
    }
    return std::nullopt;
  }

  /// Within a tile the two ops keep their order. So all is well if both cut a buffer alike.
  bool mayMeetInOtherTile(const TiledOp& a, Use& ofA, const TiledOp& b, Use& ofB) const {
    bool isWritten = a.nest.isOutput(ofA.index()) || b.nest.isOutput(ofB.index());
    if (!isWritten || !ofB.get()->type().is<MemRefType>()) return false;
    if (ofA.get() != ofB.get()) return memory_.mayAlias(ofA.get(), ofB.get());
    for (size_t level = 0; level < a.loops.size(); ++level) {
      std::optional<unsigned> dim = a.nest.plainDim(ofA.index(), a.loops[level]);
      if (!dim || dim != b.nest.plainDim(ofB.index(), b.loops[level])) return true;
    }
    return memory_.mayOverlapItself(ofA.get());
  }

  /// The ops that compute an operand, but that the search does not consider.
  void explainOtherProducers(std::vector<Refusal>& refusals) const {
    OpSet explained;
    for (const TiledOp& member : members_) {
      for (Value* operand : member.nest.op->operands()) {
        Operation* op = operand->type().is<TensorType>() ? operand->definingOp() : nullptr;
        if (!op || !explained.insert(op)) continue;
        if (StructuredNest::of(*op)) {
          if (op->block() != root_.block())
            refusals.push_back(unprofitable(op->loc(), "in another block it might run more often"));
        } else if (op->has(Trait::Elementwise) || op->is<Decomposable>() || op->is<PadOp>() ||
                   op->is<GenerateOp>()) {
          refusals.push_back(refuseAsNotLinalg(*op));
        }
      }
    }
  }

  Operation& root_;
  MemoryModel& memory_;
  std::vector<TiledOp> members_;  // From the root upward.
  /// For each value, the members that take it, and as which operand.
  ValueMap<std::vector<std::pair<size_t, unsigned>>> usesInLoop_;
  OpSet isMoved_, isRepeated_;
  std::vector<BufferEffect> passed_;  // Of the ops below that stay outside.
};

}  // namespace

std::vector<Refusal> addProducers(TileLevel& level, const OpSet* among, MemoryModel& memory) {
  std::vector<Refusal> refusals;
  level.ops = ProducerSearch(level.ops.back(), memory).run(among, refusals);
  return refusals;
}

}  // namespace minir
