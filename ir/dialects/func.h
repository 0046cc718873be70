// Functions, calls and returns. Analyses use the interfaces `FunctionLike` and `CallLike` instead.
#pragma once

#include <string_view>

#include "ir/builder.h"

namespace minir {

struct FuncOp : OpHandle {
  static constexpr std::string_view kName = "func.func";
  enum : unsigned { kSymName, kFunctionType, kSymVisibility, kArgAttrs, kResAttrs, kNoInline };
  /// A public function with no body yet: call `addEntryBlock`.
  static FuncOp create(Builder& builder, std::string_view name, FunctionType type);

  std::string_view name() const { return op->property(kSymName).as<StringAttr>().value(); }
  FunctionType type() const {
    return op->property(kFunctionType).as<TypeAttr>().value().as<FunctionType>();
  }
  Region& body() const { return op->region(); }
  bool isDeclaration() const { return body().empty(); }
  /// Null where there are none.
  DictionaryAttr argumentAttrs(unsigned index) const;
  DictionaryAttr resultAttrs(unsigned index) const;

  Block& addEntryBlock() const { return body().addBlock(type().inputs()); }
  /// Arguments and results keep their attributes by position; new ones have none.
  void setType(FunctionType type) const;
  /// One for each argument, of which any may be null.
  void setArgumentAttrs(Span<DictionaryAttr> attrs) const;
};

struct ReturnOp : OpHandle {
  static constexpr std::string_view kName = "func.return";
  static ReturnOp create(Builder& builder, ValueRange values = {});
};

struct CallOp : OpHandle {
  static constexpr std::string_view kName = "func.call";
  enum : unsigned { kCallee, kArgAttrs, kResAttrs, kNoInline };

  SymbolRefAttr callee() const { return op->property(kCallee).as<SymbolRefAttr>(); }
};

}  // namespace minir
