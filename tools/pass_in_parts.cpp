#include "tools/pass_in_parts.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "ir/context.h"
#include "ir/threads.h"

namespace minir {
namespace {

struct PartOutcome {
  Location start;
  int64_t newOps = 0;
  size_t numRefusals = 0;
  std::vector<Diagnostic> remarks;
  std::vector<std::pair<std::string, int64_t>> statistics;
};

/// Joins the outcomes of the parts, which come in order.
class JoinedOutcome {
 public:
  JoinedOutcome(Context& ir, PassContext& whole, int64_t newOpLimit)
      : ir_(ir), whole_(whole), newOpLimit_(newOpLimit) {}

  void add(const PartOutcome& outcome) {
    // Each part has kept to the limit by itself. This asks whether all so far do together.
    newOps_ += outcome.newOps;
    ir_.limitNewOps(newOpLimit_);
    ir_.checkRoomForOps(newOps_, outcome.start);
    whole_.remarks.countRefusals(outcome.numRefusals);
    for (const Diagnostic& remark : outcome.remarks)
      if (!isRepeatedWarning(remark)) whole_.remarks.add(remark);
    for (const auto& [name, count] : outcome.statistics) counterNamed(name) += count;
  }

 private:
  /// Each part would say again what a pass has to say about its options, or the whole module.
  bool isRepeatedWarning(const Diagnostic& remark) {
    if (remark.severity != Severity::Warning) return false;
    return !warnings_.emplace(remark.loc.number(), remark.message).second;
  }

  int64_t& counterNamed(const std::string& name) {
    for (auto& [known, count] : whole_.statistics)
      if (known == name) return count;
    return whole_.statistics.emplace_back(name, 0).second;
  }

  Context& ir_;
  PassContext& whole_;
  int64_t newOpLimit_;
  int64_t newOps_ = 0;
  std::set<std::pair<uint32_t, std::string>> warnings_;
};

}  // namespace

void runOnParts(Span<Operation*> parts, int64_t newOpLimit, PassContext& context,
                FunctionRef<void(Operation& part, PassContext&)> run) {
  Context& ir = parts.front()->context();
  JoinedOutcome joined(ir, context, newOpLimit);
  // `remarks` keeps none, and only counts the refusals of earlier parts.
  auto runOn = [&](Operation& part, Remarks& remarks) -> PartOutcome {
    Location start = part.region().front().front()->loc();
    PassContext own{context.force, context.argumentsMayAlias, remarks};
    ir.limitNewOps(newOpLimit);
    run(part, own);
    size_t numRefusals = own.remarks.numRefusals() - remarks.numRefusals();
    remarks.countRefusals(numRefusals);
    return {start, ir.workspace().newOps, numRefusals, own.remarks.take(),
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
