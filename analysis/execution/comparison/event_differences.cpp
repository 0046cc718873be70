// Compares what two runs did to the world outside: their events, and the text that they printed.
#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "analysis/execution/comparison/differences.h"
#include "ir/float_text.h"

namespace minir::execution {
namespace {

/// Numbers are printed with six digits, so any change at all may show in the last one.
constexpr double kToleranceOfPrinting = 1e-5;

/// Nothing if they agree; otherwise the first element that differs, or "" if more than that does.
std::optional<std::string> compareEvents(const TracePair& runs, const Event& before,
                                         const Event& after) {
  if (before.identity != after.identity || before.operands.size() != after.operands.size())
    return "";
  ValueRange operands = eventOperands(*before.op);
  size_t position = &before - runs.before.events.kept.data();
  ValueComparison values(runs.leeway);
  // After the op's own operands come the globals that it can name (named_globals.h).
  for (size_t index = 0; index < before.operands.size(); ++index) {
    const Datum& old = before.operands[index];
    bool isGlobal = index >= operands.size();
    if (isGlobal && !old.view) continue;
    auto jittered = mapToVector(runs.jittered, [&](const Trace& run) {
      Span<Event> events = run.events.kept;
      bool isThere = position < events.size() && events[position].op == before.op;
      return isThere ? events[position].operands[index] : Datum();
    });
    values.compare([&] { return isGlobal ? old.view->buffer->name() : operands[index]->label(); },
                   isGlobal ? old.view->buffer->elementType : operands[index]->type(), old,
                   after.operands[index], jittered);
  }
  return values.hasDifference() ? std::optional(values.first()) : std::nullopt;
}

/// The callee, the integers, the floats, and then the elements: so events whose floats differ a
/// little still come in the same order, as long as anything else tells them apart.
std::vector<double> sortKeyOf(const Event& event, bool& isKnown) {
  std::vector<double> key, later;
  auto addBits = [](std::vector<double>& to, uint64_t bits) {
    append(to,
           Span<double>{static_cast<double>(bits >> 32), static_cast<double>(bits & UINT32_MAX)});
  };
  auto add = [&](Type type, const Datum& value) {
    isKnown &= value.isDefined && !value.view;
    NumberType number = NumberType::of(type);
    if (!number.isFloat()) return addBits(key, value.bits);
    double real = number.toDouble(value.bits);
    append(later, Span<double>{std::isnan(real) ? HUGE_VAL : real, std::isnan(real) ? 1.0 : 0.0});
  };
  addBits(key, event.identity);
  for (size_t index = 0; index < eventOperands(*event.op).size(); ++index) {
    const Datum& operand = event.operands[index];
    Type type = eventOperands(*event.op)[index]->type();
    if (!operand.view) add(type, operand);
    for (int64_t at = 0; operand.view && at < operand.view->numElements(); ++at)
      add(type, operand.element(at));
  }
  append(key, later);
  return key;
}

/// Whether the two hold the same events, in any order. An event with an uninitialised operand could
/// stand for many others, so with one of those only what was called is compared.
bool agreeInAnyOrder(const TracePair& runs, Span<Event> before, Span<Event> after) {
  using Keyed = std::pair<std::vector<double>, const Event*>;
  auto sorted = [](Span<Event> events, bool& isKnown) {
    auto order = mapToVector(
        events, [&](const Event& event) { return Keyed{sortKeyOf(event, isKnown), &event}; });
    std::ranges::stable_sort(order, {}, &Keyed::first);
    return order;
  };
  bool isExact = true, isAfterKnown = true;
  std::vector<Keyed> old = sorted(before, isExact), changed = sorted(after, isAfterKnown);
  return std::ranges::equal(old, changed, [&](const Keyed& x, const Keyed& y) {
    return isExact ? !compareEvents(runs, *x.second, *y.second)
                   : x.second->identity == y.second->identity;
  });
}

/// Takes a word, or one character that is no part of a word, off the front.
std::string_view takeToken(std::string_view& text) {
  size_t length = std::max<size_t>(text.find_first_of(" \t\n,()[]"), 1);
  std::string_view token = text.substr(0, length);
  text.remove_prefix(token.size());
  return token;
}

}  // namespace

std::optional<std::string> findEventDifference(const TracePair& runs) {
  Span<Event> before = runs.before.events.kept, after = runs.after.events.kept;
  auto describe = [](Span<Event> events, size_t index) {
    return index < events.size() ? formatEvent(events[index]) : "none";
  };
  auto differenceAt = [&](size_t at) {
    return at < std::min(before.size(), after.size()) ? compareEvents(runs, before[at], after[at])
                                                      : "";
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
              ? !differenceAt(at)
              : agreeInAnyOrder(runs, before.slice(at, end - at), after.slice(at, end - at)))
        continue;
    }
    while (at + 1 < end && !differenceAt(at)) ++at;
    std::string old = describe(before, at), changed = describe(after, at);
    std::string element = differenceAt(at).value_or("");
    if (old != changed) return fmt::format("at event {}: {} vs {}", at + 1, old, changed);
    return fmt::format("at event {}: {} gets {}", at + 1, old,
                       element.empty() ? "other attributes" : element);
  }
  return std::nullopt;
}

std::optional<std::string> findPrintedDifference(const TracePair& runs) {
  std::string_view before = runs.before.output, after = runs.after.output;
  if (before == after) return std::nullopt;
  Leeway leeway = runs.leeway;
  if (leeway.tolerance > 0 || leeway.licence.tolerance > 0)
    leeway.tolerance = std::max({leeway.tolerance, leeway.licence.tolerance, kToleranceOfPrinting});
  bool areWordsEqual = true;
  for (int64_t line = 1; !before.empty() || !after.empty();) {
    // Columns are padded to the width of their numbers.
    for (std::string_view* text : {&before, &after})
      text->remove_prefix(std::min(text->find_first_not_of(' '), text->size()));
    std::string_view old = takeToken(before), changed = takeToken(after);
    if (old == "\n" && changed == old) ++line;
    areWordsEqual &= old == changed;
    if (old == changed || old == "?") continue;
    std::optional<double> x = parseDouble(old), y = parseDouble(changed);
    if (x && y && std::isnan(*x) && std::isnan(*y)) continue;
    if (x && y && *x == 0 && *y == 0 && leeway.licence.ignoresSignOfZero) continue;
    if (x && y && leeway.tolerance > 0 && std::isfinite(*x - *y) &&
        std::abs(*x - *y) <= leeway.tolerance * std::max(std::abs(*x), std::abs(*y)))
      continue;
    auto shown = [](std::string_view token) {
      return token.empty() ? "nothing more" : token == "\n" ? "the line's end" : token;
    };
    return fmt::format("in line {} of what it prints: {} vs {}", line, shown(old), shown(changed));
  }
  if (areWordsEqual) return "in the spaces that it prints";
  return std::nullopt;
}

}  // namespace minir::execution
