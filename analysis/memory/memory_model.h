// The one model of memory: which buffers a memref may be, and what an op may do to them.
//
//   %a = memref.alloc()                        %a  {%a}
//   %v = memref.subview %a ...                 %v  {%a}
//   %s = arith.select %c, %v, %argument        %s  {%a, %argument}
//   %l = memref.load %table[%i]                %l  {unknown}: may be %a only if %a escapes
//   func.call @fill(%s)                        writes %a and %argument, if @fill writes its own
//
// It assumes one thing: callers outside the module pass memrefs that overlap neither each other nor
// a global. Calls inside the module are analysed.
//
// Making a model costs nothing; each answer is worked out when it is first asked for. A pass keeps
// one model (`PassContext::memory`) and may go on asking while it transforms: what is known about
// values is forgotten whenever an op is created or erased. What is known about functions and their
// callers is kept, since a correct transform does not change it. Values and ops given to one query
// belong to one function.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/memory/buffer.h"
#include "analysis/memory/escape.h"
#include "ir/diagnostic.h"
#include "ir/operation.h"

namespace minir {

class MemoryModel {
 public:
  explicit MemoryModel(bool argumentsMayAlias = false);
  ~MemoryModel();

  /// The buffers that a memref may be a part of.
  BufferSet buffersOf(Value* memref);
  /// True for equal buffers. To find conflicts among many accesses, group them by buffer, and ask
  /// this only about pairs of groups of which one is not `isIdentified`.
  bool mayOverlap(Buffer a, Buffer b);
  bool mayOverlap(Buffer buffer, Value* memref);
  bool mayAlias(Value* a, Value* b);

  /// What the op itself may do; for a call, what the callee may do that the caller can see. An
  /// unknown op reads, writes and frees `Anything`.
  std::vector<BufferEffect> effectsOf(Operation& op);
  /// Those of `op` and of all ops in it, in the order of the text.
  std::vector<BufferEffect> effectsWithin(Operation& op);
  /// The first op, `op` or one in it, that may read what `memref` refers to; or null.
  Operation* findReader(Operation& op, Value* memref);
  /// The same for writing or freeing.
  Operation* findWriter(Operation& op, Value* memref);

  /// Why it may do harm at `place` to read, or to write back, elements of `memref` that the program
  /// leaves alone there; see spare_elements.h.
  std::optional<Note> findRiskToSpareElements(Value* memref, Operation& place, bool areWritten);

  /// Follows a memref forward, in time proportional to the uses that it meets.
  Aliases aliasesOf(Value* memref);
  /// A way in which `memref`, which is defined in `scope`, may outlive one execution of that
  /// region. Branches between the blocks of `scope` stay inside it. Answers for a function's body
  /// are remembered; any other costs as much as `aliasesOf`.
  std::optional<Escape> findEscape(Value* memref, const Region& scope);

  /// Needed only after changing branches, or after redirecting uses of a memref with no op created
  /// or erased since the last query.
  void forgetValues();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace minir
