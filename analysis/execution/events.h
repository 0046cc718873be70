// Code that the interpreter cannot see: a function that is only declared, or an unknown op. Running
// it records an `Event`, and makes up results. They depend on the seed, on what is called, on its
// integer operands and on how often it was called with them before; so two programs that make the
// same calls get the same answers.
//
// Such code may read and write the buffers that it is given. So a comparison keeps what they hold
// at the call, and then fills them with made-up elements. A declaration can say that it does less:
//
//   func.func private @fill(memref<4xf32> {bufferization.access = "write"})
//   func.func private @show(memref<4xf32> {llvm.readonly})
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
  /// A memref appears as a copy. What the callee does not read appears as uninitialised.
  std::vector<Datum> operands;
  /// Not 0 inside a parallel loop, and then the same for all events of that run of it.
  uint64_t parallelRun = 0;
  bool isConcurrentWithPrevious = false;
};

struct EventLog {
  bool writesBuffers = false;  ///< Whether events overwrite the buffers they get.
  bool returnsOperands =
      false;  ///< Whether a memref result is an operand of its type, if it can be.
  bool hasMadeUpValues = false;  ///< Whether the run may depend on the seed.
  bool hasWrittenBuffers = false;
  std::vector<Event> kept;                  ///< Only by a run that is to be compared.
  HashMap<uint64_t, uint64_t> occurrences;  ///< By a hash of what is called, and with what.
  uint64_t lastTime = 0;                    ///< On the clock of races.h.
};

/// Runs `op` as an event, with `eventOperands` as its inputs.
MachineAction eventAction(Operation& op, Program& program);
ValueRange eventOperands(Operation& op);
/// `@print(3, %A)` or `"foo.bar"(0.5)`.
std::string formatEvent(const Event& event);

}  // namespace minir::execution
