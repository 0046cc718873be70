// Building, inspecting and rewriting affine expressions.
//
// The operators simplify locally as MLIR's do: `2 + d0 + 3` is `d0 + 5`, and `a - b` is
// `a + b * -1`. A product of two variables, or a division by one, makes an expression semi-affine.
// No simplification changes a value, and constants are not folded where that would overflow.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ir/containers/function_ref.h"
#include "ir/interned.h"

namespace minir {

AffineExpr affineConstant(Context& context, int64_t value);
AffineExpr affineDim(Context& context, unsigned position);
AffineExpr affineSymbol(Context& context, unsigned position);
/// `kind` is one of `Add` to `CeilDiv`.
AffineExpr affineBinary(NodeKind kind, AffineExpr lhs, AffineExpr rhs);

AffineExpr operator+(AffineExpr a, AffineExpr b);
AffineExpr operator+(AffineExpr a, int64_t b);
AffineExpr operator-(AffineExpr a, AffineExpr b);
AffineExpr operator-(AffineExpr a, int64_t b);
AffineExpr operator-(AffineExpr a);
AffineExpr operator*(AffineExpr a, AffineExpr b);
AffineExpr operator*(AffineExpr a, int64_t b);
AffineExpr floorMod(AffineExpr a, AffineExpr b);
AffineExpr floorMod(AffineExpr a, int64_t b);
AffineExpr floorDiv(AffineExpr a, AffineExpr b);
AffineExpr floorDiv(AffineExpr a, int64_t b);
AffineExpr ceilDiv(AffineExpr a, AffineExpr b);
AffineExpr ceilDiv(AffineExpr a, int64_t b);

/// Whether it multiplies only by constants, and divides only by positive ones.
bool isPureAffine(AffineExpr expr);
/// Whether no dimension occurs in it.
bool isSymbolic(AffineExpr expr);
/// A number that divides every value of `expr`; at least 1, or 0 for the constant 0.
int64_t largestKnownDivisor(AffineExpr expr);
/// Visits the dimensions and symbols from left to right; those of a large shared part only once.
void forEachVariable(AffineExpr expr, FunctionRef<void(AffineExpr)> visit);

/// Rebuilds `expr` with each dimension and symbol replaced by what `replacement` gives for it.
AffineExpr replaceVariables(AffineExpr expr, FunctionRef<AffineExpr(AffineExpr)> replacement);
/// Replaces `dK` by `dims[K]` and `sK` by `symbols[K]`; variables past the lists' ends stay.
AffineExpr substitute(AffineExpr expr, Span<AffineExpr> dims, Span<AffineExpr> symbols = {});
/// Nothing on overflow, or on a divisor that is not positive.
std::optional<int64_t> evaluate(AffineExpr expr, Span<int64_t> dims, Span<int64_t> symbols = {});

/// The normal form: a sum of distinct terms (dimensions, symbols, then others) and a constant, with
/// multiples of a divisor taken out of divisions. So `(d0 + 4) - d0` is `4`.
AffineExpr simplifyAffineExpr(AffineExpr expr);

/// Appends the text of `expr`, with `appendVariable` writing each dimension and symbol.
void appendAffineExpr(std::string& out, AffineExpr expr,
                      FunctionRef<void(AffineExpr)> appendVariable);

}  // namespace minir
