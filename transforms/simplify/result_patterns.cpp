// Folding ops that have several results, of which only some may be known.
//
//   %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> ...
//
// has the constants 0 and 1 for %offset and %stride, whatever %m is.
#include <cstdint>
#include <optional>

#include "ir/dialects/affine_compose.h"
#include "ir/dialects/affine_index.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/arith_extended.h"
#include "ir/dialects/memref_views.h"
#include "transforms/simplify/patterns.h"

namespace minir {
namespace {

/// Returns whether anything used the result. `kDynamic` stands for nothing known.
bool replaceKnownResult(Value* result, MixedIndex known, Rewriter& rewriter) {
  if (!result->hasUses() || known.value == result || (!known.value && known.number == kDynamic))
    return false;
  rewriter.replaceAllUses(result, materialize(rewriter, known));
  return true;
}

bool foldStridedMetadata(ExtractStridedMetadataOp parts, Rewriter& rewriter) {
  auto type = parts.source()->type().as<MemRefType>();
  StridedLayout layout = *type.stridedLayout();
  bool hasChanged = replaceKnownResult(parts.offset(), layout.offset, rewriter);
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    hasChanged |= replaceKnownResult(parts.sizes()[dim], type.shape()[dim], rewriter);
    hasChanged |= replaceKnownResult(parts.strides()[dim], layout.strides[dim], rewriter);
  }
  return hasChanged;
}

bool foldDelinearized(Operation& op, Rewriter& rewriter) {
  AppliedMap applied = canonicalizeMapAndOperands(*indexMapOf(op));
  bool hasChanged = false;
  for (Value* result : op.results())
    if (AffineExpr expr = applied.map.result(result->index()); expr.isConstant())
      hasChanged |= replaceKnownResult(result, expr.value(), rewriter);
  return hasChanged;
}

/// Long multiplication, with two digits of 32 bits in each factor.
uint64_t highHalfOfProduct(uint64_t x, uint64_t y) {
  constexpr uint64_t kDigit = 0xFFFFFFFF;
  uint64_t first = (x >> 32) * (y & kDigit) + ((x & kDigit) * (y & kDigit) >> 32);
  uint64_t second = (x & kDigit) * (y >> 32) + (first & kDigit);
  return (x >> 32) * (y >> 32) + (first >> 32) + (second >> 32);
}

/// The second result of an extended op on constants.
std::optional<int64_t> constantExtension(Operation& op) {
  auto a = constantValue(op.operand(0)).as<IntegerAttr>();
  auto b = constantValue(op.operand(1)).as<IntegerAttr>();
  if (!a || !b || a.type().bitWidth() > 64) return std::nullopt;
  uint64_t x = a.zeroExtended(), y = b.zeroExtended();
  if (op.is<AddUIExtendedOp>())
    return IntegerAttr::get(a.type(), static_cast<int64_t>(x + y)).zeroExtended() < x ? 1 : 0;
  // Read as unsigned, a negative factor is too large by 2^width, and the high half by the other.
  uint64_t high = highHalfOfProduct(x << (64 - a.type().bitWidth()), y);
  if (op.is<MulSIExtendedOp>()) high -= (a.value() < 0 ? y : 0) + (b.value() < 0 ? x : 0);
  return static_cast<int64_t>(high);
}

/// If the second result is a constant or unused, the first is a plain sum or product.
bool dropExtension(Operation& op, Rewriter& rewriter) {
  Value* second = op.result(1);
  if (std::optional<int64_t> known = constantExtension(op))
    rewriter.replaceAllUses(second, integerConstant(rewriter, second->type(), *known));
  if (second->hasUses() || !op.result()->hasUses()) return false;
  Opcode opcode = op.is<AddUIExtendedOp>() ? Opcode::AddI : Opcode::MulI;
  rewriter.replaceAllUses(op.result(),
                          createBinary(rewriter, opcode, op.operand(0), op.operand(1)));
  rewriter.erase(op);
  return true;
}

}  // namespace

void addResultPatterns(PatternSet& patterns) {
  patterns.add<ExtractStridedMetadataOp>(foldStridedMetadata);
  patterns.add<DelinearizeIndexOp>(foldDelinearized);
  patterns.add<AddUIExtendedOp, MulSIExtendedOp, MulUIExtendedOp>(dropExtension);
}

}  // namespace minir
