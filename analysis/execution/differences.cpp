#include "analysis/execution/differences.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "analysis/execution/inputs.h"
#include "analysis/execution/memory.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/function_like.h"

namespace minir::execution {
namespace {

/// Counts the elements that differ, and describes the first.
class ValueComparison {
 public:
  explicit ValueComparison(double tolerance) : tolerance_(tolerance) {}

  bool agree(Type type, const Datum& before, const Datum& after) const {
    if (!before.isDefined) return true;
    if (!after.isDefined) return false;
    if (before.bits == after.bits) return true;
    NumberType number = NumberType::of(type);
    if (!number.isFloat() || type.is<ShapedType>()) return false;
    double x = number.toDouble(before.bits), y = number.toDouble(after.bits);
    if (!std::isfinite(x) || !std::isfinite(y)) return std::isnan(x) && std::isnan(y);
    return tolerance_ > 0 &&
           std::abs(x - y) <= tolerance_ * std::max({1.0, std::abs(x), std::abs(y)});
  }

  void compare(FunctionRef<std::string()> name, Type type, const Datum& before,
               const Datum& after) {
    if (before.view && after.view) return compareViews(name, *before.view, *after.view);
    if (agree(type, before, after)) return;
    if (count_++ > 0) return;
    first_ =
        fmt::format("{}: {} vs {}", name(), before.view ? "a buffer" : formatNumber(type, before),
                    after.isDefined ? formatNumber(type, after)
                    : before.view   ? "none"
                                    : "uninitialised");
  }

  std::optional<std::string> summary() const {
    if (count_ == 0) return std::nullopt;
    return fmt::format("in {}; {}{}", counted(count_, "element"), count_ > 1 ? "first " : "",
                       first_);
  }

 private:
  void compareViews(FunctionRef<std::string()> name, const View& before, const View& after) {
    if (!before.buffer->isLive) return;
    int64_t count = before.numElements();
    if (before.sizes != after.sizes || (!after.buffer->isLive && count > 0)) {
      if (count_ == 0)
        first_ = fmt::format("{}: the shape {} vs {}", name(), formatShape(before.sizes),
                             after.buffer->isLive ? formatShape(after.sizes) : "a released buffer");
      count_ += std::max<int64_t>(count, 1);
      return;
    }
    Cursor inBefore(before), inAfter(after);
    Datum x, y;
    for (int64_t ordinal = 0; ordinal < count; ++ordinal) {
      before.buffer->get(inBefore.next(), x);
      after.buffer->get(inAfter.next(), y);
      if (x.bits == y.bits && y.isDefined && !x.view) continue;
      compare([&] { return fmt::format("{}[{}]", name(), joined(before.subscriptsOf(ordinal))); },
              before.buffer->elementType, x, y);
    }
  }

  double tolerance_;
  int64_t count_ = 0;
  std::string first_;
};

bool isUntouched(const Datum& memref) {
  const Buffer& buffer = *memref.view->buffer;
  return buffer.isLive && !buffer.wasWritten && buffer.boxes.empty();
}

bool isWritableArgument(Operation& function, unsigned index) {
  DictionaryAttr attrs = function.as<FunctionLike>()->argumentAttrs(function, index);
  auto writable = attrs ? attrs.lookup("bufferization.writable").as<IntegerAttr>() : IntegerAttr();
  return !writable || writable.value() != 0;
}

void compareArguments(const Trace& before, const Trace& after, ValueComparison& values) {
  for (Value* argument : before.function.region().arguments()) {
    const Datum& old = before.arguments[argument->index()];
    const Datum& changed = after.arguments[argument->index()];
    if (!old.view || !changed.view || (isUntouched(old) && isUntouched(changed))) continue;
    if (!argument->type().is<MemRefType>() &&
        isWritableArgument(before.function, argument->index()))
      continue;
    values.compare([&] { return argument->label(); }, argument->type(), old, changed);
  }
}

/// What the run left in the mutable global of that name and type; nothing if there is none.
Datum finalContents(const Trace& run, GlobalOp like, uint64_t seed) {
  Operation* found =
      run.symbols.lookup(run.function, SymbolRefAttr::get(run.function.context(), like.name()));
  GlobalOp global = found ? found->as<GlobalOp>() : GlobalOp();
  if (!global || global.type().elementType().str() != like.type().elementType().str()) return {};
  for (const GlobalState& state : run.globals)
    if (state.global == found) return state.contents;
  Meter meter({}, nullptr);
  Memory memory(meter);
  try {
    return instantiateGlobal(*found, memory, seed);
  } catch (const Stop&) {
    return {};
  }
}

void compareGlobals(const Trace& before, const Trace& after, uint64_t seed,
                    ValueComparison& values) {
  HashMap<std::string_view, bool> isCompared;
  for (const Trace* run : {&before, &after}) {
    for (const GlobalState& state : run->globals) {
      auto global = state.global->as<GlobalOp>();
      if (isUntouched(state.contents) || !isCompared.insert(global.name()).second) continue;
      Datum old = finalContents(before, global, seed);
      Datum changed = finalContents(after, global, seed);
      // One that only the second program has is its own affair.
      if (old.view)
        values.compare([&] { return fmt::format("@{}", global.name()); }, global.type(), old,
                       changed);
    }
  }
}

bool eventsAgree(const Event& before, const Event& after, const ValueComparison& values) {
  if (before.identity != after.identity || before.operands.size() != after.operands.size())
    return false;
  ValueRange operands = eventOperands(*before.op);
  // Where the first has gaps, the second may have filled them, and then the hashes say nothing.
  if (before.gaps == 0 && after.gaps != 0) return false;
  for (size_t index = 0; index < operands.size(); ++index) {
    Type type = operands[index]->type();
    if (type.is<ShapedType>() && before.gaps != after.gaps) continue;
    if (!values.agree(type, before.operands[index], after.operands[index])) return false;
  }
  return true;
}

/// Whether the two hold the same events, in any order. An event with an uninitialised operand could
/// stand for many others, so with one of those only what was called is compared.
bool agreeInAnyOrder(Span<Event> before, Span<Event> after, const ValueComparison& values) {
  bool isExact = std::ranges::all_of(before, [](const Event& event) {
    return event.gaps == 0 && std::ranges::all_of(event.operands, &Datum::isDefined);
  });
  auto sorted = [](Span<Event> events) {
    auto order = mapToVector(events, [](const Event& event) { return &event; });
    std::ranges::sort(order, [](const Event* x, const Event* y) {
      if (x->identity != y->identity) return x->identity < y->identity;
      return std::ranges::lexicographical_compare(x->operands, y->operands, {}, &Datum::bits,
                                                  &Datum::bits);
    });
    return order;
  };
  return std::ranges::equal(sorted(before), sorted(after), [&](const Event* x, const Event* y) {
    return isExact ? eventsAgree(*x, *y, values) : x->identity == y->identity;
  });
}

std::optional<std::string> findEventDifference(Span<Event> before, Span<Event> after,
                                               const ValueComparison& values) {
  auto describe = [](Span<Event> events, size_t index) {
    return index < events.size() ? formatEvent(events[index]) : "none";
  };
  for (size_t at = 0, end = 0; at < std::max(before.size(), after.size()); at = end) {
    // The events of one run of a parallel loop have no order among themselves.
    for (end = at + 1; end < before.size() && before[at].parallelRun != 0; ++end)
      if (before[end].parallelRun != before[at].parallelRun) break;
    if (end <= std::min(before.size(), after.size())) {
      if (before[at].parallelRun == 0 && after[at].isConcurrentWithPrevious)
        return fmt::format("at event {}: {} no longer waits for the one before it", at + 1,
                           describe(after, at));
      if (end == at + 1
              ? eventsAgree(before[at], after[at], values)
              : agreeInAnyOrder(before.slice(at, end - at), after.slice(at, end - at), values))
        continue;
    }
    while (at + 1 < end && at < after.size() && eventsAgree(before[at], after[at], values)) ++at;
    std::string old = describe(before, at), changed = describe(after, at);
    return fmt::format("at event {}: {} vs {}", at + 1, old,
                       old == changed ? "the same with other elements or attributes" : changed);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> findDifference(const Trace& before, const Trace& after, double tolerance,
                                          uint64_t seed) {
  ValueComparison values(tolerance);
  // Made-up results follow from the events, so a difference among those is the earlier one.
  if (auto difference = findEventDifference(before.events, after.events, values)) return difference;
  if (before.output != after.output) return "in what it prints";
  Span<Type> types = before.function.as<FunctionLike>()->functionType(before.function).results();
  for (size_t index = 0; index < types.size(); ++index)
    values.compare([&] { return types.size() == 1 ? "result" : fmt::format("result#{}", index); },
                   types[index], before.results[index], after.results[index]);
  compareArguments(before, after, values);
  compareGlobals(before, after, seed, values);
  return values.summary();
}

}  // namespace minir::execution
