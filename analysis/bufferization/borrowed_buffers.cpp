#include "analysis/bufferization/borrowed_buffers.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "analysis/memory/memory_model.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"

namespace minir {
namespace {

/// How the tensors of one alias set are used, taken together.
struct AliasSetLifetime {
  OpInterval interval;  // Covers all their live ranges.
  Use* lastUse = nullptr;
  Use* leaves = nullptr;  // An operand by which the buffer is returned or escapes.
  bool isRead = false;
  bool isWritten = false;
};

/// An op that writes or frees a memref.
struct MemRefChange {
  Tick time = 0;
  BufferEffect effect;
};

class BorrowChecker {
 public:
  BorrowChecker(Operation& scope, bool isCalled, const TensorGraph& graph, const Timeline& timeline,
                ConflictRules& rules, OneShotAnalysisState& state)
      : scope_(scope),
        isCalled_(isCalled),
        graph_(graph),
        timeline_(timeline),
        rules_(rules),
        state_(state),
        memory_(state.memory()) {}

  std::vector<Value*> run();

 private:
  void collectLifetimes();
  void collectChanges();
  bool copiesOntoItself(const BufferEffect& write);
  bool isOnlyBorrowed(Buffer buffer);
  const MemRefChange* findChange(Buffer changed, OpInterval interval) const;
  std::optional<Note> findChangeOf(Buffer buffer, OpInterval interval);
  std::optional<Note> findEndOf(Buffer buffer, const AliasSetLifetime& lifetime);
  void checkTensorOfMemRef(const TensorNode& tensor, Value* memref);
  void checkArgument(const TensorNode& tensor);

  const AliasSetLifetime& lifetimeOf(Value* tensor) {
    return lifetimes_[state_.aliasSetOf(tensor)];
  }

  Operation& scope_;
  bool isCalled_;
  const TensorGraph& graph_;
  const Timeline& timeline_;
  ConflictRules& rules_;
  OneShotAnalysisState& state_;
  MemoryModel& memory_;
  ValueMap<AliasSetLifetime> lifetimes_;                // By the leaders of the sets.
  HashMap<Buffer, std::vector<MemRefChange>> changes_;  // Each in the order of the timeline.
  std::vector<Buffer> changedAllocations_, otherChangedBuffers_;
  std::optional<Places> places_;
  ValueMap<bool> isOnlyBorrowed_;
  std::vector<Value*> distinct_;
  bool writesArgument_ = false;
};

std::vector<Value*> BorrowChecker::run() {
  std::vector<const TensorNode*> borrowers;
  for (const TensorNode& tensor : graph_.tensors())
    if (tensor.model->existingBuffer(tensor.value) ||
        (tensor.origin == Origin::Argument && isUnpromisedArgument(tensor.value)))
      borrowers.push_back(&tensor);
  if (borrowers.empty()) return {};
  collectLifetimes();
  collectChanges();
  for (const TensorNode* tensor : borrowers) {
    if (Value* memref = tensor->model->existingBuffer(tensor->value))
      checkTensorOfMemRef(*tensor, memref);
    else
      checkArgument(*tensor);
  }
  return std::move(distinct_);
}

void BorrowChecker::collectLifetimes() {
  for (const TensorOperand& operand : graph_.operands()) {
    AliasSetLifetime& lifetime = lifetimes_[state_.aliasSetOf(operand.tensor->value)];
    bool isInPlace = state_.isInPlace(*operand.use);
    Operation& op = operand.op();
    bool returns = op.has(Trait::Terminator) && op.parentOp() == &scope_ &&
                   op.successors().empty() && !state_.isOpaque(op);
    bool escapes = isInPlace && operand.access.escapes;
    if (escapes || (isInPlace && returns)) lifetime.leaves = operand.use;
    lifetime.isRead |= operand.isRead;
    lifetime.isWritten |= isInPlace && operand.access.writes;

    Tick first = operand.tensor->defined + 1;
    Tick last = escapes ? timeline_.end()
                        : std::max(operand.interval.last, rules_.loopAround(operand).last);
    lifetime.interval.first = lifetime.lastUse ? std::min(lifetime.interval.first, first) : first;
    if (last < lifetime.interval.last) continue;
    lifetime.interval.last = last;
    lifetime.lastUse = operand.use;
  }
}

void BorrowChecker::collectChanges() {
  for (Operation* op : timeline_.ops()) {
    if (op->has(Trait::NoMemoryEffects)) continue;
    for (const BufferEffect& effect : memory_.effectsOf(*op)) {
      if (effect.kind != EffectKind::Write && effect.kind != EffectKind::Free) continue;
      // What a callee does to a tensor is in its summary, and has been dealt with.
      if (effect.memref && (isTensor(effect.memref) || copiesOntoItself(effect))) continue;
      std::vector<MemRefChange>& changes = changes_[effect.buffer];
      if (changes.empty())
        (effect.buffer.is(BufferKind::Allocation) ? changedAllocations_ : otherChangedBuffers_)
            .push_back(effect.buffer);
      changes.push_back({timeline_.of(op).first, effect});
    }
  }
}

/// Whether the write puts a tensor into the very memref that it lies in.
bool BorrowChecker::copiesOntoItself(const BufferEffect& write) {
  for (Use& use : write.op->uses()) {
    if (!isTensor(use.get()) || !state_.modelOf(*write.op).access(use, state_).isCopied) continue;
    if (!places_) places_.emplace(graph_, &state_);
    return isPlaceOf(places_->of(graph_.nodeOf(use.get())), write.memref);
  }
  return false;
}

/// To the model of memory, an allocation has escaped once it becomes a tensor. Here the tensors are
/// followed, so only other escapes count.
bool BorrowChecker::isOnlyBorrowed(Buffer buffer) {
  if (!buffer.is(BufferKind::Allocation)) return false;
  auto borrows = [&](const Escape& escape) {
    Operation& op = escape.op();
    return op.numResults() == 1 && state_.modelOf(op).existingBuffer(op.result());
  };
  auto [answer, isNew] = isOnlyBorrowed_.insert(buffer.value());
  if (isNew) *answer = std::ranges::all_of(memory_.aliasesOf(buffer.value()).escapes, borrows);
  return *answer;
}

const MemRefChange* BorrowChecker::findChange(Buffer changed, OpInterval interval) const {
  const std::vector<MemRefChange>* changes = changes_.find(changed);
  if (!changes) return nullptr;
  auto change = std::ranges::lower_bound(*changes, interval.first, {}, &MemRefChange::time);
  return change != changes->end() && change->time <= interval.last ? &*change : nullptr;
}

/// An op within the interval that may write or free the buffer.
std::optional<Note> BorrowChecker::findChangeOf(Buffer buffer, OpInterval interval) {
  std::vector<Buffer> candidates = otherChangedBuffers_;
  if (buffer.is(BufferKind::Allocation)) candidates.push_back(buffer);
  if (buffer.kind() >= BufferKind::Unknown) append(candidates, changedAllocations_);
  for (Buffer changed : candidates) {
    const MemRefChange* change = findChange(changed, interval);
    if (!change || (changed != buffer && isOnlyBorrowed(buffer)) ||
        !memory_.mayOverlap(changed, buffer))
      continue;
    std::string_view verb = change->effect.kind == EffectKind::Free ? "freed" : "overwritten";
    return Note{change->effect.op->loc(), fmt::format("its buffer may be {} here", verb)};
  }
  return std::nullopt;
}

/// A place where the buffer is released, or gets out of sight, before the tensors are dead.
std::optional<Note> BorrowChecker::findEndOf(Buffer buffer, const AliasSetLifetime& lifetime) {
  Operation* maker = buffer.is(BufferKind::Allocation) ? buffer.value()->definingOp() : nullptr;
  const Allocation* allocation = maker ? maker->as<Allocation>() : nullptr;
  if (allocation && allocation->isOnStack(*maker)) {
    Operation* owner = maker->enclosing(Trait::AllocationScope);
    bool outlivesScope = owner && lifetime.interval.last > timeline_.of(owner).last;
    if (!lifetime.leaves && !outlivesScope) return std::nullopt;
    return Note{maker->loc(), "its buffer is this one, which is released when its scope ends"};
  }
  if (!lifetime.leaves) return std::nullopt;
  // A buffer that cannot be traced may be on the stack.
  bool mayBeReleased = buffer.kind() >= BufferKind::Unknown;
  if (!mayBeReleased && (!isCalled_ || isOnlyBorrowed(buffer))) return std::nullopt;
  return Note{scope_.loc(), "its buffer may be overwritten or released once this function returns"};
}

void BorrowChecker::checkTensorOfMemRef(const TensorNode& tensor, Value* memref) {
  const AliasSetLifetime& lifetime = lifetimeOf(tensor.value);
  if (!lifetime.lastUse) return;
  // An alias that is older than the tensor only has its buffer if a loop carries that around.
  OpInterval loop = rules_.outermostLoopAround(tensor.value->parentBlock());
  OpInterval interval = {
      std::max(lifetime.interval.first, loop.empty() ? tensor.defined : loop.first),
      lifetime.interval.last};
  std::optional<Note> change;
  std::vector<Value*> assumed = memory_.collectAssumptions([&] {
    for (Buffer buffer : memory_.buffersOf(memref)) {
      if (buffer.symbol() && buffer.symbol()->attr("constant")) continue;
      if (!change) change = findChangeOf(buffer, interval);
      if (!change) change = findEndOf(buffer, lifetime);
    }
    if (lifetime.isWritten && !tensor.isReadOnly) memory_.mayOverlapItself(memref);
  });
  if (change)
    state_.addSnapshot(
        {tensor.value, *change, lifetime.leaves ? lifetime.leaves : lifetime.lastUse});
  else
    append(distinct_, assumed);
}

void BorrowChecker::checkArgument(const TensorNode& tensor) {
  Value* argument = tensor.value;
  const AliasSetLifetime& lifetime = lifetimeOf(argument);
  if (!lifetime.isRead && !lifetime.isWritten) return;
  // Under this option the argument is read-only, so only a memref can change it.
  if (state_.options().argumentsMayAlias) {
    if (std::optional<Note> change = findChangeOf(Buffer::argument(argument), lifetime.interval))
      state_.addSnapshot({argument, *change, lifetime.lastUse});
    return;
  }

  for (Buffer changed : otherChangedBuffers_) {
    if (changed == Buffer::argument(argument) || !findChange(changed, lifetime.interval)) continue;
    distinct_.push_back(argument);
    if (changed.is(BufferKind::Argument)) distinct_.push_back(changed.value());
  }
  if (!lifetime.isWritten || tensor.isReadOnly) return;
  distinct_.push_back(argument);
  if (std::exchange(writesArgument_, true)) return;
  for (Value* other : scope_.region().arguments()) {
    bool isAccessed = isTensor(other) ? lifetimeOf(other).isRead
                                      : other->type().is<MemRefType>() && other->hasUses();
    if (isAccessed) distinct_.push_back(other);
  }
}

}  // namespace

std::vector<Value*> protectBorrowedBuffers(Operation& scope, bool isCalled,
                                           const TensorGraph& graph, const Timeline& timeline,
                                           ConflictRules& rules, OneShotAnalysisState& state) {
  return BorrowChecker(scope, isCalled, graph, timeline, rules, state).run();
}

bool isUnpromisedArgument(Value* value) {
  Operation& function = *value->parentBlock()->parentOp();
  const FunctionLike* signature = function.as<FunctionLike>();
  auto visibility = function.attr("sym_visibility").as<StringAttr>();
  return signature && (!visibility || visibility.value() != "private") &&
         !signature->argumentAttrs(function, value->index()).lookup(FunctionLike::kNoAlias);
}

}  // namespace minir
