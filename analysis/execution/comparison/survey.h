// What can be read off the text of a function, and of all that it calls, before it is run: which
// numbers mean something to it, how exact its floats have to be, and whether it frees its buffers.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/operation.h"
#include "ir/symbol_table.h"

namespace minir::execution {

/// A constant, in the form that an integer and in the form that a float would have.
struct Landmark {
  static Landmark ofInteger(int64_t value) { return {value, static_cast<double>(value)}; }
  static Landmark ofReal(double value);

  int64_t integer = 0;
  double real = 0;
};

/// What the `fastmath` flags allow.
struct FloatLicence {
  /// If any op may round otherwise: about half of the digits of the coarsest float type in use.
  double tolerance = 0;
  bool ignoresSignOfZero = false;
  bool assumesFinite = false;
};

struct Survey {
  Survey(Operation& function, SymbolTables& symbols);

  std::vector<Operation*> functions;  ///< It, and those with a body that it calls.
  std::vector<Operation*> globals;    ///< Those that they refer to.
  /// From constants, maps, sets, steps and shapes; in order, each once.
  std::vector<int64_t> integers;
  std::vector<int64_t> distances;  ///< Those of the integers that are in maps, or are indices.
  std::vector<Landmark> reals;
  /// Those of all its comparisons, guards and switches, and of the ops that round.
  std::vector<Landmark> thresholds;
  FloatLicence floats;
  unsigned loopDepth = 0;
  bool hasTensors = false;
  bool hasEvents = false;
  int64_t allocations = 0;  ///< The ops that allocate on the heap, and those that free.
  int64_t deallocations = 0;
};

/// Whether the op calls a function that is only declared, or is unknown. See events.h.
bool mayBeEvent(Operation& op, SymbolTables& symbols);
/// Whether the op has the flag `nnan` or `ninf`.
bool assumesFinite(const Operation& op);
/// Whether the op compares its two operands, as a minimum does too. A `select` counts as comparing
/// its condition with 0.
bool isComparison(const Operation& op);
/// The values at which a comparison with a constant turns. Arithmetic with constants is undone:
/// `2 * x + 1 < 7` has 7, 6 and 3, so one of them fits wherever the input comes in.
std::vector<Landmark> thresholdsOf(const Operation& comparison);

}  // namespace minir::execution
