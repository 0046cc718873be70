// Sparse conditional constant propagation, after Wegman and Zadeck. It needs only public headers.
//
//   %r = scf.for ... iter_args(%x = %one) {       %x is 1 at first, so %small is true, so the
//     %small = arith.cmpi slt, %x, %ten           `else` never runs, so %x stays 1: %r is 1
//     %y = scf.if %small { yield %x } else { yield %i }
//     scf.yield %y
//   }
//
// Folding cannot find that, since each fact needs the others. This pass is optimistic: it takes
// code to be unreachable, and a value to be the first constant that it gets, until it sees
// otherwise.
#include "transforms/simplify/sccp.h"

#include <utility>
#include <variant>
#include <vector>

#include "analysis/control_flow/dataflow.h"
#include "analysis/memory/effects.h"
#include "ir/assumed_constants.h"
#include "ir/constants.h"
#include "ir/walk.h"
#include "transforms/support/commit.h"
#include "transforms/support/constant_pool.h"

namespace minir {
namespace {

/// Whether an `arith.constant` can have this value.
bool isPlainConstant(Attr attr) {
  if (attr.is<IntegerAttr>()) return attr.type().isIndex() || attr.type().isSignlessInteger();
  return attr.is<FloatAttr>();
}

/// The solver finds the stretches that can run, for which a state needs no contents. What is known
/// of a value holds everywhere, so that is kept once, in a table: this makes the analysis sparse.
class ConstantAnalysis final : public Dataflow<std::monostate> {
 public:
  explicit ConstantAnalysis(FlowGraph& graph) : Dataflow(graph, FlowDirection::Forward) {}

  void analyse(const Region& body) {
    auto lookup = [&](const Value* value) { return read(value); };
    AssumedConstants assumption(body.parentOp()->context(), lookup);
    solve(body, {});
  }
  Attr constantOf(const Value* value) const { return facts_.lookup(value); }

 private:
  bool join(std::monostate&, const std::monostate&) override { return false; }

  void transferStretch(const Stretch& stretch, std::monostate& state) override {
    current_ = &stretch;
    Dataflow::transferStretch(stretch, state);
  }

  void transfer(Operation& op, std::monostate&) override {
    if (op.numRegions() > 0) return;  // Its results are set on the edges that leave its regions.
    FoldResult folded = tryFold(op);
    for (Value* result : op.results())
      meet(result, folded.value ? read(folded.value) : folded.constant);
  }

  bool cross(const FlowEdge& edge, std::monostate&) override {
    if (!edge.isFeasible()) return false;
    for (Value* value : edge.defined) {
      Value* source = edge.sourceOf(value);
      meet(value, source ? read(source) : Attr());
    }
    return true;
  }

  /// Notes who relies on the answer, in case it turns out to be wrong.
  Attr read(const Value* value) {
    Attr constant = constantOf(value);
    if (!constant) return constant;
    std::vector<const Stretch*>& readers = readers_[value];
    if (readers.empty() || readers.back() != current_) readers.push_back(current_);
    return constant;
  }

  /// A value goes from no entry, to one constant, to null for "it varies", and never back.
  void meet(Value* value, Attr constant) {
    if (!isPlainConstant(constant)) constant = Attr();
    auto [fact, isNew] = facts_.insert(value, constant);
    if (isNew || !*fact || *fact == constant) return;
    *fact = Attr();
    for (const Stretch* reader : std::exchange(readers_[value], {})) revisit(*reader);
  }

  ValueMap<Attr> facts_;
  ValueMap<std::vector<const Stretch*>> readers_;
  const Stretch* current_ = nullptr;
};

int64_t replaceConstants(Operation& root, const ConstantAnalysis& analysis) {
  ConstantPool constants;
  int64_t count = 0;
  auto replace = [&](Operation& place, ValueRange values) {
    for (Value* value : values) {
      Attr constant = analysis.constantOf(value);
      if (!constant || !value->hasUses()) continue;
      value->replaceAllUsesWith(constants.get(place, constant));
      ++count;
    }
  };
  walkPostOrder(root, [&](Operation& op) {
    for (Region& region : op.regions())
      for (Block& block : region.blocks())
        if (!block.empty()) replace(*block.front(), block.arguments());
    if (&op == &root || op.has(Trait::Constant) || !op.hasUses()) return;
    replace(op, op.results());
    if (op.numRegions() == 0 && isOpTriviallyDead(op)) op.erase();
  });
  return count;
}

}  // namespace

int64_t propagateConstants(Operation& root) {
  FlowGraph graph;
  ConstantAnalysis analysis(graph);
  walk(root, [&](Operation& op) {
    if (op.has(Trait::IsolatedFromAbove))
      for (Region& body : op.regions()) analysis.analyse(body);
  });
  int64_t count = 0;
  commit(root, [&] { count = replaceConstants(root, analysis); });
  return count;
}

}  // namespace minir
