// The three ways to write the elements of a constant tensor or vector.
//
//   dense<[0, 7, 0]> : tensor<3xi8>            all of them: `DenseElementsAttr`, in attributes.h
//   sparse<[[1]], [7]> : tensor<3xi8>          the positions and values of those that are not zero
//   dense_resource<weights> : tensor<3xi8>     the name of a blob at the end of the file
//
// What only moves a constant takes an `ElementsAttr`. What reads its elements asks for `dense()`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ir/attributes.h"
#include "ir/diagnostic.h"
#include "ir/sources.h"

namespace minir {

/// Any of the three.
struct ElementsAttr : Attr {
  using Attr::Attr;
  static bool matches(Interned node) {
    return node.kind() >= NodeKind::DenseElementsAttr && node.kind() <= NodeKind::DenseResourceAttr;
  }

  ShapedType type() const { return ShapedType(typeParts()[0].node()); }
  /// The same elements, for another type of that shape and element type.
  ElementsAttr withType(ShapedType type) const;
  /// The elements written out; or why they are not to be had, as for a resource that was elided.
  Expected<DenseElementsAttr, std::string> dense() const;
};

struct SparseElementsAttr : HandleOf<Attr, NodeKind::SparseElementsAttr> {
  using HandleOf::HandleOf;
  /// `indices` has a row of `i64` subscripts, all in bounds, for each of `values`.
  static SparseElementsAttr get(ShapedType type, DenseElementsAttr indices,
                                DenseElementsAttr values);
  DenseElementsAttr indices() const { return attrParts()[0].as<DenseElementsAttr>(); }
  DenseElementsAttr values() const { return attrParts()[1].as<DenseElementsAttr>(); }
};

struct DenseResourceAttr : HandleOf<Attr, NodeKind::DenseResourceAttr> {
  /// The name that stands for data that a printer left out.
  static constexpr std::string_view kElided = "__elided__";
  using HandleOf::HandleOf;
  /// `blob` is from `Sources::addBlob`.
  static DenseResourceAttr get(ShapedType type, std::string_view name, size_t blob);
  std::string_view name() const { return textPart(); }
  const ResourceBlob& blob() const;
};

/// The position of the first character that is no hexadecimal digit; the size if there is none.
size_t countHexDigits(std::string_view text);
/// A byte for each pair of hexadecimal digits.
std::string bytesOfHexDigits(std::string_view digits);

}  // namespace minir
