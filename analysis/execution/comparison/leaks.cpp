// Does the second program leak what the first has freed? A buffer of one program is no particular
// buffer of the other, so this goes by counts: of all buffers, and then of those of each size.
//
// More leaks alone prove nothing. Bufferization makes buffers where there were none, widening makes
// them larger, and hoisting may allocate, on a path where the first program did not, a buffer that
// neither ever frees. So fewer buffers have to be freed as well.
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/comparison/referee.h"
#include "ir/containers/hash_map.h"

namespace minir::execution {

std::optional<std::string> Referee::findNewLeak(const Trace& before, const Trace& after,
                                                const Trial& trial) {
  for (Value* argument : before.function.region().arguments()) {
    const View* old = before.arguments[argument->index()].view.get();
    const View* kept = after.arguments[argument->index()].view.get();
    if (old && kept && !old->buffer->isLive && kept->buffer->isLive)
      return fmt::format("by a leak: {} is no longer freed", argument->label());
  }
  const Statistics &old = before.statistics, &now = after.statistics;
  if (options_.forbidsLeaks && now.leaks > now.escapedLeaks)
    return fmt::format("by a leak: {} never freed",
                       counted(now.leaks - now.escapedLeaks, "buffer is", "buffers are"));
  const Survey& survey = before_.survey;
  bool freedAll =
      old.leaks == 0 && !survey.hasTensors && survey.deallocations >= survey.allocations;
  if (now.leaks > old.leaks && (now.frees < old.frees || freedAll))
    return fmt::format("by a leak: {} never freed, where the first program leaks {}",
                       counted(now.leaks, "buffer is", "buffers are"), old.leaks);
  if (now.leakedBytes <= old.leakedBytes || old.frees == 0) return std::nullopt;
  return findLeakBySize(before, after, trial);
}

std::optional<std::string> Referee::findLeakBySize(const Trace& before, const Trace& after,
                                                   const Trial& trial) {
  auto heapBuffersOf = [&](Contestant& contestant, const Trace& run) {
    std::vector<std::shared_ptr<Buffer>> buffers;
    watch(contestant, trial, 2 * run.statistics.steps, [&](Machine& machine, Value* value) {
      std::shared_ptr<const View> view = machine.datumOf(value).view;
      if (view && view->buffer->storage == Storage::Heap && !view->buffer->host &&
          (buffers.empty() || view->buffer->id > buffers.back()->id))
        buffers.push_back(view->buffer);
    });
    return buffers;
  };
  /// Of the buffers of one size, how many more the second program has than the first.
  struct Excess {
    int64_t unfreed = 0, freed = 0;
  };
  HashMap<int64_t, Excess> byBytes;
  auto excessLike = [&](const Buffer& buffer) -> Excess& {
    return byBytes[buffer.size * buffer.elementBytes];
  };
  auto count = [&](Span<std::shared_ptr<Buffer>> buffers, int64_t sign) {
    for (const std::shared_ptr<Buffer>& buffer : buffers)
      (buffer->isLive ? excessLike(*buffer).unfreed : excessLike(*buffer).freed) += sign;
  };
  count(heapBuffersOf(before_, before), -1);
  std::vector<std::shared_ptr<Buffer>> buffers = heapBuffersOf(after_, after);
  count(buffers, 1);
  for (const std::shared_ptr<Buffer>& buffer : buffers)
    if (buffer->isLive && excessLike(*buffer).unfreed > 0 && excessLike(*buffer).freed < 0)
      return fmt::format("by a leak: {} is never freed, where the first program frees one as large",
                         buffer->name());
  return std::nullopt;
}

}  // namespace minir::execution
