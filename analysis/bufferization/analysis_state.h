// The state of the bufferization analysis: its options, a cache of answers about the program, and
// the decisions made so far. one_shot_analysis.h says how the decisions are reached.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "analysis/bufferization/bufferizable.h"
#include "ir/containers/hash_map.h"
#include "ir/diagnostic.h"
#include "ir/operation.h"

namespace minir {

class MemoryModel;

/// The layout of a buffer that crosses a border, where the other side cannot be seen.
enum class LayoutChoice : uint8_t {
  Infer,         ///< Results get the layout of what is returned; arguments are fully dynamic.
  FullyDynamic,  ///< Takes any view without a copy.
  Identity,      ///< Row-major. Any other view is copied.
};

/// The order in which operands are offered their tensor's buffer. Later ones get the copies.
enum class AnalysisHeuristic : uint8_t { BottomUp, TopDown };

struct BufferizationOptions {
  /// Whether signatures, calls and returns get buffers too.
  bool bufferizeFunctionBoundaries = false;
  /// Whether an op with no model keeps its tensors, rather than being an error.
  bool allowUnknownOps = false;
  /// Skip the search for conflicts, and give every written operand a new buffer.
  bool copyBeforeWrite = false;
  LayoutChoice functionBoundaryLayout = LayoutChoice::Infer;
  LayoutChoice unknownLayout = LayoutChoice::FullyDynamic;
  /// In bytes, for new buffers; 0 for none.
  int64_t bufferAlignment = 64;
  AnalysisHeuristic heuristic = AnalysisHeuristic::BottomUp;
  /// Off, every query is worked out afresh. The answers are the same.
  bool cache = true;
  /// Whether callers outside the module may pass buffers that overlap.
  bool argumentsMayAlias = false;
};

struct CacheStatistics {
  int64_t hits = 0;    ///< Queries that were answered at once.
  int64_t misses = 0;  ///< The others.
  int64_t regionVisits = 0;
};

/// The options, and a cache for the most frequent question: which loop is this in?
///
///   scf.for ... {          <- the answer for all three regions
///     scf.if ... {
///       scf.if ... {
///         %t = ...         asking here visits three regions; asking anywhere in them again, none
///
/// A walk up the ancestors records its answer, "none" included, for every region that it passes,
/// and stops at the first that is already known. So all queries together visit each region once.
class AnalysisState {
 public:
  explicit AnalysisState(const BufferizationOptions& options) : options_(options) {}
  AnalysisState(const AnalysisState&) = delete;
  AnalysisState& operator=(const AnalysisState&) = delete;
  virtual ~AnalysisState() = default;

  const BufferizationOptions& options() const { return options_; }
  const CacheStatistics& statistics() const { return statistics_; }

  /// The innermost region around it that may run more than once, or null. The search ends at an op
  /// that is isolated from above.
  Region* getEnclosingRepetitiveRegion(const Operation* op) {
    return repeating(op->parentRegion());
  }
  Region* getEnclosingRepetitiveRegion(const Value* value) {
    return repeating(value->parentRegion());
  }
  Region* getEnclosingRepetitiveRegion(const Block* block) { return repeating(block->region()); }
  /// The same for the op that has `region`.
  Region* getNextEnclosingRepetitiveRegion(const Region* region);

  /// Call this after changing the IR.
  virtual void resetCache() { repetitiveRegions_.clear(); }

 protected:
  void countQuery(bool isHit) { ++(isHit ? statistics_.hits : statistics_.misses); }

 private:
  Region* repeating(Region* start);

  BufferizationOptions options_;
  CacheStatistics statistics_;
  HashMap<const Region*, Region*> repetitiveRegions_;
};

/// What would go wrong if an operand were in place.
struct BufferConflict {
  enum class Kind : uint8_t {
    ReadAfterWrite,       ///< `write` would come between the definition of `value` and `read`.
    ReadInNextIteration,  ///< The same, but only because a loop comes back to `read`.
    EscapedBuffer,        ///< `read` has handed the buffer to something that may still look at it.
    TwoWrites,            ///< `read` is another written operand, of an op that is still running.
    ParallelWrites,       ///< All iterations of a parallel loop would use the buffer of `value`.
    ReadOnly,             ///< `write` would change `value`, which is read-only. There is no `read`.
  };

  Kind kind = Kind::ReadAfterWrite;
  Value* value = nullptr;
  Use* write = nullptr;
  Use* read = nullptr;
  /// Whether nothing else stands in the way.
  bool isOnlyOne = false;
};

enum class CopyReason : uint8_t {
  Conflict,
  Layout,     ///< The op cannot take a buffer of the operand's type.
  Requested,  ///< By the option `copyBeforeWrite`.
  Inherent,   ///< Copying is what the op does, as with `tensor.insert_slice`. It stays in place.
};

/// A copy that has been decided on, with the facts that led to it.
struct BufferCopy {
  Use* operand = nullptr;
  CopyReason reason = CopyReason::Conflict;
  BufferConflict conflict;
  /// Of what is copied. Unless the copy is inherent, that is the type of the new buffer.
  MemRefType type;
  /// If not, nobody needs the old elements, and a new buffer is all that it costs.
  bool copiesContents = true;
  /// Only the slice that the op takes of its operand is copied.
  bool isOfSlice = false;
};

/// A copy that is made where a tensor is defined, because the memref that it would lie in does not
/// keep its elements for as long as the tensor is live.
struct BufferSnapshot {
  Value* tensor = nullptr;
  Note change;           ///< What happens to the memref.
  Use* later = nullptr;  ///< A use, of the tensor or an alias, that would notice.
};

/// All that the analysis has found: which tensors share a buffer, and which operands get a copy.
///
///   %a = tensor.extract_slice %t ...     in place: %a joins the alias set of %t
///   %b = tensor.insert %x into %a ...    in place: %b joins it too, and is equivalent to %a
///   %c = tensor.insert %y into %a ...    out of place: %c starts a set of its own
class OneShotAnalysisState : public AnalysisState {
 public:
  explicit OneShotAnalysisState(const BufferizationOptions& options);
  ~OneShotAnalysisState() override;

  /// Whether the op keeps its tensors: it has no model, or is at the boundary of a function that
  /// keeps its signature.
  bool isOpaque(Operation& op) const;
  /// Makes a function or a call opaque.
  void keepTensors(Operation& op);
  const Bufferizable& modelOf(Operation& op) const;
  const Bufferizable& modelOf(Value* value) const;
  /// Whether the op that defines it lets its buffer be written. Its aliases have a say too.
  bool isWritable(Value* value) const { return modelOf(value).whyReadOnly(value, *this).empty(); }

  /// For the memrefs that the program has already.
  MemoryModel& memory() const;

  /// The values whose ops made the elements of `value`, looking through views, branches and loops.
  /// Undefined contents have no definition.
  std::vector<Value*> findDefinitionsCached(Value* value);
  void resetCache() override;

  // Tensors in one alias set may share a buffer. Equivalent ones certainly share all of it.
  Value* aliasSetOf(Value* value) const;  ///< Its representative, until the set is merged.
  void unionAliasSets(Value* a, Value* b);
  void unionEquivalenceClasses(Value* a, Value* b);
  bool areAliasingBufferizedValues(Value* a, Value* b) const;
  bool areEquivalentBufferizedValues(Value* a, Value* b) const;

  /// An operand is in place until it is given a copy.
  bool isInPlace(const Use& operand) const;
  /// Null if there is none.
  const BufferCopy* copyAt(const Use& operand) const;
  /// It takes the place of any that its operand has.
  void addCopy(const BufferCopy& copy);
  /// In the order in which they were decided.
  const std::deque<BufferCopy>& copies() const;

  /// Null if there is none.
  const BufferSnapshot* snapshotOf(const Value* tensor) const;
  void addSnapshot(const BufferSnapshot& snapshot);

  /// Null until it has been inferred.
  MemRefType bufferType(const Value* tensor) const;
  void setBufferType(const Value* tensor, MemRefType type);

  /// More state, for the models of a dialect. There is at most one of each class.
  struct Extension {
    virtual ~Extension() = default;
    virtual void resetCache() {}
  };
  template <class T, class... Args>
  T& addExtension(Args&&... args) {
    extensions_.push_back(std::make_unique<T>(std::forward<Args>(args)...));
    return static_cast<T&>(*extensions_.back());
  }
  /// Null if it has not been added.
  template <class T>
  T* getExtension() const {
    for (const std::unique_ptr<Extension>& extension : extensions_)
      if (auto* found = dynamic_cast<T*>(extension.get())) return found;
    return nullptr;
  }

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
  std::vector<std::unique_ptr<Extension>> extensions_;
};

}  // namespace minir
