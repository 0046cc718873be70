// What an op's custom syntax is written with. `parser` implements it.
//
//   printer << ' ' << load.buffer() << '[' << load.indices() << ']';
//   printer.printAttrDict(*load);
//   printer << " : " << load.buffer()->type();
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "ir/affine_map.h"
#include "ir/containers/text_buffer.h"
#include "ir/operation.h"

namespace minir {

struct RegionStyle {
  bool entryArguments = true;  ///< False if the op's syntax has named them already.
  bool terminators = true;     ///< False to leave out one that has no operands or attributes.
  bool emptyBlock = false;     ///< True to write the label of an entry block that has no ops.
  bool isIndented = false;     ///< True if it opens on a line that is one step further in.
};

class OpPrinter {
 public:
  OpPrinter& operator<<(char c) {
    out_ += c;
    return *this;
  }
  OpPrinter& operator<<(std::string_view text) {
    out_ += text;
    return *this;
  }
  OpPrinter& operator<<(const char* text) { return *this << std::string_view(text); }
  template <std::integral Integer>
  OpPrinter& operator<<(Integer number) {
    out_.appendDecimal(static_cast<int64_t>(number));
    return *this;
  }
  virtual OpPrinter& operator<<(const Value* value) = 0;
  virtual OpPrinter& operator<<(const Block* successor) = 0;
  virtual OpPrinter& operator<<(Type type) = 0;
  virtual OpPrinter& operator<<(Attr attr) = 0;
  /// These two put commas between.
  OpPrinter& operator<<(ValueRange values);
  OpPrinter& operator<<(Span<Type> types);
  template <class Range, class Print>
  void printList(const Range& range, Print print) {
    bool isFirst = true;
    for (auto&& element : range) {
      if (!std::exchange(isFirst, false)) *this << ", ";
      print(element);
    }
  }

  void printTypesOf(ValueRange values);
  /// ` %a, %b : t, u`, or nothing for no values.
  void printOptionalTypedOperands(ValueRange values);
  /// ` -> t`, ` -> (t, u)`, or nothing for no types.
  void printOptionalArrowTypes(Span<Type> types);
  /// `(t, u) -> v`
  void printFunctionalType(Span<Type> inputs, Span<Type> results);
  virtual void printSymbolName(std::string_view name) = 0;
  /// A number or `dense<...>` without its `: type`.
  virtual void printAttrWithoutType(Attr attr) = 0;

  /// ` {name = value, ...}` if there is anything: the op's other attributes, and the properties
  /// that are set and not among `elided`. `operandSegmentSizes` is always left out.
  void printAttrDict(const Operation& op, Span<std::string_view> elided = {});
  /// The same after ` attributes`.
  void printAttrDictWithKeyword(const Operation& op, Span<std::string_view> elided = {});
  /// `{name = value, ...}` for exactly these, in this order.
  virtual void printAttrEntries(Span<NamedAttr> entries) = 0;
  /// The same after `%name: type`. mlir-opt makes no aliases for the sake of these.
  virtual void printArgumentAttrs(Span<NamedAttr> entries) { printAttrEntries(entries); }

  /// `%i + symbol(%n)`; for a map, its results with commas between and no brackets.
  void printAffineExpr(AffineExpr expr, ValueRange dims, ValueRange symbols);
  void printAffineMapOfOperands(AffineMap map, ValueRange operands);

  /// ` loc(...)` if locations are being printed.
  virtual void printOptionalLocation(Location loc) = 0;
  /// `{`, the blocks, `}`.
  virtual void printRegion(const Region& region, RegionStyle style) = 0;
  void printRegion(const Region& region) { printRegion(region, {}); }
  /// Everything that follows the name in generic form.
  virtual void printGenericForm(const Operation& op) = 0;
  /// Starts a line at the op's indentation.
  virtual void newline() = 0;

 protected:
  ~OpPrinter() = default;

  TextBuffer out_;
};

}  // namespace minir
