// Pairs the functions of two programs, has each pair tried (trials.h), and words the verdicts.
#include "analysis/execution/equivalence.h"

#include <algorithm>
#include <utility>

#include "analysis/execution/comparison/named_globals.h"
#include "analysis/execution/comparison/trials.h"
#include "ir/containers/hash_map.h"
#include "ir/context.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/structured.h"
#include "ir/symbol_table.h"
#include "ir/walk.h"

namespace minir::execution {
namespace {

/// The same type, or a tensor and a memref that can hold the same. Contexts may differ.
bool canStandFor(Type before, Type after) {
  auto old = before.as<ShapedType>(), changed = after.as<ShapedType>();
  if (!old || !changed) return before.str() == after.str();
  return old.hasRank() == changed.hasRank() && old.shape() == changed.shape() &&
         canStandFor(old.elementType(), changed.elementType());
}

bool haveComparableSignatures(Operation& before, Operation& after) {
  FunctionType old = before.as<FunctionLike>()->functionType(before);
  FunctionType changed = after.as<FunctionLike>()->functionType(after);
  return std::ranges::equal(old.inputs(), changed.inputs(), canStandFor) &&
         std::ranges::equal(old.results(), changed.results(), canStandFor);
}

std::string symbolSpelling(const Operation& symbol) {
  StringAttr name = symbolName(symbol);
  return name ? SymbolRefAttr::get(symbol.context(), name.value()).str() : "";
}

using NamedSymbols = std::vector<std::pair<std::string, Operation*>>;

/// Each as `@f` or `@inner::@f`. A name that recurs gets a number.
NamedSymbols symbolsIn(Operation& module, bool (*isWanted)(Operation&)) {
  NamedSymbols symbols;
  HashMap<std::string, int64_t> uses;
  walk(module, [&](Operation& op) {
    if (isWanted(op)) {
      std::string name = symbolSpelling(op);
      for (Operation* outer = op.parentOp(); outer && outer->parentOp(); outer = outer->parentOp())
        if (symbolName(*outer)) name = fmt::format("{}::{}", symbolSpelling(*outer), name);
      if (int64_t count = ++uses[name]; count > 1) name += fmt::format(" ({})", count);
      symbols.emplace_back(name, &op);
    }
    return op.is<FunctionLike>() ? WalkAction::Skip : WalkAction::Continue;
  });
  return symbols;
}

NamedSymbols definedFunctions(Operation& module) {
  return symbolsIn(module,
                   [](Operation& op) { return op.is<FunctionLike>() && !op.region().empty(); });
}

/// An entry for each public global that the first program defines and the second does not offer
/// alike.
std::vector<FunctionComparison> comparePublicGlobals(Operation& before, Operation& after,
                                                     const ComparisonOptions& options) {
  auto isGlobal = [](Operation& op) { return op.is<GlobalOp>(); };
  HashMap<std::string, Operation*> counterparts;
  for (auto& [name, global] : symbolsIn(after, isGlobal)) counterparts[name] = global;
  std::vector<FunctionComparison> results;
  for (auto& [name, op] : symbolsIn(before, isGlobal)) {
    auto global = op->as<GlobalOp>();
    if (!isPublicSymbol(*op) || !global.initialValue()) continue;
    FunctionComparison result{.name = name, .loc = op->loc()};
    if (!judgeDefinition(global, counterparts[name], options, result))
      results.push_back(std::move(result));
  }
  return results;
}

Operation& outermost(Operation& op) {
  Operation* outer = &op;
  while (outer->parentOp()) outer = outer->parentOp();
  return *outer;
}

/// The globals that may hold something else than at the start, by the time a function is called.
OpSet findWritableGlobals(Operation& module, SymbolTables& symbols) {
  auto isLoad = [](Use& use) {
    Operation& user = *use.owner();
    return user.numResults() == 1 && (user.is<LoadOp>() || user.is<AffineAccess>());
  };
  OpSet writable;
  walk(module, [&](Operation& op) {
    Operation* global = op.is<GlobalOp>() && isPublicSymbol(op) ? &op : nullptr;
    if (auto reference = op.as<GetGlobalOp>())
      for (Use& use : op.result()->uses())
        if (!isLoad(use)) global = symbols.lookup(op, reference.global());
    if (global && global->is<GlobalOp>() && !global->as<GlobalOp>().isConstant())
      writable.insert(global);
  });
  return writable;
}

/// "this loop", "the `else` of this `scf.if`", "the branch from here to its successor 1".
std::string describe(const Site& site) {
  Operation& op = *site.op;
  if (site.kind == Site::Kind::Comparison) return fmt::format("this `{}`", op.name());
  if (site.kind == Site::Kind::Edge)
    return fmt::format("the way from this `{}` to its successor {}", op.name(), site.index);
  if (site.kind == Site::Kind::Loop && op.is<Structured>())
    return fmt::format("loop {} of this `{}`", site.index, op.name());
  if (op.is<LoopLike>() || op.numRegions() == 1)
    return fmt::format("the body of this `{}`", op.name());
  if (op.name().ends_with(".if"))
    return fmt::format("the `{}` of this `{}`", site.index == 0 ? "then" : "else", op.name());
  return fmt::format("region {} of this `{}`", site.index, op.name());
}

class ProgramComparison {
 public:
  struct Pair {
    std::string name;
    Operation* before = nullptr;
    Operation* after = nullptr;
  };

  ProgramComparison(Operation& before, Operation& after, const ComparisonOptions& options)
      : options_(options) {
    HashMap<std::string, Operation*> counterparts;
    for (auto& [name, function] : definedFunctions(after)) {
      counterparts[name] = function;
      after_.outlines[function] = outliner_.outline(*function, after_.coverage);
    }
    for (auto& [name, function] : definedFunctions(before)) {
      before_.outlines[function] = outliner_.outline(*function, before_.coverage);
      pairs_.push_back({name, function, counterparts[name]});
      if (pairs_.back().after) match(pairs_.back());
    }
    before_.writableGlobals = findWritableGlobals(before, before_.program.symbols);
    for (Side* side : {&before_, &after_}) {
      side->program.coverage = &side->coverage;
      if (options.makeExecutor) side->executor = options.makeExecutor();
    }
  }

  /// By name.
  const std::vector<Pair>& pairs() const { return pairs_; }

  void match(const Pair& pair) {
    Outline &old = before_.outlines[pair.before], &changed = after_.outlines[pair.after];
    markChanges(old, changed);
    before_.unchanged.erase(pair.before);
    if (old.fingerprint != changed.fingerprint) return;
    before_.unchanged.insert(pair.before);
    after_.unchanged.insert(pair.after);
  }

  std::vector<FunctionComparison> compare(Span<Pair> wanted) {
    for (const Pair& pair : wanted) {
      if (!isComparable(pair)) continue;
      before_.comparedAlone.insert(pair.before);
      after_.comparedAlone.insert(pair.after);
    }
    std::vector<FunctionComparison> results;
    std::vector<std::vector<Gap>> gaps;
    for (const Pair& pair : wanted) {
      results.push_back({.name = pair.name, .loc = pair.before->loc()});
      gaps.push_back(tryPair(pair, results.back()));
    }
    for (size_t index = 0; index < results.size(); ++index)
      if (results[index].summary.empty()) conclude(results[index], gaps[index]);
    return results;
  }

  static bool isComparable(const Pair& pair) {
    return pair.after && haveComparableSignatures(*pair.before, *pair.after);
  }

 private:
  std::vector<Gap> tryPair(const Pair& pair, FunctionComparison& result) {
    if (pair.after && isPublicSymbol(*pair.before) && !isPublicSymbol(*pair.after)) {
      result.verdict = Verdict::Different;
      result.summary = "DIFFERENT by its absence: in the second program it is no longer public";
      return {};
    }
    if (isComparable(pair)) {
      Contestant before(before_, *pair.before), after(after_, *pair.after);
      return FunctionTrials(options_, before, after, result).run();
    }
    bool isLost = !pair.after && isPublicSymbol(*pair.before);
    if (isLost) result.verdict = Verdict::Different;
    result.summary = isLost ? "DIFFERENT by its absence: the second program does not define it"
                     : pair.after ? "not checked: its signature has changed"
                                  : "not checked: the second program does not define it";
    return {};
  }

  void conclude(FunctionComparison& result, Span<Gap> gaps) const {
    auto gap =
        std::ranges::find_if(gaps, [](auto& one) { return !one.goal.isMet(one.side->coverage); });
    if (gap == gaps.end() && result.trials > 0) {
      result.verdict = Verdict::Same;
      std::string tolerance = result.tolerance > 0
                                  ? fmt::format(", to a relative tolerance of {}", result.tolerance)
                                  : "";
      result.summary = fmt::format("same on {}{} (tested, not proved)",
                                   counted(result.trials, "input"), tolerance);
      return;
    }
    if (gap == gaps.end())
      gap = gaps.begin();  // It has run for a caller, but not for this function.
    const Site& site = gap->side->coverage[gap->goal.site];
    bool isSelect = site.kind == Site::Kind::Comparison;
    std::string what = isSelect ? fmt::format("never had a {} condition", gap->goal.need == kLess)
                       : gap->goal.need > 1 && site.reach > 0 ? "never ran more than once"
                       : site.workers.empty()                 ? "never ran"
                                                              : "never did any work";
    std::string_view program = gap->side == &before_ ? "first" : "second";
    result.summary = fmt::format("not checked: in the {} program, {} at line {} {}", program,
                                 site.op->is<LoopLike>() || site.op->is<Structured>() ? "the loop"
                                 : isSelect                                           ? "a select"
                                                                                      : "a branch",
                                 site.op->context().sources().line(site.op->loc()), what);
    result.cause = error(site.op->loc(), "{} {}", describe(site), what);
    result.cause->help =
        gap->help.empty() ? "give an input that leads there with --arg" : gap->help;
  }

  const ComparisonOptions& options_;
  Outliner outliner_;
  Side before_{Role::Original};
  Side after_{Role::Transformed};
  std::vector<Pair> pairs_;
};

}  // namespace

FunctionComparison compareFunctions(Operation& before, Operation& after,
                                    const ComparisonOptions& options) {
  ProgramComparison comparison(outermost(before), outermost(after), options);
  ProgramComparison::Pair pair{symbolSpelling(before), &before, &after};
  comparison.match(pair);
  return comparison.compare({pair}).front();
}

std::vector<FunctionComparison> compareModules(Operation& before, Operation& after,
                                               const ComparisonOptions& options) {
  ProgramComparison comparison(before, after, options);
  std::vector<ProgramComparison::Pair> wanted;
  for (const ProgramComparison::Pair& pair : comparison.pairs()) {
    StringAttr symbol = symbolName(*pair.before);
    if (options.function.empty()
            ? isPublicSymbol(*pair.before) || ProgramComparison::isComparable(pair)
            : symbol && symbol.value() == options.function)
      wanted.push_back(pair);
  }
  std::vector<FunctionComparison> results;
  if (options.function.empty()) results = comparePublicGlobals(before, after, options);
  append(results, comparison.compare(wanted));
  return results;
}

}  // namespace minir::execution
