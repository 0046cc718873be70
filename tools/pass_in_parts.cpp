#include "tools/pass_in_parts.h"

#include <string>
#include <utility>
#include <vector>

#include "ir/context.h"
#include "ir/threads.h"

namespace minir {
namespace {

struct PartOutcome {
  Operation* part = nullptr;
  int64_t newOps = 0;
  size_t numRefusals = 0;
  std::vector<Diagnostic> remarks;
  std::vector<std::pair<std::string, int64_t>> statistics;
};

/// Joins the outcomes of the parts, which come in order.
class JoinedOutcome {
 public:
  JoinedOutcome(PassContext& whole, int64_t newOpLimit) : whole_(whole), newOpLimit_(newOpLimit) {}

  void add(const PartOutcome& outcome) {
    Operation& part = *outcome.part;
    newOps_ += outcome.newOps;
    part.context().limitNewOps(newOpLimit_);
    part.context().checkRoomForOps(newOps_, part.region().front().back()->loc());
    whole_.remarks.countRefusals(outcome.numRefusals);
    for (const Diagnostic& remark : outcome.remarks)
      if (!isRepeated(remark, part)) whole_.remarks.add(remark);
    for (const auto& [name, count] : outcome.statistics) counterNamed(name) += count;
  }

 private:
  /// Each part would say again what a pass has to say about its options, or the whole module.
  bool isRepeated(const Diagnostic& remark, Operation& part) {
    if (remark.loc.isKnown() && remark.loc != part.loc()) return false;
    if (contains(generalRemarks_, remark.message)) return true;
    generalRemarks_.push_back(remark.message);
    return false;
  }

  int64_t& counterNamed(const std::string& name) {
    for (auto& [known, count] : whole_.statistics)
      if (known == name) return count;
    return whole_.statistics.emplace_back(name, 0).second;
  }

  PassContext& whole_;
  int64_t newOpLimit_;
  int64_t newOps_ = 0;
  std::vector<std::string> generalRemarks_;
};

}  // namespace

void runOnParts(Span<Operation*> parts, int64_t newOpLimit, PassContext& context,
                FunctionRef<void(Operation& part, PassContext&)> run) {
  JoinedOutcome joined(context, newOpLimit);
  auto runOn = [&](Operation& part, Remarks& remarks) -> PartOutcome {
    PassContext own{context.force, context.argumentsMayAlias, remarks};
    part.context().limitNewOps(newOpLimit);
    run(part, own);
    size_t numRefusals = own.remarks.numRefusals() - remarks.numRefusals();
    remarks.countRefusals(numRefusals);
    return {&part, part.context().workspace().newOps, numRefusals, own.remarks.take(),
            std::move(own.statistics)};
  };

  // Threads take a lock for each type or attribute that is new to them all. The first part makes
  // most of those, so it goes alone.
  Remarks remarksSoFar = context.remarks.withoutKept();
  joined.add(runOn(*parts.front(), remarksSoFar));
  shareAmongThreads(parts.dropFront(), [&](Worker& worker) {
    // A thread counts only its own refusals, so it explains at least those that will be shown.
    Remarks remarks = remarksSoFar;
    while (worker.takeRun())
      worker.leaveForTurn(
          [&joined, outcome = runOn(*worker.takeOp(), remarks)] { joined.add(outcome); });
  });
}

}  // namespace minir
