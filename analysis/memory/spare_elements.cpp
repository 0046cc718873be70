#include "analysis/memory/spare_elements.h"

#include <algorithm>
#include <utility>

#include "analysis/control_flow/region_graph.h"
#include "analysis/memory/effects.h"
#include "ir/dialects/affine_compose.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {
namespace {

using TagElement = std::pair<Value*, AppliedMap>;

TagElement tagElement(const Subscripted& tag) {
  return {tag.buffer, composeAffineMapAndOperands({tag.map, toVector(tag.operands)})};
}
TagElement tagElement(const IndexedBuffer& tag) {
  return {tag.buffer, {{}, toVector(tag.indices)}};
}

template <class Wait, class Start>
Operation* findWaitOfKind(Start start) {
  for (Operation* op = start->next(); op; op = op->next())
    if (auto wait = op->as<Wait>(); wait && tagElement(wait.tag()) == tagElement(start.tag()))
      return op;
  return nullptr;
}

bool startsTransfer(Operation& op) { return op.is<AffineDmaStartOp>() || op.is<DmaStartOp>(); }

/// The function around `op`, or else the outermost op.
Operation& functionOrTop(Operation& op) {
  Operation* around = &op;
  while (!around->is<FunctionLike>() && around->parentOp()) around = around->parentOp();
  return *around;
}

/// Whether `free` may run before `place`, with no new `origin` in between. A global has none.
bool mayBeFreedBefore(Operation& free, Operation& place, const Value* origin) {
  for (Operation* op = &place; op->parentOp() && !op->is<FunctionLike>(); op = op->parentOp()) {
    Operation* other = &free;
    while (other && other->parentRegion() != op->parentRegion()) other = other->parentOp();
    bool isSameBlock = other && other->block() == op->block();
    if (isSameBlock && (other == op ? isLoop(*op) : other->isBefore(op))) return true;
    if (origin && origin->parentBlock() == op->block()) break;
    if (other && !other->block()->successors().empty()) return true;
  }
  return false;
}

}  // namespace

Operation* findWaitInBlock(Operation& start) {
  if (auto affine = start.as<AffineDmaStartOp>()) return findWaitOfKind<AffineDmaWaitOp>(affine);
  return findWaitOfKind<DmaWaitOp>(start.as<DmaStartOp>());
}

bool SpareElements::Transfer::mayRunDuring(Operation& place) const {
  Operation* op = start->block()->ancestorOf(&place);
  return !wait || (op && start->isBefore(op) && op->isBefore(wait));
}

const SpareElements::FunctionOps& SpareElements::opsIn(Operation& function) {
  auto [ops, isNew] = opsIn_.insert(&function);
  if (!isNew) return *ops;
  walk(function, [&, &found = *ops](Operation& op) {
    if (startsTransfer(op)) {
      Operation* wait = findWaitInBlock(op);
      if (!wait || wait != op.next()) found.transfers.push_back({&op, wait});
    } else if (op.is<DeallocOp>() || op.is<CallLike>()) {
      for (const BufferEffect& effect : memory_.effectsOf(op))
        if (effect.kind == EffectKind::Free && effect.memref)
          found.frees[effect.buffer].push_back(&op);
    }
  });
  return *ops;
}

/// Whether a transfer or another iteration of its own function may run during `call`.
bool SpareElements::hasCompany(Operation& call) {
  Operation& caller = functionOrTop(call);
  for (Operation* around = call.parentOp(); around != &caller; around = around->parentOp())
    if (mayRunInParallel(*around)) return true;
  return std::ranges::any_of(opsIn(caller).transfers,
                             [&](const Transfer& each) { return each.mayRunDuring(call); });
}

void SpareElements::surveyModule(Operation& top) {
  if (!surveyed_.insert(&top)) return;
  std::vector<std::pair<Operation*, Location>> pending;
  walk(top, [&](Operation& op) {
    if (auto global = op.as<GlobalOp>(); global && global.isConstant())
      constants_.push_back(Buffer::global(op));
    if (startsTransfer(op) && !findWaitInBlock(op))
      for (const BufferEffect& effect : memory_.effectsOf(op))
        if (effect.kind == EffectKind::Write &&
            memory_.mayOverlap(effect.buffer, Buffer::unknown()))
          strayTransfer_ = op.loc();
    if (Operation* callee = calls_.calleeOf(op); callee && hasCompany(op))
      pending.emplace_back(callee, op.loc());
  });
  while (!pending.empty()) {
    auto [function, call] = pending.back();
    pending.pop_back();
    if (concurrentCalls_.insert(function, call).second)
      for (Operation* callee : calls_.calleesOf(*function)) pending.emplace_back(callee, call);
  }
}

bool SpareElements::mayBeConstant(Buffer buffer) {
  if (buffer.is(BufferKind::Allocation)) return false;
  if (Operation* symbol = buffer.symbol())
    return !symbol->is<GlobalOp>() || symbol->as<GlobalOp>().isConstant();
  // Memory of unknown origin, or that of a tensor, may be a constant tensor's.
  if (!buffer.value() || !buffer.value()->type().is<MemRefType>()) return true;
  return std::ranges::any_of(constants_, [&](Buffer it) { return memory_.mayOverlap(it, buffer); });
}

std::optional<Note> SpareElements::findRisk(Value* memref, Operation& place, bool areWritten) {
  Operation &function = functionOrTop(place), *top = &function;
  while (top->parentOp()) top = top->parentOp();
  surveyModule(*top);

  for (Operation* op = place.parentOp(); op != &function; op = op->parentOp()) {
    if (op->encloses(memref) && memref->definedBy<Allocation>()) break;
    if (Operation* writer = mayRunInParallel(*op) ? memory_.findWriter(*op, memref) : nullptr)
      return Note{writer->loc(), "a parallel iteration may write them here"};
  }
  const FunctionOps& ops = opsIn(function);
  for (const Transfer& transfer : ops.transfers)
    if (transfer.mayRunDuring(place) && memory_.findWriter(*transfer.start, memref))
      return Note{transfer.start->loc(), "this transfer may still be filling them"};
  for (Buffer buffer : memory_.buffersOf(memref)) {
    if (areWritten && mayBeConstant(buffer))
      return Note{memref->loc(), "they would be written back, but this may be a constant"};
    if (const std::vector<Operation*>* frees = ops.frees.find(buffer))
      for (Operation* free : *frees)
        if (mayBeFreedBefore(*free, place, buffer.value()))
          return Note{free->loc(), "they may have been freed here"};
  }
  if (strayTransfer_) return Note{*strayTransfer_, "this transfer may still be filling them"};
  if (const Location* call = concurrentCalls_.find(&function);
      call && memory_.mayOverlap(Buffer::unknown(), memref))
    return Note{*call, "a transfer or a parallel iteration may write them during this call"};
  return std::nullopt;
}

}  // namespace minir
