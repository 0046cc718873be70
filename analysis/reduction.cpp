#include "analysis/reduction.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "analysis/memory/effects.h"
#include "analysis/memory/memory_model.h"
#include "ir/containers/id_map.h"
#include "ir/interfaces/loop_like.h"
#include "ir/interfaces/structured.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// The operand that gives a carried value its next value; or null.
Use* renewalOf(Block& body, unsigned position) {
  Operation& owner = *body.parentOp();
  UseRange yields = body.terminator() ? body.terminator()->uses() : UseRange();
  if (const LoopLike* loop = owner.as<LoopLike>(); loop && !loop->yields(owner).empty())
    yields = loop->yields(owner);
  return position < yields.size() ? &yields[position] : nullptr;
}

/// Why `op`, the only user of `running`, cannot be a combiner; if it cannot.
std::optional<Refusal> refuseCombiner(Operation& op, Value* running, Value* carried) {
  if (op.block() != carried->parentBlock())
    return unsupported(op.loc(), "{} is used in a nested region or another block",
                       running->label());
  if (&op == op.block()->terminator())
    return unsupported(op.loc(), "{} is passed on, but not as the next value of {}",
                       running->label(), carried->label());
  if (op.numResults() != 1)
    return unsupported(op.loc(), "{} is used by `{}`, which has {}", running->label(), op.name(),
                       counted(op.numResults(), "result"));
  if (!isMemoryEffectFree(op))
    return unsupported(op.loc(), "{} is used by `{}`, which may have side effects",
                       running->label(), op.name());
  if (running != carried && !running->definingOp()->isBefore(&op))
    return unsupported(op.loc(), "{} is used before it is defined", running->label());
  return std::nullopt;
}

OrRefusal<std::vector<CombinerUse>> followCombiners(Value* carried, const Use* renewal) {
  std::vector<CombinerUse> combiners;
  for (Value* running = carried;; running = combiners.back().op->result()) {
    if (!running->hasUses()) return unsupported(running->loc(), "{} is not used", running->label());
    Use& use = *running->uses().begin();
    if (!running->hasOneUse())
      return unsupported(running->loc(), "{} is used more than once", running->label())
          .note(use.nextUse()->owner()->loc(), "it is used here")
          .note(use.owner()->loc(), "and here");
    if (&use == renewal) return combiners;
    if (std::optional<Refusal> refusal = refuseCombiner(*use.owner(), running, carried))
      return std::move(*refusal);
    combiners.push_back({use.owner(), use.index()});
  }
}

/// What the combiners take besides the running value.
std::vector<Value*> gatheredValues(Span<CombinerUse> combiners) {
  std::vector<Value*> gathered;
  for (CombinerUse combiner : combiners) {
    for (Use& use : combiner.op->uses())
      if (use.index() != combiner.carriedOperand) gathered.push_back(use.get());
    forEachCapture(*combiner.op, [&](Use& use) { gathered.push_back(use.get()); });
  }
  return gathered;
}

/// Spreads the influence of the carried values over their block: through operands, captures and
/// memory, and with each op taken as a whole.
class CarriedInfluence {
 public:
  CarriedInfluence(ValueRange carried, MemoryModel& memory) : memory_(memory) {
    for (Value* value : carried) sources_[value] = value;
    // A store late in the body reaches an early load in the next iteration, hence the rounds.
    for (bool moreMemory = true; std::exchange(moreMemory, false);)
      for (Operation& op : carried.front()->parentBlock()->ops()) moreMemory |= spread(op);
  }

  /// A carried value that `value` depends on; or null.
  Value* sourceOf(const Value* value) const { return sources_.lookup(value); }

 private:
  Value* sourceOf(Operation& op) {
    Value* source = nullptr;
    walk(op, [&](Operation& nested) {
      for (Value* operand : nested.operands())
        if (!source) source = sourceOf(operand);
    });
    if (source || written_.empty()) return source;
    for (const BufferEffect& effect : memory_.effectsWithin(op))
      for (Buffer buffer : written_)
        if (effect.kind == EffectKind::Read && memory_.mayOverlap(effect.buffer, buffer))
          return stored_;
    return nullptr;
  }

  /// Returns whether the influence now reaches more memory.
  bool spread(Operation& op) {
    Value* source = sourceOf(op);
    if (!source) return false;
    for (Value* result : op.results()) sources_.insert(result, source);
    bool grew = false;
    for (const BufferEffect& effect : memory_.effectsWithin(op))
      if (effect.kind == EffectKind::Write) grew |= written_.insert(effect.buffer);
    if (grew && !stored_) stored_ = source;
    return grew;
  }

  MemoryModel& memory_;
  ValueMap<Value*> sources_;
  BufferSet written_;
  Value* stored_ = nullptr;  // The first carried value to reach memory.
};

/// The largest finite number of a float type.
double largestFinite(Type type) {
  switch (type.as<FloatType>().format()) {
    case FloatFormat::F16: return 0x1.ffcp15;
    case FloatFormat::BF16: return 0x1.fep127;
    case FloatFormat::F32: return std::numeric_limits<float>::max();
    default: return std::numeric_limits<double>::max();
  }
}

/// A minimum or maximum of floats starts from NaN or an infinity, which `nnan` and `ninf` would
/// turn into poison. No operand is then such a value either, so the next most extreme one serves.
Attr identityUnderFlags(const Reduction& reduction, Type type) {
  using enum ReductionKind;
  Attr identity = reductionIdentity(*reduction.kind, type);
  auto anyHas = [&](FastMath flag) {
    return std::ranges::any_of(reduction.combiners,
                               [&](CombinerUse link) { return hasFlag(*link.op, flag); });
  };
  bool isMax = reduction.kind == MaximumF || reduction.kind == MaxNumF;
  bool skipsNaN = reduction.kind == MaxNumF || reduction.kind == MinNumF;
  if (!identity || (!isMax && !skipsNaN && reduction.kind != MinimumF)) return identity;
  if (skipsNaN && !anyHas(FastMath::NoNaNs)) return identity;
  double extreme =
      anyHas(FastMath::NoInfs) ? largestFinite(type) : std::numeric_limits<double>::infinity();
  return FloatAttr::get(type, isMax ? -extreme : extreme);
}

void classifyReduction(Reduction& reduction) {
  std::optional<ReductionKind> kind;
  bool mayReorder = true;
  for (CombinerUse link : reduction.combiners) {
    const Combiner* combiner = link.op->as<Combiner>();
    if (!combiner || (kind && kind != combiner->reductionKind(*link.op))) return;
    kind = combiner->reductionKind(*link.op);
    mayReorder = mayReorder && combiner->mayReorder(*link.op);
  }
  reduction.kind = kind;
  reduction.mayReorder = mayReorder;
  reduction.identity = identityUnderFlags(reduction, reduction.reduced->type());
}

}  // namespace

ValueRange carriedValuesOf(Operation& op) {
  if (const LoopLike* loop = op.as<LoopLike>()) return loop->carriedArguments(op);
  if (const Structured* structured = op.as<Structured>())
    return structured->body(op).arguments().takeBack(structured->outputs(op).size());
  return {};
}

OrRefusal<Reduction> matchReduction(ValueRange carried, unsigned position, MemoryModel* memory) {
  Value* value = carried[position];
  auto combiners = followCombiners(value, renewalOf(*value->parentBlock(), position));
  if (!combiners) return std::move(combiners.failure());
  std::vector<Value*> gathered = gatheredValues(*combiners);
  if (gathered.empty())
    return unsupported(value->loc(), "{} is combined with nothing", value->label());

  // With one carried value, its chain of single uses is all that depends on it.
  if (carried.size() > 1) {
    MemoryModel cautious(/*argumentsMayAlias=*/true);
    CarriedInfluence influence(carried, memory ? *memory : cautious);
    for (Value* input : gathered) {
      Value* source = influence.sourceOf(input);
      if (source == input)
        return unsupported(input->loc(), "{} is combined with {}, which is carried too",
                           value->label(), input->label());
      if (source)
        return unsupported(input->loc(), "{} depends on the carried value {}", input->label(),
                           source->label());
    }
  }
  Reduction reduction{.reduced = gathered.front(), .combiners = std::move(*combiners)};
  classifyReduction(reduction);
  return reduction;
}

}  // namespace minir
