// `minir show reductions`
//
//   line 4  affine.for %i
//     %sum   reduces %x by arith.addi; may be reordered; identity 0 : i32
//     %last  no reduction: %last is not used (line 4)
#include "analysis/reduction.h"
#include "ir/walk.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

/// "%x by arith.addi": what the op brings to the running value, if anything, and its name.
std::string describeCombiner(CombinerUse link) {
  std::vector<std::string> others;
  for (unsigned position = 0; position < link.op->operands().size(); ++position)
    if (position != link.carriedOperand) others.push_back(link.op->operand(position)->label());
  return fmt::format("{}{}by {}", joined(others, " and "), others.empty() ? "" : " ",
                     link.op->name());
}

std::string describeReduction(const Reduction& reduction) {
  std::string_view order = "may be reordered";
  if (!reduction.mayReorder)
    order =
        reduction.kind ? "must keep its order without fastmath<reassoc>" : "must keep its order";
  std::string text =
      fmt::format("reduces {}; {}",
                  joined(mapToVector(reduction.combiners, describeCombiner), ", then "), order);
  return reduction.identity ? fmt::format("{}; identity {}", text, reduction.identity) : text;
}

std::string describeCarriedValues(Operation& op, MemoryModel& memory) {
  ValueRange carried = carriedValuesOf(op);
  if (carried.empty()) return "";
  Table table;
  for (unsigned position = 0; position < carried.size(); ++position) {
    OrRefusal<Reduction> reduction = matchReduction(carried, position, &memory);
    table.addRow({carried[position]->label(),
                  reduction ? describeReduction(*reduction)
                            : fmt::format("no reduction: {} (line {})", reduction.failure().reason,
                                          op.context().sources().line(reduction.failure().loc))});
  }
  return fmt::format("  {}  {}\n{}", lineOf(op), labelOf(op), table.render(4));
}

}  // namespace

std::string describeReductions(Operation& function, ModuleFacts& facts) {
  std::string text;
  walk(function, [&](Operation& op) { text += describeCarriedValues(op, facts.memory); });
  return text;
}

}  // namespace minir
