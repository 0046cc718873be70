// An argument that is marked `llvm.noalias` promises that no element of it which is written during
// the call is also reached another way. A call that breaks the promise traps:
//
//   func.func @scale(%A: memref<8xf32> {llvm.noalias}, %B: memref<8xf32>)     writes %B
//   call @scale(%m, %m)                  error: %A overlaps %B in this call of @scale ...
//
// Views of one buffer that share no element are fine, and so is a buffer that is only read. So a
// call only notes the elements that are shared, and the trap comes when one of them is written.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "analysis/execution/datum.h"
#include "analysis/execution/meter.h"

namespace minir::execution {

/// The memref arguments of a function that are marked.
std::vector<Value*> distinctArgumentsOf(Operation& function);

class OverlapWatch {
 public:
  /// A call, from `caller`, that has `depth` calls around it. `arguments` are the values passed.
  void enter(size_t depth, Location caller, Span<Value*> distinct, Span<Datum> arguments,
             Meter& meter);
  /// The call at that depth has returned.
  void leave(size_t depth);
  /// A global is referred to by name, at `at`.
  void reach(const View& global, Location at, Meter& meter);
  void write(const Buffer& buffer, int64_t position, Location at) const;

  bool isActive() const { return !overlaps_.empty() || !lentGlobals_.empty(); }
  bool watchesWrites() const { return !overlaps_.empty(); }

 private:
  struct Promise {
    size_t depth = 0;
    Location caller;
    Value* argument = nullptr;
    std::shared_ptr<const View> view;
  };
  struct Overlap : Promise {
    std::string other;               // The other argument, a global, or "itself".
    std::vector<int64_t> positions;  // Of the shared elements, in order.
  };
  /// A marked argument that is part of a global, which the callee has not named so far.
  struct LentGlobal : Promise {
    bool wasWrittenBefore = false;
    bool isReached = false;
  };

  static Stop breach(const Promise& promise, const std::string& other);

  std::vector<Overlap> overlaps_;
  std::vector<LentGlobal> lentGlobals_;
};

}  // namespace minir::execution
