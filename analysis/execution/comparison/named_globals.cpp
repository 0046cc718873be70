#include "analysis/execution/comparison/named_globals.h"

#include <optional>
#include <string>
#include <utility>

#include "analysis/execution/comparison/survey.h"
#include "analysis/execution/comparison/values.h"
#include "analysis/execution/inputs.h"
#include "ir/symbol_table.h"

namespace minir::execution {
namespace {

/// Taking it is no access by the program.
Datum copyOfGlobal(const View& global, Memory& memory) {
  const Buffer& buffer = *global.buffer;
  View copy =
      memory.allocate(TensorType::get({}, buffer.elementType), global.sizes, Storage::Value, {});
  copy.buffer->global = buffer.global;
  memory.meter().countElements(copy.buffer->size);
  Cursor cursor(global);
  Datum element;
  for (int64_t ordinal = 0; ordinal < copy.buffer->size; ++ordinal) {
    buffer.get(cursor.next(), element);
    copy.buffer->set(ordinal, element);
  }
  return toDatum(std::move(copy));
}

/// `runEvent` may overwrite a global that is among its operands, so the copies come first.
void runWithGlobals(MachineOp& op, const MachineAction& runEvent, Span<Datum> globals) {
  Machine& machine = op.machine;
  // What an event finds in a parallel loop depends on the order of the iterations.
  bool isSettled = !machine.races.isInLoop() || machine.role != Role::Original;
  std::vector<Datum> seen = mapToVector(globals, [&](const Datum& global) {
    return global.view && isSettled ? copyOfGlobal(*global.view, machine.memory) : Datum();
  });
  EventLog& log = machine.events;
  size_t numEvents = log.kept.size();
  runEvent(op);
  if (log.kept.size() == numEvents) return;
  append(log.kept.back().operands, seen);
  for (const Datum& global : globals) {
    if (!global.view || global.view->buffer->elementType.is<MemRefType>()) continue;
    log.hasMadeUpValues = true;
    if (!log.writesBuffers) continue;
    log.hasWrittenBuffers = true;
    const Buffer& buffer = *global.view->buffer;
    uint64_t moment = hashCombine(machine.options.seed, log.kept.size());
    Input input{.seed = hashCombine(moment, hashText(buffer.name())),
                .least = 0,
                .most = Input::kDefaultSize - 1};
    machine.options.restyle(buffer.elementType, input);
    overwrite(*global.view, input, machine.memory);
  }
}

/// Throws a `Stop` if the elements cannot be made.
std::optional<std::string> findInitialDifference(GlobalOp before, GlobalOp after,
                                                 const ComparisonOptions& options) {
  if (before.initialValue() == after.initialValue()) return std::nullopt;
  Meter meter(options.limits, nullptr);
  Memory memory(meter);
  Datum old = instantiateGlobal(*before, memory, {});
  Datum changed = instantiateGlobal(*after, memory, {});
  ValueComparison values({.tolerance = options.tolerance});
  values.compare([&] { return old.view->buffer->name(); }, before.type(), old, changed, {});
  return values.summary();
}

}  // namespace

bool isOpenToOutside(GlobalOp global) {
  return global && !global.isConstant() && (isPublicSymbol(*global) || !global.initialValue());
}

void decodeWithGlobals(Program& program, Operation& function, const std::vector<Datum>& globals) {
  if (program.decoded.contains(&function)) return;
  program.codeOf(function);
  for (Instruction& instruction : program.decoded[&function]->instructions) {
    if (!instruction.more || !instruction.more->action) continue;
    if (!mayBeEvent(*instruction.op, program.symbols)) continue;
    MachineAction& action = instruction.more->action;
    action = [plain = std::move(action), &globals](MachineOp& op) {
      runWithGlobals(op, plain, globals);
    };
  }
}

bool judgeDefinition(GlobalOp before, Operation* after, const ComparisonOptions& options,
                     FunctionComparison& result) {
  GlobalOp changed = after ? after->as<GlobalOp>() : GlobalOp();
  std::optional<std::string> difference;
  if (!changed || !changed.initialValue()) {
    difference = "by its absence: the second program does not define it";
  } else if (!isPublicSymbol(*changed)) {
    difference = "by its absence: in the second program it is no longer public";
  } else if (Type(before.type()).str() != Type(changed.type()).str()) {
    difference =
        fmt::format("in its type: `{}` vs `{}`", Type(before.type()), Type(changed.type()));
  } else if (changed.isConstant() && !before.isConstant()) {
    difference = "in its type: in the second program it is constant";
  } else {
    try {
      difference = findInitialDifference(before, changed, options);
    } catch (const Stop& stop) {
      result.summary = "not checked: " + stop.diagnostic.message;
      return false;
    }
  }
  if (!difference) return true;
  result.verdict = Verdict::Different;
  result.summary = "DIFFERENT " + *difference;
  return false;
}

}  // namespace minir::execution
