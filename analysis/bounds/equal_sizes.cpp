#include "analysis/bounds/equal_sizes.h"

#include <utility>

#include "analysis/dependence/reached.h"
#include "ir/containers/hash_map.h"
#include "ir/dialects/affine.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/structured.h"
#include "ir/walk.h"

namespace minir {
namespace {

constexpr int kMostDimQueriesFollowed = 64;

/// Where a dynamic size comes from: an index, or a dimension that no op explains.
std::optional<Quantity> originOfSize(Value* memref, unsigned dim) {
  for (int step = 0; step < kMostDimQueriesFollowed; ++step) {
    std::optional<MixedIndex> size = knownSize(memref, dim);
    if (!size) break;
    if (size->constant()) return std::nullopt;
    auto query = size->value->definedBy<MemRefDimOp>();
    int64_t asked = query ? constantInteger(query.index()).value_or(-1) : -1;
    if (asked < 0 || asked >= query.source()->type().as<ShapedType>().rank())
      return Quantity(size->value);
    memref = query.source();
    dim = static_cast<unsigned>(asked);
  }
  return Quantity(memref, dim);
}

/// Union-find over the sizes of some ops of one block. The root of a class is defined first.
class SizeClasses {
 public:
  void add(Operation& op) {
    const Structured& model = *op.as<Structured>();
    std::vector<std::optional<size_t>> loops(model.iteratorTypes(op).size());
    std::vector<bool> isStatic(loops.size());
    std::vector<AffineMap> maps = model.indexingMaps(op);
    for (Use& use : op.uses()) {
      if (!use.get()->type().is<MemRefType>()) continue;
      for (unsigned dim = 0; dim < maps[use.index()].numResults(); ++dim) {
        AffineExpr subscript = maps[use.index()].result(dim);
        if (subscript.kind() != NodeKind::Dim) continue;
        std::optional<Quantity> size = originOfSize(use.get(), dim);
        std::optional<size_t>& loop = loops[subscript.position()];
        if (size)
          loop = unite(loop.value_or(memberFor(*size)), memberFor(*size));
        else
          isStatic[subscript.position()] = true;
      }
    }
    for (size_t loop = 0; loop < loops.size(); ++loop)
      if (isStatic[loop]) loops[loop].reset();
    ops_.emplace_back(&op, std::move(loops));
  }

  void handOver(OpMap<LoopSizes>& result) {
    for (const auto& [op, loops] : ops_)
      for (std::optional<size_t> member : loops) {
        LoopSizes& sizes = result[op];
        sizes.emplace_back();
        if (member && isSymbolAt(sizes_[rootOf(*member)].value, *op))
          sizes.back() = sizes_[rootOf(*member)];
      }
    *this = {};
  }

 private:
  static bool isSymbolAt(Value* value, Operation& op) {
    Operation* definer = value->definingOp();
    return value->parentRegion() == affineScope(op) &&
           (!definer || definer->block() != op.block() || definer->isBefore(&op));
  }

  static bool isDefinedBefore(Value* a, Value* b) {
    Operation *first = a->definingOp(), *second = b->definingOp();
    if (first && second && first != second && first->block() == second->block())
      return first->isBefore(second);
    return std::pair(first != nullptr, a->id()) < std::pair(second != nullptr, b->id());
  }

  size_t memberFor(Quantity size) {
    uint64_t key = uint64_t{size.value->id()} << 32 | size.dim.value_or(UINT32_MAX);
    auto [member, isNew] = members_.insert(key, sizes_.size());
    if (isNew) {
      sizes_.push_back(size);
      parents_.push_back(*member);
    }
    return *member;
  }

  size_t rootOf(size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  size_t unite(size_t a, size_t b) {
    a = rootOf(a);
    b = rootOf(b);
    if (isDefinedBefore(sizes_[b].value, sizes_[a].value)) std::swap(a, b);
    return parents_[b] = a;
  }

  HashMap<uint64_t, size_t> members_;
  std::vector<Quantity> sizes_;
  std::vector<size_t> parents_;
  std::vector<std::pair<Operation*, std::vector<std::optional<size_t>>>> ops_;
};

}  // namespace

OpMap<LoopSizes> findCommonLoopSizes(Operation& root) {
  OpMap<LoopSizes> result;
  BlockSet seen;
  walk(root, [&](Operation& first) {
    if (&first == &root || !first.is<Structured>() || !seen.insert(first.block())) return;
    SizeClasses classes;
    for (Operation* op = &first; op; op = op->next()) {
      if (op->is<Structured>()) classes.add(*op);
      if (mayNotReturn(*op)) classes.handOver(result);
    }
    classes.handOver(result);
  });
  return result;
}

}  // namespace minir
