#include "analysis/execution/events.h"

#include <cmath>
#include <utility>

#include "analysis/execution/inputs.h"
#include "analysis/execution/machine.h"
#include "ir/interfaces/function_like.h"

namespace minir::execution {
namespace {

/// An event takes memory to keep, so it counts for more than an op.
constexpr int64_t kStepsForAnEvent = 100;
constexpr size_t kOccurrencesRemembered = 1 << 20;

std::string nameOfEvent(Operation& op) {
  const CallLike* call = op.as<CallLike>();
  return call ? call->callee(op).str() : fmt::format("\"{}\"", op.name());
}

/// One number for a shape and its initialised elements. The others go into `gaps`.
Datum digestOf(const View& view, Meter& meter, uint64_t& gaps) {
  if (!view.buffer->isLive) return {};
  uint64_t hash = view.rank();
  for (int64_t size : view.sizes) hash = hashCombine(hash, size);
  NumberType type = NumberType::of(view.buffer->elementType);
  Cursor cursor(view);
  for (int64_t left = view.numElements(); left > 0; --left) {
    meter.countElements(1);
    Datum element;
    view.buffer->get(cursor.next(), element);
    if (element.view)
      element = digestOf(*element.view, meter, gaps);
    else if (type.isFloat() && std::isnan(type.toDouble(element.bits)))
      element.bits = -1;
    if (element.isDefined)
      hash = hashCombine(hash, element.bits);
    else
      gaps = hashCombine(hashCombine(gaps, view.numElements()), left) | 1;
  }
  return Datum::ofBits(static_cast<int64_t>(hash));
}

void recordEvent(Event event, Machine& machine) {
  event.parallelRun = machine.races.outermostStart();
  event.isConcurrentWithPrevious = machine.races.isConcurrent(machine.events.lastTime);
  machine.events.lastTime = machine.races.isInLoop() ? machine.races.now() : 0;
  ++machine.meter.statistics.events;
  if (machine.role != Role::Alone) machine.events.kept.push_back(std::move(event));
}

void runEvent(MachineOp& running, uint64_t identity) {
  Machine& machine = running.machine;
  machine.meter.countElements(kStepsForAnEvent);
  Event event{.op = &running.op(), .identity = identity};
  ValueRange operands = eventOperands(*event.op);
  uint64_t key = hashCombine(machine.options.seed, identity);
  bool isDetermined = true;
  for (size_t index = 0; index < operands.size(); ++index) {
    const Datum& operand = running.input(index);
    event.operands.push_back(operand.view ? digestOf(*operand.view, machine.meter, event.gaps)
                                          : operand);
    if (!operands[index]->type().isIntegerOrIndex()) continue;
    key = hashCombine(key, operand.bits);
    isDetermined &= operand.isDefined;
  }
  recordEvent(std::move(event), machine);

  if (running.op().numResults() == 0) return;
  HashMap<uint64_t, uint64_t>& occurrences = machine.events.occurrences;
  if (occurrences.size() > kOccurrencesRemembered) occurrences.clear();
  RandomBits random(hashCombine(key, occurrences[key]++));
  for (Value* result : running.op().results()) {
    // Small enough to serve as a subscript of a made-up buffer.
    Input input{.seed = random.next(), .least = 0, .most = Input::kDefaultSize - 1};
    running.set(result->index(), isDetermined
                                     ? instantiate(result->type(), input, machine.memory, result)
                                     : Datum());
  }
}

}  // namespace

MachineAction eventAction(Operation& op) {
  std::string text = nameOfEvent(op);
  if (!op.isKnown())
    for (Attr attrs : {op.property(0), Attr(op.attrs())}) text += attrs ? attrs.str() : "";
  return [identity = hashText(text)](MachineOp& running) { runEvent(running, identity); };
}

ValueRange eventOperands(Operation& op) {
  const CallLike* call = op.as<CallLike>();
  return call ? ValueRange(call->arguments(op)) : op.operands();
}

std::string formatEvent(const Event& event) {
  std::vector<std::string> parts;
  for (Value* operand : eventOperands(*event.op))
    parts.push_back(operand->type().is<ShapedType>()
                        ? operand->label()
                        : formatNumber(operand->type(), event.operands[parts.size()]));
  return fmt::format("{}({})", nameOfEvent(*event.op), joined(parts));
}

}  // namespace minir::execution
