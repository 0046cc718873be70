// The answer to a question about dependences, when it is not "no": a witness, or a doubt.
//
//   cannot tile (illegal): it would reverse a flow dependence on %A, distance (1, -1)
//   note: %A[1, 5] is written here at i=1, j=5, in tile (0, 1)
//   note: and read here at i=2, j=4, in tile (0, 0), which would run first
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/operation.h"
#include "ir/refusal.h"

namespace minir {

/// Flow is a write and then a read; anti a read and then a write; output two writes.
enum class DependenceKind : uint8_t { Flow, Anti, Output };

constexpr DependenceKind dependenceKind(bool sourceWrites, bool targetWrites) {
  return !sourceWrites  ? DependenceKind::Anti
         : targetWrites ? DependenceKind::Output
                        : DependenceKind::Flow;
}
/// "flow", "anti" or "output".
std::string_view nameOf(DependenceKind kind);

/// Values, each with the number that it holds.
using Valuation = std::vector<std::pair<Value*, int64_t>>;

/// One execution of an op.
struct OpInstance {
  Operation* op = nullptr;
  /// The induction variables around it, outermost first.
  Valuation iteration;
  /// Its place in the new order that was asked about, if any.
  std::vector<int64_t> time;
  /// Whether it also depends on a condition that the analysis does not follow.
  bool isConditional = false;
};

struct Conflict {
  /// What was asked about the dependence, and holds.
  enum class Finding : uint8_t { Exists, IsCarried, IsReversed };

  Finding finding = Finding::Exists;
  DependenceKind kind = DependenceKind::Flow;
  /// The source runs first.
  OpInstance source, target;
  /// Set if the dependence is through a value that a loop carries, and not through memory.
  Value* carriedValue = nullptr;
  /// The label of the buffer.
  std::string buffer;
  /// Set if the answer is "unknown": what blocks the analysis. There is then no witness.
  std::optional<Note> doubt;

  // The witness, along with the two iterations.
  std::vector<int64_t> element;
  /// For each common loop, from the source to the target.
  std::vector<int64_t> distance;
  /// The symbols and outer loop variables that the two depend on.
  Valuation parameters;

  /// `illegal` with the witness, or `unknown` with the doubt. With a `timeName` such as "tile",
  /// the notes give the two times: "in tile (0, 1)".
  Refusal toRefusal(Location loc, std::string_view timeName = {}) const;
};

}  // namespace minir
