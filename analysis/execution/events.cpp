#include "analysis/execution/events.h"

#include <algorithm>
#include <optional>
#include <string_view>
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

/// What unknown code may do with the elements of one operand.
struct OutsideAccess {
  bool reads = true;
  bool writes = true;
  bool mayBeReturned = false;
};

std::vector<OutsideAccess> outsideAccessesOf(Operation& op, Program& program) {
  std::vector<OutsideAccess> accesses(eventOperands(op).size());
  const CallLike* call = op.as<CallLike>();
  if (!call || !program.declarations) return accesses;
  Operation* callee = program.declaredSymbols.lookup(*program.declarations, call->callee(op));
  const FunctionLike* function = callee ? callee->as<FunctionLike>() : nullptr;
  if (!function || function->functionType(*callee).inputs().size() != accesses.size())
    return accesses;
  for (unsigned index = 0; index < accesses.size(); ++index) {
    FunctionType type = function->functionType(*callee);
    accesses[index].mayBeReturned =
        type.inputs()[index].is<MemRefType>() && contains(type.results(), type.inputs()[index]) &&
        std::ranges::none_of(type.results(), [](Type result) { return result.is<TensorType>(); });
    DictionaryAttr attrs = function->argumentAttrs(*callee, index);
    if (!attrs) continue;
    auto stated = attrs.lookup("bufferization.access").as<StringAttr>();
    std::string_view access = stated ? stated.value() : "read-write";
    accesses[index].reads = access.starts_with("read") && !attrs.lookup("llvm.writeonly");
    accesses[index].writes = access.ends_with("write") && !attrs.lookup("llvm.readonly");
  }
  return accesses;
}

/// The value as it is now, whatever is done to it later. Taking it is no access by the program.
Datum snapshotOf(const Datum& value, Memory& memory) {
  if (!value.view || value.view->buffer->storage == Storage::Value) return value;
  const View& view = *value.view;
  if (!view.buffer->isLive) return {};
  View copy = memory.allocate(TensorType::get({}, view.buffer->elementType), view.sizes,
                              Storage::Value, view.buffer->origin);
  memory.meter().countElements(copy.buffer->size);
  Cursor cursor(view);
  Datum element;
  for (int64_t ordinal = 0; ordinal < copy.buffer->size; ++ordinal) {
    view.buffer->get(cursor.next(), element);
    copy.buffer->set(ordinal, element.view ? snapshotOf(element, memory) : element);
  }
  return toDatum(std::move(copy));
}

bool mayBeOverwritten(const Datum& operand) {
  const Buffer* buffer = operand.view ? operand.view->buffer.get() : nullptr;
  return buffer && buffer->storage != Storage::Value && buffer->isLive && !buffer->isConstant &&
         !buffer->elementType.is<MemRefType>();
}

/// Small enough to serve as a subscript of a made-up buffer.
Input madeUpInput(Type type, uint64_t seed, const RunOptions& options) {
  Input input{.seed = seed, .least = 0, .most = Input::kDefaultSize - 1};
  if (options.restyle) options.restyle(type, input);
  return input;
}

/// An operand that a result may be. Both have to be memrefs in the first program too.
std::optional<size_t> operandLike(Value* result, ValueRange operands,
                                  Span<OutsideAccess> accesses) {
  for (size_t index = 0; index < operands.size(); ++index)
    if (accesses[index].mayBeReturned && operands[index]->type() == result->type()) return index;
  return std::nullopt;
}

void recordEvent(Event event, Machine& machine) {
  event.parallelRun = machine.races.outermostStart();
  event.isConcurrentWithPrevious = machine.races.isConcurrent(machine.events.lastTime);
  machine.events.lastTime = machine.races.isInLoop() ? machine.races.now() : 0;
  ++machine.meter.statistics.events;
  if (machine.role != Role::Alone) machine.events.kept.push_back(std::move(event));
}

void runEvent(MachineOp& running, uint64_t identity, Span<OutsideAccess> accesses) {
  Machine& machine = running.machine;
  EventLog& log = machine.events;
  machine.meter.countElements(kStepsForAnEvent);
  Event event{.op = &running.op(), .identity = identity};
  ValueRange operands = eventOperands(*event.op);
  uint64_t key = hashCombine(machine.options.seed, identity);
  bool isDetermined = true;
  for (size_t index = 0; index < operands.size(); ++index) {
    const Datum& operand = running.input(index);
    bool isKept = machine.role != Role::Alone && (accesses[index].reads || !operand.view);
    event.operands.push_back(isKept ? snapshotOf(operand, machine.memory) : Datum());
    if (operand.view && !event.op->isKnown()) machine.memory.escape(*operand.view->buffer);
    if (!operands[index]->type().isIntegerOrIndex()) continue;
    key = hashCombine(key, operand.isDefined ? operand.bits : 0);
    isDetermined &= operand.isDefined;
  }
  recordEvent(std::move(event), machine);

  if (log.occurrences.size() > kOccurrencesRemembered) log.occurrences.clear();
  key = hashCombine(key, log.occurrences[key]++);
  for (size_t index = 0; index < operands.size(); ++index) {
    const Datum& operand = running.input(index);
    if (!accesses[index].writes || !mayBeOverwritten(operand)) continue;
    log.hasMadeUpValues = true;
    if (!log.writesBuffers) continue;
    log.hasWrittenBuffers = true;
    if (isDetermined)
      overwrite(*operand.view,
                madeUpInput(operands[index]->type(), hashCombine(key, index), machine.options),
                machine.memory);
    else
      machine.memory.fill(*operand.view, Datum());
  }
  for (Value* result : running.op().results()) {
    log.hasMadeUpValues = true;
    if (auto index = operandLike(result, operands, accesses); index && log.returnsOperands) {
      running.set(result->index(), running.input(*index));
      continue;
    }
    Input input = madeUpInput(result->type(), hashCombine(key, operands.size() + result->index()),
                              machine.options);
    running.set(result->index(), isDetermined
                                     ? instantiate(result->type(), input, machine.memory, result)
                                     : Datum());
  }
}

}  // namespace

MachineAction eventAction(Operation& op, Program& program) {
  std::string text = nameOfEvent(op);
  if (!op.isKnown())
    for (Attr attrs : {op.property(0), Attr(op.attrs())}) text += attrs ? attrs.str() : "";
  return [identity = hashText(text), accesses = outsideAccessesOf(op, program)](
             MachineOp& running) { runEvent(running, identity, accesses); };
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
