// The choices that a user has over bufferization.
#pragma once

#include <cstdint>

namespace minir {

/// The layout of a buffer that crosses a border, where the other side cannot be seen.
enum class LayoutChoice : uint8_t {
  Infer,         ///< Results get the layout of what is returned; arguments are fully dynamic.
  FullyDynamic,  ///< Takes any view without a copy.
  Identity,      ///< Row-major. Any other view is copied.
};

/// The order in which operands are offered their tensor's buffer. Later ones get the copies.
enum class AnalysisHeuristic : uint8_t { BottomUp, TopDown };

struct BufferizationOptions {
  /// Whether signatures, calls and returns get buffers too.
  bool bufferizeFunctionBoundaries = false;
  /// Whether an op with no model keeps its tensors, rather than being an error.
  bool allowUnknownOps = false;
  /// Skip the search for conflicts, and give every written operand a new buffer.
  bool copyBeforeWrite = false;
  LayoutChoice functionBoundaryLayout = LayoutChoice::Infer;
  LayoutChoice unknownLayout = LayoutChoice::FullyDynamic;
  /// In bytes, for new buffers; 0 for none.
  int64_t bufferAlignment = 64;
  AnalysisHeuristic heuristic = AnalysisHeuristic::BottomUp;
  /// Off, every query is worked out afresh. The answers are the same.
  bool cache = true;
};

}  // namespace minir
