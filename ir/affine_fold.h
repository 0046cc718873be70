// Computing a value from an affine expression, from the leaves up.
//
// Substituting `d0 * d0` into itself n times gives n nodes but 2^n leaves. So the answer for each
// large sub-expression is remembered, and small ones, which are nearly all, need no table.
#pragma once

#include <cstdint>
#include <utility>

#include "ir/containers/hash_map.h"
#include "ir/interned.h"

namespace minir {

/// The number of nodes in `expr`, counting each occurrence of a shared one; at most `INT64_MAX`.
int64_t writtenSize(AffineExpr expr);

/// `leaf(expr)` gives the answer for a constant or variable, and `combine(expr, lhs, rhs)` that for
/// a binary expression from those of its operands.
template <class Leaf, class Combine>
auto foldAffineExpr(AffineExpr root, Leaf leaf, Combine combine) {
  using Answer = decltype(leaf(root));
  HashMap<AffineExpr, Answer> remembered;
  auto fold = [&](auto& self, AffineExpr expr) -> Answer {
    if (!expr.isBinary()) return leaf(expr);
    bool isLarge = writtenSize(expr) > 64;
    if (const Answer* known = isLarge ? remembered.find(expr) : nullptr) return *known;
    Answer lhs = self(self, expr.lhs());
    Answer answer = combine(expr, std::move(lhs), self(self, expr.rhs()));
    if (isLarge) remembered.insert(expr, answer);
    return answer;
  };
  return fold(fold, root);
}

}  // namespace minir
