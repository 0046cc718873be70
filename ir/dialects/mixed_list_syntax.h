// Mixed lists such as `[%i, 4]`, as they are read and written. See `mixedList`.
#pragma once

#include <string_view>

#include "ir/constants.h"
#include "ir/op_parser.h"
#include "ir/op_printer.h"

namespace minir {

/// Appends the names of the values to `dynamic`, and returns the property.
inline Attr parseMixedList(OpParser& parser, std::string_view open, std::string_view close,
                           SmallVector<OperandName>& dynamic) {
  SmallVector<int64_t> numbers;
  parser.parseList(open, close, [&] {
    if (parser.at(OpParser::Start::Integer)) return numbers.push_back(parser.parseInteger());
    if (!parser.at(OpParser::Start::Operand)) parser.failExpected("a value or an integer");
    dynamic.push_back(parser.parseOperand());
    numbers.push_back(kDynamic);
  });
  return DenseArrayAttr::getI64(parser.context(), numbers);
}

/// Without the brackets.
inline void printMixedList(OpPrinter& printer, const MixedList& list) {
  printer.printList(list, [&](MixedIndex entry) {
    if (entry.value)
      printer << entry.value;
    else
      printer << entry.number;
  });
}

}  // namespace minir
