#include "analysis/loops/exact_subscripts.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "analysis/loops/index_range.h"
#include "ir/constants.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"

namespace minir {
namespace {

/// A subscript with more ops that may wrap than this is not looked into.
constexpr size_t kMostWrappingOpsOfSubscript = 32;

/// A range that may reach beyond 64 bits. The test that it serves has room for rounding.
struct WideRange {
  double least = 0, most = 0;
  bool isWithin(double limit) const { return least >= -limit && most <= limit; }
};

/// Sums and products are right modulo 2^64 even if they wrap. So a subscript equals its exact value
/// if that is less than 2^64 away from every subscript that is in bounds.
class SubscriptReader {
 public:
  SubscriptReader(Operation& access, FunctionRef<bool(Value*)> isLeaf)
      : access_(access), ranges_(access), early_(access), isLeaf_(isLeaf) {
    // An access that runs on every trip is in bounds on every trip. From one to the next, it cannot
    // jump from the buffer to where it would wrap back into it, so the first trips tell all.
    for (Operation* op = access.parentOp(); op && op->enclosing<LoopLike>(); op = op->parentOp())
      runsOnEveryTrip_ &= op->is<LoopLike>();
    if (runsOnEveryTrip_) early_.limitToFirstTrips();
  }

  WideRange read(Value* value) {
    Operation* op = value->definingOp();
    if (!op || !isRingArithmetic(*op) || isLeaf_(value) ||
        opened.size() >= kMostWrappingOpsOfSubscript || !ranges_.mayWrap(*op))
      return asLeaf(value);
    size_t numOpened = opened.size();
    opened.push_back(op);
    WideRange a = read(op->operand(0)), b = read(op->operand(1));
    std::optional<WideRange> range = combine(*op, a, b);
    if (range && range->isWithin(0x1.8p63)) return *range;
    opened.resize(numOpened);
    return asLeaf(value);
  }

  SmallVector<Operation*> opened;

 private:
  WideRange asLeaf(Value* value) {
    IndexRange range = early_.of(value);
    return {static_cast<double>(range.least), static_cast<double>(range.most)};
  }

  std::optional<WideRange> combine(Operation& op, WideRange a, WideRange b) const {
    if (opcodeOf(&op) == Opcode::AddI) return WideRange{a.least + b.least, a.most + b.most};
    if (opcodeOf(&op) == Opcode::SubI) return WideRange{a.least - b.most, a.most - b.least};
    if (opcodeOf(&op) == Opcode::ShLI) b.least = b.most = std::ldexp(1, static_cast<int>(b.least));
    if (constantValue(op.operand(0)) || constantValue(op.operand(1))) {
      // A factor this large is there to wrap around, as in a hash.
      if (!(constantValue(op.operand(0)) ? a : b).isWithin(0x1p31)) return std::nullopt;
      auto [least, most] =
          std::minmax({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
      return WideRange{least, most};
    }
    // A row number times a stride: the second row is in bounds, so the stride is not far.
    if (runsOnEveryTrip_ && a.isWithin(0x1p31)) return a;
    if (runsOnEveryTrip_ && b.isWithin(0x1p31)) return b;
    // Or a loop goes through each whole row, and the product is less than the trips made so far.
    if (isEndOfLoop(op.operand(1)) && a.isWithin(0x1p56)) return a;
    if (isEndOfLoop(op.operand(0)) && b.isWithin(0x1p56)) return b;
    return std::nullopt;
  }

  bool isEndOfLoop(Value* value) const {
    for (Operation* op = access_.enclosing<LoopLike>(); op; op = op->enclosing<LoopLike>()) {
      const LoopLike& loop = *op->as<LoopLike>();
      std::optional<LoopRange> range;
      if (loop.inductionVariables(*op).size() == 1) range = loop.range(*op, 0);
      if (range && range->upper.value == value && range->lower.constant() <= 1 &&
          range->lower.constant() && range->step.constant() == 1)
        return true;
    }
    return false;
  }

  Operation& access_;
  IndexRanges ranges_, early_;
  FunctionRef<bool(Value*)> isLeaf_;
  bool runsOnEveryTrip_ = true;
};

}  // namespace

SmallVector<Operation*> findExactInSubscript(Value* index, Operation& access,
                                             FunctionRef<bool(Value*)> isLeaf) {
  if (!index->definingOp() || !isRingArithmetic(*index->definingOp())) return {};
  SubscriptReader reader(access, isLeaf);
  reader.read(index);
  return std::move(reader.opened);
}

}  // namespace minir
