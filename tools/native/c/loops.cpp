// Counted loops. A carried value is a variable that is declared before its loop.
//
//   %r = affine.for %i = 0 to %n iter_args(%s = %x) {      float s = x;
//     affine.yield %next                              =>   for (int64_t i = 0; i < n; ++i) {
//   }                                                        s = next;
//
// The outermost parallel loop gets OpenMP's pragma, unless the order of its iterations would show:
// in what they print, or in the rounding of a sum.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/dependence/dependences.h"
#include "analysis/loops/trip_count.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/dialects/vector.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "tools/native/c/function.h"
#include "tools/native/c/numbers.h"
#include "transforms/support/commit.h"

namespace minir::native {
namespace {

constexpr std::string_view kAllowPragmas =
    "// Without -fopenmp, the parallel loops run in order.\n"
    "#pragma GCC diagnostic ignored \"-Wunknown-pragmas\"";

/// An empty statement that a vectorizer does not move past. GCC 12 has no pragma that keeps it from
/// one loop, and an attribute would hold for all loops of the function.
constexpr std::string_view kKeepInOrder =
    "// GCC 12 may vectorize a loop wrongly if its iterations depend on each other.\n"
    "#ifdef __clang__\n#define MINIR_KEEP_IN_ORDER\n"
    "#else\n#define MINIR_KEEP_IN_ORDER __asm__(\"\")\n#endif";

/// Judges whether an index is so small that no run is long enough to count from it to an overflow.
class ModestIndices {
 public:
  bool has(MixedIndex index) {
    if (std::optional<int64_t> number = index.constant())
      return *number > -kLimit && *number < kLimit;
    if (--budget_ < 0) return false;
    Operation* op = index.value->definingOp();
    if (!op) return isInductionVariable(index.value);
    if (op->is<AffineApplyOp>() || op->is<AffineMinOp>() || op->is<AffineMaxOp>())
      return has(AffineMapHandle{{op}}.applied());
    if (opcodeOf(op) == Opcode::IndexCast) return op->operand(0)->type().bitWidth() <= 32;
    return op->is<MemRefDimOp>();
  }

  /// Whether the index can be stepped with no check.
  bool has(const LoopBoundMaps& bounds) {
    return has(bounds.step) && (has(bounds.lower) || has(bounds.upper));
  }

 private:
  static constexpr int64_t kLimit = 1 << 24;

  bool has(const AppliedMap& applied) {
    return std::ranges::all_of(applied.operands, [&](Value* operand) { return has(operand); }) &&
           std::ranges::all_of(applied.map.results(),
                               [&](AffineExpr expr) { return hasConstantsOf(expr); });
  }
  bool hasConstantsOf(AffineExpr expr) {
    if (!expr.isBinary()) return !expr.isConstant() || has(expr.value());
    return --budget_ >= 0 && hasConstantsOf(expr.lhs()) && hasConstantsOf(expr.rhs());
  }
  bool isInductionVariable(Value* value) {
    Operation& owner = *value->parentBlock()->parentOp();
    const LoopLike* loop = owner.as<LoopLike>();
    if (!loop || !contains(loop->inductionVariables(owner), value)) return false;
    std::optional<LoopBoundMaps> bounds = loop->bounds(owner, value->index());
    return bounds && has(bounds->step) && has(bounds->lower);
  }

  int budget_ = 128;
};

/// Opens the `for` of one induction variable, inside a scope of its own.
void openLoop(Operation& op, Value* variable, const std::string& pragma, Function& function) {
  File& file = function.file;
  Type type = variable->type();
  std::optional<LoopBoundMaps> bounds = op.as<LoopLike>()->bounds(op, variable->index());
  auto loop = op.as<ForOp>();
  if (!loop && !bounds) file.refuse(fmt::format("`{}`", op.name()));
  declaration(file, type);
  bool isUnsigned = loop && loop.isUnsigned();
  auto read = [&](Value* value) {
    return isUnsigned ? asUnsigned(function.typed(value)) : asSigned(function.typed(value));
  };
  Expr lower = loop ? read(loop.lower()) : function.extremeOf(bounds->lower, /*isLargest=*/true);
  Expr upper = loop ? read(loop.upper()) : function.extremeOf(bounds->upper, /*isLargest=*/false);
  Expr step = loop ? read(loop.step()) : function.of(bounds->step);

  function.beginScope();
  if (!pragma.empty()) function.line(pragma);
  if (!isUnsigned && !isBool(type) &&
      (step.number == 1 || type.bitWidth() < 63 || (bounds && ModestIndices().has(*bounds)))) {
    Expr index(function.newNameFor(variable, variable->name() ? "" : "i"));
    function.alias(variable, index);
    return function.open(
        fmt::format("for (int64_t {} = {}; {}; {})", index, lower, infix(index, "<", upper),
                    step.number == 1 ? "++" + index.text : fmt::format("{} += {}", index, step)));
  }
  Expr trip(function.newNameFor(variable, "_trip"));
  Expr count = file.call(isUnsigned ? "trip_count_unsigned" : "trip_count", {lower, upper, step});
  function.open(fmt::format("for (uint64_t {0} = 0; {0} < {1}; ++{0})", trip, count));
  function.define(variable, wrapTo(file, type,
                                   infix(castTo("uint64_t", lower), "+",
                                         infix(trip, "*", castTo("uint64_t", step)))));
}

/// GCC 12 at -O3 can give wrong results for a loop that carries a dependence through memory, if it
/// vectorizes several neighbouring accesses as a group. It unrolls short inner loops first:
///
///   for i, for j = 1 to 7:  A[i][j] += A[i - 1][j - 1]
bool mayBeVectorizedWrongly(Operation& loop, Program& program) {
  constexpr uint64_t kMostUnrolledTrips = 16;
  bool becomesInnermost = walk(loop.region(), [&](Operation& op) {
    bool stays = op.is<LoopLike>() && getConstantTripCount(op).value_or(0) > kMostUnrolledTrips;
    return stays ? WalkAction::Stop : WalkAction::Continue;
  });
  if (!becomesInnermost) return false;
  OrRefusal<bool> carries = tryPlan([&]() -> OrRefusal<bool> {
    return Dependences(program.memory, loop).findCarriedInMemory(loop).has_value();
  });
  return !carries || *carries;
}

void writeNest(Operation& op, std::string pragma, Function& function,
               FunctionRef<void(Operation&)> leave) {
  ValueRange variables = op.as<LoopLike>()->inductionVariables(op);
  bool wasInParallelLoop =
      std::exchange(function.isInParallelLoop, function.isInParallelLoop || !pragma.empty());
  for (Value* variable : variables) openLoop(op, variable, std::exchange(pragma, ""), function);
  if (mayBeVectorizedWrongly(op, function.program)) {
    function.file.addPragma(kKeepInOrder);
    function.line("MINIR_KEEP_IN_ORDER;");
  }
  function.writeRegion(op.region(), leave);
  for (size_t level = 0; level < variables.size(); ++level) {
    function.close();
    function.endScope();
  }
  function.isInParallelLoop = wasInParallelLoop;
}

void writeSequentialLoop(Operation& op, Function& function) {
  const LoopLike& loop = *op.as<LoopLike>();
  ValueRange carried = loop.carriedArguments(op), inits = loop.inits(op);
  for (size_t index = 0; index < carried.size(); ++index)
    function.variableFor(carried[index], function.of(inits[index]));
  writeNest(op, "", function,
            [&](Operation& yield) { function.assignAll(carried, yield.operands()); });
  for (Value* result : op.results()) function.alias(result, function.of(carried[result->index()]));
}

/// Nothing for `Assign`.
std::optional<Opcode> opcodeOfReduction(ReductionKind kind) {
  using enum Opcode;
  constexpr std::array kOpcodes = {AddF,  AddI,  AndI,     Select,  MaximumF, MaxNumF,
                                   MaxSI, MaxUI, MinimumF, MinNumF, MinSI,    MinUI,
                                   MulF,  MulI,  OrI,      XOrI};
  return kind == ReductionKind::Assign ? std::nullopt
                                       : std::optional(kOpcodes[static_cast<size_t>(kind)]);
}

/// How a result is reduced, if that is by one op.
std::optional<ReductionKind> reductionKindOf(Operation& op, unsigned result) {
  if (auto loop = op.as<AffineParallelOp>()) return loop.reduction(result);
  Block& block = op.as<ParallelOp>().reduce().combiner(result);
  Operation& only = *block.front();
  bool isOneOp = only.is<Combiner>() && only.next() == block.back() &&
                 block.back()->operand(0) == only.result() &&
                 contains(only.operands(), block.argument(0)) &&
                 contains(only.operands(), block.argument(1));
  return isOneOp ? std::optional(only.as<Combiner>()->reductionKind(only)) : std::nullopt;
}

/// The clause by which threads share a result; "" if their order could change its bits.
std::string reductionClause(Operation& op, Value* result, Function& function) {
  std::optional<ReductionKind> kind = reductionKindOf(op, result->index());
  Type type = result->type();
  if (!kind || kind == ReductionKind::Assign ||
      !(type.isIntegerOrIndex() ||
        (type.isFloat() && (kind == ReductionKind::MaximumF || kind == ReductionKind::MinimumF))))
    return "";
  File& file = function.file;
  std::string name = fmt::format("reduce_{}_{}", reductionName(*kind), typeWord(file, type));
  file.define(name, [&] {
    Expr combined = compute(file, *opcodeOfReduction(*kind),
                            {{Expr("omp_out"), type}, {Expr("omp_in"), type}}, type);
    return fmt::format(
        "#pragma omp declare reduction({} : {} : omp_out = {}) \\\n    initializer(omp_priv = {})",
        name, declaration(file, type), combined,
        numberLiteral(file, type, reductionIdentity(*kind, type).numberParts()[0]));
  });
  return fmt::format(" reduction({} : {})", name, function.of(result));
}

std::string pragmaFor(Operation& op, Function& function) {
  bool isSilent = !function.program.prints || walk(op, [](Operation& nested) {
    return nested.is<VectorPrintOp>() || nested.is<CallLike>() ? WalkAction::Stop
                                                               : WalkAction::Continue;
  });
  if (function.isInParallelLoop || !isSilent || op.as<LoopLike>()->inductionVariables(op).empty())
    return "";
  std::string pragma = "#pragma omp parallel for";
  for (Value* result : op.results()) {
    std::string clause = reductionClause(op, result, function);
    if (clause.empty()) return "";
    function.file.addPragma(kAllowPragmas);
    pragma += clause;
  }
  function.file.addPragma(kAllowPragmas);
  function.program.isParallel = true;
  return pragma;
}

void writeReductionStep(Operation& op, Value* result, Value* part, Function& function) {
  Typed total = function.typed(result);
  if (auto loop = op.as<AffineParallelOp>()) {
    std::optional<Opcode> opcode = opcodeOfReduction(loop.reduction(result->index()));
    return function.assign(total.expr, opcode ? compute(function.file, *opcode,
                                                        {total, function.typed(part)}, total.type)
                                              : function.of(part));
  }
  Block& combiner = op.as<ParallelOp>().reduce().combiner(result->index());
  function.alias(combiner.argument(0), total.expr);
  function.alias(combiner.argument(1), function.of(part));
  function.writeOps(combiner);
  function.assign(total.expr, function.of(combiner.back()->operand(0)));
}

/// Clang takes a vector that threads share to be aligned to its whole size, whatever its type says.
/// So the loop reads copies that are. Returns what the values stood for before.
std::vector<std::pair<Value*, Expr>> alignSharedVectors(Operation& loop, Function& function) {
  std::vector<std::pair<Value*, Expr>> originals;
  ValueSet seen;
  forEachCapture(loop, [&](Use& use) {
    Value* value = use.get();
    if (!isMachineVector(value->type()) || !seen.insert(value)) return;
    originals.emplace_back(value, function.of(value));
    std::string name = function.newNameFor(value, "_shared");
    std::string type = declaration(function.file, value->type());
    function.declare(
        name, fmt::format("_Alignas(sizeof({0})) {0} {1} = {2};", type, name, function.of(value)),
        /*isIndirect=*/false);
    function.rebind(value, Expr(name));
  });
  return originals;
}

void writeParallelLoop(Operation& op, Function& function) {
  auto affine = op.as<AffineParallelOp>();
  if (op.numResults() > 0 && !affine && !op.is<ParallelOp>())
    function.file.refuse(fmt::format("`{}` with results", op.name()));
  for (Value* result : op.results()) {
    Attr start = affine ? affine.reductionStart(result->index()) : Attr();
    function.variableFor(
        result, start    ? numberLiteral(function.file, result->type(), start.numberParts()[0])
                : affine ? zeroOf(function.file, result->type())
                         : function.of(op.as<ParallelOp>().inits()[result->index()]));
  }
  std::string pragma = pragmaFor(op, function);
  std::vector<std::pair<Value*, Expr>> originals;
  if (!pragma.empty()) originals = alignSharedVectors(op, function);
  writeNest(op, pragma, function, [&](Operation& exit) {
    for (Value* result : op.results())
      writeReductionStep(op, result, exit.operand(result->index()), function);
  });
  for (const auto& [value, expr] : originals) function.rebind(value, expr);
}

}  // namespace

bool writeLoop(Operation& op, Function& function) {
  const LoopLike* loop = op.as<LoopLike>();
  if (loop && loop->isParallel(op))
    writeParallelLoop(op, function);
  else if (loop && !loop->inductionVariables(op).empty() &&
           op.numResults() == loop->inits(op).size())
    writeSequentialLoop(op, function);
  else
    return false;
  return true;
}

}  // namespace minir::native
