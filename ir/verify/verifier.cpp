#include "ir/verifier.h"

#include <algorithm>
#include <numeric>

#include "ir/context.h"
#include "ir/dominance.h"
#include "ir/interfaces/control_flow.h"
#include "ir/limits.h"
#include "ir/op_definition.h"
#include "ir/threads.h"

namespace minir {
namespace {

[[noreturn]] void failArity(const Operation& op, Arity arity, size_t actual, const char* noun) {
  fail(op.loc(), "`{}` needs {}{}, but has {}", op.name(), arity.orMore ? "at least " : "",
       counted(arity.count, noun), actual);
}

void checkArity(const Operation& op, Arity arity, size_t actual, const char* noun) {
  if (arity.orMore ? actual < arity.count : actual != arity.count)
    failArity(op, arity, actual, noun);
}

void checkProperties(const Operation& op) {
  const std::vector<Property>& properties = op.kind().spec.properties;
  const Attr* slot = op.properties().data();
  for (const Property& property : properties) {
    Attr value = *slot++;
    if (!value && property.required)
      fail(op.loc(), "`{}` needs the attribute `{}`", op.name(), property.name);
    if (value && !property.anyKind && value.kind() != property.kind)
      fail(op.loc(), "`{}` cannot have `{}` as its `{}`", op.name(), value, property.name);
  }
}

void checkSegments(const Operation& op, unsigned numSegments) {
  auto sizes = op.properties().back().as<DenseArrayAttr>();
  Span<int64_t> counts = sizes.values();
  if (sizes.elementType() != op.context().i32Type() || counts.size() != numSegments ||
      std::ranges::min(counts) < 0)
    fail(op.loc(), "`{}` needs {} counts of type `i32` as its `operandSegmentSizes`", op.name(),
         numSegments);
  if (int64_t sum = std::accumulate(counts.begin(), counts.end(), int64_t{0});
      sum != op.numOperands())
    fail(op.loc(), "`{}` has {}, but its `operandSegmentSizes` add up to {}", op.name(),
         counted(op.numOperands(), "operand"), sum);
}

void checkSpec(const Operation& op) {
  const OpSpec& spec = op.kind().spec;
  checkArity(op, spec.operands, op.numOperands(), "operand");
  checkArity(op, spec.results, op.numResults(), "result");
  checkArity(op, spec.regions, op.numRegions(), "region");
  checkArity(op, spec.successors, op.successors().size(), "successor");
  checkProperties(op);
  if (spec.segments > 0) checkSegments(op, spec.segments);
  if (!spec.parents.empty() && !(op.parentOp() && contains(spec.parents, op.parentOp()->name())))
    fail(op.loc(), "`{}` must be directly inside `{}`", op.name(), joined(spec.parents, "` or `"));
}

void checkBranchTargets(const Operation& op) {
  if (op.next() && (op.has(Trait::Terminator) || !op.successors().empty()))
    throw Error(error(op.loc(), "`{}` must be the last op of its block", op.name())
                    .note(op.next()->loc(), "this op follows it"));
  for (Block* successor : op.successors()) {
    if (successor->region() != op.parentRegion())
      fail(op.loc(), "`{}` branches to a block of another region", op.name());
    if (successor->isEntry())
      fail(op.loc(), "`{}` branches to the entry block of its region", op.name());
  }
}

void checkTerminator(const Operation& owner, const Block& block) {
  bool mayLack =
      block.region()->hasOneBlock() && (owner.has(Trait::NoTerminator) || !owner.isKnown());
  if (mayLack || block.terminator()) return;
  if (block.empty()) fail(owner.loc(), "`{}` has an empty block, with no terminator", owner.name());
  fail(block.back()->loc(), "a block of `{}` ends in `{}`, which is not a terminator", owner.name(),
       block.back()->name());
}

void checkDistinctSymbols(Operation& owner, SymbolTables& symbols) {
  for (Region& region : owner.regions())
    for (Block& block : region.blocks())
      for (Operation& op : block.ops()) {
        StringAttr name = symbolName(op);
        Operation* first = name ? symbols.tableOf(owner).lookup(name.value()) : &op;
        if (first != &op)
          throw Error(error(op.loc(), "redefinition of @{}", name.value())
                          .note(first->loc(), "first defined here"));
      }
}

/// Nearly every value is defined further up in the block of its user, or of an op around that.
bool isPlainlyVisible(const Operation& user, const Value* value) {
  const Block* home = value ? value->parentBlock() : nullptr;
  const Operation* peer = &user;
  while (peer->block() != home) {
    peer = peer->parentOp();
    if (!peer || peer->has(Trait::IsolatedFromAbove)) return false;
  }
  return home && (value->isBlockArgument() || value->definingOp()->isBefore(peer));
}

[[noreturn]] void failAtUse(const Operation& user, const Value* value, std::string_view fault) {
  throw Error(error(user.loc(), "{} {}", value->label(), fault)
                  .note(value->loc(), "{} is defined here", value->label()));
}

void checkVisible(const Operation& user, const Value* value, DominanceInfo& dominance) {
  const Region* home = value ? value->parentRegion() : nullptr;
  if (!home) fail(user.loc(), "`{}` has an operand that is not defined anywhere", user.name());
  const Operation* peer = &user;
  while (peer->parentRegion() != home) {
    peer = peer->parentOp();
    if (!peer) failAtUse(user, value, "is not visible here");
    if (peer->has(Trait::IsolatedFromAbove))
      failAtUse(user, value, fmt::format("is defined outside the enclosing `{}`", peer->name()));
  }
  if (dominance.properlyDominates(value, peer)) return;
  // Code that never runs may use whatever it can see.
  for (const Operation* op = &user; op != peer->parentOp(); op = op->parentOp())
    if (!dominance.isReachable(op->block())) return;
  failAtUse(user, value, "is not defined on every path to this use");
}

/// `sender` passes `sent` to `received`.
void checkEdge(const Operation& sender, ValueRange sent, ValueRange received, Location receiver,
               std::string_view role) {
  if (sent.size() != received.size())
    throw Error(error(sender.loc(), "`{}` passes {} to {}", sender.name(),
                      counted(static_cast<int64_t>(sent.size()), "value"),
                      counted(static_cast<int64_t>(received.size()), role))
                    .note(receiver, "they are received here"));
  for (size_t i = 0; i < sent.size(); ++i)
    if (sent[i]->type() != received[i]->type())
      throw Error(error(sender.loc(), "`{}` passes `{}` to a {} of type `{}`", sender.name(),
                        sent[i]->type(), role, received[i]->type())
                      .note(received[i]->loc(), "the {} is here", role));
}

void checkBranchEdges(Operation& op, const Branch& branch) {
  for (unsigned i = 0; i < op.successors().size(); ++i) {
    Block* target = op.successors()[i];
    checkEdge(op, branch.successorOperands(op, i), target->arguments(), target->front()->loc(),
              "block argument");
  }
}

void checkRegionEdges(Operation& op, const RegionBranch& flow) {
  auto check = [&](const Operation& sender, ValueRange sent, BranchPoint to) {
    checkEdge(sender, sent, flow.inputs(op, to), op.loc(),
              to.isParent() ? "result" : "region argument");
  };
  for (BranchPoint to : flow.successors(op, BranchPoint::parent()))
    check(op, flow.entryOperands(op, to), to);
  for (Region& region : op.regions()) {
    if (region.empty()) continue;
    for (BranchPoint to : flow.successors(op, BranchPoint::of(region)))
      for (Block& block : region.blocks())
        if (Operation* exit = block.terminator();
            exit && exit->isKnown() && exit->successors().empty())
          check(*exit, flow.exitOperands(*exit, to), to);
  }
}

}  // namespace

/// The two walks. Each thread has one of these, for what it remembers on the way.
class TreeVerifier {
 public:
  explicit TreeVerifier(Operation& root) : root_(root) {}

  void checkStructure(Operation& op, unsigned depth) {
    checkSpec(op);
    if (op.has(Trait::Terminator) || !op.successors().empty()) checkBranchTargets(op);
    for (Use& use : op.uses())
      if (!isPlainlyVisible(op, use.get())) checkVisible(op, use.get(), dominance_);
    if (op.numRegions() > 0) checkRegions(op, depth);
  }

  void checkOwnRules(Operation& op) {
    if (op.isKnown()) {
      check_.op_ = &op;
      if (op.has(Trait::SymbolTable)) checkDistinctSymbols(op, check_.symbols());
      op.kind().definition->verifyOp(op, check_);
      if (const Branch* branch = op.as<Branch>()) checkBranchEdges(op, *branch);
      if (const RegionBranch* flow = op.as<RegionBranch>()) checkRegionEdges(op, *flow);
    }
    for (Region& region : op.regions())
      forEachOp(region, [](TreeVerifier& verifier, Operation& nested) {
        if (!verifier.finishesEarly(nested)) verifier.checkOwnRules(nested);
      });
  }

 private:
  void checkRegions(Operation& op, unsigned depth) {
    if (depth > kMaxNesting)
      fail(op.loc(), "regions nest deeper than the limit on nesting, {}", kMaxNesting);
    for (Region& region : op.regions()) {
      if (op.has(Trait::SingleBlock) && !region.empty() && !region.hasOneBlock())
        fail(op.loc(), "a region of `{}` may have only one block", op.name());
      for (Block& block : region.blocks()) {
        checkTerminator(op, block);
        // Successors are checked ahead of the rest, since dominance is worked out from them.
        if (!block.successors().empty()) checkBranchTargets(*block.back());
      }
      forEachOp(region, [depth](TreeVerifier& verifier, Operation& nested) {
        verifier.checkStructure(nested, depth + 1);
      });
    }
    if (finishesEarly(op)) checkOwnRules(op);
  }

  /// A function of a module sees only the shapes of its neighbours. So once those are checked, it
  /// can have its second walk straight after its first, while it is still in the processor's cache.
  bool finishesEarly(const Operation& op) const {
    return op.numRegions() > 0 && op.has(Trait::IsolatedFromAbove) && op.parentOp() == &root_ &&
           root_.has(Trait::SymbolTable);
  }

  template <class Check>
  void forEachOp(const Region& region, Check check) {
    auto checkShare = [&](Worker& worker) {
      TreeVerifier own(root_);
      while (worker.takeRun())
        while (Operation* op = worker.takeOp()) check(own, *op);
    };
    if (shareAmongThreads(region, checkShare)) return;
    for (Block& block : region.blocks())
      for (Operation& op : block.ops()) check(*this, op);
  }

  Operation& root_;
  DominanceInfo dominance_;
  OpVerifier check_;
};

std::optional<Diagnostic> verify(Operation& root) {
  try {
    for (Region& region : root.regions())
      for (Block& block : region.blocks())
        for (Operation& op : block.ops()) checkSpec(op);
    TreeVerifier verifier(root);
    verifier.checkStructure(root, 0);
    verifier.checkOwnRules(root);
  } catch (const Error& fault) {
    return fault.diagnostic();
  }
  return std::nullopt;
}

void OpVerifier::failWith(std::string_view message) const {
  minir::fail(op_->loc(), "`{}` {}", op_->name(), message);
}

void OpVerifier::failType(const Value* value, std::string_view what) const {
  fail("needs {}, but {} has type `{}`", what, value->label(), value->type());
}

void OpVerifier::areIndices(ValueRange values) const {
  for (Value* value : values)
    if (!value->type().isIndex()) failType(value, "an index");
}

void OpVerifier::haveTypes(ValueRange values, Span<Type> types, std::string_view what) const {
  if (values.size() != types.size())
    fail("needs {}, but has {}", counted(static_cast<int64_t>(types.size()), what), values.size());
  for (size_t i = 0; i < values.size(); ++i)
    that(values[i]->type() == types[i], "needs `{}` as {} {}, but has `{}`", types[i], what, i,
         values[i]->type());
}

Block& OpVerifier::singleBlock(const Region& region, std::string_view terminator) const {
  that(region.hasOneBlock(), "needs exactly one block in its region");
  Operation* last = region.front().back();
  that(last && last->name() == terminator, "needs `{}` at the end of its region", terminator);
  return region.front();
}

}  // namespace minir
