// The destination of fusion, and the two steps that the pass repeats on it.
//
// `Dependences` is a snapshot of a whole nest. Fusion keeps adding to one, and each time needs only
// the few accesses that meet those of the next nest. So a target indexes its ops by the buffers
// that they touch, and a step costs what it adds, not what has been fused before.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "transforms/locality/fusion.h"
#include "transforms/support/constant_pool.h"

namespace minir {

class FusionTarget {
 public:
  FusionTarget(MemoryModel& memory, AffineForOp nest);

  AffineForOp loop;
  /// The ops that it executes; not a number if a trip count is unknown.
  double work = 0;

  /// Takes in an op that has been put into the nest, with the ops in it.
  void add(Operation& op);
  /// For a buffer that the nest no longer touches.
  void forget(Value* memref);

  bool mayRead(Buffer buffer) const;
  /// The nest's accesses to buffers that `others` may touch. Of several ops of one block that are
  /// written alike, one stands for all.
  std::vector<Access> accessesMeeting(Span<Access> others) const;

 private:
  struct Uses {
    std::vector<Operation*> ops;
    bool isRead = false;
  };

  std::vector<const Uses*> usesMeeting(Buffer buffer) const;

  MemoryModel& memory_;
  std::map<Buffer, Uses> uses_;
};

/// Nothing if the two nests are not related as `options.mode` asks.
std::optional<OrRefusal<FusionPlan>> planFusion(AffineForOp source, const FusionTarget& target,
                                                const FusionOptions& options, PassContext& context,
                                                const Budget& budget);
void applyFusion(const FusionPlan& plan, FusionTarget& target, ConstantPool& constants);

}  // namespace minir
