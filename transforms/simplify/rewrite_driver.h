// The worklist driver: rewrites ops until nothing changes.
//
//   PatternSet patterns = canonicalizationPatterns();
//   patterns.add<RepeatOp>([](RepeatOp repeat, Rewriter& rewriter) {
//     if (repeat.count() != 0) return false;
//     rewriter.erase(*repeat);
//     return true;
//   });
//   applyPatternsGreedily(function, patterns);
//
// A sweep puts every op on the list, in the order of the text. An op that comes off it is erased if
// it is dead, else folded, else offered to the patterns; what a change touches goes back on. Equal
// constants become one, at the top of their function, and branches are simplified (branches.h).
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ir/builder.h"

namespace minir {

struct Pattern {
  /// Is asked once for each kind of op.
  std::function<bool(const Operation&)> appliesToKind;
  /// Returns whether it changed anything. It makes every change through the rewriter, which stands
  /// before the op, or reports it with `Rewriter::modified`.
  std::function<bool(Operation&, Rewriter&)> rewrite;
};

/// Patterns are tried in the order in which they were added.
class PatternSet {
 public:
  /// For the ops that are any of `Kinds`: handles or interfaces. `rewrite` takes an `Operation&`
  /// or, if there is one kind, its handle.
  template <class... Kinds, class Rewrite>
  void add(Rewrite rewrite) {
    patterns_.push_back({[](const Operation& op) { return (op.is<Kinds>() || ...); },
                         [rewrite](Operation& op, Rewriter& rewriter) {
                           if constexpr (std::is_invocable_v<Rewrite, Operation&, Rewriter&>)
                             return rewrite(op, rewriter);
                           else
                             return rewrite(op.as<Kinds>()..., rewriter);
                         }});
  }
  /// For the ops of that name, known to minir or not.
  void add(std::string_view opName, std::function<bool(Operation&, Rewriter&)> rewrite);

  Span<Pattern> patterns() const { return patterns_; }

 private:
  std::vector<Pattern> patterns_;
};

constexpr int64_t kDefaultMaxSweeps = 10;

/// Rewrites the ops nested in `root`. Returns false if the last sweep that it may make still
/// changed something, as when two patterns undo each other. The IR is valid in any case.
bool applyPatternsGreedily(Operation& root, const PatternSet& patterns,
                           int64_t maxSweeps = kDefaultMaxSweeps);

}  // namespace minir
