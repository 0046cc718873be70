// What every pass is given besides the IR and its own options, and where it says what it decided.
//
// A pass is a plain function that plans and applies wherever it can:
//
//   for (AffineForOp loop : loops) {
//     OrRefusal<UnrollPlan> plan = tryPlan(context, [&] { return planUnroll(loop, factor); });
//     if (!context.accepts("unroll", plan)) continue;
//     context.remarks.done(loop.loc(), "unrolled by {}", factor);
//     commit(*loop, context, [&] { applyUnroll(*plan); });      // See support/commit.h.
//   }
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/memory/memory_model.h"
#include "ir/diagnostic.h"
#include "ir/refusal.h"

namespace minir {

enum class RemarkLevel { None, FirstRefusals, All };

class Remarks {
 public:
  static constexpr size_t kRefusalsShown = 10;
  explicit Remarks(RemarkLevel level = RemarkLevel::All) : level_(level) {}

  /// Reads "cannot ACTION (kind): reason".
  void refused(std::string_view action, const Refusal& refusal) {
    if (wantsRefusal()) kept_.push_back(refusal.toDiagnostic(action, Severity::Remark));
    ++refusals_;
  }
  /// Reports what was done. It is kept only at the level `All`.
  template <class... Args>
  void done(Location loc, fmt::format_string<Args...> format, Args&&... args) {
    if (wantsAll())
      kept_.push_back({Severity::Remark, loc, fmt::format(format, std::forward<Args>(args)...)});
  }
  /// Kept at every level.
  void add(Diagnostic diagnostic) { kept_.push_back(std::move(diagnostic)); }

  bool wantsAll() const { return level_ == RemarkLevel::All; }
  /// False once a refusal would only be counted, so that costly explanations can be skipped. It
  /// must decide nothing else, since it may differ from thread to thread.
  bool wantsRefusal() const {
    return wantsAll() || (level_ == RemarkLevel::FirstRefusals && refusals_ < kRefusalsShown);
  }
  /// All so far, kept or not.
  size_t numRefusals() const { return refusals_; }
  /// Hands over what has been kept since the last call.
  std::vector<Diagnostic> take() { return std::exchange(kept_, {}); }

  // For work that is done in parts, each with remarks of its own.
  Remarks withoutKept() const {
    Remarks fresh(level_);
    fresh.countRefusals(refusals_);
    return fresh;
  }
  void countRefusals(size_t more) { refusals_ += more; }

 private:
  RemarkLevel level_;
  size_t refusals_ = 0;
  std::vector<Diagnostic> kept_;
};

/// For one run of a pass or step: its `memory` must not outlive changes made by others.
struct PassContext {
  /// Skip legality and profitability checks. The result must still be valid IR.
  bool force = false;
  /// Do not assume that memref arguments from outside the module are distinct.
  bool argumentsMayAlias = false;
  Remarks remarks;
  /// Counters, such as cache hits, that `--mlir-timing` shows under the pass.
  std::vector<std::pair<std::string, int64_t>> statistics;
  /// What is being transformed will be thrown away, so `commit` writes no `llvm.noalias`.
  bool isTrial = false;
  std::shared_ptr<MemoryModel> memoryModel = nullptr;  ///< Made by `memory`.

  /// One model for all the roots that the pass runs on, so that calls are analysed once.
  MemoryModel& memory() {
    if (!memoryModel) memoryModel = std::make_shared<MemoryModel>(argumentsMayAlias);
    return *memoryModel;
  }

  /// Whether there is a plan; if not, the refusal becomes a remark.
  template <class Plan>
  bool accepts(std::string_view action, const OrRefusal<Plan>& plan) {
    if (!plan) remarks.refused(action, plan.failure());
    return plan.ok();
  }
};

}  // namespace minir
