#include "tools/timing.h"

#include "tools/table.h"

namespace minir {

void Timing::stop(std::string title, std::vector<std::pair<std::string, int64_t>> counters) {
  std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started_;
  parts_.push_back({std::move(title), taken.count(), std::move(counters)});
}

std::string Timing::report() const {
  double total = 0;
  for (const Part& part : parts_) total += part.seconds;
  Table table;
  auto addTime = [&](double seconds, const std::string& title) {
    table.addRow({fmt::format("{:.4f} s", seconds),
                  fmt::format("{:5.1f}%", total > 0 ? 100 * seconds / total : 0), title});
  };
  for (const Part& part : parts_) {
    addTime(part.seconds, part.title);
    for (const auto& [name, count] : part.counters)
      table.addRow({"", "", fmt::format("  {}: {}", name, count)});
  }
  addTime(total, "total");
  return "Wall time, with verification after each part:\n" + table.render(2);
}

}  // namespace minir
