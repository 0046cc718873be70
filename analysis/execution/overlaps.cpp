#include "analysis/execution/overlaps.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "analysis/execution/memory.h"
#include "ir/interfaces/function_like.h"
#include "ir/symbol_table.h"

namespace minir::execution {
namespace {

std::vector<int64_t> sortedPositions(const View& view, Meter& meter) {
  meter.countElements(view.numElements());
  std::vector<int64_t> positions(view.numElements());
  Cursor cursor(view);
  for (int64_t& position : positions) position = cursor.next();
  std::ranges::sort(positions);
  return positions;
}

}  // namespace

std::vector<Value*> distinctArgumentsOf(Operation& function) {
  std::vector<Value*> marked;
  for (Value* argument : function.region().arguments()) {
    DictionaryAttr attrs = function.as<FunctionLike>()->argumentAttrs(function, argument->index());
    if (argument->type().is<MemRefType>() && attrs && attrs.lookup(FunctionLike::kNoAlias))
      marked.push_back(argument);
  }
  return marked;
}

void OverlapWatch::enter(size_t depth, Location caller, Span<Value*> distinct,
                         Span<Datum> arguments, Meter& meter) {
  for (Value* argument : distinct) {
    Promise promise{depth, caller, argument, arguments[argument->index()].view};
    if (!promise.view) continue;
    Buffer& buffer = *promise.view->buffer;
    if (buffer.global) lentGlobals_.push_back({promise, std::exchange(buffer.wasWritten, false)});
    if (mayOverlapItself(*promise.view)) {
      Overlap overlap{promise, "itself"};
      std::vector<int64_t> all = sortedPositions(*promise.view, meter);
      for (size_t at = 1; at < all.size(); ++at)
        if (all[at] == all[at - 1]) overlap.positions.push_back(all[at]);
      if (!overlap.positions.empty()) overlaps_.push_back(std::move(overlap));
    }
    for (Value* other : argument->parentBlock()->arguments()) {
      const View* view = arguments[other->index()].view.get();
      if (other == argument || !view || view->buffer.get() != &buffer) continue;
      if (other->index() < argument->index() && contains(distinct, other)) continue;
      Overlap overlap{promise, other->label()};
      std::ranges::set_intersection(sortedPositions(*promise.view, meter),
                                    sortedPositions(*view, meter),
                                    std::back_inserter(overlap.positions));
      if (!overlap.positions.empty()) overlaps_.push_back(std::move(overlap));
    }
  }
}

void OverlapWatch::leave(size_t depth) {
  std::erase_if(overlaps_, [&](const Overlap& overlap) { return overlap.depth >= depth; });
  for (; !lentGlobals_.empty() && lentGlobals_.back().depth >= depth; lentGlobals_.pop_back())
    lentGlobals_.back().view->buffer->wasWritten |= lentGlobals_.back().wasWrittenBefore;
}

void OverlapWatch::reach(const View& global, Location at, Meter& meter) {
  for (LentGlobal& lent : lentGlobals_) {
    if (lent.view->buffer != global.buffer || std::exchange(lent.isReached, true)) continue;
    if (global.buffer->wasWritten) {
      Stop stop = breach(lent, global.buffer->name());
      stop.diagnostic.notes.push_back({at, "the global is used here, after it was written"});
      throw stop;
    }
    overlaps_.push_back({lent, global.buffer->name(), sortedPositions(*lent.view, meter)});
  }
}

void OverlapWatch::write(const Buffer& buffer, int64_t position, Location at) const {
  for (const Overlap& overlap : overlaps_) {
    if (overlap.view->buffer.get() != &buffer ||
        !std::ranges::binary_search(overlap.positions, position))
      continue;
    Stop stop = breach(overlap, overlap.other);
    stop.diagnostic.notes.push_back(
        {at, fmt::format("element {} of {}, which is shared, is written here", position,
                         buffer.name())});
    throw stop;
  }
}

Stop OverlapWatch::breach(const Promise& promise, const std::string& other) {
  std::string name = promise.argument->label();
  StringAttr function = symbolName(*promise.argument->parentBlock()->parentOp());
  return {.diagnostic =
              error(promise.caller, "{} overlaps {} in this call of @{}, but {} is `{}`", name,
                    other, function ? function.value() : "", name, FunctionLike::kNoAlias)
                  .note(promise.argument->loc(), "it is marked here"),
          .isLocated = true};
}

}  // namespace minir::execution
