#include "tools/run/flags.h"

#include <limits>
#include <string>
#include <string_view>

#include "ir/checked.h"

namespace minir {
namespace {

constexpr int64_t kMostCacheLines = 1 << 24;

/// "64", "32K", "8M" or "2G".
int64_t parseBytes(std::string_view text, std::string_view what) {
  constexpr std::string_view kUnits = "KMGkmg";
  size_t unit = text.empty() ? std::string_view::npos : kUnits.find(text.back());
  if (unit == std::string_view::npos) return parseInteger(text, what, 1);
  size_t shift = 10 * (unit % 3 + 1);
  text.remove_suffix(1);
  return parseInteger(text, what, 1, std::numeric_limits<int64_t>::max() >> shift) << shift;
}

/// `limits`, with those changed that the user gave.
execution::Limits limitsOf(const OptionValues& flags, execution::Limits limits) {
  if (flags.has("max-steps")) limits.steps = flags.integer("max-steps");
  if (flags.has("max-heap")) limits.heapBytes = parseBytes(flags.text("max-heap"), "--max-heap");
  if (flags.has("max-stack"))
    limits.stackBytes = parseBytes(flags.text("max-stack"), "--max-stack");
  limits.callDepth = flags.integer("max-call-depth");
  return limits;
}

}  // namespace

std::vector<Option> interpreterFlags() {
  constexpr int64_t kMostSteps = int64_t{1} << 61;
  return {
      textOption("arg", "NAME=VALUE", "fix an argument, by name or by position from 0"),
      integerOption("seed", "from which inputs are generated", "0"),
      integerOption("max-steps",
                    "steps in a run (10 billion), or in checking a function (200 million)", {}, 1,
                    kMostSteps),
      textOption("max-heap", "BYTES", "the limit on the heap (default: 2G)"),
      textOption("max-stack", "BYTES", "the limit on allocas (default: 8M)"),
      integerOption("max-call-depth", "the limit on nested calls", "10000", 1),
  };
}

std::vector<Option> comparisonFlags() {
  std::vector<Option> flags{
      integerOption("trials", "the least inputs to try for each function", "20", 1),
      numberOption("tolerance", "let floats differ by this fraction", "0"),
  };
  append(flags, interpreterFlags());
  return flags;
}

Option cacheFlag() {
  return textOption("cache", "SIZE,WAYS,LINE",
                    "count misses in a cache, as 32K,8,64; again for a level 2");
}

execution::RunOptions runOptionsOf(const OptionValues& flags) {
  return {.limits = limitsOf(flags, {}), .seed = static_cast<uint64_t>(flags.integer("seed"))};
}

execution::ComparisonOptions comparisonOptionsOf(const OptionValues& flags) {
  execution::ComparisonOptions options{.trials = flags.integer("trials"),
                                       .seed = static_cast<uint64_t>(flags.integer("seed")),
                                       .tolerance = flags.number("tolerance")};
  options.limits = limitsOf(flags, options.limits);
  // Whoever asks for a number of trials is ready to wait for them.
  if (flags.has("trials"))
    options.enoughSteps = options.enoughStepsIfUnchanged = options.limits.steps;
  return options;
}

execution::CacheShape parseCacheShape(std::string_view text) {
  std::vector<std::string_view> parts = split(text, ",");
  if (parts.size() != 3) throw UsageError("a cache is written SIZE,WAYS,LINE, as in 32K,8,64");
  execution::CacheShape shape{parseBytes(parts[0], "the size of a cache"),
                              parseInteger(parts[1], "the ways of a cache", 1),
                              parseBytes(parts[2], "the line of a cache")};
  if (shape.bytes % (CheckedInt(shape.ways) * shape.lineBytes).orMax() != 0)
    throw UsageError(fmt::format("a cache of {} bytes is no whole number of sets of {} x {} bytes",
                                 shape.bytes, shape.ways, shape.lineBytes));
  if (shape.bytes / shape.lineBytes > kMostCacheLines)
    throw UsageError(fmt::format("a cache may have at most {} lines", kMostCacheLines));
  return shape;
}

std::optional<execution::Cache> cacheOf(const OptionValues& flags) {
  std::optional<execution::Cache> cache;
  for (const std::string& level : flags.all("cache")) {
    if (cache)
      cache->addLevel(parseCacheShape(level));
    else
      cache.emplace(parseCacheShape(level));
  }
  return cache;
}

std::string adviceFor(execution::StopKind kind) {
  switch (kind) {
    case execution::StopKind::StepLimit: return "--max-steps changes the limit";
    case execution::StopKind::HeapLimit: return "--max-heap changes the limit";
    case execution::StopKind::StackLimit: return "--max-stack changes the limit";
    case execution::StopKind::CallDepthLimit: return "--max-call-depth changes the limit";
    default: return "";
  }
}

}  // namespace minir
