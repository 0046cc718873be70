// Writing a plan of ownership into the IR.
//
//   %r = scf.if %c -> memref<4xf32> {            %r, %r_owned = scf.if %c -> (memref<4xf32>, i1) {
//     %new = memref.alloc()                        %new = memref.alloc()
//     scf.yield %new                      =>       scf.yield %new, %true
//   } else {                                     } else {
//     scf.yield %argument                          scf.yield %argument, %false
//   }                                            }
//                                                scf.if %r_owned { memref.dealloc %r }
//
// Where it is not known whether a memref has the buffer of an owner, the condition of a select may
// tell. Otherwise the two addresses are compared.
#include <vector>

#include "ir/dialects/arith.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/function_like.h"
#include "transforms/deallocation/ownership.h"

namespace minir {
namespace {

/// How many selects are looked through before addresses are compared.
constexpr unsigned kSelectsAsConditions = 4;

/// A truth value that may be known already.
struct OwnershipFlag {
  OwnershipFlag(bool constant = false) : constant(constant) {}
  OwnershipFlag(Value* value) : value(value) {}
  bool is(bool truth) const { return !value && constant == truth; }

  Value* value = nullptr;
  bool constant = false;
};

class FreeInserter {
 public:
  FreeInserter(BufferGraph& graph, const OwnershipPlan& plan)
      : graph_(graph),
        plan_(plan),
        builder_(Builder::before(graph.function())),
        flags_(graph.nodes().size()) {}

  void run() {
    addFlagsToMerges();
    for (BufferNode& node : graph_.nodes())
      if (node.returned && plan_.hasFlag[node.number]) computeFlagOfCall(node);
    for (const PlannedFree& free : plan_.frees) {
      placeAt(free);
      freeIf(flagOf(*free.owner), *free.owner);
    }
    for (const OwnershipEdge& edge : plan_.edges) rewriteEdge(edge);
    for (Operation* op : replaced_) op->erase();
  }

 private:
  using Flag = OwnershipFlag;

  /// An op of the plan, or the one with more results that has replaced it.
  Operation* current(Operation* op) const { return op ? replacements_.lookup(op, op) : nullptr; }

  // Truth values.

  Value* valueOf(Flag flag) {
    if (flag.value) return flag.value;
    Value*& constant = constants_[flag.constant ? 1 : 0];
    Builder start = Builder::atStart(graph_.function().region().front());
    if (!constant)
      constant = integerConstant(start, start.context().boolType(), flag.constant ? 1 : 0);
    return constant;
  }
  Flag negation(Flag a) {
    return a.value ? Flag(createBinary(builder_, Opcode::XOrI, a.value, valueOf(true)))
                   : Flag(!a.constant);
  }
  Flag both(Flag a, Flag b) {
    if (!a.value || !b.value) return a.is(true) || b.is(false) ? b : a;
    return createBinary(builder_, Opcode::AndI, a.value, b.value);
  }
  Flag either(Flag a, Flag b) {
    if (!a.value || !b.value) return a.is(false) || b.is(true) ? b : a;
    return createBinary(builder_, Opcode::OrI, a.value, b.value);
  }
  Flag compareAddresses(IntPredicate predicate, Value* a, Value* b) {
    Value* first = ExtractAlignedPointerOp::create(builder_, a)->result();
    return createCmpI(builder_, predicate, first,
                      ExtractAlignedPointerOp::create(builder_, b)->result());
  }

  Flag flagOf(const BufferNode& node) const {
    Ownership ownership = plan_.of(node);
    return ownership == Ownership::Sometimes ? flags_[node.number]
                                             : Flag(ownership == Ownership::Always);
  }

  /// Whether `node` has another buffer than `owner`, supposing that that owns one.
  Flag differs(const BufferNode& node, const BufferNode& owner, unsigned depth = 0) {
    if (&node == &owner) return false;
    if (node.inputs.empty() || plan_.of(node) == Ownership::Always) return true;
    if (node.kind != BufferNode::Kind::Select || depth == kSelectsAsConditions)
      return compareAddresses(IntPredicate::Ne, node.value, owner.value);
    Value* condition = node.value->definingOp()->operand(0);
    Flag ifTrue = differs(*node.inputs[0], owner, depth + 1);
    Flag ifFalse = differs(*node.inputs[1], owner, depth + 1);
    if (!ifTrue.value && ifFalse.is(ifTrue.constant)) return ifTrue;
    if (ifTrue.is(true) && ifFalse.is(false)) return condition;
    if (ifTrue.is(false) && ifFalse.is(true)) return negation(condition);
    Value* whenTrue = valueOf(ifTrue);
    return createSelect(builder_, condition, whenTrue, valueOf(ifFalse));
  }

  // Flags.

  void addFlagsToMerges() {
    std::vector<Operation*> ops;
    OpMap<BufferNodes> results;
    for (BufferNode& node : graph_.nodes()) {
      if (!plan_.hasFlag[node.number] || node.returned) continue;
      Operation* op = node.value->definingOp();
      if (!op)
        setFlag(node, node.value->parentBlock()->addArgument(builder_.context().boolType(),
                                                             node.value->loc()));
      if (op && results[op].empty()) ops.push_back(op);
      if (op) results[op].push_back(&node);
    }
    for (Operation* op : ops) addFlagResults(*op, results[op]);
  }

  void setFlag(const BufferNode& node, Value* flag) {
    flag->deriveName(node.value, "owned");
    flags_[node.number] = flag;
  }

  /// The old op stays until the end, since the plan refers to it.
  void addFlagResults(Operation& op, Span<BufferNode*> flagged) {
    std::vector<Type> types = op.results().types();
    types.resize(types.size() + flagged.size(), op.context().boolType());
    Operation* wider = Builder::before(op).rebuild(op, op.operands(), types);
    for (Value* result : op.results())
      if (BufferNode* node = graph_.nodeDefinedBy(result))
        node->value = wider->result(result->index());
    op.replaceAllUsesWith(wider->results().takeFront(op.numResults()));
    for (size_t index = 0; index < flagged.size(); ++index)
      setFlag(*flagged[index], wider->result(op.numResults() + index));
    op.dropAllOperands();
    replacements_[&op] = wider;
    replaced_.push_back(&op);
  }

  /// The result of a call is new unless it is one of the other things that it may be.
  void computeFlagOfCall(const BufferNode& node) {
    Operation& call = *node.value->definingOp();
    builder_ = Builder::after(call);
    Flag isNew = true;
    auto exclude = [&](Value* other) {
      isNew = both(isNew, compareAddresses(IntPredicate::Ne, node.value, other));
    };
    // The very memref that was passed: after a `memref.view`, its base has another address.
    for (unsigned index : node.returned->arguments)
      exclude(call.as<CallLike>()->arguments(call)[index].get());
    for (unsigned index : node.returned->twins) exclude(call.result(index));
    for (Operation* symbol : node.returned->globals) {
      auto global = symbol->as<GlobalOp>();
      exclude(GetGlobalOp::create(builder_, global.type(), global.name())->result());
    }
    setFlag(node, valueOf(isNew));
  }

  // Frees.

  void placeAt(const PlannedFree& free) {
    builder_.setLoc(free.owner->value->loc());
    if (free.block) return builder_.setPlace(*free.block, current(free.before));
    // The regions of an op that was replaced have moved.
    Operation& op = *current(free.region->parentOp());
    Region& region = op.region(free.region->index());
    if (region.empty()) {
      CloneMap none;
      Builder::atEnd(region.addBlock()).clone(*op.region(0).back().back(), none);
    }
    builder_.setPlaceBefore(*region.front().back());
  }

  void freeIf(Flag flag, const BufferNode& owner) {
    if (flag.is(false)) return;
    Builder builder = builder_;
    builder.setLoc(owner.value->loc());
    if (flag.value) builder.setPlaceBefore(*IfOp::create(builder, flag.value).thenBlock().back());
    DeallocOp::create(builder, owner.value);
  }

  /// Puts the builder where code runs on that edge alone. Returns the op that then takes the edge.
  Operation& placeOn(const OwnershipEdge& edge) {
    Operation& op = *current(edge.op);
    builder_ = Builder::before(op);
    if (op.successors().size() < 2 || !edge.mayFree()) return op;
    Block* target = op.successors()[edge.successor];
    if (graph_.numEdgesTo(target) == 1 && edge.passed.empty()) {
      builder_.setPlace(*target, target->front());
      return op;
    }
    // A critical edge gets a block of its own.
    Block& between = op.parentRegion()->addBlock();
    between.moveTo(*op.parentRegion(),
                   op.block()->next() == &between ? nullptr : op.block()->next());
    std::vector<Value*> operands;
    if (const Branch* branch = op.as<Branch>()) {
      operands = toVector(ValueRange(branch->successorOperands(op, edge.successor)));
      branch->setSuccessorOperands(op, edge.successor, {});
    } else {
      for (Type type : target->arguments().types())
        operands.push_back(between.addArgument(type, op.loc()));
    }
    op.successors()[edge.successor] = &between;
    builder_.setPlace(between, nullptr);
    Operation& jump = *BranchOp::create(builder_, target, operands);
    builder_.setPlaceBefore(jump);
    return jump;
  }

  void rewriteEdge(const OwnershipEdge& edge) {
    Operation& op = placeOn(edge);
    std::vector<Flag> taken(edge.passed.size());
    for (const OwnershipEdge::Handover& handover : edge.handovers) {
      Flag stillOwns = flagOf(*handover.owner);
      for (unsigned taker : handover.takers) {
        Flag isOther = differs(*edge.passed[taker].node, *handover.owner);
        if (plan_.passesFlag(edge.passed[taker]))
          taken[taker] = either(taken[taker], both(stillOwns, negation(isOther)));
        stillOwns = both(stillOwns, isOther);
      }
      freeIf(stillOwns, *handover.owner);
    }
    std::vector<Value*> flags;
    for (size_t index = 0; index < taken.size(); ++index)
      if (plan_.passesFlag(edge.passed[index])) flags.push_back(valueOf(taken[index]));
    if (!flags.empty()) appendOperands(op, &op == current(edge.op) ? edge.successor : 0, flags);
  }

  static void appendOperands(Operation& op, unsigned successor, ValueRange values) {
    const Branch* branch = op.as<Branch>();
    unsigned segments = op.kind().spec.segments;
    UseRange old = branch         ? branch->successorOperands(op, successor)
                   : segments > 0 ? op.segment(segments - 1)
                                  : op.uses();
    std::vector<Value*> operands = toVector(ValueRange(old));
    append(operands, values);
    if (branch) return branch->setSuccessorOperands(op, successor, operands);
    segments > 0 ? op.setSegment(segments - 1, operands) : op.setOperands(operands);
  }

  BufferGraph& graph_;
  const OwnershipPlan& plan_;
  Builder builder_;
  std::vector<Flag> flags_;  // By node.
  Value* constants_[2] = {};
  OpMap<Operation*> replacements_;
  std::vector<Operation*> replaced_;
};

}  // namespace

void applyOwnership(BufferGraph& graph, const OwnershipPlan& plan) {
  FreeInserter(graph, plan).run();
}

}  // namespace minir
