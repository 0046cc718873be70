// What a caller has to know about a function, so that a call can be treated like any other op.
//
//   func.func @f(%a, %b) {                    %a: read and written
//     %x = tensor.extract %b[%i]              %b: read
//     %r = tensor.insert %x into %a[%i]
//     return %r                               the result is equivalent to %a
//   }
//
// Callees are analysed before their callers. Where that is impossible, for a function that is only
// declared or that closes a cycle of calls, the summary is an assumption: all arguments are read
// and written, and each result may be any of them or any other result, but is writable. A recursive
// function is held to the last part, and copies what it returns if it has to.
#pragma once

#include <optional>
#include <vector>

#include "analysis/bufferization/analysis_state.h"
#include "analysis/bufferization/places.h"
#include "ir/symbol_table.h"

namespace minir {

/// It has an entry for each argument and result. Those that are no tensors have no buffer type.
struct FunctionSummary {
  struct Argument {
    MemRefType type;
    TensorAccess access;
    std::vector<unsigned> aliasingResults;
  };
  struct Result {
    MemRefType type;
    std::optional<unsigned> equivalentArgument;
    std::optional<unsigned> twin;  ///< An earlier result that may have the same buffer.
    bool isReadOnly = false;
  };

  std::vector<Argument> arguments;
  std::vector<Result> results;
  bool isAssumed = false;
};

class FunctionSummaries : public OneShotAnalysisState::Extension {
 public:
  explicit FunctionSummaries(const BufferizationOptions& options) : options_(options) {}

  /// Null if the call names no function.
  Operation* calleeOf(Operation& call);
  /// The summary so far. At first it has only the types of the arguments.
  FunctionSummary& of(Operation& function);
  /// For a function that has to be called before it can be analysed. `handsOutBuffers` says whether
  /// it, or a function that it calls, lets the buffer of a tensor escape.
  void assume(Operation& function, bool handsOutBuffers);
  /// Completes the summary from the analysis of the body, and its places without and with copies.
  void record(Operation& function, const TensorGraph& graph, const Places& hoped,
              const Places& actual, const OneShotAnalysisState& state);

  void resetCache() override { symbols_ = SymbolTables(); }

 private:
  const BufferizationOptions& options_;
  SymbolTables symbols_;
  OpMap<FunctionSummary> summaries_;
};

inline const FunctionSummary& summaryOf(Operation& function, const OneShotAnalysisState& state) {
  return state.getExtension<FunctionSummaries>()->of(function);
}

}  // namespace minir
