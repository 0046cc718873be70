#include "tests/support/mutants.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "analysis/execution/equivalence.h"
#include "ir/affine_expr.h"
#include "ir/affine_map.h"
#include "ir/builder.h"
#include "ir/dialects/arith.h"
#include "ir/interfaces/accesses.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/symbol_table.h"
#include "ir/verifier.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

constexpr int kTriesForAMutant = 40;

/// Moves one result of one of the op's maps or sets by 1.
bool shiftMapResult(Operation& op, Random& random) {
  std::vector<unsigned> slots;
  for (unsigned slot = 0; slot < op.properties().size(); ++slot)
    if (op.property(slot).is<AffineMap>() || op.property(slot).is<IntegerSet>())
      slots.push_back(slot);
  if (slots.empty()) return false;
  unsigned slot = random.pick(slots);
  auto set = op.property(slot).as<IntegerSet>();
  AffineMap map = set ? set.asMap() : op.property(slot).as<AffineMap>();
  std::vector<AffineExpr> results = toVector(map.results());
  if (results.empty()) return false;
  AffineExpr& result = results[random.between(0, static_cast<int>(results.size()) - 1)];
  result = result + random.pick({-1, 1});
  map = map.withResults(results);
  op.setProperty(slot, set ? Attr(set.withMap(map)) : Attr(map));
  return true;
}

/// The same for one of these operands.
bool shiftIndex(Operation& op, ValueRange candidates, Random& random) {
  if (candidates.empty()) return false;
  Value* index = random.pick(toVector(candidates));
  Builder builder = Builder::before(op);
  Value* one = integerConstant(builder, index->type(), random.pick({-1, 1}));
  std::ranges::find(op.uses(), index, &Use::get)
      ->set(createBinary(builder, Opcode::AddI, index, one));
  return true;
}

bool changeBound(Operation& op, Random& random) {
  const LoopLike* loop = op.as<LoopLike>();
  if (!loop) return false;
  if (std::optional<RangeOperands> range = loop->rangeOperands(op))
    return shiftIndex(op, {range->lower->get(), range->upper->get()}, random);
  return shiftMapResult(op, random);
}

bool changeSubscript(Operation& op, Random& random) {
  const IndexedAccess* access = op.as<IndexedAccess>();
  if (access) return shiftIndex(op, access->indices(op), random);
  return op.is<AffineAccess>() && shiftMapResult(op, random);
}

/// Takes another value of the same type, from among those defined above.
bool changeOperand(Operation& op, Random& random) {
  if (op.numOperands() == 0) return false;
  Use& use = op.use(random.between(0, static_cast<int>(op.numOperands()) - 1));
  std::vector<Value*> others;
  for (Operation* at = &op; !at->is<FunctionLike>(); at = at->parentOp()) {
    append(others, at->block()->arguments());
    for (Operation* earlier = at->previous(); earlier; earlier = earlier->previous())
      append(others, earlier->results());
  }
  std::erase_if(others, [&](Value* other) {
    return other == use.get() || other->type() != use.get()->type();
  });
  if (!others.empty()) use.set(random.pick(others));
  return !others.empty();
}

bool changeOpcode(Operation& op, Random& random) {
  using enum Opcode;
  const std::array<std::vector<Opcode>, 2> kGroups = {
      {{AddI, SubI, MulI, AndI, OrI, XOrI, MinSI, MaxSI, MaxUI},
       {AddF, SubF, MulF, DivF, MaximumF, MaxNumF, MinimumF}}};
  for (std::vector<Opcode> group : kGroups) {
    if (!opcodeOf(&op) || std::erase(group, *opcodeOf(&op)) == 0) continue;
    Rewriter rewriter = Builder::before(op);
    rewriter.replace(op,
                     {createBinary(rewriter, random.pick(group), op.operand(0), op.operand(1))});
    return true;
  }
  return false;
}

bool changePredicate(Operation& op, Random& random) {
  if (op.numRegions() > 0 && !op.is<LoopLike>()) return shiftMapResult(op, random);
  if (opcodeOf(&op) != Opcode::CmpI && opcodeOf(&op) != Opcode::CmpF) return false;
  int count = opcodeOf(&op) == Opcode::CmpI ? 10 : 16;
  auto old = op.property(0).as<IntegerAttr>();
  op.setProperty(
      0, IntegerAttr::get(old.type(), (old.value() + random.between(1, count - 1)) % count));
  return true;
}

bool dropStore(Operation& op, Random&) {
  if (op.numResults() > 0 || (!op.is<AffineAccess>() && !op.is<IndexedAccess>())) return false;
  op.erase();
  return true;
}

/// A step on one loop, or on two that are nested or follow each other.
std::string drawStep(Operation& function, Random& random) {
  std::vector<Operation*> loops;
  walk(function, [&](Operation& op) {
    if (op.is<LoopLike>() && op.as<LoopLike>()->inductionVariables(op).size() == 1)
      loops.push_back(&op);
  });
  if (loops.empty()) return "";
  auto nameOf = [&](size_t index) {
    Operation& loop = *loops[std::min(index, loops.size() - 1)];
    return fmt::format("{}@{}", loop.as<LoopLike>()->inductionVariables(loop).front()->label(),
                       loop.context().sources().line(loop.loc()));
  };
  size_t first = random.between(0, static_cast<int>(loops.size()) - 1);
  std::string outer = nameOf(first), next = nameOf(first + 1);
  int size = random.pick({2, 4, 7, 16});
  switch (random.between(0, 4)) {
    case 0: return fmt::format("permute {},{}", next, outer);
    case 1: return fmt::format("tile {},{} {},{}", outer, next, size, size);
    case 2: return fmt::format("jam {} {}", outer, size);
    case 3: return fmt::format("fuse {} {}", outer, nameOf(first + random.between(1, 3)));
    default: return "parallelize " + outer;
  }
}

bool forceIllegalStep(const std::string& program, Operation& function, Random& random,
                      Mutant& mutant) {
  mutant.change = drawStep(function, random);
  std::vector<std::string> command{"opt", "-", "-f", mutant.function, "-e", mutant.change};
  if (mutant.change.empty() ||
      runCommand(command, program).err.find("(illegal)") == std::string::npos)
    return false;
  command.emplace_back("--force");
  CommandResult forced = runCommand(command, program);
  mutant.text = forced.out;
  return forced.status == 0;
}

std::vector<Operation*> functionsToMutate(Operation& module) {
  std::vector<Operation*> all, kernels;
  walk(module, [&](Operation& op) {
    if (!op.is<FunctionLike>() || op.region().empty()) return;
    all.push_back(&op);
    if (symbolName(op).value().starts_with("kernel")) kernels.push_back(&op);
  });
  return kernels.empty() ? all : kernels;
}

}  // namespace

std::optional<Mutant> mutate(const std::string& program, Random& random) {
  using Change = bool (*)(Operation&, Random&);
  const std::vector<std::pair<const char*, Change>> kinds = {
      {"bound", changeBound},   {"subscript", changeSubscript}, {"operand", changeOperand},
      {"opcode", changeOpcode}, {"predicate", changePredicate}, {"store", dropStore},
      {"step", nullptr}};
  for (int tries = 0; tries < kTriesForAMutant; ++tries) {
    TestModule module(program);
    std::vector<Operation*> functions = functionsToMutate(module.root());
    if (functions.empty()) break;
    Operation& function = *random.pick(functions);
    auto [kind, change] = random.pick(kinds);
    Mutant mutant{kind, std::string(symbolName(function).value())};
    if (!change) {
      for (int steps = 0; steps < 4; ++steps)
        if (forceIllegalStep(program, function, random, mutant)) return mutant;
      continue;
    }
    std::vector<Operation*> ops;
    walk(function.region(), [&](Operation& op) { ops.push_back(&op); });
    // Ops are drawn until one of them can be changed in this way.
    for (size_t draws = 0; draws < 4 * ops.size() && mutant.change.empty(); ++draws) {
      Operation& op = *random.pick(ops);
      std::string place =
          fmt::format("`{}` at line {}", op.name(), op.context().sources().line(op.loc()));
      if (change(op, random)) mutant.change = place;
    }
    if (mutant.change.empty() || verify(module.root())) continue;
    mutant.text = module.text();
    return mutant;
  }
  return std::nullopt;
}

Fate fateOf(const std::string& program, const Mutant& mutant, bool isAlone) {
  using execution::Verdict;
  TestModule before(program), after(mutant.text);
  bool runsOn = false;
  auto verdictWith = [&](const execution::ComparisonOptions& options) {
    Verdict verdict = Verdict::Same;
    for (const auto& function : execution::compareModules(before.root(), after.root(), options)) {
      if (function.verdict == Verdict::Different) return Verdict::Different;
      if (function.verdict == Verdict::NotChecked) verdict = Verdict::NotChecked;
      runsOn |= function.summary.find("no trial fits") != std::string::npos;
    }
    return verdict;
  };
  Verdict quick = verdictWith({.function = isAlone ? mutant.function : ""});
  if (quick == Verdict::Different) return Fate::Different;
  Verdict thorough = verdictWith({.trials = 1000, .seed = 1, .enoughSteps = 60'000'000});
  if (thorough == Verdict::Same) return Fate::Equivalent;
  if (thorough == Verdict::NotChecked && !runsOn) return Fate::Undecided;
  return quick == Verdict::Same ? Fate::Same : Fate::NotChecked;
}

}  // namespace minir
