#include "analysis/execution/races.h"

#include <algorithm>

#include "analysis/execution/traps.h"

namespace minir::execution {

bool RaceDetector::isConcurrent(uint64_t time) const {
  return std::ranges::any_of(loops_, [&](const OpenLoop& loop) {
    return loop.start <= time && time < loop.iterationStart;
  });
}

void RaceDetector::access(Buffer& buffer, int64_t position, bool isWrite, Operation* op) {
  if (loops_.empty() || buffer.storage == Storage::Value) return;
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
