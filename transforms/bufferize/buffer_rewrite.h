// The second half of an op's bufferization: how it becomes ops on memrefs.
//
//   %new = tensor.insert %x into %old[%i]     =>     memref.store %x, %old[%i]
//
// When an op is asked, each tensor operand has been replaced by the buffer that the op may use: the
// tensor's own, or a copy. `Bufferizable`, in the analysis, is the first half.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/bufferization/analysis_state.h"
#include "ir/builder.h"
#include "ir/containers/id_map.h"
#include "ir/symbol_table.h"

namespace minir {

class BufferRewriter : public Rewriter {
 public:
  BufferRewriter(Operation& root, const OneShotAnalysisState& state)
      : Rewriter(root.context(), root.loc()), state_(state) {}

  const OneShotAnalysisState& state() const { return state_; }

  Value* allocate(MemRefType type, ValueRange dynamicSizes);
  /// A new buffer that stands in for `source`, as the analysis has planned it.
  Value* makeCopy(Value* source, const BufferCopy& copy);
  /// `buffer`, which `tensor` borrows; or a copy of it, if the analysis has asked for a snapshot.
  Value* snapshotIfNeeded(Value* tensor, Value* buffer);
  /// For an operand that `isCopied`. Does nothing if the elements are there already, or undefined.
  void copyOperand(Use& source, Value* target);
  bool needsCopy(Use& source) const { return state_.copyAt(source) != nullptr; }
  /// `buffer` itself if it has that type.
  Value* castTo(MemRefType type, Value* buffer);
  /// A constant global with these elements, shared by all their uses in the symbol table.
  Value* constantBuffer(MemRefType type, Attr elements);

  /// Replaces `op`, casting each buffer to the type that was planned for its result.
  void replaceWithBuffers(Operation& op, ValueRange replacements);
  /// For an op that takes memrefs as well as tensors: changes the types of its results.
  void retypeResults(Operation& op);
  /// Erases the new buffers that nothing uses, because all their users were given others.
  void eraseUnusedBuffers();

 private:
  Attr alignment() const;
  Value* allocateUnranked(Value* like, const BufferCopy& copy);

  const OneShotAnalysisState& state_;
  std::vector<Operation*> allocations_;
  SymbolTables symbols_;
  struct Globals {
    HashMap<Attr, std::string_view> names;
    Operation* last = nullptr;
  };
  OpMap<Globals> globals_;  // By symbol table.
};

class BufferRewrite {
 public:
  static constexpr unsigned kSlot = 26;
  virtual ~BufferRewrite() = default;

  /// The rewriter stands before `op`. It cannot fail.
  virtual void bufferize(Operation& op, BufferRewriter& rewriter) const = 0;
};

/// The op's own rewrite, or else that of its family; null if it has neither.
const BufferRewrite* findBufferRewrite(Operation& op);

/// Declares both halves of the interface, and attaches them to minir's own ops.
void registerBufferization(OpRegistry& registry);

}  // namespace minir
