// The memrefs of one function, and which of them may be which.
//
//   %a = memref.alloc()                              %a   a new buffer
//   %v = memref.subview %a ...                       %a   a view is only another name
//   %r = scf.if %c { yield %v } else { yield %m }    %r   a merge of %a and %m
//   %s = scf.for ... (%x = %r) { yield %x }          %r   a merge of one buffer is another name too
//
// Each node stands for a memref and all its other names. The graph also knows where each node is
// live, and how buffers leave the function: by a return, a dealloc or an escape.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

class MemoryModel;

/// What a function does with the buffers that cross its boundary.
struct BoundarySummary {
  /// What a result may be.
  struct Result {
    bool mayBeNew = false;      ///< A buffer that is now the caller's to free.
    bool mayBeForeign = false;  ///< One that must not be freed, and that the caller cannot name.
    std::vector<unsigned> arguments;
    std::vector<Operation*> globals;
    std::vector<unsigned> twins;  ///< Earlier results that may be the same new buffer.

    bool isAlwaysNew() const {
      return mayBeNew && !mayBeForeign && arguments.empty() && globals.empty() && twins.empty();
    }
    bool operator==(const Result&) const = default;
  };

  std::vector<bool> mayKeep;  ///< For each argument: whether it may escape or be freed.
  std::vector<Result> results;
  bool operator==(const BoundarySummary&) const = default;
};

/// The summary of the callee of a call.
using SummaryOfCall = FunctionRef<const BoundarySummary*(Operation& call)>;

struct BufferNode {
  enum class Kind : uint8_t {
    Allocation,  ///< On the heap.
    CallResult,
    Select,
    Merge,  ///< A block argument or a result, to which several edges pass buffers.
    // The function never owns these, so it does not matter where they are live.
    Argument,
    Global,
    Foreign,  ///< On the stack, loaded from memory, or made by an op that says nothing of it.
  };

  Value* value = nullptr;
  Kind kind = Kind::Foreign;
  uint32_t number = 0;
  /// The nodes whose buffer it may have. For a select, its two arms in order.
  SmallVector<BufferNode*, 2> inputs;
  const BoundarySummary::Result* returned = nullptr;  ///< For a call's result.
  bool isUsed = false;
  bool isInput = false;   ///< Of another node.
  bool isFreed = false;   ///< It may reach a dealloc that the program has already.
  Use* escape = nullptr;  ///< An operand through which it may get out of sight.
  Use* shift = nullptr;   ///< The source operand of a `memref.view` that moves its address.
  bool isLeft = false;    ///< It may be a new buffer, but one that this pass leaves unfreed.

  bool mayBeNew() const { return kind == Kind::Allocation || (returned && returned->mayBeNew); }
  /// Whether it may own or borrow a buffer that the function has to free.
  bool isTracked() const { return kind < Kind::Argument; }
};
using BufferNodes = SmallVector<BufferNode*, 2>;

class BufferGraph {
 public:
  BufferGraph(Operation& function, SummaryOfCall summaryOf, MemoryModel& memory);

  Operation& function() const { return function_; }
  std::deque<BufferNode>& nodes() { return nodes_; }
  /// Null for a value that is no memref, or is in code that cannot be reached.
  BufferNode* nodeOf(const Value* value) const { return nodeOf_.lookup(value); }
  /// The same, but null too for a value that is only another name.
  BufferNode* nodeDefinedBy(const Value* value) const {
    BufferNode* node = nodeOf(value);
    return node && node->value == value ? node : nullptr;
  }
  /// The blocks that can be reached, each after its dominators.
  Span<Block*> blocksOf(const Region& region) const { return *orders_.find(&region.front()); }
  /// How many edges lead to it from blocks that can be reached.
  unsigned numEdgesTo(const Block* block) const { return numEdges_.lookup(block); }

  /// The nodes that are used in `block` or later in its region, and not defined in between.
  Span<BufferNode*> liveIn(const Block* block) const;
  /// Those that the op, or one in it, uses for the last time in its region.
  Span<BufferNode*> lastUsedBy(const Operation& op) const;
  /// Whether an op in a region of `op` uses the node.
  bool isCapturedBy(const BufferNode& node, const Operation& op) const;

  /// The node that the op frees; or null.
  BufferNode* freedBy(const Operation& op) const { return freed_.lookup(&op); }
  bool holdsDealloc(const Operation& op) const { return holdsDealloc_.contains(&op); }
  /// The terminators that leave the function.
  const std::vector<Operation*>& returns() const { return returns_; }

  /// Offers `visit` the node and all that it may be, once each. It looks no further behind a
  /// node for which `visit` returns false.
  static void walkInputs(BufferNode* start, FunctionRef<bool(BufferNode&)> visit);

 private:
  class Construction;
  struct OpUses {
    BufferNodes all, last;
  };

  void addUse(Operation& op, BufferNode* node);
  void computeLiveness(const Region& region);

  Operation& function_;
  std::deque<BufferNode> nodes_;
  ValueMap<BufferNode*> nodeOf_;
  BlockMap<std::vector<Block*>> orders_;  // By entry block.
  BlockMap<unsigned> numEdges_;
  OpMap<OpUses> uses_;
  HashMap<uint64_t, bool> captures_;  // By op and node.
  BlockMap<std::vector<BufferNode*>> liveIn_;
  OpMap<BufferNode*> freed_;
  OpSet holdsDealloc_;
  std::vector<Operation*> returns_;
};

/// Whether the op has a region graph, and can be made to carry a flag along it.
bool canCarryOwnership(Operation& op);

}  // namespace minir
