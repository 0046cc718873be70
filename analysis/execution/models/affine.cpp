// The ops of `affine`. A map becomes instructions for each term of a sum, product and division.
// A product that overflows is poison, and so is a sum whose whole value does not fit: its terms
// may be added in any order, as in MLIR, where the additions wrap. A divisor below 1 is a trap.
#include "ir/dialects/affine.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "analysis/execution/models/models.h"
#include "analysis/execution/models/numbers.h"

namespace minir::execution {
namespace {

int64_t affineRemainder(Numbers n) {
  if (n.b == 0) trap("division by zero");
  if (n.b < 0) trap("an affine expression divides by {}, which is negative", n.b);
  return n.a % n.b;
}

// A step of a sum adds the term `b * immediate` to `a`. The steps before it have wrapped `c` times.

int64_t wrappedSum(Numbers n) {
  return static_cast<int64_t>(static_cast<uint64_t>(n.b) * n.instruction.immediate + n.a);
}

/// The upper 64 bits of the product, by long multiplication of halves.
int64_t highProduct(int64_t a, int64_t b) {
  int64_t aHigh = a >> 32, aLow = a & UINT32_MAX, bHigh = b >> 32, bLow = b & UINT32_MAX;
  auto carry = static_cast<int64_t>(static_cast<uint64_t>(aLow) * bLow >> 32);
  int64_t middle = aHigh * bLow + carry;
  return aHigh * bHigh + (middle >> 32) + ((aLow * bHigh + (middle & UINT32_MAX)) >> 32);
}

/// How often the sum has now wrapped upward, less how often downward. Composing maps multiplies
/// out `(x - y) * 2`, as in MLIR, so in a transformed program a term may wrap too.
Outcome countWraps(Numbers n) {
  int64_t term = 0, sum = 0;
  uint64_t wraps = n.c;
  if (__builtin_mul_overflow(n.b, n.instruction.immediate, &term)) {
    if (n.machine.role != Role::Transformed) return std::nullopt;
    wraps += highProduct(n.b, n.instruction.immediate) + (term < 0 ? 1 : 0);
  }
  if (__builtin_add_overflow(n.a, term, &sum)) wraps += term < 0 ? -1 : 1;
  return static_cast<int64_t>(wraps);
}

Handler* affineHandler(NodeKind kind) {
  switch (kind) {
    case NodeKind::Mul:
      return handlerFor([](Numbers n) -> Outcome {
        if (__builtin_mul_overflow(n.a, n.b, &n.c)) return std::nullopt;
        return n.c;
      });
    case NodeKind::Mod:
      return divisionHandlerFor([](Numbers n) -> Outcome {
        int64_t remainder = affineRemainder(n);
        return remainder < 0 ? remainder + n.b : remainder;
      });
    case NodeKind::FloorDiv:
      return divisionHandlerFor(
          [](Numbers n) -> Outcome { return affineRemainder(n) < 0 ? n.a / n.b - 1 : n.a / n.b; });
    default:
      return divisionHandlerFor(
          [](Numbers n) -> Outcome { return affineRemainder(n) > 0 ? n.a / n.b + 1 : n.a / n.b; });
  }
}

Register appendFormula(CodeBuilder& code, Instruction instruction) {
  Register result = instruction.result = code.newIndex();
  code.append(std::move(instruction));
  return result;
}

Register appendExpr(CodeBuilder& code, AffineExpr expr, Span<Register> operands, unsigned numDims);

struct SumTerm {
  Register value = 0;
  int64_t coefficient = 1;
};

void appendTerms(CodeBuilder& code, AffineExpr expr, Span<Register> operands, unsigned numDims,
                 std::vector<SumTerm>& terms) {
  if (expr.kind() == NodeKind::Add) {
    for (AffineExpr part : {expr.lhs(), expr.rhs()})
      appendTerms(code, part, operands, numDims, terms);
    return;
  }
  bool isScaled = expr.kind() == NodeKind::Mul && expr.rhs().isConstant();
  terms.push_back({appendExpr(code, isScaled ? expr.lhs() : expr, operands, numDims),
                   isScaled ? expr.rhs().value() : 1});
}

Register appendSum(CodeBuilder& code, std::vector<SumTerm> terms) {
  // A term that needs no product makes the start.
  auto plain = std::ranges::find(terms, 1, &SumTerm::coefficient);
  Register sum = plain == terms.end() ? code.constant(0) : plain->value, wraps = 0;
  if (plain != terms.end()) terms.erase(plain);
  auto appendStep = [&](Handler* run, SumTerm term) {
    return appendFormula(
        code, {.run = run, .a = sum, .b = term.value, .c = wraps, .immediate = term.coefficient});
  };
  for (SumTerm term : Span<SumTerm>(terms).dropBack(1)) {
    Register counted = appendStep(handlerFor([](Numbers n) { return countWraps(n); }), term);
    sum = appendStep(handlerFor([](Numbers n) -> Outcome { return wrappedSum(n); }), term);
    wraps = counted;
  }
  Handler* finish = handlerFor(
      [](Numbers n) { return countWraps(n) == 0 ? Outcome(wrappedSum(n)) : std::nullopt; });
  return appendStep(finish, terms.back());
}

Register appendExpr(CodeBuilder& code, AffineExpr expr, Span<Register> operands, unsigned numDims) {
  if (expr.isConstant()) return code.constant(expr.value());
  if (!expr.isBinary())
    return operands[expr.position() + (expr.kind() == NodeKind::Symbol ? numDims : 0)];
  if (expr.kind() == NodeKind::Add) {
    std::vector<SumTerm> terms;
    appendTerms(code, expr, operands, numDims, terms);
    return appendSum(code, std::move(terms));
  }
  Register a = appendExpr(code, expr.lhs(), operands, numDims);
  Register b = appendExpr(code, expr.rhs(), operands, numDims);
  return appendFormula(code, {.run = affineHandler(expr.kind()), .a = a, .b = b});
}

Registers appendApplied(CodeBuilder& code, const AppliedMap& applied) {
  return appendMap(code, applied.map, code.of(applied.operands));
}

/// All of `values` combined by an op on two indices; `empty` if there are none.
Register appendCombined(CodeBuilder& code, Opcode opcode, const Registers& values, int64_t empty) {
  if (values.empty()) return code.constant(empty);
  Register combined = values.front();
  for (Register value : Span<Register>(values).dropFront()) {
    Register next = code.newIndex();
    appendScalar(code, opcode, next, {combined, value});
    combined = next;
  }
  return combined;
}

Range appendRange(CodeBuilder& code, const AppliedMap& lower, const AppliedMap& upper,
                  int64_t step) {
  return {appendCombined(code, Opcode::MaxSI, appendApplied(code, lower), 0),
          appendCombined(code, Opcode::MinSI, appendApplied(code, upper), 0), code.constant(step)};
}

void decodeAffineMapOp(AffineMapHandle op, CodeBuilder& code) {
  Opcode opcode = op->is<AffineMaxOp>() ? Opcode::MaxSI : Opcode::MinSI;
  code.assign({code.of(op->result())},
              {appendCombined(code, opcode, appendApplied(code, op.applied()), 0)});
}

void decodeAffineFor(AffineForOp loop, CodeBuilder& code) {
  code.carryingLoop(appendRange(code, loop.lowerBound(), loop.upperBound(), loop.step()),
                    loop->region(), loop.inits());
}

void decodeAffineIf(AffineIfOp guard, CodeBuilder& code) {
  Registers tests = appendApplied(code, guard.constraints());
  for (unsigned index = 0; index < tests.size(); ++index)
    tests[index] = appendComparison(
        code, guard.condition().isEquality(index) ? IntPredicate::Eq : IntPredicate::Sge,
        tests[index], code.constant(0));
  appendAlternatives(code, {{appendCombined(code, Opcode::AndI, tests, 1), &guard->region(0)}},
                     guard->region(1));
}

void appendReductionStep(CodeBuilder& code, ReductionKind kind, Register total, Register part) {
  using enum Opcode;
  // In the order of `ReductionKind`, with a gap for `Assign`.
  constexpr std::array kOpcodes = {AddF,  AddI,  AndI,     Select,  MaximumF, MaxNumF,
                                   MaxSI, MaxUI, MinimumF, MinNumF, MinSI,    MinUI,
                                   MulF,  MulI,  OrI,      XOrI};
  if (kind == ReductionKind::Assign) return code.assign({total}, {part});
  if (code.typeOf(total).is<ShapedType>()) return code.refuse();
  appendScalar(code, kOpcodes[static_cast<size_t>(kind)], total, {total, part});
}

void decodeAffineParallel(AffineParallelOp loop, CodeBuilder& code) {
  std::vector<Range> ranges;
  for (unsigned index = 0; index < loop.numLoops(); ++index)
    ranges.push_back(
        appendRange(code, loop.lowerBound(index), loop.upperBound(index), loop.step(index)));
  for (Value* result : loop->results()) {
    Datum start;
    if (loop.reduction(result->index()) != ReductionKind::Assign) {
      Attr first = loop.reductionStart(result->index());
      NumberType type = NumberType::of(result->type());
      if (auto integer = first.as<IntegerAttr>()) start = Datum::ofBits(type.wrap(integer.value()));
      if (auto real = first.as<FloatAttr>()) start = Datum::ofBits(type.wrap(real.bits()));
    }
    code.perform({}, {code.of(result)}, [start](MachineOp& op) { op.set(0, start); });
  }
  appendParallelLoops(code, ranges, code.of(loop.body().arguments()), [&] {
    Registers parts = code.region(loop->region());
    for (unsigned index = 0; index < parts.size(); ++index)
      appendReductionStep(code, loop.reduction(index), code.of(loop->result(index)), parts[index]);
  });
}

void decodeAffineLoad(AffineLoadOp load, CodeBuilder& code) {
  code.load(code.of(load->result()), code.of(load.buffer()),
            appendApplied(code, load.subscripts()));
}

void decodeAffineStore(AffineStoreOp store, CodeBuilder& code) {
  code.store(code.of(store.value()), code.of(store.buffer()),
             appendApplied(code, store.subscripts()));
}

}  // namespace

Registers appendMap(CodeBuilder& code, AffineMap map, Span<Register> operands) {
  return mapToVector(map.results(), [&](AffineExpr result) {
    return appendExpr(code, result, operands, map.numDims());
  });
}

Range appendRange(CodeBuilder& code, const LoopBoundMaps& bounds) {
  Range range = appendRange(code, bounds.lower, bounds.upper, 1);
  range.step = code.list(MixedList{bounds.step}).front();
  return range;
}

void addAffineModels(ModelTable models) {
  models.addEach(decodeAffineFor, decodeAffineIf, decodeAffineParallel, decodeAffineLoad,
                 decodeAffineStore);
  models.add({AffineApplyOp::kName, AffineMinOp::kName, AffineMaxOp::kName}, decodeAffineMapOp);
}

}  // namespace minir::execution
