// An `affine.for` or an `scf.for`. They differ in their bounds, and are alike in all else: the
// arguments of the one block are the index and then the carried values, whose inits are the op's
// last operands.
#pragma once

#include <optional>
#include <vector>

#include "ir/dialects/affine.h"
#include "ir/dialects/scf.h"
#include "ir/refusal.h"

namespace minir {

struct AnyForOp : OpHandle {
  /// Null if the op is neither.
  static AnyForOp of(Operation& op) {
    return {{op.is<AffineForOp>() || op.is<ForOp>() ? &op : nullptr}};
  }
  static std::optional<Refusal> check(Operation& op) {
    if (of(op)) return std::nullopt;
    return unsupported(op.loc(), "`{}` is neither `affine.for` nor `scf.for`", op.name());
  }

  Block& body() const { return op->region().front(); }
  Value* inductionVariable() const { return body().argument(0); }
  ValueRange inits() const { return op->operands().takeBack(op->numResults()); }
  ValueRange carriedArguments() const { return body().arguments().dropFront(); }
  Operation& yield() const { return *body().back(); }

  /// Puts one run of the body in the place of the loop. The rewriter stands before that.
  void replaceByBody(Rewriter& rewriter, Value* index, ValueRange carried) const {
    std::vector<Value*> arguments{index};
    append(arguments, carried);
    rewriter.replace(*op, rewriter.inlineBlock(body(), arguments));
  }
};

}  // namespace minir
