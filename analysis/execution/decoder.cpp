#include "analysis/execution/decoder.h"

#include <algorithm>
#include <utility>

#include "analysis/execution/events.h"
#include "analysis/execution/handlers.h"
#include "ir/checked.h"
#include "ir/context.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"

namespace minir::execution {
namespace {

std::unique_ptr<LongOperands> longOperands(Registers inputs, Registers outputs = {}) {
  auto operands = std::make_unique<LongOperands>();
  operands->isLastUse.resize(inputs.size());
  operands->inputs = std::move(inputs);
  operands->outputs = std::move(outputs);
  return operands;
}

}  // namespace

Decoder::Decoder(Operation& function, SymbolTables& symbols, bool reportsValues)
    : code_(std::make_unique<Code>()),
      symbols_(symbols),
      reportsValues_(reportsValues),
      op_(&function) {}

std::unique_ptr<Code> Decoder::decodeFunction(Operation& function, SymbolTables& symbols,
                                              bool reportsValues) {
  Decoder decoder(function, symbols, reportsValues);
  decoder.of(function.region().arguments());
  Registers returned = decoder.region(function.region());
  if (returned.size() != function.as<FunctionLike>()->functionType(function).results().size())
    decoder.refuse();
  if (Operation* last = function.region().back().back()) decoder.op_ = last;
  decoder.append({.run = runReturn, .flow = Flow::Ends, .more = longOperands(returned)});
  markLastUses(*decoder.code_);
  return std::move(decoder.code_);
}

Register Decoder::temporary(Type type) {
  code_->registers.push_back({type ? type : op_->context().indexType()});
  return static_cast<Register>(code_->registers.size() - 1);
}

Register Decoder::of(Value* value) {
  Register& index = code_->registerOf[value];
  if (index == 0) {
    index = temporary(value->type());
    code_->registers[index].value = value;
  }
  return index;
}

Registers Decoder::of(ValueRange values) {
  return mapToVector(values, [&](Value* value) { return of(value); });
}

Registers Decoder::of(const std::vector<MixedIndex>& indices) {
  return mapToVector(indices, [&](MixedIndex index) {
    return index.value ? of(index.value) : constant(index.number);
  });
}

Register Decoder::constant(int64_t bits) {
  if (const Register* known = constantRegisters_.find(bits)) return *known;
  Register index = constantRegisters_[bits] = temporary();
  code_->constants.emplace_back(index, constantBits_[index] = bits);
  return index;
}

void Decoder::bindConstant(Value* value, int64_t bits) {
  code_->constants.emplace_back(of(value), bits);
  constantBits_[of(value)] = bits;
}

void Decoder::append(Instruction instruction) {
  instruction.op = op_;
  instruction.loop = loop_;
  instruction.ops += std::exchange(uncountedOps_, 0);
  code_->instructions.push_back(std::move(instruction));
}

void Decoder::countOp() {
  ++uncountedOps_;
  if (openJumps_ == 0) certainSteps_ = (CheckedInt(certainSteps_) + 1).orMax();
}

void Decoder::flushOpCount() {
  if (uncountedOps_ > 0) append({.run = runNothing});
}

void Decoder::compute(Action action) {
  compute(of(op_->operands()), of(op_->results()), std::move(action));
}

void Decoder::compute(Registers inputs, Registers outputs, Action action) {
  Instruction instruction{.run = runAction,
                          .more = longOperands(std::move(inputs), std::move(outputs))};
  instruction.more->action = std::move(action);
  append(std::move(instruction));
}

void Decoder::move(Register to, Register from) {
  if (to == from) return;
  if (!typeOf(to).is<ShapedType>()) return append({.run = runMove, .result = to, .a = from});
  compute({from}, {to}, [](RunningOp& op) { op.set(0, op.take(0)); });
}

void Decoder::assign(Span<Register> to, Span<Register> from) {
  if (from.size() != to.size()) return refuse();
  HashMap<Register, size_t> placeInTargets;
  for (size_t index = 0; index < to.size(); ++index) placeInTargets[to[index]] = index;
  // A source that would be overwritten before its turn is set aside first.
  Registers sources = toVector(from);
  for (size_t index = 0; index < to.size(); ++index) {
    const size_t* overwrittenAt = placeInTargets.find(from[index]);
    if (!overwrittenAt || *overwrittenAt >= index) continue;
    sources[index] = temporary(typeOf(from[index]));
    move(sources[index], from[index]);
  }
  for (size_t index = 0; index < to.size(); ++index) move(to[index], sources[index]);
}

void Decoder::load(Register element, Register shaped, Registers subscripts) {
  append({.run = runLoad,
          .result = element,
          .a = shaped,
          .more = longOperands(std::move(subscripts))});
}

void Decoder::store(Register element, Register shaped, Registers subscripts) {
  append({.run = runStore, .a = shaped, .b = element, .more = longOperands(std::move(subscripts))});
}

void Decoder::release(Registers registers) {
  compute(std::move(registers), {}, [](RunningOp&) {});
}

void Decoder::refuse() { append({.run = runRefusal, .flow = Flow::Ends}); }

void Decoder::report(ValueRange values) {
  if (!reportsValues_ || values.empty()) return;
  compute(of(values), {}, [values = toVector(values)](RunningOp& op) {
    for (size_t index = 0; index < values.size(); ++index)
      for (Observer* observer : op.machine().options().observers)
        observer->defined(values[index], op.input(index), op.machine());
  });
}

void Decoder::decodeCall(Operation& op) {
  const CallLike* call = op.as<CallLike>();
  Operation* callee = lookup(call->callee(op));
  if (!callee || !callee->is<FunctionLike>()) return refuse();
  ValueRange arguments = call->arguments(op);
  if (callee->region().empty()) return decodeEvent(op, arguments, *this);
  FunctionType type = callee->as<FunctionLike>()->functionType(*callee);
  if (type.inputs() != Span<Type>(arguments.types()) ||
      type.results() != Span<Type>(op.results().types()))
    return refuse();
  Instruction instruction{.run = runCall, .more = longOperands(of(arguments), of(op.results()))};
  instruction.more->callee = callee;
  append(std::move(instruction));
}

void Decoder::decodeOp(Operation& op) {
  if (const Executable* model = op.as<Executable>())
    model->decode(op, *this);
  else if (op.is<CallLike>())
    decodeCall(op);
  else if (!op.isKnown() && op.numRegions() == 0)
    decodeEvent(op, op.operands(), *this);
  else
    refuse();
  report(op.results());
}

/// Returns what the block passes out of its region; nothing if it does not end so.
std::optional<Registers> Decoder::decodeBlock(Block& block) {
  report(block.arguments());
  bool hasTerminator = !block.parentOp()->has(Trait::NoTerminator);
  for (Operation& op : block.ops()) {
    op_ = &op;
    countOp();
    if (!hasTerminator || op.next() || (op.isKnown() && !op.successors().empty())) {
      decodeOp(op);
    } else if (op.has(Trait::Terminator)) {
      return of(op.operands());
    } else {
      refuse();
    }
  }
  return hasTerminator ? std::nullopt : std::optional(Registers());
}

Registers Decoder::region(Region& region) {
  Operation* owner = op_;
  std::optional<Registers> passed;
  if (region.hasOneBlock()) {
    passed = decodeBlock(region.front());
  } else if (!region.empty()) {
    Label end = newLabel();
    ++openJumps_;
    for (Block& block : region.blocks()) {
      place(labelOf(block));
      std::optional<Registers> leaving = decodeBlock(block);
      if (!leaving) continue;
      if (!passed)
        passed = mapToVector(*leaving, [&](Register one) { return temporary(typeOf(one)); });
      assign(*passed, *leaving);
      jump(end);
    }
    place(end);
    --openJumps_;
  }
  op_ = owner;
  return passed.value_or(Registers());
}

void Decoder::beginLoop(Range range, Register variable) {
  openLoops_.push_back({range, variable, static_cast<uint32_t>(code_->instructions.size()),
                        std::exchange(certainSteps_, 0), std::exchange(openJumps_, 0)});
  append({.run = range.isUnsigned ? runUnsignedLoopStart : runLoopStart,
          .result = variable,
          .a = range.lower,
          .b = range.upper,
          .c = range.step,
          .type = NumberType::of(typeOf(variable)),
          .flow = Flow::MayJump});
  code_->loops.push_back({loop_, variable, op_});
  loop_ = static_cast<uint32_t>(code_->loops.size() - 1);
}

void Decoder::endLoop() {
  OpenLoop loop = openLoops_.back();
  openLoops_.pop_back();
  // Even a loop with nothing in it takes steps, so that the limit ends it.
  if (certainSteps_ == 0) countOp();
  auto length = static_cast<int32_t>(code_->instructions.size() - loop.start);
  append({.run = runLoopRepeat,
          .result = loop.variable,
          .b = loop.range.upper,
          .c = loop.range.step,
          .type = NumberType::of(typeOf(loop.variable)),
          .flow = Flow::MayJump,
          .target = 1 - length});
  loop_ = code_->loops[loop_].parent;
  Instruction& start = code_->instructions[loop.start];
  start.target = length + 1;
  start.immediate = certainSteps_;

  const int64_t *lower = constantBits_.find(loop.range.lower),
                *upper = constantBits_.find(loop.range.upper),
                *step = constantBits_.find(loop.range.step);
  openJumps_ = loop.openJumpsOutside;
  bool isCertain = openJumps_ == 0 && lower && upper && step && *step > 0 && !loop.range.isUnsigned;
  int64_t trips = isCertain ? std::min<uint64_t>(tripCount(*lower, *upper, *step), INT64_MAX) : 0;
  certainSteps_ = (CheckedInt(certainSteps_) * trips + loop.certainStepsOutside).orMax();
}

void Decoder::carryingLoop(Range range, Region& body, ValueRange inits) {
  Registers carried = of(body.arguments().takeBack(inits.size()));
  assign(carried, of(inits));
  beginLoop(range, body.arguments().size() > inits.size() ? of(body.arguments()[0]) : temporary());
  assign(carried, region(body));
  endLoop();
  assign(of(op_->results()), carried);
}

Registers Decoder::openLoopVariables() const {
  return mapToVector(openLoops_, [](const OpenLoop& loop) { return loop.variable; });
}

Label Decoder::newLabel() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

Label Decoder::labelOf(Block& block) {
  auto [label, isNew] = blockLabels_.insert(&block);
  if (isNew) *label = newLabel();
  return *label;
}

void Decoder::place(Label label) {
  flushOpCount();
  LabelState& state = labels_[static_cast<size_t>(label)];
  state.position = static_cast<uint32_t>(code_->instructions.size());
  for (uint32_t at : state.jumps)
    code_->instructions[at].target = static_cast<int32_t>(*state.position - at);
  openJumps_ -= static_cast<int64_t>(state.jumps.size());
}

void Decoder::appendJump(Instruction instruction, Label label) {
  LabelState& state = labels_[static_cast<size_t>(label)];
  auto here = static_cast<uint32_t>(code_->instructions.size());
  if (state.position) {
    instruction.target = static_cast<int32_t>(*state.position - here);
  } else {
    state.jumps.push_back(here);
    ++openJumps_;
  }
  append(std::move(instruction));
}

void Decoder::jump(Label label) { appendJump({.run = runJump, .flow = Flow::Jumps}, label); }

void Decoder::jumpUnless(Register condition, Label label) {
  appendJump({.run = runJumpUnless, .a = condition, .flow = Flow::MayJump}, label);
}

void Decoder::branch(Block& target, ValueRange arguments) {
  assign(of(target.arguments()), of(arguments));
  jump(labelOf(target));
}

}  // namespace minir::execution
