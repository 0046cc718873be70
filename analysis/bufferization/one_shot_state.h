// All that the analysis has found: which tensors share a buffer, and which operands get a copy.
//
//   %a = tensor.extract_slice %t ...     in place: %a joins the alias set of %t
//   %b = tensor.insert %x into %a ...    in place: %b joins it too, and is equivalent to %a
//   %c = tensor.insert %y into %a ...    out of place: %c starts a set of its own
#pragma once

#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "analysis/bufferization/analysis_state.h"
#include "analysis/bufferization/bufferizable.h"
#include "analysis/bufferization/copy.h"
#include "analysis/bufferization/value_classes.h"
#include "analysis/control_flow/value_flow.h"

namespace minir {

class OneShotAnalysisState : public AnalysisState {
 public:
  using AnalysisState::AnalysisState;

  /// Whether the op keeps its tensors: it has no model, or is at a function's boundary and those
  /// are left alone.
  bool isOpaque(Operation& op) const;
  const Bufferizable& modelOf(Operation& op) const;
  const Bufferizable& modelOf(Value* value) const;
  /// Whether the op that defines it lets its buffer be written. Its aliases have a say too.
  bool isWritable(Value* value) const { return modelOf(value).whyReadOnly(value, *this).empty(); }

  /// The values whose ops made the elements of `value`, looking through views, branches and loops.
  /// Undefined contents have no definition.
  std::vector<Value*> findDefinitionsCached(Value* value);
  void resetCache() override;

  // Tensors in one alias set may share a buffer. Equivalent ones certainly share all of it.
  Value* aliasSetOf(Value* value) const { return aliasSets_.leader(value); }
  void unionAliasSets(Value* a, Value* b) { aliasSets_.unite(a, b); }
  void unionEquivalenceClasses(Value* a, Value* b) { equivalenceClasses_.unite(a, b); }
  bool areAliasingBufferizedValues(Value* a, Value* b) const {
    return aliasSets_.areTogether(a, b);
  }
  bool areEquivalentBufferizedValues(Value* a, Value* b) const {
    return equivalenceClasses_.areTogether(a, b);
  }

  /// An operand is in place until it is given a copy.
  bool isInPlace(const Use& operand) const;
  /// Null if there is none.
  BufferCopy* copyAt(const Use& operand);
  const BufferCopy* copyAt(const Use& operand) const;
  BufferCopy& addCopy(const BufferCopy& copy);
  /// In the order in which they were decided.
  const std::deque<BufferCopy>& copies() const { return copies_; }

  /// Null until it has been inferred.
  MemRefType bufferType(const Value* tensor) const { return bufferTypes_.lookup(tensor); }
  void setBufferType(const Value* tensor, MemRefType type) { bufferTypes_[tensor] = type; }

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
  std::vector<Use*> forwardedFrom(Value* value);

  ValueClasses aliasSets_;
  ValueClasses equivalenceClasses_;
  std::deque<BufferCopy> copies_;
  HashMap<const Use*, BufferCopy*> copyOfOperand_;
  ValueMap<MemRefType> bufferTypes_;
  std::vector<std::unique_ptr<Extension>> extensions_;
  ValueMap<std::vector<Value*>> definitions_;
  ValueFlow flow_;
};

}  // namespace minir
