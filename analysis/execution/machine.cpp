#include "analysis/execution/machine.h"

#include <algorithm>
#include <new>
#include <stdexcept>
#include <utility>

namespace minir::execution {
namespace {

constexpr size_t kCallsShownInTrap = 8;
constexpr size_t kStepsToCall = 10;
constexpr size_t kRegistersClearedInAStep = 4;
constexpr size_t kOccurrencesRemembered = 1 << 20;

Datum takeInput(const LongOperands& operands, size_t index, Datum* registers) {
  Datum& held = registers[operands.inputs[index]];
  return operands.isLastUse[index] ? std::exchange(held, {}) : held;
}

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

Machine::Machine(FunctionRef<const Code*(Operation&)> codeOf, const RunOptions& options)
    : codeOf_(codeOf),
      options_(options),
      meter_(options.limits, options.progress),
      memory_(meter_) {
  updateWatcher();
}

Execution Machine::run(Operation& function, Span<Input> inputs) && {
  try {
    start(function, inputs);
    execute();
    std::vector<Datum> roots = execution_.results;
    append(roots, execution_.arguments);
    for (const GlobalState& global : execution_.globals) roots.push_back(global.contents);
    memory_.countLeaks(roots);
  } catch (Stop& stop) {
    execution_.stop = std::move(stop);
  } catch (const std::bad_alloc&) {
    execution_.stop = {StopKind::HeapLimit, {.message = "this machine has no more memory to give"}};
  }
  if (execution_.stop) {
    execution_.stop->diagnostic.loc = function.loc();
    if (current_) locate(execution_.stop->diagnostic);
  }
  execution_.statistics = meter_.statistics;
  execution_.statistics.ops = meter_.ops();
  return std::move(execution_);
}

void Machine::start(Operation& function, Span<Input> inputs) {
  assert(inputs.size() == function.region().arguments().size());
  pushFrame(*codeOf_(function), nullptr);
  for (Value* argument : function.region().arguments()) {
    Datum& datum = registers_[argument->index() + 1];
    datum = instantiate(argument->type(), inputs[argument->index()], memory_, argument);
    // Keeping a tensor makes the first update of it a copy, so that is only done to compare.
    bool isKept = argument->type().is<MemRefType>() || options_.role == Role::Original;
    execution_.arguments.push_back(isKept ? datum : Datum());
  }
}

void Machine::execute() {
  for (const Instruction* next = code().instructions.data(); next; next = next->run(*next, *this)) {
    current_ = next;
    meter_.countOps(next->ops);
  }
}

void Machine::pushFrame(const Code& code, const Instruction* call) {
  const Limits& limits = options_.limits;
  if (static_cast<int64_t>(frames_.size()) >= limits.callDepth)
    stop(StopKind::CallDepthLimit, "calls nest more than {} deep, the limit", limits.callDepth);
  size_t count = code.registers.size();
  frameBytes_ += static_cast<int64_t>(count * sizeof(Datum));
  if (frameBytes_ > std::max(limits.heapBytes, Limits().heapBytes))
    stop(StopKind::HeapLimit, "the values of the calls in progress do not fit in the heap");
  meter_.countElements(static_cast<int64_t>(kStepsToCall + count / kRegistersClearedInAStep));
  frames_.push_back({&code, std::vector<Datum>(count), call, memory_.stackMark()});
  registers_ = frames_.back().registers.data();
  registers_[0] = Datum::ofBits(0);
  for (auto [index, bits] : code.constants) registers_[index] = Datum::ofBits(bits);
}

const Instruction* Machine::call(const Instruction& call) {
  Datum* callers = registers_;
  pushFrame(*codeOf_(*call.more->callee), &call);
  for (size_t index = 0; index < call.more->inputs.size(); ++index)
    registers_[index + 1] = takeInput(*call.more, index, callers);
  return code().instructions.data();
}

const Instruction* Machine::returnFrom(const Instruction& exit) {
  Frame ended = std::move(frames_.back());
  frames_.pop_back();
  frameBytes_ -= static_cast<int64_t>(ended.registers.size() * sizeof(Datum));
  memory_.releaseStack(ended.stackMark, exit.op->loc());
  const Registers& returned = exit.more->inputs;
  if (!ended.call) {
    for (Register index : returned) execution_.results.push_back(ended.registers[index]);
    current_ = nullptr;
    return nullptr;
  }
  registers_ = frames_.back().registers.data();
  for (size_t index = 0; index < returned.size(); ++index)
    registers_[ended.call->more->outputs[index]] = ended.registers[returned[index]];
  return ended.call + 1;
}

void Machine::enterParallelLoop() {
  races_.enterLoop();
  updateWatcher();
}

void Machine::leaveParallelLoop() {
  races_.leaveLoop();
  updateWatcher();
}

void Machine::updateWatcher() {
  memory_.watcher = nullptr;
  if (!races_.isInLoop() && options_.observers.empty()) return;
  memory_.watcher = [this](Buffer& buffer, int64_t position, bool isWrite) {
    races_.access(buffer, position, isWrite, current_->op);
    for (Observer* observer : options_.observers)
      observer->accessed(buffer, position, isWrite, *this);
  };
}

const Datum& Machine::global(Operation& global) {
  Datum& contents = madeOnce_[&global];
  if (!contents.isDefined) {
    contents = instantiateGlobal(global, memory_, options_.seed);
    execution_.globals.push_back({&global, contents});
  }
  return contents;
}

const Datum& Machine::constant(Value* result, DenseElementsAttr elements) {
  Datum& contents = madeOnce_[result->definingOp()];
  if (!contents.isDefined) contents = instantiate(elements, memory_, result);
  return contents;
}

void Machine::record(Event event) {
  event.parallelRun = races_.outermostStart();
  event.isConcurrentWithPrevious = races_.isConcurrent(lastEventTime_);
  lastEventTime_ = races_.isInLoop() ? races_.now() : 0;
  ++meter_.statistics.events;
  if (options_.role != Role::Alone) execution_.events.push_back(std::move(event));
}

uint64_t Machine::countOccurrence(uint64_t key) {
  if (occurrences_.size() > kOccurrencesRemembered) occurrences_.clear();
  return occurrences_[key]++;
}

std::string Machine::nameOf(Register index) const {
  Value* value = code().registers[index].value;
  return value ? value->label() : "an intermediate value";
}

void Machine::trapOnUndefined(Register index) const {
  Diagnostic diagnostic =
      error({}, "`{}` needs {}, which is uninitialised or poison", op().name(), nameOf(index));
  if (Value* value = code().registers[index].value)
    diagnostic.notes.push_back({value->loc(), "it comes from here"});
  throw Stop{StopKind::Trap, std::move(diagnostic)};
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

std::vector<int64_t> RunningOp::integers(size_t first, size_t count) const {
  std::vector<int64_t> values(count);
  for (size_t index = 0; index < count; ++index) values[index] = integer(first + index);
  return values;
}

double RunningOp::real(size_t index) const {
  Type type = machine_.code().registers[operands_.inputs[index]].type;
  return NumberType::of(type).toDouble(integer(index));
}

Datum RunningOp::take(size_t index) const { return takeInput(operands_, index, &machine_[0]); }

Datum RunningOp::takeUnshared(size_t index) const {
  const View& source = view(index);
  Datum tensor = take(index);
  if (tensor.view.use_count() == 1 && source.buffer.use_count() == 1) return tensor;
  View copy = memory().allocate(outputRole(0).type.as<ShapedType>(), source.sizes, Storage::Value,
                                outputRole(0).value);
  memory().copy(source, copy);
  return Datum::ofView(std::move(copy));
}

void RunningOp::setInteger(size_t index, int64_t value) const {
  set(index, Datum::ofBits(NumberType::of(outputRole(index).type).wrap(value)));
}

void RunningOp::setReal(size_t index, double value) const {
  set(index, Datum::ofBits(NumberType::of(outputRole(index).type).fromDouble(value)));
}

const View& RunningOp::allocate(size_t index, std::vector<int64_t> sizes, Storage storage,
                                const LayoutChoice& choice) const {
  const Code::RegisterRole& role = outputRole(index);
  set(index, Datum::ofView(memory().allocate(role.type.as<ShapedType>(), std::move(sizes), storage,
                                             role.value, choice)));
  return *machine_[operands_.outputs[index]].view;
}

}  // namespace minir::execution
