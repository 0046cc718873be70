#include "analysis/memory/spare_elements.h"

#include <algorithm>
#include <utility>

#include "analysis/memory/effects.h"
#include "analysis/memory/transfers.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"

namespace minir {

bool SpareElements::Transfer::mayRunDuring(Operation& place) const {
  Operation* op = start->block()->ancestorOf(&place);
  return !wait || (op && start->isBefore(op) && op->isBefore(wait));
}

const std::vector<SpareElements::Transfer>& SpareElements::transfersIn(Operation& function) {
  auto [transfers, isNew] = transfersIn_.insert(&function);
  if (!isNew) return *transfers;
  walk(function, [&, &found = *transfers](Operation& op) {
    if (!startsTransfer(op)) return;
    Operation* wait = memory_.transfers(op.context()).waitFor(op);
    if (!wait || wait != op.next()) found.push_back({&op, wait});
  });
  return *transfers;
}

/// Whether a transfer or another iteration of its own function may run during `call`.
bool SpareElements::hasCompany(Operation& call) {
  Operation& caller = functionOrTop(call);
  for (Operation* around = call.parentOp(); around != &caller; around = around->parentOp())
    if (mayRunInParallel(*around)) return true;
  return std::ranges::any_of(transfersIn(caller),
                             [&](const Transfer& each) { return each.mayRunDuring(call); });
}

void SpareElements::surveyModule(Operation& top) {
  if (!surveyed_.insert(&top)) return;
  std::vector<std::pair<Operation*, Location>> pending;
  walk(top, [&](Operation& op) {
    if (auto global = op.as<GlobalOp>(); global && global.isConstant())
      constants_.push_back(Buffer::global(op));
    if (startsTransfer(op) && !memory_.transfers(op.context()).waitFor(op))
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
  for (const Transfer& transfer : transfersIn(function))
    if (transfer.mayRunDuring(place) && memory_.findWriter(*transfer.start, memref))
      return Note{transfer.start->loc(), "this transfer may still be filling them"};
  for (Buffer buffer : memory_.buffersOf(memref))
    if (areWritten && mayBeConstant(buffer))
      return Note{memref->loc(), "they would be written back, but this may be a constant"};
  if (std::optional<Location> end = freed_.findEnd(memref, place))
    return Note{*end, "they may have been freed here"};
  if (strayTransfer_) return Note{*strayTransfer_, "this transfer may still be filling them"};
  if (const Location* call = concurrentCalls_.find(&function);
      call && memory_.mayOverlap(Buffer::unknown(), memref))
    return Note{*call, "a transfer or a parallel iteration may write them during this call"};
  return std::nullopt;
}

}  // namespace minir
