#include "analysis/execution/code_builder.h"

#include <algorithm>
#include <utility>

#include "analysis/execution/events.h"
#include "analysis/execution/jitter.h"
#include "ir/context.h"
#include "ir/data_layout.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "ir/required_models.h"

namespace minir::execution {
namespace {

std::array<Register, 2> firstTwoOf(const Registers& registers) {
  return {registers.empty() ? 0 : registers[0], registers.size() < 2 ? 0 : registers[1]};
}

std::unique_ptr<LongOperands> longOperands(Registers inputs, Registers outputs = {}) {
  auto operands = std::make_unique<LongOperands>();
  operands->isLastUse.resize(inputs.size());
  operands->inputs = std::move(inputs);
  operands->outputs = std::move(outputs);
  return operands;
}

/// A vector that was never stored has elements all the same, each of them uninitialised.
void spreadOverVector(MachineOp& op) {
  if (op.input(0).isDefined) return;
  Datum element = op.input(0);
  op.memory.fill(op.allocate(0, toVector(op.resultType().shape())), element);
}

}  // namespace

const Code& Program::codeOf(Operation& function) {
  std::unique_ptr<Code>& code = decoded[&function];
  if (!code) code = std::make_unique<Code>(CodeBuilder(*this, function).build());
  return *code;
}

Code CodeBuilder::build() && {
  Operation& function = *op_;
  code_.function = &function;
  code_.distinctArguments = distinctArgumentsOf(function);
  of(function.region().arguments());
  if (std::optional<Diagnostic> refusal = refuseOtherIndexWidth(function))
    perform({}, {},
            [=](MachineOp&) { throw Stop{StopKind::NotExecutable, *refusal, /*isLocated=*/true}; });
  Registers returned = region(function.region());
  if (returned.size() != function.as<FunctionLike>()->functionType(function).results().size())
    refuse();
  if (Operation* last = function.region().back().back()) op_ = last;
  append({.run = runReturn, .flow = Flow::Ends, .more = longOperands(returned)});
  markLastUses(code_);
  return std::move(code_);
}

Register CodeBuilder::temporary(Type type) {
  code_.registers.push_back({type});
  return static_cast<Register>(code_.registers.size() - 1);
}

Register CodeBuilder::newIndex() { return temporary(op_->context().indexType()); }

Registers CodeBuilder::newIndices(size_t count) {
  Registers indices(count);
  for (Register& index : indices) index = newIndex();
  return indices;
}

Register CodeBuilder::of(Value* value) {
  Register& index = code_.registerOf[value];
  if (index == 0) {
    index = temporary(value->type());
    code_.registers[index].value = value;
  }
  return index;
}

Register CodeBuilder::rebind(Value* value, Register index) {
  code_.registers[index].value = value;
  return code_.registerOf[value] = index;
}

Registers CodeBuilder::of(ValueRange values) {
  return mapToVector(values, [&](Value* value) { return of(value); });
}

Registers CodeBuilder::listOf(const MixedList& indices) {
  return mapToVector(indices, [&](MixedIndex index) {
    return index.value ? of(index.value) : constant(index.number);
  });
}

Register CodeBuilder::constant(int64_t bits) {
  if (const Register* known = constantRegisters_.find(bits)) return *known;
  Register index = constantRegisters_[bits] = newIndex();
  code_.constants.emplace_back(index, constantBits_[index] = bits);
  return index;
}

void CodeBuilder::bindConstant(Value* value, int64_t bits) {
  code_.constants.emplace_back(of(value), bits);
  constantBits_[of(value)] = bits;
}

void CodeBuilder::append(Instruction instruction) {
  instruction.op = op_;
  instruction.loop = loop_;
  instruction.ops += std::exchange(uncountedOps_, 0);
  code_.instructions.push_back(std::move(instruction));
}

void CodeBuilder::countOp() {
  ++uncountedOps_;
  certain_.add(1);
}

void CodeBuilder::compute(Action action) { perform(of(op_->operands()), std::move(action)); }

void CodeBuilder::compute(Registers inputs, Registers outputs, Action action) {
  perform(std::move(inputs), std::move(outputs), std::move(action));
}

void CodeBuilder::perform(Registers inputs, MachineAction action) {
  perform(std::move(inputs), of(op_->results()), std::move(action));
}

void CodeBuilder::perform(Registers inputs, Registers outputs, MachineAction action) {
  append({.run = runAction, .more = longOperands(std::move(inputs), std::move(outputs))});
  code_.instructions.back().more->action = std::move(action);
}

void CodeBuilder::move(Register to, Register from) {
  if (to == from) return;
  if (!typeOf(to).is<ShapedType>()) return append({.run = runMove, .result = to, .a = from});
  perform({from}, {to}, [](MachineOp& op) { op.set(0, op.take(0)); });
}

void CodeBuilder::assign(Span<Register> to, Span<Register> from) {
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

void CodeBuilder::load(Register element, Register shaped, Registers subscripts) {
  append({.run = loadHandler(subscripts.size()),
          .result = element,
          .a = shaped,
          .subscripts = firstTwoOf(subscripts),
          .more = longOperands(std::move(subscripts))});
  if (typeOf(element).is<VectorType>()) perform({element}, {element}, spreadOverVector);
}

void CodeBuilder::store(Register element, Register shaped, Registers subscripts) {
  append({.run = storeHandler(subscripts.size()),
          .a = shaped,
          .b = element,
          .subscripts = firstTwoOf(subscripts),
          .more = longOperands(std::move(subscripts))});
  if (typeOf(element).is<MemRefType>())
    perform({element}, {}, [](MachineOp& op) {
      if (op.input(0).view) op.memory.escape(*op.input(0).view->buffer);
    });
}

void CodeBuilder::release(Registers registers) {
  perform(std::move(registers), {}, [](MachineOp&) {});
}

void CodeBuilder::refuse() { append({.run = runRefusal, .flow = Flow::Ends}); }

void CodeBuilder::report(ValueRange values) {
  if (!program_.reportsValues || values.empty()) return;
  perform(of(values), {}, [values = toVector(values)](MachineOp& op) {
    for (size_t index = 0; index < values.size(); ++index)
      for (Observer* observer : op.machine.options.observers)
        observer->defined(values[index], op.input(index), op.machine);
  });
}

void CodeBuilder::decodeCall(Operation& op) {
  const CallLike* call = op.as<CallLike>();
  Operation* callee = lookup(call->callee(op));
  if (!callee || !callee->is<FunctionLike>()) return refuse();
  if (callee->region().empty())
    if (MachineAction action = runtimeAction(op, call->callee(op).root()))
      return perform(of(op.operands()), std::move(action));
  ValueRange arguments = call->arguments(op);
  if (callee->region().empty()) return perform(of(arguments), eventAction(op, program_));
  FunctionType type = callee->as<FunctionLike>()->functionType(*callee);
  if (type.inputs() != Span<Type>(arguments.types()) ||
      type.results() != Span<Type>(op.results().types()))
    return refuse();
  append({.run = runCall, .more = longOperands(of(arguments), of(op.results()))});
  code_.instructions.back().more->callee = callee;
}

void CodeBuilder::watch(Site::Kind kind, unsigned index, Instruction instruction) {
  instruction.immediate = program_.coverage ? program_.coverage->find(*op_, kind, index) : -1;
  if (instruction.immediate >= 0) append(std::move(instruction));
}

/// What a comparison of programs adds around an op.
void CodeBuilder::decodeModelled(Operation& op, FunctionRef<void()> decode) {
  if (const LoopLike* loop = op.as<LoopLike>())
    watch(Site::Kind::Region, loop->loopBody(op).index(), {.run = runRestart});
  if (program_.coverage && program_.coverage->find(op, Site::Kind::Comparison, 0) >= 0) {
    // A `select` compares its condition with 0.
    Register a = of(op.operand(0)), b = op.numOperands() == 2 ? of(op.operand(1)) : constant(0);
    watch(Site::Kind::Comparison, 0,
          {.run = runRelate, .a = a, .b = b, .type = NumberType::of(typeOf(a))});
  }
  decode();
  if (program_.jitter != 0) appendJitter(op, *this, program_.jitter);
}

void CodeBuilder::decodeOp(Operation& op) {
  const Executable* model = op.as<Executable>();
  if (!model) requireModels<Executable>(op.context(), "registerExecutionModels");
  // An op that was registered after the built-in models has not been given its family's.
  FamilyModel* family = model ? nullptr : familyModelOf(op.kind());
  auto decode = [&] {
    decodeModelled(op, [&] { model ? model->decode(op, *this) : family(op, *this); });
  };
  if (model || family)
    worksElementwise(op) ? appendElementwise(op, *this, decode) : decode();
  else if (op.is<CallLike>())
    decodeCall(op);
  else if (!op.isKnown() && op.numRegions() == 0)
    perform(of(op.operands()), eventAction(op, program_));
  else
    refuse();
  report(op.results());
}

/// Returns what the block passes out of its region; nothing if it does not end so.
std::optional<Registers> CodeBuilder::decodeBlock(Block& block) {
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

Registers CodeBuilder::region(Region& region) {
  Operation* owner = op_;
  if (region.parentOp() == owner) watch(Site::Kind::Region, region.index(), {.run = runVisit});
  std::optional<Registers> passed;
  if (region.hasOneBlock()) {
    passed = decodeBlock(region.front());
  } else if (!region.empty()) {
    Label end = newLabel();
    ++certain_.openJumps;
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
    --certain_.openJumps;
  }
  op_ = owner;
  return passed.value_or(Registers());
}

void CodeBuilder::loops(Span<Range> ranges, Span<Register> variables,
                        FunctionRef<void()> appendBody) {
  std::vector<OpenLoop> open;
  for (size_t depth = 0; depth < ranges.size(); ++depth)
    open.push_back(beginLoop(ranges[depth], variables[depth]));
  appendBody();
  for (; !open.empty(); open.pop_back()) endLoop(open.back());
}

CodeBuilder::OpenLoop CodeBuilder::beginLoop(Range range, Register variable) {
  unsigned depthInOp = 0;
  for (uint32_t outer = loop_; code_.loops[outer].op == op_; outer = code_.loops[outer].parent)
    ++depthInOp;
  watch(Site::Kind::Loop, depthInOp,
        {.run = range.isUnsigned ? runCountUnsignedTrips : runCountTrips,
         .a = range.lower,
         .b = range.upper,
         .c = range.step,
         .type = NumberType::of(typeOf(variable))});
  OpenLoop loop{range, variable, here(), std::exchange(certain_, {})};
  append({.run = range.isUnsigned ? runUnsignedLoopStart : runLoopStart,
          .result = variable,
          .a = range.lower,
          .b = range.upper,
          .c = range.step,
          .type = NumberType::of(typeOf(variable)),
          .flow = Flow::MayJump});
  code_.loops.push_back({loop_, variable, op_});
  loop_ = static_cast<uint32_t>(code_.loops.size() - 1);
  return loop;
}

void CodeBuilder::endLoop(const OpenLoop& loop) {
  // Even a loop with nothing in it takes steps, so that the limit ends it.
  if (certain_.steps == 0) countOp();
  int32_t length = here() - loop.start;
  append({.run = loopRepeatHandler(NumberType::of(typeOf(loop.variable))),
          .result = loop.variable,
          .b = loop.range.upper,
          .c = loop.range.step,
          .type = NumberType::of(typeOf(loop.variable)),
          .flow = Flow::MayJump,
          .target = 1 - length});
  loop_ = code_.loops[loop_].parent;
  Instruction& start = code_.instructions[loop.start];
  start.target = length + 1;
  start.immediate = std::exchange(certain_, loop.outside).steps;
  certain_.add(CheckedInt(start.immediate) * certainTrips(loop.range));
}

int64_t CodeBuilder::certainTrips(Range range) const {
  const int64_t *lower = constantBits_.find(range.lower), *upper = constantBits_.find(range.upper),
                *step = constantBits_.find(range.step);
  if (!lower || !upper || !step || *step < 1 || range.isUnsigned) return 0;
  return std::min<uint64_t>(tripCount(*lower, *upper, *step), INT64_MAX);
}

void CodeBuilder::carryingLoop(Range range, Region& body, ValueRange inits) {
  Registers carried = of(body.arguments().takeBack(inits.size()));
  assign(carried, of(inits));
  Register index = body.arguments().size() > inits.size() ? of(body.arguments()[0]) : newIndex();
  loops({range}, {index}, [&] { assign(carried, region(body)); });
  assign(of(op_->results()), carried);
}

Register CodeBuilder::loopVariable(size_t levelsOut) const {
  uint32_t loop = loop_;
  for (; levelsOut > 0; --levelsOut) loop = code_.loops[loop].parent;
  return code_.loops[loop].variable;
}

Label CodeBuilder::newLabel() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

Label CodeBuilder::labelOf(Block& block) {
  auto [label, isNew] = blockLabels_.insert(&block);
  if (isNew) *label = newLabel();
  return *label;
}

void CodeBuilder::place(Label label) {
  if (uncountedOps_ > 0) append({.run = runNothing});
  LabelState& state = labels_[static_cast<size_t>(label)];
  state.position = here();
  for (int32_t at : state.jumps) code_.instructions[at].target = here() - at;
  certain_.openJumps -= std::ssize(state.jumps);
}

void CodeBuilder::appendJump(Instruction instruction, Label label) {
  LabelState& state = labels_[static_cast<size_t>(label)];
  if (state.position) {
    instruction.target = *state.position - here();
  } else {
    state.jumps.push_back(here());
    ++certain_.openJumps;
  }
  append(std::move(instruction));
}

void CodeBuilder::jump(Label label) { appendJump({.run = runJump, .flow = Flow::Jumps}, label); }

void CodeBuilder::jumpUnless(Register condition, Label label) {
  appendJump({.run = runJumpUnless, .a = condition, .flow = Flow::MayJump}, label);
}

void CodeBuilder::branch(Block& target, ValueRange arguments) {
  // Edges to one block with the same arguments are as good as one.
  const Branch* edges = op_->as<Branch>();
  for (unsigned successor = 0; program_.coverage && successor < op_->successors().size();
       ++successor)
    if (op_->successors()[successor] == &target &&
        (!edges || ValueRange(edges->successorOperands(*op_, successor)) == arguments))
      watch(Site::Kind::Edge, successor, {.run = runVisit});
  assign(of(target.arguments()), of(arguments));
  jump(labelOf(target));
}

}  // namespace minir::execution
