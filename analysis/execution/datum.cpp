#include "analysis/execution/datum.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ir/checked.h"
#include "ir/diagnostic.h"
#include "ir/float_format.h"
#include "ir/symbol_table.h"

namespace minir::execution {

NumberType NumberType::of(Type type) {
  type = type.elementTypeOrSelf();
  if (auto real = type.as<FloatType>(); real && real.format() != FloatFormat::Other)
    return {.width = static_cast<uint8_t>(real.width()), .format = real.format()};
  if (type.isIntegerOrIndex() && type.bitWidth() >= 1 && type.bitWidth() <= 64)
    return {.width = static_cast<uint8_t>(type.bitWidth())};
  return {.isToken = true};
}

double NumberType::toDouble(int64_t bits) const { return floatFromBits(format, toUnsigned(bits)); }

int64_t NumberType::fromDouble(double value) const { return wrap(floatToBits(format, value)); }

int64_t NumberType::fromInteger(int64_t value) const {
  return isFloat() ? fromDouble(static_cast<double>(value)) : wrap(value);
}

std::string ObservedBuffer::name() const {
  if (global) return fmt::format("@{}", symbolName(*global).value());
  return origin ? origin->label() : "a buffer";
}

void Buffer::setUndefined(int64_t position, int64_t culprit) {
  states[position] = ElementState::Undefined;
  if (storedBytes == 0) boxes[position] = nullptr;
  if (culprit != 0 && !culprits) culprits = ZeroedArray<uint32_t>(size);
  if (culprits) culprits[position] = static_cast<uint32_t>(culprit);
}

int64_t View::numElements() const {
  if (contains(sizes, 0)) return 0;
  CheckedInt count = 1;
  for (int64_t size : sizes) count *= size;
  return count.orMax();
}

std::vector<int64_t> View::subscriptsOf(int64_t ordinal) const {
  std::vector<int64_t> subscripts(rank());
  for (unsigned dim = rank(); dim-- > 0; ordinal /= sizes[dim])
    subscripts[dim] = ordinal % sizes[dim];
  return subscripts;
}

int64_t View::positionOf(int64_t ordinal) const {
  int64_t place = offset;
  for (unsigned dim = rank(); dim-- > 0; ordinal /= sizes[dim])
    place += ordinal % sizes[dim] * strides[dim];
  return resolve(place);
}

Datum toDatum(View view) { return {0, true, std::make_shared<const View>(std::move(view))}; }

Span<int64_t> Datum::sizes() const { return view->sizes; }

Datum Datum::element(int64_t ordinal) const {
  Datum found;
  if (view->buffer->isLive) view->buffer->get(view->positionOf(ordinal), found);
  return found;
}

int64_t Cursor::next() {
  int64_t position = view_.resolve(place_);
  for (unsigned dim = view_.rank(); dim-- > 0;) {
    if (subscripts_[dim] + 1 < view_.sizes[dim]) {
      ++subscripts_[dim];
      place_ += view_.strides[dim];
      break;
    }
    place_ -= std::exchange(subscripts_[dim], 0) * view_.strides[dim];
  }
  return position;
}

std::vector<int64_t> rowMajorStrides(Span<int64_t> sizes) {
  std::vector<int64_t> strides(sizes.size());
  CheckedInt stride = 1;
  for (size_t dim = sizes.size(); dim-- > 0; stride *= std::max<int64_t>(sizes[dim], 1))
    strides[dim] = stride.orMax();
  return strides;
}

std::string formatShape(Span<int64_t> sizes) {
  return sizes.empty() ? "a single element" : joined(sizes, "x");
}

std::string formatNumber(Type type, const Datum& number) {
  if (!number.isDefined) return "?";
  NumberType kind = NumberType::of(type);
  if (kind.isFloat()) {
    double value = kind.toDouble(number.bits);
    if (std::isnan(value)) return "nan";
    return kind.width == 64 ? fmt::to_string(value) : fmt::to_string(static_cast<float>(value));
  }
  auto integer = type.as<IntegerType>();
  if (integer && integer.signedness() == Signedness::Unsigned)
    return fmt::to_string(kind.toUnsigned(number.bits));
  return fmt::to_string(number.bits);
}

}  // namespace minir::execution
