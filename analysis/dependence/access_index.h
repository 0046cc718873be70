// The ops of one loop nest, by the buffers that they touch.
//
// `Dependences` is a snapshot of a whole nest. Fusion keeps adding to one, and each time needs only
// the few accesses that meet those of the next nest. With this index a step costs what it adds, not
// what has been fused before.
#pragma once

#include <map>
#include <vector>

#include "analysis/dependence/access.h"

namespace minir {

/// Whether the model of memory lets the two touch one buffer.
bool mayShareBuffer(MemoryModel& memory, const Access& a, const Access& b);

class AccessIndex {
 public:
  AccessIndex(MemoryModel& memory, Operation& nest);

  /// Takes in an op that has been put into the nest, with the ops in it.
  void add(Operation& op);
  /// For a buffer that the nest no longer touches.
  void forget(Value* memref);

  bool mayTouch(Buffer buffer) const { return !opsTouching(buffer).empty(); }
  /// The nest's accesses to buffers that `others` may touch. Of several ops of one block that are
  /// written alike, one stands for all.
  std::vector<Access> accessesMeeting(Span<Access> others) const;

 private:
  std::vector<Operation*> opsTouching(Buffer buffer) const;

  MemoryModel& memory_;
  Operation& nest_;
  std::map<Buffer, std::vector<Operation*>> ops_;
};

}  // namespace minir
