// How the scheduler takes steps, and tries them out first.
//
//   script.attempt(innermost, [&](AffineForOp loop) {
//     return script.take("permute", {{j, i}}, "", "%A is read along its rows") && ...;
//   });
//
// A recipe runs twice: on a copy of the nest, which is thrown away, and then, if it got through, on
// the nest itself. So a recipe that fails halfway leaves nothing behind.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/containers/id_map.h"
#include "ir/dialects/affine.h"
#include "transforms/schedule/schedule.h"

namespace minir::schedule {

/// A run of ops in one block, known by its neighbours, so that it follows what steps make of them.
class Stretch {
 public:
  explicit Stretch(Operation& op);
  explicit Stretch(Block& block) : block_(&block) {}

  /// The affine loops in it that have none around them, and those that have none inside.
  std::vector<AffineForOp> outermostLoops() const;
  std::vector<AffineForOp> innermostLoops() const;
  std::vector<Operation*> ops() const;

 private:
  Block* block_;
  Operation* before_ = nullptr;
  Operation* after_ = nullptr;
};

class Script {
 public:
  Script(const ScheduleOptions& machine, const TakeStep& takeStep, PassContext& context)
      : machine(machine), takeStep_(takeStep), context_(&context) {}

  const ScheduleOptions& machine;
  PassContext& context() const { return *context_; }

  /// Takes the step `name`. Each of `lists` is a word such as `%i,%j`, and `rest` follows them.
  /// Returns false if it was refused.
  bool take(std::string_view name, const std::vector<std::vector<Value*>>& lists,
            std::string_view rest, std::string_view reason);
  /// Why `take` last returned false.
  const Refusal& lastRefusal() const { return lastRefusal_; }
  /// What `recipe` returns when it is given the copy of `loop` in a copy of its nest.
  bool wouldWork(AffineForOp loop, FunctionRef<bool(AffineForOp)> recipe);
  /// The same for two loops of one block, of which `first` comes first.
  bool wouldWork(AffineForOp first, AffineForOp second,
                 FunctionRef<bool(AffineForOp, AffineForOp)> recipe);
  /// Follows `recipe` if it would work.
  bool attempt(AffineForOp loop, FunctionRef<bool(AffineForOp)> recipe);

  /// Says that no later recipe is to touch the innermost loops in `stretch`.
  void finish(const Stretch& stretch);
  /// Whether that was said of `loop`, or of a loop in it.
  bool hasFinished(AffineForOp loop) const;

  /// Gives a reason to leave the nest around `loop` alone, unless it has one. A refusal by a step
  /// is such a reason too.
  void giveUp(Operation& loop, const Refusal& reason);
  /// For an outermost loop, by its id: why no step was taken on its nest; nothing if one was.
  std::optional<Refusal> whyUntouched(uint32_t outermost, Location loc) const;

 private:
  const TakeStep& takeStep_;
  PassContext* context_;
  /// While a recipe is being tried: the outermost loop of the nest that was copied.
  Operation* original_ = nullptr;
  Refusal lastRefusal_;
  OpSet finished_;
  /// By the id of an outermost loop; nothing once a step has been taken.
  HashMap<uint32_t, std::optional<Refusal>> outcomes_;
};

/// The outermost loop, of any kind, that is or holds `op`.
Operation& outermostLoopAround(Operation& op);

}  // namespace minir::schedule
