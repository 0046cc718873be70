// What the analysis has to know about an op on tensors: what it would do to the buffers of its
// operands, if it were allowed to work in them.
//
//   %new = tensor.insert %x into %old[%i]     writes %old's buffer and keeps its other elements;
//                                             %new is that very buffer
//
// The answers describe the op working in place. Where it may not, it is handed a copy instead, and
// so no model needs to know what was decided. The rewrite is `BufferRewrite`, one layer up.
//
// Most ops need no model of their own, because one follows from their other interfaces: models.h.
#pragma once

#include <cstdint>
#include <string_view>

#include "ir/containers/function_ref.h"
#include "ir/containers/small_vector.h"
#include "ir/operation.h"

namespace minir {

class OneShotAnalysisState;
class OpRegistry;

/// What an op does to the buffer of one tensor operand.
struct TensorAccess {
  bool reads = false;  ///< It looks at the elements.
  /// The old elements live on in its aliases, so they are needed if those are read.
  bool keepsContents = false;
  bool writes = false;
  /// The op is `Sliced`, and takes or writes only that part of this operand.
  bool isSliced = false;
  /// Its read is a `memref.copy`, into the one operand that it writes or else into a new buffer.
  bool isCopied = false;
  /// The buffer escapes: it stays in use afterwards, in a way that the analysis cannot follow.
  bool escapes = false;
  bool mustBeInPlace = false;  ///< A copy would break the op's promise, and is an error.
};

/// How an alias lies in the buffer of the operand.
enum class BufferRelation : uint8_t {
  Equivalent,  ///< The same elements at the same indices.
  Reshaped,    ///< The same elements in the same order.
  Slice,       ///< The op's slice.
  Unknown,
};

/// A result or block argument that may share the buffer of an operand.
struct Alias {
  Value* value = nullptr;
  BufferRelation relation = BufferRelation::Equivalent;
  /// If not, it may get its buffer from another operand instead, as the result of a select does.
  bool isDefinite = true;
};
using AliasList = SmallVector<Alias, 2>;

/// Where a tensor gets its buffer and its elements.
enum class Origin : uint8_t {
  Forwarded,  ///< It is a view or the result of a conditional: an operand supplies both.
  Computed,   ///< The op makes the elements, in a buffer that may have other names.
  Allocated,  ///< The op makes the elements, in a new buffer.
  Empty,      ///< A new buffer, with undefined elements.
  Argument,   ///< A caller supplies both, and passes no other argument that would conflict.
};

/// The type of the buffer that an op is handed for an operand; null while that is not known yet.
using OperandTypes = FunctionRef<MemRefType(Use&)>;

class Bufferizable {
 public:
  static constexpr unsigned kSlot = 21;
  virtual ~Bufferizable() = default;

  /// Throws `Error` if this particular op cannot be bufferized.
  virtual void checkBufferizable(Operation&) const {}

  // For each operand that is a tensor.
  virtual TensorAccess access(Use&, const OneShotAnalysisState&) const { return {.reads = true}; }
  virtual AliasList aliases(Use&, const OneShotAnalysisState&) const { return {}; }
  /// Whether each element of `read` is only looked at just before the element of `written` with
  /// the same indices is stored.
  virtual bool isElementwise(Use& /*read*/, Use& /*written*/) const { return false; }
  /// The type that the op needs in place of `given`, or null if any will do. The buffer is cast to
  /// it, or else copied.
  virtual MemRefType requiredType(Use&, MemRefType /*given*/, const OneShotAnalysisState&) const {
    return {};
  }

  // For each result, and argument of an entry block, that is a tensor.
  virtual Origin origin(Value*) const { return Origin::Computed; }
  /// Why nothing may write to its buffer, as in "is a constant"; empty if it is writable.
  virtual std::string_view whyReadOnly(Value*, const OneShotAnalysisState&) const { return {}; }
  /// Another result that may have the same buffer even if all operands are copied; or null.
  virtual Value* twin(Value*, const OneShotAnalysisState&) const { return nullptr; }
  /// The memref that is its buffer, if the program has one already; or null.
  virtual Value* existingBuffer(Value*) const { return nullptr; }
  /// The type of its buffer, or null to take that of the operands that it aliases.
  virtual MemRefType bufferType(Value*, OperandTypes, const OneShotAnalysisState&) const {
    return {};
  }

  /// Whether it may run more than once. Regions that do not are taken to run in the text's order.
  virtual bool isRepetitiveRegion(Region& region) const;
};

inline bool isTensor(const Value* value) { return value->type().is<TensorType>(); }

/// Declares the interface, and attaches the models of minir's own ops.
void registerBufferizableModels(OpRegistry& registry);

}  // namespace minir
