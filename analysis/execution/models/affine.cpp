// The ops of `affine`. A map becomes one instruction for each `+`, `*` and division in it.
// A sum or product that overflows is poison, and a divisor below 1 is a trap.
#include "ir/dialects/affine.h"

#include <array>
#include <vector>

#include "analysis/execution/models/models.h"
#include "analysis/execution/models/numbers.h"

namespace minir::execution {
namespace {

/// A transform may regroup a sum, so that a part of it overflows although the whole does not.
Outcome unlessOverflowed(Numbers n, int64_t wrapped, bool overflowed) {
  if (overflowed && n.machine.options().role != Role::Transformed) return std::nullopt;
  return wrapped;
}

int64_t affineRemainder(Numbers n) {
  if (n.b == 0) trap("division by zero");
  if (n.b < 0) trap("an affine expression divides by {}, which is negative", n.b);
  return n.a % n.b;
}

Handler affineHandler(NodeKind kind) {
  switch (kind) {
    case NodeKind::Add:
      return handlerFor([](Numbers n) {
        bool overflowed = __builtin_add_overflow(n.a, n.b, &n.c);
        return unlessOverflowed(n, n.c, overflowed);
      });
    case NodeKind::Mul:
      return handlerFor([](Numbers n) {
        bool overflowed = __builtin_mul_overflow(n.a, n.b, &n.c);
        return unlessOverflowed(n, n.c, overflowed);
      });
    case NodeKind::Mod:
      return handlerFor([](Numbers n) -> Outcome {
        int64_t remainder = affineRemainder(n);
        return remainder < 0 ? remainder + n.b : remainder;
      });
    case NodeKind::FloorDiv:
      return handlerFor(
          [](Numbers n) -> Outcome { return affineRemainder(n) < 0 ? n.a / n.b - 1 : n.a / n.b; });
    default:
      return handlerFor(
          [](Numbers n) -> Outcome { return affineRemainder(n) > 0 ? n.a / n.b + 1 : n.a / n.b; });
  }
}

Register appendExpr(Decoder& decoder, AffineExpr expr, Span<Register> operands, unsigned numDims) {
  if (expr.isConstant()) return decoder.constant(expr.value());
  if (!expr.isBinary())
    return operands[expr.position() + (expr.kind() == NodeKind::Symbol ? numDims : 0)];
  Register a = appendExpr(decoder, expr.lhs(), operands, numDims);
  Register b = appendExpr(decoder, expr.rhs(), operands, numDims);
  Register result = decoder.temporary();
  decoder.append({.run = affineHandler(expr.kind()), .result = result, .a = a, .b = b});
  return result;
}

Registers appendApplied(Decoder& decoder, const AppliedMap& applied) {
  return appendMap(decoder, applied.map, decoder.of(applied.operands));
}

/// All of `values` combined by an op on two indices; `empty` if there are none.
Register appendCombined(Decoder& decoder, Opcode opcode, const Registers& values, int64_t empty) {
  if (values.empty()) return decoder.constant(empty);
  Register combined = values.front();
  for (Register value : Span<Register>(values).dropFront()) {
    Register next = decoder.temporary();
    appendScalar(decoder, opcode, next, {combined, value});
    combined = next;
  }
  return combined;
}

Range appendRange(Decoder& decoder, const AppliedMap& lower, const AppliedMap& upper,
                  int64_t step) {
  return {appendCombined(decoder, Opcode::MaxSI, appendApplied(decoder, lower), 0),
          appendCombined(decoder, Opcode::MinSI, appendApplied(decoder, upper), 0),
          decoder.constant(step)};
}

void decodeAffineMapOp(AffineMapHandle op, Decoder& decoder) {
  Opcode opcode = op->is<AffineMaxOp>() ? Opcode::MaxSI : Opcode::MinSI;
  decoder.assign({decoder.of(op->result())},
                 {appendCombined(decoder, opcode, appendApplied(decoder, op.applied()), 0)});
}

void decodeAffineFor(AffineForOp loop, Decoder& decoder) {
  decoder.carryingLoop(appendRange(decoder, loop.lowerBound(), loop.upperBound(), loop.step()),
                       loop->region(), loop.inits());
}

void decodeAffineIf(AffineIfOp guard, Decoder& decoder) {
  Registers tests = appendApplied(decoder, guard.constraints());
  for (unsigned index = 0; index < tests.size(); ++index)
    tests[index] = appendComparison(
        decoder, guard.condition().isEquality(index) ? IntPredicate::Eq : IntPredicate::Sge,
        tests[index], decoder.constant(0));
  appendAlternatives(decoder,
                     {{appendCombined(decoder, Opcode::AndI, tests, 1), &guard->region(0)}},
                     guard->region(1));
}

void appendReductionStep(Decoder& decoder, ReductionKind kind, Register total, Register part) {
  using enum Opcode;
  // In the order of `ReductionKind`, with a gap for `Assign`.
  constexpr std::array kOpcodes = {AddF,  AddI,  AndI,     Select,  MaximumF, MaxNumF,
                                   MaxSI, MaxUI, MinimumF, MinNumF, MinSI,    MinUI,
                                   MulF,  MulI,  OrI,      XOrI};
  if (kind == ReductionKind::Assign) return decoder.assign({total}, {part});
  if (decoder.typeOf(total).is<ShapedType>()) return decoder.refuse();
  appendScalar(decoder, kOpcodes[static_cast<size_t>(kind)], total, {total, part});
}

void decodeAffineParallel(AffineParallelOp loop, Decoder& decoder) {
  std::vector<Range> ranges;
  for (unsigned index = 0; index < loop.numLoops(); ++index)
    ranges.push_back(
        appendRange(decoder, loop.lowerBound(index), loop.upperBound(index), loop.step(index)));
  for (Value* result : loop->results()) {
    Datum start;
    if (loop.reduction(result->index()) != ReductionKind::Assign) {
      Attr first = loop.reductionStart(result->index());
      NumberType type = NumberType::of(result->type());
      if (auto integer = first.as<IntegerAttr>()) start = Datum::ofBits(type.wrap(integer.value()));
      if (auto real = first.as<FloatAttr>()) start = Datum::ofBits(type.wrap(real.bits()));
    }
    decoder.compute({}, {decoder.of(result)}, [start](RunningOp& op) { op.set(0, start); });
  }
  appendParallelLoops(decoder, ranges, loop.body(), [&] {
    Registers parts = decoder.region(loop->region());
    for (unsigned index = 0; index < parts.size(); ++index)
      appendReductionStep(decoder, loop.reduction(index), decoder.of(loop->result(index)),
                          parts[index]);
  });
}

void decodeAffineLoad(AffineLoadOp load, Decoder& decoder) {
  decoder.load(decoder.of(load->result()), decoder.of(load.buffer()),
               appendApplied(decoder, load.subscripts()));
}

void decodeAffineStore(AffineStoreOp store, Decoder& decoder) {
  decoder.store(decoder.of(store.value()), decoder.of(store.buffer()),
                appendApplied(decoder, store.subscripts()));
}

Registers appendPlace(Decoder& decoder, const Subscripted& place) {
  return prepend(decoder.of(place.buffer),
                 appendMap(decoder, place.map, decoder.of(place.operands)));
}

void decodeAffineDmaStart(AffineDmaStartOp dma, Decoder& decoder) {
  Registers source = appendPlace(decoder, dma.source());
  Registers target = appendPlace(decoder, dma.destination());
  appendTransferStart(decoder, source, target, appendPlace(decoder, dma.tag()),
                      decoder.of(dma.afterTag()));
}

void decodeAffineDmaWait(AffineDmaWaitOp wait, Decoder& decoder) {
  appendTransferWait(decoder, appendPlace(decoder, wait.tag()));
}

}  // namespace

Registers appendMap(Decoder& decoder, AffineMap map, Span<Register> operands) {
  return mapToVector(map.results(), [&](AffineExpr result) {
    return appendExpr(decoder, result, operands, map.numDims());
  });
}

void attachAffineModels(OpRegistry& registry) {
  attachModel(registry, decodeAffineMapOp,
              {AffineApplyOp::kName, AffineMinOp::kName, AffineMaxOp::kName});
  attachModel(registry, decodeAffineFor);
  attachModel(registry, decodeAffineIf);
  attachModel(registry, decodeAffineParallel);
  attachModel(registry, decodeAffineLoad);
  attachModel(registry, decodeAffineStore);
  attachModel(registry, decodeAffineDmaStart);
  attachModel(registry, decodeAffineDmaWait);
}

}  // namespace minir::execution
