// The tensors of one function and the operands that link them, as their models describe them.
//
// Two facts are propagated along the links. Whether a tensor has defined elements goes forward, and
// whether its elements are read goes backward. Neither depends on what is later put in place.
//
//   %e = tensor.empty()                   no contents ...
//   %v = tensor.extract_slice %e ...      ... and so none here
//   %a = tensor.insert %x into %v[%i]     read ...
//   %b = tensor.cast %a                   ... because this is
//   tensor.extract %b[%i]
#pragma once

#include <deque>
#include <vector>

#include "analysis/bufferization/bufferizable.h"
#include "analysis/bufferization/timeline.h"

namespace minir {

struct TensorOperand;

struct TensorNode {
  /// An operand that this tensor is an alias of.
  struct Source {
    TensorOperand* operand = nullptr;
    BufferRelation relation = BufferRelation::Unknown;
  };

  Value* value = nullptr;
  const Bufferizable* model = nullptr;
  uint32_t number = 0;  ///< Its position among the tensors of the graph.
  Tick defined = 0;
  Origin origin = Origin::Computed;
  bool isReadOnly = false;
  bool isRead = false;
  bool hasContents = false;
  SmallVector<Source, 1> sources;
  SmallVector<TensorOperand*, 2> users;

  /// Whether its buffer is a new one.
  bool isAllocation() const { return origin == Origin::Allocated || origin == Origin::Empty; }
};

struct TensorOperand {
  Use* use = nullptr;
  TensorNode* tensor = nullptr;
  const Bufferizable* model = nullptr;
  OpInterval interval;  ///< Of its op.
  TensorAccess access;
  /// Whether the op reads the elements, or hands them to a tensor that is read.
  bool isRead = false;
  SmallVector<TensorNode*, 2> aliases;
  /// An operand that `isCopied`, and one that its op writes, point to each other.
  const TensorOperand* copiedFrom = nullptr;
  const TensorOperand* copiedInto = nullptr;

  Operation& op() const { return *use->owner(); }
  bool needsContents() const { return isRead && tensor->hasContents; }
  /// Otherwise the op is done with the buffer once it has looked at it, and a copy is of no use.
  bool needsDecision() const { return access.writes || !aliases.empty(); }
};

class TensorGraph {
 public:
  /// Throws `Error` at an op that cannot be bufferized.
  TensorGraph(const Timeline& timeline, const OneShotAnalysisState& state);

  /// All in the order of the timeline.
  const std::deque<TensorNode>& tensors() const { return tensors_; }
  const std::deque<TensorOperand>& operands() const { return operands_; }
  /// Those with a tensor among their operands, their results or the arguments of their regions.
  const std::vector<Operation*>& ops() const { return ops_; }

  const TensorNode& nodeOf(const Value* tensor) const { return *nodes_.lookup(tensor); }

 private:
  void addTensor(Value* value, Tick defined, const OneShotAnalysisState& state);
  void addOperands(Operation& op, OpInterval interval, const OneShotAnalysisState& state);
  void linkAliases(const OneShotAnalysisState& state);
  void spreadReads();
  void spreadContents();

  std::deque<TensorNode> tensors_;
  std::deque<TensorOperand> operands_;
  std::vector<Operation*> ops_;
  ValueMap<TensorNode*> nodes_;
};

}  // namespace minir
