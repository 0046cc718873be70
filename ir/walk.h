// Visiting every op under an op, a region or a block, in the order of the text.
//
//   walk(function, [&](Operation& op) { ... });
//   for (ForOp loop : collect<ForOp>(function)) ...
//
// A walk from an op includes that op.
#pragma once

#include <type_traits>
#include <vector>

#include "ir/operation.h"

namespace minir {

enum class WalkAction {
  Continue,
  Skip,  ///< Leave out this op's regions. Return this after erasing the op.
  Stop,
};

template <class Visit>
bool walk(const Region& region, Visit&& visit);

/// Visits an op before those in it. `visit` returns nothing or a `WalkAction`.
/// Returns false if it was stopped.
template <class Visit>
bool walk(Operation& op, Visit&& visit) {
  if constexpr (std::is_void_v<decltype(visit(op))>) {
    visit(op);
  } else if (WalkAction action = visit(op); action != WalkAction::Continue) {
    return action == WalkAction::Skip;
  }
  for (Region& region : op.regions())
    if (!walk(region, visit)) return false;
  return true;
}
template <class Visit>
bool walk(const Block& block, Visit&& visit) {
  for (Operation& op : block.ops())
    if (!walk(op, visit)) return false;
  return true;
}
template <class Visit>
bool walk(const Region& region, Visit&& visit) {
  for (Block& block : region.blocks())
    if (!walk(block, visit)) return false;
  return true;
}

template <class Visit>
void walkPostOrder(const Region& region, Visit&& visit);

/// Visits an op after those in it, so `visit` may erase or replace the op that it is given.
template <class Visit>
void walkPostOrder(Operation& op, Visit&& visit) {
  for (Region& region : op.regions()) walkPostOrder(region, visit);
  visit(op);
}
template <class Visit>
void walkPostOrder(const Block& block, Visit&& visit) {
  for (Operation& op : block.ops()) walkPostOrder(op, visit);
}
template <class Visit>
void walkPostOrder(const Region& region, Visit&& visit) {
  for (Block& block : region.blocks()) walkPostOrder(block, visit);
}

/// All ops of one kind, outer before inner.
template <class Handle, class Root>
std::vector<Handle> collect(Root& root) {
  std::vector<Handle> found;
  walk(root, [&](Operation& op) {
    if (Handle handle = op.as<Handle>()) found.push_back(handle);
  });
  return found;
}

template <class Root>
int64_t countOps(Root& root) {
  int64_t count = 0;
  walk(root, [&](Operation&) { ++count; });
  return count;
}

/// Visits each operand, of an op nested in `op`, whose value is defined outside `op`.
template <class Visit>
void forEachCapture(Operation& op, Visit visit) {
  for (Region& region : op.regions())
    walk(region, [&](Operation& nested) {
      for (Use& use : nested.uses())
        if (!op.encloses(use.get())) visit(use);
    });
}

}  // namespace minir
