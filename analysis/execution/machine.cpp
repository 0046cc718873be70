#include "analysis/execution/machine.h"

#include <algorithm>
#include <new>
#include <utility>

#include "analysis/execution/inputs.h"

namespace minir::execution {
namespace {

constexpr size_t kCallsShownInTrap = 8;
constexpr size_t kStepsToCall = 10;
constexpr size_t kRegistersClearedInAStep = 4;

std::string formatLoopIndices(Span<LoopIndex> indices) {
  std::vector<std::string> parts;
  unsigned implied = 0;
  for (const LoopIndex& index : indices)
    parts.push_back(fmt::format(
        "{} = {}", index.variable ? index.variable->label() : fmt::format("d{}", implied++),
        index.value));
  return joined(parts);
}

}  // namespace

Execution Interpreter::run(Operation& function, Span<Input> inputs, const RunOptions& options) {
  bool reportsValues = std::ranges::any_of(options.observers, &Observer::wantsValues);
  if (!program_ || program_->reportsValues != reportsValues)
    program_ = std::make_shared<Program>(Program{.reportsValues = reportsValues});
  return Machine(*program_, options, Role::Alone).run(function, inputs);
}

Execution Machine::run(Operation& function, Span<Input> inputs) {
  updateWatcher();
  try {
    start(function, inputs);
    execute();
    std::vector<Datum> roots = execution_.results;
    append(roots, execution_.arguments);
    for (const GlobalState& global : execution_.globals) roots.push_back(global.contents);
    memory.countLeaks(roots);
  } catch (Stop& stop) {
    execution_.stop = std::move(stop);
  } catch (const std::bad_alloc&) {
    execution_.stop = {StopKind::HeapLimit, {.message = "this machine has no more memory to give"}};
  }
  if (execution_.stop && !execution_.stop->isLocated) {
    execution_.stop->diagnostic.loc = function.loc();
    if (current_) locate(execution_.stop->diagnostic);
  }
  execution_.statistics = meter.statistics;
  execution_.statistics.ops = meter.ops();
  return std::move(execution_);
}

void Machine::start(Operation& function, Span<Input> inputs) {
  assert(inputs.size() == function.region().arguments().size());
  pushFrame(program_.codeOf(function), nullptr);
  ValueRange arguments = function.region().arguments();
  for (Value* argument : arguments)
    if (const Input& input = inputs[argument->index()]; !input.sameAs)
      registers_[argument->index() + 1] = instantiate(argument->type(), input, memory, argument);
  for (Value* argument : arguments) {
    Datum& datum = registers_[argument->index() + 1];
    if (std::optional<unsigned> other = inputs[argument->index()].sameAs)
      datum = registers_[*other + 1];
    // Keeping a tensor makes the first update of it a copy, so that is only done to compare.
    bool isKept = argument->type().is<MemRefType>() || role == Role::Original;
    execution_.arguments.push_back(isKept ? datum : Datum());
  }
  watchOverlaps(function.loc());
}

/// For the call that has just begun.
void Machine::watchOverlaps(Location caller) {
  if (code().distinctArguments.empty()) return;
  Span<Datum> arguments(registers_ + 1, code().function->region().arguments().size());
  overlaps_.enter(frames_.size(), caller, code().distinctArguments, arguments, meter);
  updateWatcher();
}

void Machine::execute() {
  for (const Instruction* next = code().instructions.data(); next; next = next->run(*next, *this)) {
    current_ = next;
    meter.countOps(next->ops);
  }
}

void Machine::pushFrame(const Code& code, const Instruction* call) {
  const Limits& limits = options.limits;
  if (static_cast<int64_t>(frames_.size()) >= limits.callDepth)
    stop(StopKind::CallDepthLimit, "calls nest more than {} deep, the limit", limits.callDepth);
  size_t count = code.registers.size();
  frameBytes_ += static_cast<int64_t>(count * sizeof(Datum));
  if (frameBytes_ > std::max(limits.heapBytes, Limits().heapBytes))
    stop(StopKind::HeapLimit, "the values of the calls in progress do not fit in the heap");
  meter.countElements(static_cast<int64_t>(kStepsToCall + count / kRegistersClearedInAStep));
  frames_.push_back({&code, std::vector<Datum>(count), call, memory.stackMark()});
  registers_ = frames_.back().registers.data();
  registers_[0] = Datum::ofBits(0);
  for (auto [index, bits] : code.constants) registers_[index] = Datum::ofBits(bits);
}

const Instruction* Machine::call(const Instruction& call) {
  Datum* callers = registers_;
  pushFrame(program_.codeOf(*call.more->callee), &call);
  for (size_t index = 0; index < call.more->inputs.size(); ++index)
    registers_[index + 1] = take(*call.more, index, callers);
  watchOverlaps(call.op->loc());
  return code().instructions.data();
}

/// The function that was started returns. Its results and its memref arguments are the outcome.
void Machine::finish(const Instruction& exit) {
  if (role != Role::Transformed) {
    for (Register index : exit.more->inputs)
      requireNoCulprit(registers_[index], "is returned here");
    for (const Datum& argument : execution_.arguments)
      requireNoCulprit(argument, "is in an argument when the function returns here");
  }
  for (Register index : exit.more->inputs) execution_.results.push_back(registers_[index]);
}

const Instruction* Machine::returnFrom(const Instruction& exit) {
  if (frames_.size() == 1) finish(exit);
  if (overlaps_.isActive()) {
    overlaps_.leave(frames_.size());
    updateWatcher();
  }
  Frame ended = std::move(frames_.back());
  frames_.pop_back();
  frameBytes_ -= static_cast<int64_t>(ended.registers.size() * sizeof(Datum));
  memory.releaseStack(ended.stackMark, exit.op->loc());
  const Registers& returned = exit.more->inputs;
  if (!ended.call) {
    current_ = nullptr;
    return nullptr;
  }
  registers_ = frames_.back().registers.data();
  for (size_t index = 0; index < returned.size(); ++index)
    registers_[ended.call->more->outputs[index]] = ended.registers[returned[index]];
  return ended.call + 1;
}

void Machine::updateWatcher() {
  memory.watcher = nullptr;
  if (!races.isInLoop() && options.observers.empty() && !overlaps_.watchesWrites()) return;
  memory.watcher = [this](Buffer& buffer, int64_t position, bool isWrite) {
    // A vector lives in registers, so its lanes are no accesses.
    if (buffer.origin && buffer.origin->type().is<VectorType>()) return;
    if (isWrite) overlaps_.write(buffer, position, current_->op->loc());
    races.access(buffer, position, isWrite, current_->op);
    for (Observer* observer : options.observers)
      observer->accessed(buffer, position, isWrite, *this);
  };
}

const Datum& Machine::global(Operation& global) {
  Datum& contents = madeOnce_[&global];
  if (!contents.isDefined) {
    contents = instantiateGlobal(global, memory, options);
    execution_.globals.push_back({&global, contents});
  }
  if (overlaps_.isActive()) {
    overlaps_.reach(*contents.view, op().loc(), meter);
    updateWatcher();
  }
  return contents;
}

const Datum& Machine::constant(Value* result, DenseElementsAttr elements) {
  Datum& contents = madeOnce_[result->definingOp()];
  if (!contents.isDefined) contents = instantiate(elements, memory, result);
  return contents;
}

std::string Machine::nameOf(Register index) const {
  Value* value = code().registers[index].value;
  return value ? value->label() : "an intermediate value";
}

void Machine::print(std::string_view text) {
  meter.countElements(std::ssize(text));
  if (options.print) return options.print(text);
  execution_.output += text;
}

Datum Machine::datumOf(const Value* value) const {
  Register index = code().registerOf.lookup(value);
  return index != 0 ? registers_[index] : Datum();
}

std::vector<LoopIndex> Machine::loopIndices() const {
  return loopIndices(frames_.back(), *current_);
}

std::vector<LoopIndex> Machine::loopIndices(const Frame& frame, const Instruction& at) {
  std::vector<LoopIndex> indices;
  for (uint32_t index = at.loop; index != 0; index = frame.code->loops[index].parent) {
    const Code::Loop& loop = frame.code->loops[index];
    indices.push_back(
        {loop.op, frame.code->registers[loop.variable].value, frame.registers[loop.variable].bits});
  }
  std::ranges::reverse(indices);
  return indices;
}

void Machine::locate(Diagnostic& diagnostic) const {
  diagnostic.loc = op().loc();
  if (std::vector<LoopIndex> indices = loopIndices(); !indices.empty())
    diagnostic.notes.push_back({indices.back().loop->loc(),
                                fmt::format("in the iteration {}", formatLoopIndices(indices))});
  for (size_t depth = frames_.size() - 1, shown = 0; depth > 0; --depth) {
    // Of a deep stack, the innermost calls and the outermost one are shown.
    if (++shown > kCallsShownInTrap && depth > 1) {
      diagnostic.notes.back().message += fmt::format("; {} left out", counted(depth - 1, "call"));
      depth = 1;
    }
    const Instruction& call = *frames_[depth].call;
    std::string message =
        fmt::format("in @{}, called here", symbolName(*call.more->callee).value());
    if (std::vector<LoopIndex> indices = loopIndices(frames_[depth - 1], call); !indices.empty())
      message += fmt::format(" with {}", formatLoopIndices(indices));
    size_t times = 1;
    for (; frames_[depth - 1].call == &call; --depth) ++times;
    if (times > 1) message += fmt::format(", {} calls deep", times);
    diagnostic.notes.push_back({call.op->loc(), message});
  }
}

}  // namespace minir::execution
