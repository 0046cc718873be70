// The text of types and attributes, exactly as mlir-opt prints them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ir/affine_map.h"
#include "ir/attributes.h"
#include "ir/interned.h"
#include "ir/types.h"

namespace minir {

/// When to leave out the `: type` of a number, a string or `dense<...>`.
enum class TypeElision : uint8_t {
  Never,
  IfDefault,  ///< For i64 and f64, as inside an array.
  Always,
};

/// Appends to a string. `Interned::appendTo` is the short way to use one.
class NodeWriter {
 public:
  explicit NodeWriter(std::string& out, AliasNames* aliases = nullptr)
      : out_(out), aliases_(aliases) {}

  /// The node's alias if it has one, and otherwise its text.
  void write(Interned node, TypeElision elision = TypeElision::Never);
  /// The node's text, with aliases only for its parts.
  void spellOut(Interned node, TypeElision elision = TypeElision::Never);
  /// `name = value`, or only the name of a unit attribute.
  void writeEntry(std::string_view name, Attr value);
  /// What stands inside `loc(...)`.
  void writeLocation(LocationAttr location);

 private:
  template <class Range, class Write>
  void writeList(const Range& range, Write writeElement);
  bool writeAlias(Interned node);
  void writeTypes(Span<Type> types);
  void writeSize(int64_t size);

  void spellOutType(Type type);
  void writeFunctionType(FunctionType type);
  void writeShapedType(ShapedType type);

  void spellOutAttr(Attr attr);
  void writeNumberAttr(Attr attr, TypeElision elision);
  bool writeScalar(Type type, uint64_t bits);
  void writeElements(Attr attr);
  void writeDenseElements(DenseElementsAttr dense);
  void writeDenseList(DenseElementsAttr dense);
  void writeDenseElement(DenseElementsAttr dense, int64_t index);
  void writeDenseHex(DenseElementsAttr dense);
  void writeStridedLayout(StridedLayoutAttr layout);
  void writeAffineInputs(unsigned numDims, unsigned numSymbols);
  void writeIntegerSet(IntegerSet set);
  void spellOutLocation(LocationAttr location);
  void writeFileLocation(LocationAttr location);

  std::string& out_;
  AliasNames* aliases_;
};

}  // namespace minir
