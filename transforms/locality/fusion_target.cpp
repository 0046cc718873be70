#include "transforms/locality/fusion_target.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "ir/containers/id_map.h"
#include "transforms/locality/fusion_cost.h"

namespace minir {
namespace {

/// How many of the latest ops on a buffer a new one is compared with.
constexpr size_t kOpsComparedForRepeats = 16;

bool areWrittenAlike(Operation& a, Operation& b) {
  const AffineAccess* affine = a.as<AffineAccess>();
  if (&a.kind() != &b.kind() || a.block() != b.block()) return false;
  if (!a.is<AffineLoadOp>() && !a.is<AffineStoreOp>()) return &a == &b;
  Subscripted first = affine->access(a, 0), second = affine->access(b, 0);
  return first.buffer == second.buffer && first.map == second.map &&
         first.operands == second.operands;
}

}  // namespace

FusionTarget::FusionTarget(MemoryModel& memory, AffineForOp nest)
    : loop(nest), work(workOfNest(nest)), memory_(memory) {
  add(*nest);
}

void FusionTarget::add(Operation& op) {
  for (const BufferEffect& effect : memory_.effectsWithin(op)) {
    Uses& uses = uses_[effect.buffer];
    uses.isRead |= effect.kind == EffectKind::Read;
    std::vector<Operation*>& ops = uses.ops;
    auto isAlike = [&](Operation* known) { return areWrittenAlike(*known, *effect.op); };
    if (std::none_of(ops.end() - std::min(ops.size(), kOpsComparedForRepeats), ops.end(), isAlike))
      ops.push_back(effect.op);
  }
}

void FusionTarget::forget(Value* memref) {
  for (Buffer buffer : memory_.buffersOf(memref)) uses_.erase(buffer);
}

// Buffers are sorted by kind. An allocation meets only itself and the last two kinds, and a global
// or an argument meets no allocation, so the many allocations of a long chain are never searched.
std::vector<const FusionTarget::Uses*> FusionTarget::usesMeeting(Buffer buffer) const {
  std::vector<const Uses*> found;
  auto others = uses_.begin();
  if (buffer.is(BufferKind::Allocation)) {
    if (auto own = uses_.find(buffer); own != uses_.end()) found.push_back(&own->second);
    others = uses_.lower_bound(Buffer::unknown());
  } else if (buffer < Buffer::unknown()) {
    for (others = uses_.end(); others != uses_.begin(); --others)
      if (std::prev(others)->first.is(BufferKind::Allocation)) break;
  }
  for (; others != uses_.end(); ++others)
    if (memory_.mayOverlap(buffer, others->first)) found.push_back(&others->second);
  return found;
}

bool FusionTarget::mayRead(Buffer buffer) const {
  return std::ranges::any_of(usesMeeting(buffer), &Uses::isRead);
}

std::vector<Access> FusionTarget::accessesMeeting(Span<Access> others) const {
  std::vector<Access> accesses;
  HashMap<Buffer, bool> seenBuffers;
  OpSet seenOps;
  for (const Access& other : others)
    for (Buffer buffer : other.buffers)
      if (seenBuffers.insert(buffer).second)
        for (const Uses* uses : usesMeeting(buffer))
          for (Operation* op : uses->ops)
            if (seenOps.insert(op))
              for (Access& access : collectAccessesIn(memory_, *loop, *op))
                if (access.op == op) accesses.push_back(std::move(access));
  return accesses;
}

}  // namespace minir
