// `--mlir-timing`: how long each part of a run took, with the counters that passes keep.
#pragma once

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "tools/pipeline.h"

namespace minir {

class Timing final : public StageObserver {
 public:
  void start() { started_ = std::chrono::steady_clock::now(); }
  /// Records the time since `start`.
  void stop(std::string title, std::vector<std::pair<std::string, int64_t>> counters = {});
  std::string report() const;

  void beforeStage(const Stage&, Operation&) override { start(); }
  void afterStage(const Stage& stage, Operation&, Span<Diagnostic>,
                  const PassContext& context) override {
    stop(stage.title, context.statistics);
  }

 private:
  struct Part {
    std::string title;
    double seconds = 0;
    std::vector<std::pair<std::string, int64_t>> counters;
  };

  std::chrono::steady_clock::time_point started_;
  std::vector<Part> parts_;
};

}  // namespace minir
