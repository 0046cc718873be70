// Forwarding the elements of tensors from where they are inserted to where they are extracted, and
// dropping inserts that nothing can see. Unrolling a loop over a tensor leaves many of both.
//
//   %a = tensor.insert %x into %t[%c0]
//   %b = tensor.insert %y into %a[%c1]          =>     %z is %x
//   %z = tensor.extract %b[%c0]
//
// No pattern makes an op read an older tensor than it did. That would keep the older one live, and
// bufferization would have to copy it.
#include "ir/constants.h"
#include "ir/dialects/linalg.h"
#include "ir/dialects/tensor.h"
#include "transforms/simplify/patterns.h"

namespace minir {
namespace {

/// How many inserts a pattern looks past, so that a long chain of them takes linear time.
constexpr int kMostInsertsPassed = 64;

bool isSameElement(ValueRange a, ValueRange b) {
  for (size_t dim = 0; dim < a.size(); ++dim)
    if (MixedIndex(a[dim]) != MixedIndex(b[dim])) return false;
  return true;
}

bool isOtherElement(ValueRange a, ValueRange b) {
  for (size_t dim = 0; dim < a.size(); ++dim)
    if (constantInteger(a[dim]) && constantInteger(b[dim]) &&
        MixedIndex(a[dim]) != MixedIndex(b[dim]))
      return true;
  return false;
}

/// The value that an element of `tensor` was last set to, if that is certain; or null.
Value* knownElement(Value* tensor, ValueRange indices) {
  for (int passed = 0; passed < kMostInsertsPassed; ++passed) {
    if (auto splat = tensor->definedBy<SplatOp>()) return splat.element();
    // A fill converts its value, if that has another type.
    if (auto fill = tensor->definedBy<FillOp>())
      return fill->operand(0)->type() == tensor->type().elementTypeOrSelf() ? fill->operand(0)
                                                                            : nullptr;
    auto insert = tensor->definedBy<InsertOp>();
    if (!insert) break;
    if (isSameElement(insert.indices(), indices)) return insert.value();
    if (!isOtherElement(insert.indices(), indices)) break;
    tensor = insert.dest();
  }
  return nullptr;
}

bool forwardElement(ExtractOp extract, Rewriter& rewriter) {
  Value* element = knownElement(extract.tensor(), extract.indices());
  if (!element || element == extract->result()) return false;
  rewriter.replace(*extract, {element});
  return true;
}

/// `t[i] = t[i]`
bool eraseInsertOfOwnElement(InsertOp insert, Rewriter& rewriter) {
  auto extract = insert.value()->definedBy<ExtractOp>();
  if (!extract || extract.tensor() != insert.dest() ||
      !isSameElement(extract.indices(), insert.indices()))
    return false;
  rewriter.replace(*insert, {insert.dest()});
  return true;
}

/// An earlier insert of the same element is dead if only inserts have seen its result.
bool eraseOverwrittenInsert(InsertOp insert, Rewriter& rewriter) {
  auto earlier = insert.dest()->definedBy<InsertOp>();
  for (int passed = 0; passed < kMostInsertsPassed; ++passed) {
    if (!earlier || !earlier->result()->hasOneUse() || earlier->block() != insert->block()) break;
    if (isSameElement(earlier.indices(), insert.indices())) {
      rewriter.replace(*earlier, {earlier.dest()});
      return true;
    }
    earlier = earlier.dest()->definedBy<InsertOp>();
  }
  return false;
}

bool eraseOverwrittenSlice(InsertSliceOp insert, Rewriter& rewriter) {
  auto earlier = insert.dest()->definedBy<InsertSliceOp>();
  if (!earlier || !earlier->result()->hasOneUse() || earlier->block() != insert->block() ||
      earlier.slice() != insert.slice())
    return false;
  rewriter.replace(*earlier, {earlier.dest()});
  return true;
}

/// In a graph region, inserts may form a cycle.
template <class Handle, bool (*kRewrite)(Handle, Rewriter&)>
bool inOrderedRegion(Handle handle, Rewriter& rewriter) {
  return !handle->parentRegion()->isGraph() && kRewrite(handle, rewriter);
}

}  // namespace

void addTensorPatterns(PatternSet& patterns) {
  patterns.add<ExtractOp>(inOrderedRegion<ExtractOp, forwardElement>);
  patterns.add<InsertOp>(inOrderedRegion<InsertOp, eraseInsertOfOwnElement>);
  patterns.add<InsertOp>(inOrderedRegion<InsertOp, eraseOverwrittenInsert>);
  patterns.add<InsertSliceOp>(inOrderedRegion<InsertSliceOp, eraseOverwrittenSlice>);
}

}  // namespace minir
