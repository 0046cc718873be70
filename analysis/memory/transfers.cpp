#include "analysis/memory/transfers.h"

#include <algorithm>
#include <utility>

#include "ir/dialects/affine_compose.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/function_like.h"

namespace minir {
namespace {

/// With more transfers than this in flight, a wait is taken to end all that have its tag buffer.
constexpr int kMostTransfersToldApart = 32;

struct TagElement {
  Value* memref = nullptr;
  AppliedMap subscripts;

  bool operator==(const TagElement&) const = default;
  uint64_t hash() const {
    uint64_t sum = std::hash<const void*>()(subscripts.map.node());
    for (Value* operand : subscripts.operands) sum = hashCombine(sum, operand->id());
    return sum;
  }
};

Value* tagMemRefOf(const Operation& op) {
  if (auto start = op.as<DmaStartOp>()) return start.tag().buffer;
  if (auto start = op.as<AffineDmaStartOp>()) return start.tag().buffer;
  return waitsForTransfers(op) ? op.operand(0) : nullptr;
}

TagElement tagElementOf(Operation& op) {
  AppliedMap subscripts;
  if (const AffineAccess* affine = op.as<AffineAccess>()) {
    Subscripted tag = affine->access(op, affine->numAccesses() - 1);
    subscripts = {tag.map, toVector(tag.operands)};
  } else {
    IndexedBuffer tag = op.is<DmaStartOp>() ? op.as<DmaStartOp>().tag() : op.as<DmaWaitOp>().tag();
    subscripts = AppliedMap::ofDims(op.context(), tag.indices);
  }
  return {tagMemRefOf(op), composeAffineMapAndOperands(subscripts)};
}

/// Whether the two are different elements of one memref, by a subscript that is a constant in both.
bool haveDifferentTags(Operation& a, Operation& b) {
  TagElement first = tagElementOf(a), second = tagElementOf(b);
  if (first.memref != second.memref || first.memref->type().as<MemRefType>().layout()) return false;
  return !std::ranges::equal(
      first.subscripts.map.results(), second.subscripts.map.results(),
      [](AffineExpr x, AffineExpr y) { return !x.isConstant() || !y.isConstant() || x == y; });
}

void addEndsOf(Operation& start, MemoryModel& memory, EndedTransfers& ended) {
  auto plain = start.as<DmaStartOp>();
  auto affine = start.as<AffineDmaStartOp>();
  ended.read.insert(memory.buffersOf(plain ? plain.source().buffer : affine.source().buffer));
  ended.written.insert(
      memory.buffersOf(plain ? plain.target().buffer : affine.destination().buffer));
}

bool comesFirstByBlock(const Operation* a, const Operation* b) {
  return a->block() == b->block() ? a->isBefore(b) : a->block()->id() < b->block()->id();
}

}  // namespace

bool startsTransfer(const Operation& op) {
  return op.is<AffineDmaStartOp>() || op.is<DmaStartOp>();
}

bool waitsForTransfers(const Operation& op) {
  return op.is<AffineDmaWaitOp>() || op.is<DmaWaitOp>();
}

void Transfers::matchWaits(Value* tag) {
  std::vector<Operation*> users;
  for (Use& use : tag->uses())
    if (tagMemRefOf(*use.owner()) == tag) users.push_back(use.owner());
  std::ranges::sort(users, comesFirstByBlock);
  // Backward, so that the latest wait seen on an element is the first one after a start.
  HashMap<uint64_t, Operation*> nextWait;
  for (auto op = users.rbegin(); op != users.rend(); ++op) {
    TagElement element = tagElementOf(**op);
    Operation*& wait = nextWait[element.hash()];
    if (waitsForTransfers(**op))
      wait = *op;
    else if (wait && wait->block() == (*op)->block() && tagElementOf(*wait) == element)
      waits_[*op] = wait;
  }
}

Operation* Transfers::waitFor(Operation& start) {
  if (Value* tag = tagMemRefOf(start); matchedTags_.insert(tag)) matchWaits(tag);
  return waits_.lookup(&start);
}

const Transfers::TagUses& Transfers::usesOf(Value* allocation) {
  if (const TagUses* known = tags_.find(allocation)) return *known;
  Aliases aliases = memory_.aliasesOf(allocation);
  bool isOutOfSight = std::ranges::any_of(
      aliases.escapes, [](const Escape& escape) { return escape.kind != EscapeKind::Return; });
  std::vector<Operation*> starts;
  for (Value* alias : aliases.values)
    for (Use& use : alias->uses()) {
      Operation& user = *use.owner();
      isOutOfSight |= user.is<CallLike>();
      if (startsTransfer(user) && tagMemRefOf(user) == alias) starts.push_back(&user);
    }
  std::ranges::sort(starts, comesFirstByBlock);

  TagUses uses;
  if (isOutOfSight) uses.all.written = uses.unfinished.written = Buffer::anything();
  for (Operation* start : starts) {
    addEndsOf(*start, memory_, uses.all);
    Operation* wait = waitFor(*start);
    if (!wait) {
      addEndsOf(*start, memory_, uses.unfinished);
      continue;
    }
    std::vector<LocalTransfer>& local = uses.localByBlock[start->block()->id()];
    if (!local.empty() && wait->isBefore(local.back().latestWait)) wait = local.back().latestWait;
    local.push_back({start, wait});
  }
  return tags_[allocation] = std::move(uses);
}

/// Adds those that are in flight when `wait` runs. Returns false if there are too many.
bool Transfers::addLocalTransfers(const TagUses& uses, Operation& wait, EndedTransfers& ended) {
  int seen = 0;
  for (Operation* op = &wait; op->block() && !op->is<FunctionLike>(); op = op->parentOp()) {
    const std::vector<LocalTransfer>* local = uses.localByBlock.find(op->block()->id());
    if (!local) continue;
    auto next = std::ranges::partition_point(
        *local, [&](const LocalTransfer& each) { return each.start->isBefore(op); });
    while (next != local->begin() && !(--next)->latestWait->isBefore(op)) {
      if (++seen > kMostTransfersToldApart) return false;
      if (!waitFor(*next->start)->isBefore(op) && !haveDifferentTags(*next->start, wait))
        ended.starts.push_back(next->start);
    }
  }
  return true;
}

EndedTransfers Transfers::endedBy(Operation& wait) {
  EndedTransfers ended;
  for (Buffer tag : memory_.buffersOf(tagMemRefOf(wait))) {
    // Another function may have started a transfer with it.
    if (!tag.is(BufferKind::Allocation) || !tag.value()->definedBy<Allocation>())
      return {.written = Buffer::anything()};
    const TagUses& uses = usesOf(tag.value());
    const EndedTransfers& rest = addLocalTransfers(uses, wait, ended) ? uses.unfinished : uses.all;
    ended.read.insert(rest.read);
    ended.written.insert(rest.written);
  }
  return ended;
}

void Transfers::forgetOps() {
  matchedTags_.clear();
  waits_.clear();
  tags_.clear();
}

}  // namespace minir
