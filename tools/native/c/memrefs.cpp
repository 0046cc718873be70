// Taking a memref apart, and putting one together. What its type states is always a literal, so a
// descriptor is read only for what is dynamic:
//
//   memref<?x8xf32, strided<[8, 1], offset: ?>>        A.data[A.offset + i * 8 + j]
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "ir/affine_map.h"
#include "ir/checked.h"
#include "tools/native/c/types.h"

namespace minir::native {
namespace {

constexpr int64_t kMostPointsOfALayout = 1 << 24;

void collectSummands(AffineExpr expr, std::vector<AffineExpr>& terms) {
  if (expr.kind() != NodeKind::Add) return terms.push_back(expr);
  collectSummands(expr.lhs(), terms);
  collectSummands(expr.rhs(), terms);
}

/// One more than the largest value of a layout's result, found by trying each of its subscripts.
std::optional<int64_t> extentOf(File& file, AffineExpr result, MemRefType type) {
  Span<int64_t> shape = type.shape();
  std::vector<unsigned> dims;
  CheckedInt points = 1;
  forEachVariable(result, [&](AffineExpr dim) {
    if (contains(dims, dim.position())) return;
    dims.push_back(dim.position());
    points *= shape[dim.position()];
  });
  if (points.orMax() > kMostPointsOfALayout)
    file.refuse(fmt::format("`{}`, whose layout has no strides and more than {} points,", type,
                            kMostPointsOfALayout));
  int64_t extent = 0;
  std::vector<int64_t> subscripts(shape.size());
  for (int64_t point = 0; point < points.orMax(); ++point) {
    for (int64_t rest = point; unsigned dim : dims)
      subscripts[dim] = std::exchange(rest, rest / shape[dim]) % shape[dim];
    std::optional<int64_t> value = evaluate(result, subscripts);
    if (!value || *value < 0 || *value == INT64_MAX) return std::nullopt;
    extent = std::max(extent, *value + 1);
  }
  return extent;
}

/// The results of a layout without strides are subscripts of a row-major array of these sizes.
std::vector<Expr> mappedExtents(File& file, MemRefType type) {
  auto map = type.layout().as<AffineMap>();
  auto refuse = [&] {
    file.refuse(fmt::format("`{}`, whose layout has no strides and no known size,", type));
  };
  if (!map || map.numSymbols() > 0 || !type.hasStaticShape()) refuse();
  return mapToVector(map.results(), [&](AffineExpr result) {
    std::optional<int64_t> extent = extentOf(file, result, type);
    if (!extent) refuse();
    return Expr(*extent);
  });
}

Expr statedOr(int64_t stated, const Expr& held) { return stated == kDynamic ? held : Expr(stated); }

std::string listOf(Span<Expr> exprs) {
  return fmt::format("{{{}}}", exprs.empty() ? "0" : joined(exprs));
}

}  // namespace

MemRefForm formOf(MemRefType type) {
  if (!type.hasRank()) return MemRefForm::Unranked;
  if (!type.hasStaticShape()) return MemRefForm::Descriptor;
  if (!type.layout()) return MemRefForm::Array;
  std::optional<StridedLayout> layout = type.stridedLayout();
  bool isOpen = layout && (layout->offset == kDynamic || contains(layout->strides, kDynamic));
  return isOpen ? MemRefForm::Descriptor : MemRefForm::Pointer;
}

Expr MemRefParts::positionOf(Span<Expr> subscripts) const {
  Expr position = offset;
  for (size_t dim = 0; dim < subscripts.size(); ++dim)
    position = position + subscripts[dim] * strides[dim];
  return position;
}

Expr dataOf(File& file, const Typed& memref) {
  auto type = memref.type.as<MemRefType>();
  MemRefForm form = formOf(type);
  Expr data = form >= MemRefForm::Descriptor ? member(memref.expr, "data") : memref.expr;
  bool needsCast = form == MemRefForm::Unranked || (form == MemRefForm::Array && type.rank() > 1);
  return needsCast ? castTo(elementDeclaration(file, type.elementType(), "*"), data) : data;
}

std::vector<Expr> sizesOf(const Typed& memref) {
  std::vector<Expr> sizes;
  for (int64_t size : memref.type.as<MemRefType>().shape())
    sizes.push_back(statedOr(size, subscript(member(memref.expr, "size"), sizes.size())));
  return sizes;
}

MemRefParts partsOf(File& file, const Typed& memref, MemRefType seenAs) {
  auto type = memref.type.as<MemRefType>();
  if (!type.hasRank()) type = seenAs;
  std::optional<StridedLayout> layout = type.stridedLayout();
  if (!layout) file.refuse(fmt::format("the strides of `{}`, which has none,", type));
  MemRefParts parts = {dataOf(file, memref),
                       statedOr(layout->offset, member(memref.expr, "offset")),
                       sizesOf({memref.expr, type})};
  if (!type.layout()) {
    parts.strides = rowMajorStridesOf(parts.sizes);
    return parts;
  }
  for (int64_t stride : layout->strides)
    parts.strides.push_back(
        statedOr(stride, subscript(member(memref.expr, "stride"), parts.strides.size())));
  return parts;
}

Expr packMemRef(File& file, MemRefType type, const MemRefParts& parts) {
  MemRefForm form = formOf(type);
  std::string name = declaration(file, type);
  if (form == MemRefForm::Array && type.rank() > 1) return castTo(name, parts.data);
  if (form < MemRefForm::Descriptor) return parts.data;
  std::vector<std::string> fields = {parts.data.text, parts.offset.text};
  if (form == MemRefForm::Unranked) fields.push_back(std::to_string(parts.sizes.size()));
  if (form == MemRefForm::Unranked || type.rank() > 0) {
    fields.push_back(listOf(parts.sizes));
    fields.push_back(listOf(parts.strides));
  }
  return Expr(fmt::format("({}){{{}}}", name, joined(fields)));
}

Expr toUnranked(File& file, const Typed& memref) {
  auto type = memref.type.as<MemRefType>();
  if (!type.hasRank()) return memref.expr;
  return packMemRef(file, MemRefType::getUnranked(type.elementType()), partsOf(file, memref));
}

Expr elementOf(File& file, const Typed& memref, Span<Expr> subscripts) {
  auto type = memref.type.as<MemRefType>();
  if (formOf(type) == MemRefForm::Array && type.rank() > 0) {
    Expr element = memref.expr;
    for (const Expr& index : subscripts) element = subscript(element, index);
    return element;
  }
  if (!type.stridedLayout()) {
    std::vector<Expr> extents = mappedExtents(file, type);
    auto apply = [&](AffineExpr result) {
      return affineExpression(file, result, type.rank(), subscripts, /*mayOverflow=*/false);
    };
    return subscript(
        memref.expr,
        ordinalOf(extents, mapToVector(type.layout().as<AffineMap>().results(), apply)));
  }
  MemRefParts parts = partsOf(file, memref);
  return subscript(parts.data, parts.positionOf(subscripts));
}

Expr productOf(Span<Expr> sizes) {
  Expr product = 1;
  for (const Expr& size : sizes) product = product * size;
  return product;
}

std::vector<Expr> rowMajorStridesOf(Span<Expr> sizes) {
  std::vector<Expr> strides(sizes.size(), 1);
  for (size_t dim = sizes.size(); dim-- > 1;) strides[dim - 1] = strides[dim] * sizes[dim];
  return strides;
}

int64_t mappedBufferSize(File& file, MemRefType type) {
  CheckedInt size = 1;
  for (const Expr& extent : mappedExtents(file, type)) size *= *extent.number;
  return size.orMax();
}

Expr affineExpression(File& file, AffineExpr expr, unsigned numDims, Span<Expr> operands,
                      bool mayOverflow) {
  if (expr.isConstant()) return expr.value();
  if (!expr.isBinary())
    return operands[expr.position() + (expr.kind() == NodeKind::Symbol ? numDims : 0)];
  auto write = [&](AffineExpr part) {
    return affineExpression(file, part, numDims, operands, mayOverflow);
  };
  if (expr.kind() == NodeKind::Add) {
    // Only the whole of a sum has to fit. An operand may be the largest index, for "no limit", so
    // the parts of a longer sum must be able to wrap.
    std::vector<AffineExpr> terms;
    if (mayOverflow) collectSummands(expr, terms);
    bool mayWrap = terms.size() > 2;
    if (!mayWrap) terms = {expr.lhs(), expr.rhs()};
    Expr sum = mayWrap ? castTo("uint64_t", write(terms.front())) : write(terms.front());
    for (AffineExpr term : Span<AffineExpr>(terms).dropFront()) {
      // `a - b * 2` is held as `a + b * -2`.
      bool subtracts = term.kind() == NodeKind::Mul && term.rhs().isConstant() &&
                       term.rhs().value() < 0 && term.rhs().value() != INT64_MIN;
      // `b * -2` may be the smallest index, for which `b * 2` does not fit. No odd factor gives
      // that.
      if (subtracts && mayOverflow && term.rhs().value() % 2 == 0) subtracts = false;
      sum = subtracts ? sum - write(term.lhs()) * -term.rhs().value() : sum + write(term);
    }
    return mayWrap ? castTo("int64_t", sum) : sum;
  }
  Expr lhs = write(expr.lhs());
  Expr rhs = write(expr.rhs());
  switch (expr.kind()) {
    case NodeKind::Mul: return lhs * rhs;
    case NodeKind::Mod: return file.call("mod", {lhs, rhs});
    default:
      return file.call(expr.kind() == NodeKind::FloorDiv ? "floor_div" : "ceil_div", {lhs, rhs});
  }
}

}  // namespace minir::native
