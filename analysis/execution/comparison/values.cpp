#include "analysis/execution/comparison/values.h"

#include <algorithm>
#include <cmath>

namespace minir::execution {

bool ValueComparison::agree(Type type, const Datum& before, const Datum& after,
                            Span<Datum> jittered) const {
  if (!before.isDefined) return true;
  if (!after.isDefined || type.is<ShapedType>()) return false;
  auto isAfter = [&](const Datum& value) { return value.isDefined && value.bits == after.bits; };
  if (isAfter(before) || std::ranges::any_of(jittered, isAfter)) return true;
  NumberType number = NumberType::of(type);
  if (!number.isFloat()) return false;

  const FloatLicence& licence = leeway_.licence;
  double x = number.toDouble(before.bits), y = number.toDouble(after.bits);
  if (!std::isfinite(x) && licence.assumesFinite) return true;
  if (!std::isfinite(x) || !std::isfinite(y)) return std::isnan(x) && std::isnan(y);
  if (x == y) return licence.ignoresSignOfZero || leeway_.tolerance > 0 || licence.tolerance > 0;

  double distance = std::abs(x - y), size = std::max(std::abs(x), std::abs(y)), movement = 0;
  for (const Datum& value : jittered)
    if (value.isDefined) movement = std::max(movement, std::abs(number.toDouble(value.bits) - x));
  bool isLicensed = jittered.empty() || movement > 0;
  return distance <= std::max(leeway_.tolerance, isLicensed ? licence.tolerance : 0) * size ||
         distance <= movement;
}

void ValueComparison::compare(FunctionRef<std::string()> name, Type type, const Datum& before,
                              const Datum& after, Span<Datum> jittered) {
  if (before.view && after.view) return compareViews(name, *before.view, *after.view, jittered);
  if (agree(type, before, after, jittered) || count_++ > 0) return;
  first_ =
      fmt::format("{}: {} vs {}", name(), before.view ? "a buffer" : formatNumber(type, before),
                  after.isDefined ? formatNumber(type, after)
                  : before.view   ? "none"
                                  : "uninitialised");
}

void ValueComparison::compareViews(FunctionRef<std::string()> name, const View& before,
                                   const View& after, Span<Datum> jittered) {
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
    auto elements = mapToVector(jittered, [&](const Datum& whole) {
      return whole.view && whole.view->sizes == before.sizes ? whole.element(ordinal) : Datum();
    });
    compare([&] { return fmt::format("{}[{}]", name(), joined(before.subscriptsOf(ordinal))); },
            before.buffer->elementType, x, y, elements);
  }
}

std::optional<std::string> ValueComparison::summary() const {
  if (count_ == 0) return std::nullopt;
  return fmt::format("in {}; {}{}", counted(count_, "element"), count_ > 1 ? "first " : "", first_);
}

}  // namespace minir::execution
