#include "analysis/execution/races.h"

#include <algorithm>

#include "analysis/execution/traps.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/structured.h"

namespace minir::execution {
namespace {

/// Of the tensors, only the shared outputs of an `scf.forall` have a history. An op that updates
/// one starts by copying all of it, whatever it needs of it; so that does not count as reading.
bool selectsElements(Operation& op, Value* shared) {
  if (op.numResults() == 0 || !op.result()->type().is<TensorType>()) return true;
  if (op.has(Trait::Elementwise)) return true;
  if (const Structured* nest = op.as<Structured>())
    return contains(ValueRange(nest->inputs(op)), shared);
  return op.is<Sliced>() && op.as<Sliced>()->part(op) == op.result();
}

}  // namespace

bool RaceDetector::isConcurrent(uint64_t time) const {
  return std::ranges::any_of(loops_, [&](const OpenLoop& loop) {
    return loop.start <= time && time < loop.iterationStart;
  });
}

void RaceDetector::access(Buffer& buffer, int64_t position, bool isWrite, Operation* op) {
  if (loops_.empty()) return;
  if (buffer.storage == Storage::Value && (!buffer.history || !selectsElements(*op, buffer.origin)))
    return;
  if (!buffer.history) buffer.history = ZeroedArray<AccessHistory>(buffer.size);
  AccessHistory& history = buffer.history[position];
  auto requireOrdered = [&](AccessHistory::Entry earlier, std::string_view verb) {
    if (!isConcurrent(earlier.time)) return;
    throw Stop{StopKind::Trap,
               error({}, "race: element {} of {} is {} here, and {} by another iteration", position,
                     buffer.name(), isWrite ? "written" : "read", verb)
                   .note(earlier.op->loc(), "it is {} here, in an earlier iteration", verb)};
  };
  requireOrdered(history.write, "written");
  if (isWrite) {
    requireOrdered(history.read, "read");
    history.write = {clock_, op};
  } else if (!isConcurrent(history.read.time)) {
    history.read = {clock_, op};
  }
}

}  // namespace minir::execution
