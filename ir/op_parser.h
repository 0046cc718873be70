// What an op's custom syntax is read with. `parser` implements it.
//
//   // %x = memref.load %buffer[%i, %j] : memref<4x4xf32>
//   OperandName buffer = parser.parseOperand();
//   SmallVector<OperandName> indices = parser.parseOperandList("[", "]");
//   parser.parseOptionalAttrDict(state);
//   auto type = parser.parseColonType<MemRefType>("a memref");
//   parser.resolve(buffer, type, state);
//   parser.resolve(indices, parser.context().indexType(), state);
//
// Whatever does not find what it expects throws `Error`, so a parse method has no error handling.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "ir/affine_map.h"
#include "ir/containers/function_ref.h"
#include "ir/containers/small_vector.h"
#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/operation.h"

namespace minir {

/// A use such as `%x` or `%x#1` whose type has not been read yet.
struct OperandName {
  std::string_view name;  ///< Without the `%`.
  unsigned resultIndex = 0;
  Location loc;
};

/// An argument of a region's entry block that the op's syntax names ahead of the region.
struct RegionArgument {
  OperandName name;
  Type type;
  Location loc;  ///< From `parseOptionalLocation`; if unknown, that of the name is used.
};

/// An op while it is being read.
struct OpState {
  const OpKind* kind = nullptr;
  Location loc;
  std::vector<Value*> operands;
  std::vector<Type> resultTypes;
  std::vector<Attr> properties;  ///< One for each slot, null at first.
  std::vector<NamedAttr> attrs;  ///< Those that are not properties.
  std::vector<Block*> successors;
  std::vector<std::unique_ptr<Region>> regions;
  std::vector<int64_t> segmentSizes;

  Region& addRegion() { return *regions.emplace_back(std::make_unique<Region>()); }
  /// Ends a list of operands, for an op that has several: see `OpSpec::segments`.
  void endSegment();
};

class OpParser {
 public:
  virtual Context& context() = 0;
  /// That of the next token.
  virtual Location location() = 0;

  // Tokens. `token` is punctuation or a keyword, such as "(", "->" or "step".
  virtual bool at(std::string_view token) = 0;
  /// Consumes the token if it is next.
  virtual bool accept(std::string_view token) = 0;
  void expect(std::string_view token);
  /// Throws "expected WHAT, found ...", at the next token or where a line stops short.
  [[noreturn]] virtual void failExpected(std::string_view what) = 0;

  enum class Start { Operand, Symbol, String, Integer, Keyword, Successor };
  /// Whether the next token begins such a thing. An integer may begin with `-`.
  virtual bool at(Start start) = 0;
  virtual std::string_view parseKeyword() = 0;
  virtual int64_t parseInteger() = 0;
  virtual std::string parseString() = 0;
  /// `@name` or `@"name"`, without the `@`.
  virtual std::string parseSymbolName() = 0;
  /// `open`, elements separated by commas (or none), `close`.
  void parseList(std::string_view open, std::string_view close, FunctionRef<void()> parseElement);

  // Types.
  virtual Type parseType() = 0;
  /// `: type`, which must be a `T`; `what` is for the message, as in "a memref".
  template <class T = Type>
  T parseColonType(std::string_view what = "a type") {
    expect(":");
    return parseTypeAs<T>(what);
  }
  template <class T>
  T parseTypeAs(std::string_view what) {
    Location loc = location();
    Type type = parseType();
    if (!type.is<T>()) fail(loc, "expected {}, found `{}`", what, type);
    return type.as<T>();
  }
  /// One or more, with commas and no brackets.
  std::vector<Type> parseTypeList();
  /// `-> type`, `-> (types)` or nothing.
  std::vector<Type> parseOptionalArrowTypes();

  // Attributes.
  /// If `type` is given, a number or `dense<...>` has that type, and no `: type` follows it.
  virtual Attr parseAttr(Type type) = 0;
  Attr parseAttr() { return parseAttr(Type()); }
  /// `{name = value, ...}` if it is next. Properties go to their slots, the rest to `state.attrs`.
  virtual void parseOptionalAttrDict(OpState& state) = 0;
  /// The same, after the keyword `attributes`.
  void parseOptionalAttrDictWithKeyword(OpState& state);
  /// `loc(...)` if it is next. Returns `place`, joined to the written location if there is one.
  virtual Location parseOptionalLocation(Location place) = 0;
  /// `[%i + 1, symbol(%n)]` between the given brackets. Appends the map's operands to `operands`.
  virtual AffineMap parseAffineMapOfOperands(std::string_view open, std::string_view close,
                                             SmallVector<OperandName>& operands) = 0;
  /// One such expression. Operands that are not yet in `dims` or `symbols` are appended to them.
  virtual AffineExpr parseAffineExprOfOperands(SmallVector<OperandName>& dims,
                                               SmallVector<OperandName>& symbols) = 0;

  // Operands.
  virtual OperandName parseOperand() = 0;
  /// `%x` where it is being defined, and so cannot have a `#`.
  virtual OperandName parseValueName() = 0;
  /// None or more, with commas and no brackets.
  SmallVector<OperandName> parseOperandList();
  SmallVector<OperandName> parseOperandList(std::string_view open, std::string_view close);
  /// The value of that name, which must have that type. It may be defined further down.
  virtual Value* resolve(const OperandName& name, Type type) = 0;
  /// These append to `state.operands`.
  void resolve(const OperandName& name, Type type, OpState& state);
  void resolve(Span<OperandName> names, Type type, OpState& state);
  void resolve(Span<OperandName> names, Span<Type> types, OpState& state);
  /// `%a, %b : t, u` if an operand is next.
  void parseOptionalTypedOperands(OpState& state);

  // Blocks and regions.
  virtual Block* parseSuccessor() = 0;
  /// `{ ... }`. With `arguments`, the entry block has those and no label. `{}` without arguments
  /// leaves the region empty.
  virtual void parseRegion(Region& region, Span<RegionArgument> arguments) = 0;
  void parseRegion(Region& region) { parseRegion(region, {}); }
  /// Ends the last block, made if there is none, with an op of that name unless it has a
  /// terminator.
  void ensureTerminator(Region& region, std::string_view name, Location loc);

 protected:
  ~OpParser() = default;
};

}  // namespace minir
