#include "analysis/execution/comparison/paths.h"

#include <algorithm>
#include <utility>

#include "analysis/execution/comparison/shadows.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/structured.h"
#include "ir/walk.h"

namespace minir::execution {
namespace {

constexpr unsigned kLongestWay = 200;
constexpr int64_t kMostFaultsConsidered = 1500;

OpMap<Operation*> onlyCallsIn(const Survey& survey, SymbolTables& symbols) {
  OpMap<Operation*> calls;
  calls[survey.functions.front()] = nullptr;  // It is called from outside.
  for (Operation* function : survey.functions)
    walk(*function, [&](Operation& op) {
      const CallLike* call = op.as<CallLike>();
      Operation* callee = call ? symbols.lookup(op, call->callee(op)) : nullptr;
      if (!callee || !callee->is<FunctionLike>()) return;
      bool fits = call->arguments(op).size() == callee->region().arguments().size();
      auto [only, isFirst] = calls.insert(callee, &op);
      if (!isFirst || !fits) *only = nullptr;
    });
  return calls;
}

Conjunction isCase(const LinearExpr& selector, int64_t value) {
  return {selector - value, LinearExpr(value) - selector};
}

/// That a switch takes this way. Way 0 is the default.
void addCase(const LinearExpr& selector, Span<int64_t> cases, unsigned way, Formula& formula) {
  if (way > 0) return formula.push_back({isCase(selector, cases[way - 1])});
  for (int64_t value : cases) formula.push_back(negationOf(isCase(selector, value)));
}

/// That a slice reaches outside the whole, or is not as large as the part that goes into it.
Clause faultsOfSlice(Operation& op, Terms& terms) {
  const Sliced& sliced = *op.as<Sliced>();
  Slice slice = sliced.slice(op);
  SmallVector<bool> isDropped = sliced.droppedDims(op);
  Conjunction hasElements =
      mapToVector(slice.sizes, [&](MixedIndex size) { return terms.of(size) - 1; });
  Clause faults;
  for (unsigned dim = 0, partDim = 0; dim < slice.sizes.size(); ++dim) {
    LinearExpr first = terms.of(slice.offsets[dim]), size = terms.of(slice.sizes[dim]);
    faults.push_back({-size - 1});
    faults.emplace_back(hasElements).push_back(-first - 1);
    if (std::optional<int64_t> stride = slice.strides[dim].constant())
      faults.emplace_back(hasElements)
          .push_back(first + (size - 1) * *stride - terms.sizeOf(sliced.whole(op), dim));
    if (!isDropped[dim] && sliced.part(op)->definingOp() != &op)
      append(faults, negationOf(isCase(terms.sizeOf(sliced.part(op), partDim++) - size, 0)));
  }
  return faults;
}

}  // namespace

Paths::Paths(const Survey& survey, SymbolTables& symbols, Span<Parameter> parameters)
    : survey_(survey),
      numParameters_(parameters.size()),
      terms_(*survey.functions.front(), parameters, onlyCallsIn(survey, symbols)) {
  for (Operation* function : survey.functions)
    walk(*function, [&](Operation& op) {
      for (Block* successor : op.successors()) predecessors_[successor].push_back(op.block());
    });
}

/// What holds in a region of `owner`, given that `owner` runs.
void Paths::addEntry(Operation& owner, unsigned region, Formula& formula) {
  const LoopLike* loop = owner.as<LoopLike>();
  size_t numLoops = loop                     ? loop->inductionVariables(owner).size()
                    : owner.is<Structured>() ? owner.as<Structured>()->iteratorTypes(owner).size()
                                             : 0;
  for (unsigned index = 0; index < numLoops; ++index)
    formula.push_back({{terms_.counterOf(owner, index)}});
  if (numLoops > 0 || owner.is<ExecuteRegionOp>() || owner.is<AllocaScopeOp>()) return;

  if (auto branch = owner.as<IfOp>()) {
    formula.push_back(terms_.holds(branch.condition(), region == 0));
  } else if (auto guard = owner.as<AffineIfOp>()) {
    Conjunction tests = terms_.of(guard.condition().asMap(), owner.operands());
    for (unsigned index = 0; index < guard.condition().constraints().size(); ++index)
      if (guard.condition().isEquality(index)) tests.push_back(-tests[index]);
    formula.push_back(region == 0 ? Clause{tests} : negationOf(tests));
  } else if (auto choice = owner.as<IndexSwitchOp>()) {
    addCase(terms_.of(choice.selector()), choice.cases(), region, formula);
  } else {
    formula.push_back(terms_.unknownCondition());
    // The region of `tensor.generate` or `tensor.pad` runs for some elements of the result.
    auto type = owner.numResults() == 1 ? owner.result()->type().as<ShapedType>() : ShapedType();
    if (!type || !type.hasRank() || !(owner.is<GenerateOp>() || owner.is<PadOp>())) return;
    for (unsigned dim = 0; dim < type.rank(); ++dim)
      formula.push_back({{terms_.sizeOf(owner.result(), dim) - 1}});
    if (auto pad = owner.as<PadOp>()) {
      Clause& isPadded = formula.emplace_back();
      for (const MixedList& amounts : {pad.low(), pad.high()})
        for (MixedIndex amount : amounts) isPadded.push_back({terms_.of(amount) - 1});
    }
  }
}

void Paths::addEdge(Operation& branch, unsigned successor, Formula& formula) {
  if (auto conditional = branch.as<CondBranchOp>()) {
    formula.push_back(terms_.holds(conditional.condition(), successor == 0));
  } else if (auto choice = branch.as<SwitchOp>()) {
    std::vector<int64_t> cases;
    for (unsigned index = 0; index < choice.numCases(); ++index)
      cases.push_back(choice.caseValue(index).value());
    addCase(terms_.of(choice.selector()), cases, successor, formula);
  } else if (branch.successors().size() > 1) {
    formula.push_back(terms_.unknownCondition());
  }
}

/// Goes back for as long as there is only one way.
void Paths::addWayWithinRegion(Block& block, Formula& formula) {
  Block* at = &block;
  for (unsigned length = 0; !at->isEntry(); ++length) {
    const std::vector<Block*>& before = predecessors_[at];
    if (before.size() != 1 || length > kLongestWay)
      return formula.push_back(terms_.unknownCondition());
    std::span<Block*> targets = before.front()->successors();
    addEdge(*before.front()->back(), std::ranges::find(targets, at) - targets.begin(), formula);
    at = before.front();
  }
}

void Paths::addWayTo(Operation& op, Formula& formula) {
  Operation* at = &op;
  for (unsigned length = 0; at && length < kLongestWay; ++length) {
    addWayWithinRegion(*at->block(), formula);
    Operation& owner = *at->parentOp();
    if (&owner == survey_.functions.front()) return;
    if (!owner.is<FunctionLike>()) addEntry(owner, at->parentRegion()->index(), formula);
    at = owner.is<FunctionLike>() ? terms_.callOf(owner) : &owner;
  }
  formula.push_back(terms_.unknownCondition());
}

PathCondition Paths::closed(Formula formula) const {
  PathCondition condition{std::move(formula)};
  condition.isExact = terms_.close(condition.formula, condition.numVariables);
  return condition;
}

std::vector<PathCondition> Paths::waysTo(const Coverage& coverage, size_t index, int64_t need) {
  const Site& site = coverage[index];
  Operation& op = *site.op;
  Formula formula;
  if (site.kind == Site::Kind::Loop) {
    formula.push_back({{terms_.counterOf(op, site.index) - (need - 1)}});
  } else if (site.kind == Site::Kind::Comparison && op.numOperands() > 2) {
    formula.push_back(terms_.holds(op.operand(0), need == kLess));
  } else if (site.kind == Site::Kind::Comparison) {
    LinearExpr excess = terms_.of(op.operand(0));
    excess -= terms_.of(op.operand(1));
    formula.push_back({need == kLess      ? Conjunction{-excess - 1}
                       : need == kGreater ? Conjunction{excess - 1}
                                          : isCase(excess, 0)});
  } else if (need > 1) {
    formula.push_back(terms_.unknownCondition());
  }
  if (site.kind == Site::Kind::Edge) addEdge(op, site.index, formula);

  auto wayThrough = [&](const Site& inner) {
    Formula whole = formula;
    if (inner.kind == Site::Kind::Region) addEntry(*inner.op, inner.index, whole);
    if (inner.kind == Site::Kind::Loop) addEntry(*inner.op, 0, whole);
    addWayTo(*inner.op, whole);
    return closed(std::move(whole));
  };
  if (site.workers.empty()) return {wayThrough(site)};
  return mapToVector(site.workers, [&](size_t worker) { return wayThrough(coverage[worker]); });
}

Clause Paths::faultsOf(Operation& op) {
  Clause faults;
  auto addSubscripts = [&](Value* accessed, Span<LinearExpr> subscripts) {
    for (unsigned dim = 0; dim < subscripts.size(); ++dim)
      append(faults,
             Clause{{-subscripts[dim] - 1}, {subscripts[dim] - terms_.sizeOf(accessed, dim)}});
  };
  if (op.is<AffineLoadOp>() || op.is<AffineStoreOp>()) {
    Subscripted access = op.as<AffineAccess>()->access(op, 0);
    addSubscripts(access.buffer, terms_.of(access.map, access.operands));
  } else if (const IndexedAccess* access = op.as<IndexedAccess>()) {
    addSubscripts(access->accessed(op),
                  mapToVector(access->indices(op), [&](Value* index) { return terms_.of(index); }));
  } else if (op.is<Sliced>()) {
    faults = faultsOfSlice(op, terms_);
  } else if (auto loop = op.as<ForOp>(); loop && !loop.isUnsigned()) {
    faults = {{-terms_.of(loop.step())}};
  } else if (op.is<AssertOp>()) {
    faults = terms_.holds(op.operand(0), false);
  } else if (const Structured* nest = op.as<Structured>()) {
    std::optional<std::vector<OperandDim>> extents = nest->loopExtents(op);
    std::vector<AffineMap> maps = nest->indexingMaps(op);
    for (unsigned operand = 0; extents && operand < maps.size(); ++operand)
      for (unsigned dim = 0; dim < maps[operand].numResults(); ++dim) {
        AffineExpr subscript = maps[operand].result(dim);
        if (subscript.kind() != NodeKind::Dim) continue;
        OperandDim first = (*extents)[subscript.position()];
        LinearExpr excess = terms_.sizeOf(op.operand(operand), dim);
        excess -= terms_.sizeOf(op.operand(first.operand), first.dim);
        append(faults, negationOf(isCase(excess, 0)));
      }
  }
  return faults;
}

std::vector<Conjunction> Paths::certainTraps() {
  std::vector<Conjunction> traps;
  int64_t faultsLeft = kMostFaultsConsidered;
  BlockMap<Clause> seen;  // The ops of a block mostly have the same few subscripts.
  for (Operation* function : survey_.functions)
    walk(*function, [&](Operation& op) {
      for (Conjunction& fault : faultsOf(op)) {
        if (isCoveredBy(fault, seen[op.block()])) continue;
        if (--faultsLeft < 0) return WalkAction::Stop;
        seen[op.block()].push_back(fault);
        Formula formula{{fault}};
        addWayTo(op, formula);
        PathCondition condition = closed(std::move(formula));
        if (!condition.isExact) continue;
        for (Conjunction& shadow : darkShadowsOf(condition.formula, numParameters_)) {
          if (isCoveredBy(shadow, traps)) continue;
          std::erase_if(traps, [&](const Conjunction& old) { return isCoveredBy(old, {shadow}); });
          traps.push_back(std::move(shadow));
        }
      }
      return WalkAction::Continue;
    });
  return traps;
}

}  // namespace minir::execution
