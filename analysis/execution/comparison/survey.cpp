#include "analysis/execution/comparison/survey.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/execution/code_builder.h"
#include "analysis/execution/datum.h"
#include "analysis/execution/jitter.h"
#include "ir/affine_expr.h"
#include "ir/checked.h"
#include "ir/constants.h"
#include "ir/containers/hash_map.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/scalar_op.h"
#include "ir/walk.h"

namespace minir::execution {
namespace {

constexpr size_t kMostOpsUndone = 6;
constexpr int64_t kMostLanes = 16;
/// No loop can be run up to the end of a wider type.
constexpr unsigned kWidestTypeToFill = 16;

/// A tolerance of less than one of a number's last place would be none.
double fastMathToleranceOf(Type type) {
  switch (NumberType::of(type).format) {
    case FloatFormat::BF16: return 0.1;
    case FloatFormat::F16: return 0.03;
    case FloatFormat::F32: return 1e-4;
    case FloatFormat::F64: return 1e-8;
    default: return 0;
  }
}

std::optional<Landmark> landmarkOf(Attr constant) {
  if (auto elements = constant.as<DenseElementsAttr>(); elements && elements.isSplat())
    constant = elements.elementAt(0);
  if (auto integer = constant.as<IntegerAttr>()) return Landmark::ofInteger(integer.value());
  if (auto real = constant.as<FloatAttr>()) return Landmark::ofReal(real.value());
  return std::nullopt;
}

/// The value of an op's other operand, given its result and its constant operand.
std::optional<Landmark> undo(Opcode opcode, Landmark result, Landmark constant, bool isOnLeft) {
  using enum Opcode;
  CheckedInt r = result.integer, c = constant.integer;
  switch (opcode) {  // clang-format off
    case AddF: return Landmark::ofReal(result.real - constant.real);
    case SubF: return Landmark::ofReal(constant.real + (isOnLeft ? -result.real : result.real));
    case MulF: return Landmark::ofReal(result.real / constant.real);
    case DivF: return Landmark::ofReal(isOnLeft ? constant.real / result.real
                                                : constant.real * result.real);
    case AddI: return Landmark::ofInteger((r - c).orMax());
    case SubI: return Landmark::ofInteger((isOnLeft ? c - r : c + r).orMax());
    case MulI: return Landmark::ofReal(std::trunc(result.real / constant.real));
    case DivSI: case DivUI: case FloorDivSI: return Landmark::ofInteger((r * c).orMax());
    case XOrI: return Landmark::ofInteger(result.integer ^ constant.integer);
    default: return std::nullopt;
  }  // clang-format on
}

class Surveyor {
 public:
  Surveyor(Survey& survey, SymbolTables& symbols) : survey_(survey), symbols_(symbols) {}

  void visitAll(Operation& function) {
    reach(&function);
    for (size_t next = 0; next < survey_.functions.size(); ++next)
      visit(*survey_.functions[next], 0);
    if (mayRound_) survey_.floats.tolerance = coarsestTolerance_;
  }

 private:
  void reach(Operation* symbol) {
    if (!symbol || !reached_.insert(symbol)) return;
    if (!symbol->is<FunctionLike>()) return survey_.globals.push_back(symbol);
    if (!symbol->region().empty()) survey_.functions.push_back(symbol);
  }

  /// Gathers the numbers in a type or an attribute.
  void scan(Interned node) {
    if (!node || !isScanned_.insert(node.node()).second) return;
    if (node.is<DenseElementsAttr>() || node.is<IntegerAttr>() || node.is<FloatAttr>()) {
      std::optional<Landmark> number = landmarkOf(Attr(node.node()));
      if (number && Attr(node.node()).type().elementTypeOrSelf().isFloat())
        survey_.reals.push_back(*number);
      else if (number)
        survey_.integers.push_back(number->integer);
      if (number && Attr(node.node()).type().isIndex())
        survey_.distances.push_back(number->integer);
      return;
    }
    if (node.kind() == NodeKind::Constant) append(survey_.distances, node.numberParts());
    if (node.is<ShapedType>() || node.is<DenseArrayAttr>() || node.kind() == NodeKind::Constant)
      append(survey_.integers, node.numberParts());
    survey_.hasTensors |= node.is<TensorType>();
    for (Type part : node.typeParts()) scan(part);
    for (Attr part : node.attrParts()) scan(part);
    for (AffineExpr part : node.exprParts()) scan(part);
  }

  /// Those of constraints such as `20 - d0 >= 0`.
  void addThresholds(IntegerSet set) {
    std::vector<int64_t> zeros(set.numInputs());
    for (AffineExpr constraint : set.constraints())
      if (int64_t offset = evaluate(constraint, zeros, zeros).value_or(0); offset != INT64_MIN)
        append(survey_.thresholds,
               Span<Landmark>{Landmark::ofInteger(offset), Landmark::ofInteger(-offset)});
  }

  /// Where a narrow type wraps, and the ties that an op rounds away from 0.
  void addUnwrittenConstants(Operation& op) {
    using enum Opcode;
    std::optional<Opcode> opcode = opcodeOf(&op);
    if (opcode == TruncI || opcode == IndexCast || opcode == IndexCastUI) {
      unsigned width = NumberType::of(op.result()->type()).width;
      if (width <= kWidestTypeToFill)
        append(survey_.integers, Span<int64_t>{int64_t{1} << (width - 1), int64_t{1} << width});
    } else if (opcode == Round || opcode == RoundEven) {
      double tie = opcode == Round ? 2.5 : 1.5;
      append(survey_.thresholds, Span<Landmark>{Landmark::ofReal(tie), Landmark::ofReal(-tie)});
    }
  }

  void visit(Operation& op, unsigned loopDepth) {
    addUnwrittenConstants(op);
    for (Attr property : op.properties()) scan(property);
    for (Value* result : op.results()) {
      scan(result->type());
      coarsestTolerance_ = std::max(coarsestTolerance_, fastMathToleranceOf(result->type()));
    }
    mayRound_ |= mayRoundOtherwise(op);
    survey_.floats.ignoresSignOfZero |= hasFlag(op, FastMath::NoSignedZeros);
    survey_.floats.assumesFinite |= assumesFinite(op);
    survey_.hasEvents |= mayBeEvent(op, symbols_);
    if (isComparison(op)) append(survey_.thresholds, thresholdsOf(op));
    if (auto choice = op.as<IndexSwitchOp>())
      append(survey_.thresholds, mapToVector(choice.cases(), Landmark::ofInteger));
    if (auto choice = op.as<SwitchOp>())
      for (unsigned index = 0; index < choice.numCases(); ++index)
        survey_.thresholds.push_back(Landmark::ofInteger(choice.caseValue(index).value()));
    if (auto guard = op.as<AffineIfOp>()) addThresholds(guard.condition());
    if (const CallLike* call = op.as<CallLike>()) reach(symbols_.lookup(op, call->callee(op)));
    if (const GlobalReference* reference = op.as<GlobalReference>())
      reach(symbols_.lookup(op, reference->global(op)));
    if (const Allocation* allocation = op.as<Allocation>();
        allocation && !allocation->isOnStack(op))
      ++survey_.allocations;
    if (op.is<DeallocOp>()) ++survey_.deallocations;
    if (const LoopLike* loop = op.as<LoopLike>())
      loopDepth += std::max<size_t>(loop->inductionVariables(op).size(), 1);
    survey_.loopDepth = std::max(survey_.loopDepth, loopDepth);
    for (Region& region : op.regions())
      for (Block& block : region.blocks())
        for (Operation& nested : block.ops()) visit(nested, loopDepth);
  }

  Survey& survey_;
  SymbolTables& symbols_;
  OpSet reached_;
  HashMap<const Node*, bool> isScanned_;
  bool mayRound_ = false;
  double coarsestTolerance_ = 0;
};

}  // namespace

Landmark Landmark::ofReal(double value) {
  return {std::abs(value) < 0x1p63 ? static_cast<int64_t>(value) : 0, value};
}

Survey::Survey(Operation& function, SymbolTables& symbols) {
  Surveyor(*this, symbols).visitAll(function);
  std::erase(integers, kDynamic);
  std::ranges::sort(integers);
  integers.erase(std::unique(integers.begin(), integers.end()), integers.end());
}

bool mayBeEvent(Operation& op, SymbolTables& symbols) {
  const CallLike* call = op.as<CallLike>();
  if (!call) return !op.isKnown();
  Operation* callee = symbols.lookup(op, call->callee(op));
  return callee && callee->is<FunctionLike>() && callee->region().empty() &&
         !runtimeAction(op, call->callee(op).root());
}

bool assumesFinite(const Operation& op) {
  return hasFlag(op, FastMath::NoNaNs) || hasFlag(op, FastMath::NoInfs);
}

bool isComparison(const Operation& op) {
  using enum Opcode;
  std::optional<Opcode> opcode = opcodeOf(&op);
  return opcode && contains(Span<Opcode>{CmpI, CmpF, MaxSI, MinSI, MaxUI, MinUI, MaximumF, MinimumF,
                                         MaxNumF, MinNumF, Select},
                            *opcode);
}

std::vector<Landmark> thresholdsOf(const Operation& comparison) {
  std::vector<Landmark> found;
  if (opcodeOf(&comparison) == Opcode::Select) return found;
  for (Value* operand : comparison.operands())
    if (auto lanes = constantValue(operand).as<DenseElementsAttr>(); lanes && !lanes.isSplat()) {
      int64_t count =
          std::min(View{.sizes = toVector(lanes.type().shape())}.numElements(), kMostLanes);
      for (int64_t lane = 0; lane < count; ++lane)
        if (std::optional<Landmark> value = landmarkOf(lanes.elementAt(lane)))
          found.push_back(*value);
      return found;
    }
  for (const Operation* op = &comparison; opcodeOf(op) && found.size() < kMostOpsUndone;) {
    unsigned variable = 0;
    if (op->numOperands() == 2) {
      variable = constantValue(op->operand(0)) ? 1 : 0;
      std::optional<Landmark> value = landmarkOf(constantValue(op->operand(1 - variable)));
      if (value && op != &comparison)
        value = undo(*opcodeOf(op), found.back(), *value, /*isOnLeft=*/variable == 1);
      if (!value) break;
      found.push_back(*value);
    } else {
      // A cast keeps the value, more or less. Either sign is worth a try after the others.
      bool isCast = op->operand(0)->type() != op->result()->type();
      found.push_back(isCast ? found.back() : Landmark::ofReal(-found.back().real));
    }
    op = op->operand(variable)->definingOp();
  }
  return found;
}

}  // namespace minir::execution
