#include "tools/run/report.h"

#include <algorithm>
#include <vector>

#include "analysis/execution/datum.h"
#include "ir/limits.h"
#include "tools/render/table.h"

namespace minir {
namespace {

/// Past this many elements, a long dimension shows only so many entries at each end.
constexpr int64_t kElementsShownInFull = 4096;
constexpr int64_t kEntriesAtEachEnd = 4;

class ArrayWriter {
 public:
  ArrayWriter(const execution::Datum& array, bool inRows)
      : array_(array), view_(*array.view), inRows_(inRows) {}

  std::string text() {
    std::string out = entry(0, 0);
    // The first round has found the widest element.
    return inRows_ ? entry(0, 0) : out;
  }

 private:
  /// The part whose subscripts before `dim` come at `ordinal` in row-major order.
  std::string entry(unsigned dim, int64_t ordinal) {
    if (dim == view_.rank()) {
      std::string element = formatValue(view_.buffer->elementType, array_.element(ordinal));
      if (inRows_) width_ = std::max(width_, element.size());
      return fmt::format("{:>{}}", element, width_);
    }
    int64_t size = view_.sizes[dim];
    bool isCut =
        inRows_ && view_.numElements() > kElementsShownInFull && size > 2 * kEntriesAtEachEnd;
    std::vector<std::string> entries;
    for (int64_t index = 0; index < size; ++index) {
      if (isCut && index == kEntriesAtEachEnd) {
        entries.emplace_back("...");
        index = size - kEntriesAtEachEnd;
      }
      entries.push_back(entry(dim + 1, ordinal * size + index));
    }
    bool breaksLines = inRows_ && dim + 1 < view_.rank();
    return fmt::format("[{}]",
                       joined(entries, breaksLines ? fmt::format(",\n{:{}}", "", dim + 1) : ", "));
  }

  const execution::Datum& array_;
  const execution::View& view_;
  bool inRows_;
  size_t width_ = 0;
};

std::string formatDatum(Type type, const execution::Datum& datum, bool inRows) {
  if (!datum.view) return execution::formatNumber(type, datum);
  const execution::View& view = *datum.view;
  if (!view.buffer->isLive) return "(released)";
  if (view.numElements() == 0) return "[]";
  if (view.rank() > kMaxNesting) return "(too many dimensions to show)";
  return ArrayWriter(datum, inRows).text();
}

std::string formatCacheLevel(const execution::Cache& cache) {
  Table table;
  auto addRow = [&](const std::string& name, const std::string& line, const std::string& accesses,
                    const std::string& misses, const std::string& rate) {
    table.addRow({name, line, fmt::format("{:>14}{:>14}{:>11}", accesses, misses, rate)});
  };
  addRow("buffer", "line", "accesses", "misses", "miss rate");
  std::vector<execution::CacheCounts> rows = cache.byBuffer();
  rows.push_back(cache.total());
  for (const execution::CacheCounts& row : rows) {
    double rate =
        static_cast<double>(row.misses) / static_cast<double>(std::max<int64_t>(row.accesses, 1));
    addRow(row.buffer, row.line > 0 ? std::to_string(row.line) : "", withSeparators(row.accesses),
           withSeparators(row.misses), fmt::format("{:.2f}%", 100 * rate));
  }
  return table.render(2);
}

}  // namespace

std::string formatValue(Type type, const execution::Datum& datum) {
  return formatDatum(type, datum, false);
}

std::string formatRows(Type type, const execution::Datum& datum) {
  return formatDatum(type, datum, true);
}

std::string withSeparators(int64_t count) {
  std::string digits = std::to_string(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string formatStatistics(const execution::Statistics& statistics) {
  Table table;
  auto addCount = [&](const char* name, int64_t count) {
    table.addRow({name, fmt::format("{:>14}", withSeparators(count))});
  };
  addCount("ops", statistics.ops);
  addCount("loads", statistics.loads);
  addCount("stores", statistics.stores);
  addCount("allocations", statistics.allocations);
  addCount("copied bytes", statistics.copiedBytes);
  addCount("peak heap bytes", statistics.peakHeapBytes);
  addCount("peak stack bytes", statistics.peakStackBytes);
  addCount("leaks", statistics.leaks);
  addCount("leaked bytes", statistics.leakedBytes);
  return "statistics:\n" + table.render(2);
}

std::string formatCacheReport(const execution::Cache& cache) {
  auto describe = [](const execution::CacheShape& shape) {
    return fmt::format("{} bytes in {} of {} x {} bytes", withSeparators(shape.bytes),
                       counted(shape.sets(), "set"), shape.ways, shape.lineBytes);
  };
  std::string report = fmt::format(
      "cache: {}, least recently used, empty at the start\n"
      "layout: buffers lie end to end in order of first use, each from the start of a line\n{}",
      describe(cache.shape()), formatCacheLevel(cache));
  int number = 1;
  for (const execution::Cache* level = cache.nextLevel(); level;
       level = level->nextLevel(), ++number)
    report += fmt::format("level {}: {}, which gets the lines that miss in level {}\n{}",
                          number + 1, describe(level->shape()), number, formatCacheLevel(*level));
  return report;
}

}  // namespace minir
