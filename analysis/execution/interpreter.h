// Runs a function, and stops at anything that is undefined. It is the judge of every transform, so
// it shares no logic with the analyses or the folders.
//
//   Execution run = Interpreter().run(function, {Input::ofInteger(8), Input{.seed = 1}});
//   if (run.stop) report(run.stop->diagnostic); else use(run.results[0].bits);
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/execution/datum.h"
#include "analysis/execution/inputs.h"
#include "analysis/execution/meter.h"
#include "analysis/execution/stop.h"
#include "ir/containers/id_map.h"
#include "ir/symbol_table.h"

namespace minir::execution {

struct Code;

struct LoopIndex {
  Operation* loop = nullptr;
  Value* variable = nullptr;  ///< Null for a loop that is implied, as in `linalg.generic`.
  int64_t value = 0;
};

/// What an observer may ask about the moment at which it is called.
class RunState {
 public:
  /// The op that is running.
  virtual Operation& op() const = 0;
  /// The counted loops around it in its function, outermost first.
  virtual std::vector<LoopIndex> loopIndices() const = 0;
  /// 1 in the function at which the run started.
  virtual size_t callDepth() const = 0;
  /// What a value of the running function was last given; uninitialised if nothing yet.
  virtual Datum datumOf(const Value* value) const = 0;

 protected:
  ~RunState() = default;
};

class Observer {
 public:
  virtual ~Observer() = default;
  /// One element is about to be read or written. `position` counts from the start of the buffer,
  /// whatever view it is reached through. Copies and tensors are reported too.
  virtual void accessed(const Buffer&, int64_t /*position*/, bool /*isWrite*/, const RunState&) {}
  /// Whether `defined` is to be called, which makes the run slower.
  virtual bool wantsValues() const { return false; }
  /// A result or block argument has been given a number (`bits`) or a shape (`view->sizes`).
  virtual void defined(Value*, const Datum&, const RunState&) {}
};

/// In a comparison, each side is run so that a correct transform cannot look wrong.
enum class Role {
  Alone,
  /// A buffer that is handed to a writable tensor becomes uninitialised, as it may be overwritten.
  Original,
  /// Ops without effects may have been moved to where their results are not used. So computing with
  /// an uninitialised value gives another; only a branch, a subscript or a size traps on one.
  Transformed,
};

struct RunOptions {
  Limits limits;
  uint64_t seed = 0;  ///< For what unknown code returns.
  std::vector<Observer*> observers;
  /// Is told the number of steps, every 16 million or so.
  std::function<void(int64_t)> progress;
  /// Other than alone, events are kept, and a loop that cannot end in the limit is not started.
  Role role = Role::Alone;
};

/// A call to an external function, or an unknown op. Its results are made up from the seed.
struct Event {
  Operation* op = nullptr;
  uint64_t identity = 0;  ///< A hash of the callee, or of the op's name and attributes.
  /// A memref or tensor appears as a hash of its initialised elements.
  std::vector<Datum> operands;
  uint64_t gaps = 0;  ///< A hash of where the other elements are; 0 if there are none.
  /// Not 0 inside a parallel loop, and then the same for all events of that run of it.
  uint64_t parallelRun = 0;
  bool isConcurrentWithPrevious = false;
};

struct GlobalState {
  Operation* global = nullptr;
  Datum contents;
};

struct Execution {
  std::optional<Stop> stop;  ///< Nothing if the function returned.
  std::vector<Datum> results;
  /// The memrefs as they are at the end. Others are left empty, except in an original program.
  std::vector<Datum> arguments;
  std::vector<GlobalState> globals;  ///< Those that were referred to.
  std::vector<Event> events;
  Statistics statistics;
};

/// Decodes each function when it is first called, so the IR must not change while this lives.
class Interpreter {
 public:
  Interpreter();
  ~Interpreter();

  /// `function` is `FunctionLike` and has a body. There is an input for each of its arguments.
  Execution run(Operation& function, Span<Input> inputs = {}, const RunOptions& options = {});

 private:
  SymbolTables symbols_;
  OpMap<std::unique_ptr<Code>> code_;
  bool reportsValues_ = false;
};

}  // namespace minir::execution
