// Where in a buffer each tensor lies: a root, and the slices and reshapes that lead there.
//
//   %a = tensor.extract_slice %t[0] [4] [1]           %t / [0:4]
//   %b = linalg.fill outs(%a)                         %t / [0:4]
//   %c = tensor.extract_slice %t[4] [4] [1]           %t / [4:8]       disjoint from %b
//   %d = arith.select %flag, %b, %c                   %d               a root: either of two places
//
// A place is what alias analyses call an access path. Places can be worked out before any operand
// is put in place. If a copy is made somewhere along a path, the tensors below it move to another
// buffer together. So two tensors with one root either overlap as their paths say, or not at all.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "analysis/bufferization/tensor_graph.h"

namespace minir {

struct Place {
  const TensorNode* root = nullptr;
  const Place* parent = nullptr;  ///< Null for the whole root.
  Operation* slicer = nullptr;    ///< The `Sliced` op that leads here; null for a reshape.
  Value* tensor = nullptr;        ///< The first tensor that lies here.
  unsigned depth = 0;

  ShapedType type() const { return tensor->type().as<ShapedType>(); }
};

enum class Overlap : uint8_t { Same, Inside, Disjoint, Unknown };

/// How `a` lies relative to `b`. A dynamic offset is taken to have one value in both.
Overlap overlapOf(const Place& a, const Place& b);

/// Whether two memrefs certainly have the same elements at the same subscripts.
bool isSameView(Value* a, Value* b);
/// The same for a place and a memref, if the root of the place is made from a memref.
bool isPlaceOf(const Place& place, Value* memref);

class Places {
 public:
  /// Without `decided`, the places that tensors have if all operands are in place. With it, the
  /// result of an op that works on a copy is a new root.
  explicit Places(const TensorGraph& graph, const OneShotAnalysisState* decided = nullptr);

  const Place& of(const TensorNode& tensor) const { return *places_[tensor.number]; }
  /// The tensor that owns the buffer, or part of one, that `operand` is handed.
  const TensorNode& rootOf(const TensorOperand& operand) const { return *of(*operand.tensor).root; }
  /// The slice that the op takes or writes, or else the whole operand.
  Place touchedBy(const TensorOperand& operand) const;

 private:
  bool selectsAll(const TensorOperand& operand) const;
  bool tryAssigning(bool trustsLoops);
  const Place* commonPlace(const TensorNode& tensor, bool& isGuess);
  const Place* placeThrough(const TensorNode::Source& source, const TensorNode& tensor);

  const TensorGraph& graph_;
  const OneShotAnalysisState* decided_;
  std::deque<Place> storage_;
  std::vector<const Place*> places_;  // By the numbers of the tensors.
  ValueSet wrongGuesses_;
};

}  // namespace minir
