// Types, attributes and affine expressions are immutable trees, and each exists once in a context.
// So a handle is one pointer, and comparing two is comparing pointers.
//
// All share one kind of node: a tag and five lists. `memref<4x?xf32, 1>` is the tag `MemRef` with
// numbers [4, dynamic], types [f32] and attrs [null layout, 1]. The handle classes name the parts.
#pragma once

#include <cassert>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "ir/containers/span.h"

namespace minir {

class AffineExpr;
class Attr;
class Context;
class Type;

// clang-format off
enum class NodeKind : uint8_t {
  // Types.
  IntegerType, IndexType, FloatType, NoneType, FunctionType, TupleType, ComplexType, VectorType,
  TensorType, MemRefType, DialectType,
  // Attributes.
  UnitAttr, IntegerAttr, FloatAttr, StringAttr, TypeAttr, ArrayAttr, DictionaryAttr, SymbolRefAttr,
  DenseArrayAttr, DenseElementsAttr, SparseElementsAttr, DenseResourceAttr, StridedLayoutAttr,
  AffineMap, IntegerSet, LocationAttr, DialectAttr,
  // Affine expressions.
  Constant, Dim, Symbol, Add, Mul, Mod, FloorDiv, CeilDiv,
};
// clang-format on

/// The head of an interned node. Its lists follow it in memory, in the order of `NodeParts`.
struct alignas(int64_t) Node {
  Context* context;
  NodeKind kind;
  uint16_t depth;  ///< 1 for a leaf.
  uint32_t numNumbers, numTypes, numAttrs, numExprs, textSize;
};

/// Lets a printer write an alias such as `#map` in place of a node.
class AliasNames {
 public:
  /// The alias with its `#` or `!`, or "" to have the node written out.
  virtual std::string_view aliasOf(const Node* node) = 0;
  /// Asked just before an `ElementsAttr` is written out. If false, a placeholder is written.
  virtual bool showsElements(const Node*) { return true; }

 protected:
  ~AliasNames() = default;
};

/// The base of all handles. `as<T>()` gives the more specific handle, or a null one:
///
///   if (auto memref = type.as<MemRefType>()) ...
class Interned {
 public:
  using FormatsItself = void;

  Interned() = default;
  explicit Interned(const Node* node) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  friend bool operator==(Interned a, Interned b) { return a.node_ == b.node_; }

  const Node* node() const { return node_; }
  NodeKind kind() const { return node_->kind; }
  Context& context() const { return *node_->context; }

  /// False for a null handle.
  template <class T>
  bool is() const {
    return node_ && T::matches(*this);
  }
  template <class T>
  T as() const {
    return is<T>() ? T(node_) : T();
  }

  /// Appends the MLIR text. `aliases` is asked about the parts, not about this node itself.
  void appendTo(std::string& out, AliasNames* aliases = nullptr) const;
  std::string str() const;

  Span<int64_t> numberParts() const { return {partsAt<int64_t>(0), node_->numNumbers}; }
  Span<Type> typeParts() const;
  Span<Attr> attrParts() const;
  Span<AffineExpr> exprParts() const;
  std::string_view textPart() const { return {partsAt<char>(textStart()), node_->textSize}; }

 private:
  template <class T>
  const T* partsAt(size_t byte) const {
    return reinterpret_cast<const T*>(reinterpret_cast<const char*>(node_ + 1) + byte);
  }
  size_t typesStart() const { return node_->numNumbers * sizeof(int64_t); }
  size_t attrsStart() const { return typesStart() + node_->numTypes * sizeof(Interned); }
  size_t exprsStart() const { return attrsStart() + node_->numAttrs * sizeof(Interned); }
  size_t textStart() const { return exprsStart() + node_->numExprs * sizeof(Interned); }

  const Node* node_ = nullptr;
};

class Type : public Interned {
 public:
  using Interned::Interned;
  static bool matches(Interned node) { return node.kind() <= NodeKind::DialectType; }

  bool isIndex() const { return kind() == NodeKind::IndexType; }
  bool isFloat() const { return kind() == NodeKind::FloatType; }
  /// `iN`, as opposed to `siN` and `uiN`; of any width if none is given.
  bool isSignlessInteger() const;
  bool isSignlessInteger(unsigned width) const;
  bool isIntegerOrIndex() const { return kind() == NodeKind::IntegerType || isIndex(); }
  /// Of an integer or float type; 64 for `index`.
  unsigned bitWidth() const;
  /// The element type of a vector, tensor or memref; any other type itself.
  Type elementTypeOrSelf() const;
};

class Attr : public Interned {
 public:
  using Interned::Interned;
  static bool matches(Interned node) {
    return node.kind() >= NodeKind::UnitAttr && node.kind() <= NodeKind::DialectAttr;
  }

  /// The type of an integer, float, dense or typed string attribute; otherwise null.
  Type type() const;
};

/// An expression over dimensions `d0, d1, ...` and symbols `s0, s1, ...`. See affine_expr.h.
class AffineExpr : public Interned {
 public:
  using Interned::Interned;
  static bool matches(Interned node) { return node.kind() >= NodeKind::Constant; }

  bool isConstant() const { return kind() == NodeKind::Constant; }
  bool isBinary() const { return kind() >= NodeKind::Add; }
  /// Of a constant.
  int64_t value() const { return numberParts()[0]; }
  /// Of a dimension or symbol.
  unsigned position() const { return static_cast<unsigned>(numberParts()[0]); }
  AffineExpr lhs() const { return exprParts()[0]; }
  AffineExpr rhs() const { return exprParts()[1]; }
};

inline Span<Type> Interned::typeParts() const {
  return {partsAt<Type>(typesStart()), node_->numTypes};
}
inline Span<Attr> Interned::attrParts() const {
  return {partsAt<Attr>(attrsStart()), node_->numAttrs};
}
inline Span<AffineExpr> Interned::exprParts() const {
  return {partsAt<AffineExpr>(exprsStart()), node_->numExprs};
}

/// What a node is made of, before it is interned. An entry of `types` or `attrs` may be null.
struct NodeParts {
  NodeKind kind = NodeKind::NoneType;
  Span<int64_t> numbers;
  Span<Type> types;
  Span<Attr> attrs;
  Span<AffineExpr> exprs;
  std::string_view text;
};

/// The base of a handle for exactly one kind of node.
template <class Base, NodeKind Kind>
class HandleOf : public Base {
 public:
  using Base::Base;
  static bool matches(Interned node) { return node.kind() == Kind; }
};

}  // namespace minir

template <class Handle>
  requires std::is_base_of_v<minir::Interned, Handle>
struct std::hash<Handle> {
  size_t operator()(Handle handle) const { return std::hash<const void*>()(handle.node()); }
};
