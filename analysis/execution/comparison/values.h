// When do two values agree? Bit for bit, with all NaNs alike, and with whatever the first program
// leaves uninitialised agreeing with anything. A `Leeway` allows floats more.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/comparison/survey.h"
#include "analysis/execution/datum.h"
#include "ir/containers/function_ref.h"

namespace minir::execution {

struct Leeway {
  double tolerance = 0;  ///< The user's, which is for every float.
  /// That of the `fastmath` flags. Its tolerance is only for outputs that the flagged ops move.
  FloatLicence licence;
};

/// Counts the elements that differ, and describes the first.
class ValueComparison {
 public:
  explicit ValueComparison(Leeway leeway) : leeway_(leeway) {}

  /// `jittered` is what the first program gave here in each run with jitter (jitter.h). If there
  /// were no such runs, the licence's tolerance applies to every float.
  void compare(FunctionRef<std::string()> name, Type type, const Datum& before, const Datum& after,
               Span<Datum> jittered);
  bool hasDifference() const { return count_ > 0; }
  /// "%A[2, 4]: 66 vs 44"
  const std::string& first() const { return first_; }
  /// "in 24 elements; first %A[2, 4]: 66 vs 44"
  std::optional<std::string> summary() const;

 private:
  bool agree(Type type, const Datum& before, const Datum& after, Span<Datum> jittered) const;
  void compareViews(FunctionRef<std::string()> name, const View& before, const View& after,
                    Span<Datum> jittered);

  Leeway leeway_;
  int64_t count_ = 0;
  std::string first_;
};

}  // namespace minir::execution
