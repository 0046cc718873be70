// Code that the interpreter cannot see: a function that is only declared, or an unknown op. Running
// it records an `Event`, changes no memory, and makes up results. They depend on the seed, on what
// is called, on its integer operands and on how often it was called with them before; so two
// programs that make the same calls get the same answers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/execution/code.h"
#include "ir/containers/hash_map.h"

namespace minir::execution {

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

struct EventLog {
  std::vector<Event> kept;                  ///< Only by a run that is to be compared.
  HashMap<uint64_t, uint64_t> occurrences;  ///< By a hash of what is called, and with what.
  uint64_t lastTime = 0;                    ///< On the clock of races.h.
};

/// Runs `op` as an event, with `eventOperands` as its inputs.
MachineAction eventAction(Operation& op);
ValueRange eventOperands(Operation& op);
/// `@print(3, %A)` or `"foo.bar"(0.5)`.
std::string formatEvent(const Event& event);

}  // namespace minir::execution
