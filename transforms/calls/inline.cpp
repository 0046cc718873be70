// The pass works from callers to callees, with a worklist of the calls that each copy brings in. So
// it never expands a function that is about to be erased, and takes time linear in its output.
#include "transforms/calls/inline.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "analysis/control_flow/block_cycles.h"
#include "analysis/control_flow/components.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/call_graph.h"
#include "analysis/memory/effects.h"
#include "ir/builder.h"
#include "ir/checked.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/structured.h"
#include "ir/limits.h"
#include "ir/walk.h"
#include "transforms/buffers/stack_use.h"
#include "transforms/calls/symbol_dce.h"
#include "transforms/lowering/lost_symbols.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// The stack that one caller may keep, until it returns, on behalf of all that is inlined into it.
constexpr int64_t kMostInlinedStackBytes = 64 << 10;
/// Calls that fan out can double a program at each level.
constexpr int64_t kMostOpsFromOneCall = 1'000'000;

/// What planning needs to know of a function, as a callee or as a caller.
struct FunctionProfile {
  int64_t numOps = 0;
  int64_t numCalls = 0;
  unsigned depth = 0;               ///< Of the regions in it.
  bool hasControlFlow = false;      ///< Branches, or ops with regions.
  std::vector<Operation*> allocas;  ///< Those that its return releases.
  CheckedInt stackBytes = 0;        ///< Overflowed, unless each has a fixed size and runs once.
};

struct InlinePlan {
  Operation* call = nullptr;
  Operation* callee = nullptr;
  InlinedStack stack = InlinedStack::InPlace;
};

unsigned regionDepthOf(const Operation& op) {
  unsigned depth = 0;
  for (Operation* parent = op.parentOp(); parent; parent = parent->parentOp()) ++depth;
  return depth;
}

bool mayTakeStack(Operation& op) {
  const Allocation* allocation = op.as<Allocation>();
  return allocation ? allocation->isOnStack(op) : !op.isKnown() && op.name().ends_with(".alloca");
}

/// The largest number, unless the size is fixed.
int64_t bytesTakenBy(Operation& alloca) {
  auto type = alloca.is<AllocaOp>() ? alloca.result()->type().as<MemRefType>() : MemRefType();
  if (!type || alloca.numOperands() > 0 || type.layout()) return INT64_MAX;
  return totalSizeInBytes(type).value_or(INT64_MAX);
}

/// Whether several iterations of something around `op`, in its function, may run at once.
bool mayRunAtOnce(const Operation& op) {
  for (Operation* parent = op.parentOp(); !parent->has(Trait::AllocationScope);
       parent = parent->parentOp())
    if (mayRunInParallel(*parent) || parent->is<Structured>()) return true;
  return false;
}

/// Moves the ops after `op` to a new block, which takes the op's results as arguments.
Block& splitBlockAfter(Operation& op) {
  Block& rest = *Block::create(op.context());
  rest.moveTo(*op.parentRegion(), op.block()->next());
  for (Value* result : op.results()) rest.addArgument(result->type(), op.loc());
  while (op.next()) op.next()->moveTo(rest);
  return rest;
}

/// Moves the ops of `body` to before `call`. Returns the values that stand for the call's results.
std::vector<Value*> spliceBody(Region& body, Operation& call) {
  ValueRange arguments = call.as<CallLike>()->arguments(call);
  for (Value* argument : body.arguments())
    argument->replaceAllUsesWith(arguments[argument->index()]);
  while (!body.arguments().empty()) body.front().eraseArgument(body.front().numArguments() - 1);
  Rewriter rewriter = Builder::before(call);
  if (body.hasOneBlock()) return rewriter.inlineBlock(body.front(), {});

  // Most regions take only one block. There, an `scf.execute_region` holds the callee's blocks.
  bool takesBlocks = call.parentOp()->is<FunctionLike>() || call.parentOp()->is<ExecuteRegionOp>();
  Block* rest = takesBlocks ? &splitBlockAfter(call) : nullptr;
  for (Operation* exit : exitsOf(body)) {
    Builder builder = Builder::before(*exit);
    if (rest)
      BranchOp::create(builder, rest, exit->operands());
    else
      YieldOp::create(builder, exit->operands());
    exit->erase();
  }
  if (!rest) {
    auto holder =
        rewriter.create<ExecuteRegionOp>({.resultTypes = call.results().types(), .numRegions = 1});
    holder.body().takeBlocks(body);
    return toVector(holder->results());
  }
  for (Operation& op : body.front().ops()) rewriter.insert(&op);
  for (Block& block : body.blocks())
    if (!block.isEntry()) block.moveTo(*rest->region(), rest);
  return toVector(rest->arguments());
}

/// Puts `call` into a `memref.alloca_scope` of its own.
void wrapInAllocaScope(Operation& call) {
  Builder builder = Builder::before(call);
  auto scope =
      builder.create<AllocaScopeOp>({.resultTypes = call.results().types(), .numRegions = 1});
  for (Value* result : call.results()) {
    scope->result(result->index())->setName(result->name());
    result->setName(Name());
  }
  call.replaceAllUsesWith(scope->results());
  builder.setPlace(scope->region().addBlock(), nullptr);
  builder.insert(&call);
  builder.create<AllocaScopeReturnOp>({.operands = call.results()});
}

class Inliner {
 public:
  explicit Inliner(PassContext& context) : context_(context) {}

  OrRefusal<InlinePlan> plan(Operation& call) {
    SymbolRefAttr name = call.as<CallLike>()->callee(call);
    Operation* callee = calls_.calleeOf(call);
    if (!callee) return unsupported(call.loc(), "{} has no body", name);
    if (!call.enclosing<FunctionLike>() || call.parentRegion()->isGraph() ||
        call.has(Trait::Terminator))
      return unsupported(call.loc(), "the call is not among the ordered ops of a function");
    if (callee->parentOp() != call.enclosing(Trait::SymbolTable))
      return unsupported(call.loc(), "{} is in another module, where symbols mean other things",
                         name);
    for (Operation* exit : exitsOf(callee->region()))
      if (!exit->isKnown() || exit->operands().types() != call.results().types())
        return unsupported(call.loc(), "{} does not end with a plain return", name)
            .note(exit->loc(), "it ends here");
    if (regionDepthOf(call) + profileOf(*callee).depth + 2 > kMaxNesting)
      return unsupported(call.loc(), "regions would nest deeper than the limit of {}", kMaxNesting);
    if (!context_.force && (call.attr("no_inline") || callee->attr("no_inline")))
      return unprofitable(call.loc(), "the call or {} is marked `no_inline`", name);

    InlinedStack stack = planStack(call, profileOf(*callee));
    bool isInScope = stack == InlinedStack::Scoped || call.enclosing<AllocaScopeOp>();
    if (!context_.force && isInScope && profileOf(*callee).hasControlFlow) {
      Refusal refusal = unprofitable(call.loc(),
                                     "the control flow of {} would be in a `memref.alloca_scope`, "
                                     "where MLIR cannot lower it to branches",
                                     name);
      if (stack != InlinedStack::Scoped) return refusal;
      return std::move(refusal).note(profileOf(*callee).allocas.front()->loc(),
                                     "without that scope, this buffer would stay on the stack");
    }
    return InlinePlan{&call, callee, stack};
  }

  /// Returns the calls in the copy.
  std::vector<Operation*> apply(const InlinePlan& plan) {
    Operation& call = *plan.call;
    Operation& caller = *call.enclosing<FunctionLike>();
    const FunctionProfile& profile = profileOf(*plan.callee);
    call.context().checkRoomForOps(profile.numOps, call.loc());
    if (context_.remarks.wantsAll())
      context_.remarks.done(call.loc(), "inlined {}", call.as<CallLike>()->callee(call));

    // A copy of the whole callee holds the ops until each has its place.
    CloneMap copies;
    Operation& copy = *clone(*plan.callee, copies);
    renameClashes(copy, caller);
    std::vector<Operation*> newCalls = callsIn(copy);
    if (plan.stack != InlinedStack::Scoped) keptStack_[&caller] += profile.stackBytes;
    if (plan.stack == InlinedStack::Hoisted) {
      Builder start = Builder::atStart(call.enclosing(Trait::AllocationScope)->region().front());
      for (Operation* alloca : profile.allocas)
        start.insert(copies.lookup(alloca->result())->definingOp());
    }
    if (plan.stack == InlinedStack::Scoped) wrapInAllocaScope(call);

    std::vector<Value*> results = spliceBody(copy.region(), call);
    // The user knows a result by the call's name for it, unless it is one of the caller's values.
    if (results.size() == 1 && call.result()->name() && !contains(call.operands(), results[0]) &&
        (results[0]->isBlockArgument() || results[0]->definingOp()->numResults() == 1))
      results[0]->setName(call.result()->name());
    call.replaceAllUsesWith(results);
    call.erase();
    copy.erase();
    return newCalls;
  }

  void inlineCallsIn(Operation& function, std::optional<int64_t> mostPercent) {
    if (!function.is<FunctionLike>()) {
      for (Operation* call : callsIn(function))
        if (calls_.calleeOf(*call) && !call->enclosing<FunctionLike>())
          context_.accepts("inline", plan(*call));
      return;
    }
    // From the last call to the first, so that splitting a block moves each op only once.
    for (std::vector<Operation*> pending = callsIn(function); !pending.empty();) {
      Operation& call = *pending.back();
      pending.pop_back();
      Operation* callee = calls_.calleeOf(call);
      if (!callee) continue;
      std::optional<Refusal> refusal = checkWorthInlining(call, *callee, mostPercent);
      OrRefusal<InlinePlan> planned = refusal ? OrRefusal<InlinePlan>(*refusal) : plan(call);
      if (context_.accepts("inline", planned)) append(pending, apply(*planned));
    }
    profiles_.erase(&function);
  }

 private:
  static std::vector<Operation*> callsIn(Operation& root) {
    std::vector<Operation*> calls;
    walk(root, [&](Operation& op) {
      if (op.is<CallLike>()) calls.push_back(&op);
    });
    return calls;
  }

  /// Whether it may run more than once before its stack frame is released.
  bool mayRepeat(const Operation& op) {
    for (const Operation* at = &op; !at->has(Trait::AllocationScope); at = at->parentOp())
      if (cycles_.isOnCycle(at->block()) || isRepetitiveRegion(*at->parentRegion())) return true;
    return false;
  }

  const FunctionProfile& profileOf(Operation& function) {
    auto [profile, isNew] = profiles_.insert(&function);
    if (!isNew) return *profile;
    profile->hasControlFlow = !function.region().hasOneBlock();
    unsigned ownDepth = regionDepthOf(function);
    walk(function.region(), [&, profile = profile](Operation& op) {
      ++profile->numOps;
      if (op.is<CallLike>() || !op.isKnown()) ++profile->numCalls;
      if (op.numRegions() > 0) {
        profile->hasControlFlow = true;
        profile->depth = std::max(profile->depth, regionDepthOf(op) - ownDepth);
      }
      if (!mayTakeStack(op) || op.enclosing(Trait::AllocationScope) != &function) return;
      profile->allocas.push_back(&op);
      profile->stackBytes += mayRepeat(op) ? INT64_MAX : bytesTakenBy(op);
    });
    return *profile;
  }

  InlinedStack planStack(Operation& call, const FunctionProfile& callee) {
    if (callee.allocas.empty()) return InlinedStack::InPlace;
    Operation& caller = *call.enclosing<FunctionLike>();
    std::optional<int64_t> room = stack_.roomIn(caller);
    if (!caller.has(Trait::AllocationScope) || !room) return InlinedStack::Scoped;
    bool isSmall = (keptStack_[&caller] + callee.stackBytes).orMax() <=
                   std::min(*room, kMostInlinedStackBytes);
    if (mayRepeat(call))
      return isSmall && !mayRunAtOnce(call) ? InlinedStack::Hoisted : InlinedStack::Scoped;
    // With no other call, the two frames together are as much stack as was ever in use.
    const FunctionProfile& own = profileOf(caller);
    bool isAlone = own.numCalls == 1 && own.allocas.empty() && !names_.contains(&caller);
    return isSmall || isAlone ? InlinedStack::InPlace : InlinedStack::Scoped;
  }

  std::optional<Refusal> checkWorthInlining(Operation& call, Operation& callee,
                                            std::optional<int64_t> mostPercent) {
    SymbolRefAttr name = call.as<CallLike>()->callee(call);
    if (calls_.isRecursive(callee))
      return unsupported(call.loc(), "{} is recursive; the step `inline` unfolds one call", name);
    if (context_.force) return std::nullopt;
    if (expandedSize(callee) > kMostOpsFromOneCall)
      return unprofitable(call.loc(), "with all that it calls, {} has over {} ops", name,
                          kMostOpsFromOneCall);
    if (!mostPercent) return std::nullopt;
    int64_t percent =
        100 * profileOf(callee).numOps / profileOf(*call.enclosing<FunctionLike>()).numOps;
    if (percent <= *mostPercent) return std::nullopt;
    return unprofitable(call.loc(), "{} is {}% of its caller's size; `inlining-threshold` is {}",
                        name, percent, *mostPercent);
  }

  /// How many ops the function has once all its calls are inlined.
  int64_t expandedSize(Operation& function) {
    auto appendOpen = [&](Operation* caller, std::vector<Operation*>& open) {
      for (Operation* callee : calls_.calleesOf(*caller))
        if (!sizes_.contains(callee) && !calls_.isRecursive(*callee)) open.push_back(callee);
    };
    if (!sizes_.contains(&function))
      forEachComponent<Operation>({&function}, appendOpen, [&](Span<Operation*> alone) {
        CheckedInt size = profileOf(*alone[0]).numOps;
        for (Operation* callee : calls_.calleesOf(*alone[0])) size += sizes_.lookup(callee);
        sizes_[alone[0]] = size.orMax();
      });
    return sizes_[&function];
  }

  /// The caller's values keep their names, so a copied `%x` that would clash becomes `%x_callee`.
  void renameClashes(Operation& copy, Operation& caller) {
    auto forEachValue = [](Operation& root, FunctionRef<void(Value*)> visit) {
      walk(root, [&](Operation& op) {
        std::ranges::for_each(op.results(), visit);
        for (Region& region : op.regions())
          for (Block& block : region.blocks()) std::ranges::for_each(block.arguments(), visit);
      });
    };
    auto [taken, isNew] = names_.insert(&caller);
    HashMap<std::string_view, bool>& names = *taken;
    if (isNew) forEachValue(caller, [&](Value* value) { names.insert(value->name().text()); });
    std::string_view suffix = symbolName(copy).value();
    if (!std::ranges::all_of(suffix, Name::isNameCharacter)) suffix = "inlined";
    forEachValue(copy, [&](Value* value) {
      std::string_view name = value->name().text();
      if (name.empty() || !names.contains(name)) return;
      if (name.front() >= '0' && name.front() <= '9')
        value->setName(Name());
      else
        value->deriveName(value, suffix);
    });
  }

  PassContext& context_;
  CallGraph calls_;
  StackUse stack_{calls_};
  BlockCycles cycles_;
  OpMap<FunctionProfile> profiles_;
  OpMap<int64_t> sizes_;
  // For each caller that something has been inlined into:
  OpMap<CheckedInt> keptStack_;
  OpMap<HashMap<std::string_view, bool>> names_;
};

}  // namespace

std::optional<Refusal> inlineCall(Operation& call, PassContext& context) {
  Inliner inliner(context);
  OrRefusal<InlinePlan> plan = inliner.plan(call);
  if (!plan) return plan.failure();
  Operation& caller = *call.enclosing<FunctionLike>();
  commit(caller, [&] { inliner.apply(*plan); });
  verifyAndLowerLostSymbols(caller, context.remarks);
  return std::nullopt;
}

void inlineAllCalls(Operation& root, PassContext& context, std::optional<int64_t> mostPercent) {
  Inliner inliner(context);
  commit(root, [&] {
    auto expand = [&](Operation& live) { inliner.inlineCallsIn(live, mostPercent); };
    if (!root.has(Trait::SymbolTable)) return expand(root);
    for (Operation* dead : findDeadSymbols(root, expand))
      if (dead->is<FunctionLike>() && !dead->region().empty()) dead->erase();
  });
  verifyAndLowerLostSymbols(root, context.remarks);
}

}  // namespace minir
