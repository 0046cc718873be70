#include "tools/show/lifetimes.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "ir/dialects/memref.h"
#include "tools/command.h"
#include "tools/lookup.h"
#include "tools/module_facts.h"
#include "tools/render/labels.h"
#include "tools/render/markup.h"
#include "tools/render/table.h"
#include "transforms/deallocation/lifetimes.h"

namespace minir {
namespace {

constexpr size_t kFreesListed = 3;
constexpr size_t kMostChartRows = 200;

std::string sizeOfLifetime(const BufferLifetime& lifetime) {
  return lifetime.bytes ? counted(*lifetime.bytes, "byte") : "dynamic";
}

/// A dealloc that a pass has added has the location of its buffer, which says nothing of where it
/// is.
std::string placeOfFree(Operation& free) {
  if (free.loc() != free.operand(0)->loc()) return lineOf(free);
  for (Operation* op = &free; op->parentOp(); op = op->parentOp()) {
    for (Operation* earlier = op->previous(); earlier; earlier = earlier->previous())
      if (!earlier->is<DeallocOp>() && earlier->loc() != free.loc())
        return "after " + lineOf(*earlier);
    if (op->parentOp()->loc() != free.loc()) return "in the op on " + lineOf(*op->parentOp());
  }
  return lineOf(free);
}

std::string describeEnd(const BufferLifetime& lifetime) {
  if (lifetime.isOnStack) return "with its stack frame";
  std::vector<std::string> ends;
  for (Operation* free : lifetime.frees)
    if (ends.size() <= kFreesListed)
      ends.push_back(ends.size() < kFreesListed ? placeOfFree(*free) : "later");
  bool isReturned = lifetime.escape && lifetime.escape->kind == EscapeKind::Return;
  if (isReturned) ends.emplace_back("by the caller");
  if (!ends.empty()) return joined(ends, ", or ");
  return lifetime.escape ? "not here: it " + lifetime.escape->describe() : "never";
}

/// The first step that is highest; null if there are none.
const MemoryStep* peakOf(const std::vector<MemoryStep>& steps) {
  return steps.empty() ? nullptr : &*std::ranges::max_element(steps, {}, &MemoryStep::bytes);
}

/// "" if there are no buffers of that kind.
std::string describePeak(const FunctionLifetimes& lifetimes, bool onStack) {
  std::vector<MemoryStep> steps = lifetimes.memoryOverTime(onStack);
  const MemoryStep* peak = peakOf(steps);
  if (!peak) return {};
  int64_t dynamic = 0, piling = 0;
  for (const BufferLifetime& lifetime : lifetimes.buffers) {
    dynamic += lifetime.isOnStack == onStack && !lifetime.bytes ? 1 : 0;
    piling += lifetime.isOnStack == onStack && lifetime.pilesUp ? 1 : 0;
  }
  std::string text = fmt::format("peak: {} on the {}, at {}", counted(peak->bytes, "byte"),
                                 onStack ? "stack" : "heap", lineOf(*peak->allocation));
  if (!lifetimes.isComplete)
    text += ", but too many buffers share one memref to see all uses and frees";
  if (dynamic > 0)
    text += fmt::format(", not counting {} of dynamic size", counted(dynamic, "buffer"));
  if (piling > 0)
    text += fmt::format("; each iteration of a loop adds to it ({})", counted(piling, "buffer"));
  return text;
}

/// Charts of functions, one below the other. Time runs from left to right.
class LifetimesChart {
 public:
  void addFunction(Operation& function, const FunctionLifetimes& lifetimes) {
    end_ = lifetimes.end + 1;
    addText(kMargin, y_ += 34, titleOf(function), R"( font-size="17" font-weight="bold")");
    y_ += 10;
    size_t rows = std::min(lifetimes.buffers.size(), kMostChartRows);
    for (const BufferLifetime& lifetime : Span<BufferLifetime>(lifetimes.buffers).takeFront(rows))
      addBar(lifetime);
    if (rows < lifetimes.buffers.size())
      addText(kLeft, y_ += kRow, fmt::format("and {} more", lifetimes.buffers.size() - rows));
    for (bool onStack : {false, true}) addCurve(lifetimes, onStack);
  }

  std::string finish() {
    addText(kMargin, y_ += 34,
            "The ops run from left to right. A bar is solid while its buffer is needed, and hollow "
            "from the last use until it is freed.");
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img" font-family="sans-serif" font-size="13" fill="#1d2733">
<title>The lifetimes of buffers</title>
<rect width="100%" height="100%" fill="white"/>
{2}</svg>
)",
        kWidth, y_ + kMargin, body_);
  }

 private:
  static constexpr int kWidth = 1000, kMargin = 20, kLeft = 230, kRight = 720, kRow = 22,
                       kCurveHeight = 70;

  double xOf(Tick time) const { return kLeft + double{kRight - kLeft} * time / end_; }

  void addText(int x, int y, std::string_view text, std::string_view style = {}) {
    body_ += fmt::format("<text x=\"{}\" y=\"{}\"{}>{}</text>\n", x, y, style, escapeMarkup(text));
  }

  void addBar(const BufferLifetime& lifetime) {
    y_ += kRow;
    addText(kMargin, y_,
            fmt::format("{:.14} ({})", lifetime.buffer->label(), sizeOfLifetime(lifetime)));
    double start = xOf(lifetime.allocated.first);
    for (auto [until, fill] :
         {std::pair(lifetime.allocated.last, "none"), std::pair(lifetime.neededUntil, "#1f5fa8")})
      body_ += fmt::format(
          "<rect x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" height=\"14\" fill=\"{}\" "
          "stroke=\"#1f5fa8\"/>\n",
          start, y_ - 12, xOf(until + 1) - start, fill);
    addText(kRight + 12, y_,
            fmt::format("{}; freed: {:.26}", lineOf(*lifetime.buffer->definingOp()),
                        describeEnd(lifetime)));
  }

  void addCurve(const FunctionLifetimes& lifetimes, bool onStack) {
    std::vector<MemoryStep> steps = lifetimes.memoryOverTime(onStack);
    const MemoryStep* peak = peakOf(steps);
    if (!peak) return;
    y_ += kCurveHeight + 16;
    std::string path = fmt::format("M{} {}", kLeft, y_);
    double scale = kCurveHeight / static_cast<double>(std::max<int64_t>(peak->bytes, 1));
    for (const MemoryStep& step : steps)
      path += fmt::format("H{:.1f}V{:.1f}", xOf(step.time),
                          y_ - scale * static_cast<double>(step.bytes));
    body_ +=
        fmt::format("<path d=\"{}H{}Z\" fill=\"#dcebfa\" stroke=\"#1d2733\"/>\n", path, kRight);
    addText(kMargin, y_ - kCurveHeight / 2, onStack ? "stack in use" : "heap in use");
    addText(kLeft, y_ += kRow, describePeak(lifetimes, onStack));
  }

  std::string body_;
  int y_ = 0;
  Tick end_ = 1;
};

}  // namespace

std::string describeLifetimes(Operation& function, ModuleFacts& facts) {
  FunctionLifetimes lifetimes = computeLifetimes(function, facts.memory);
  if (lifetimes.buffers.empty()) return {};
  Table table;
  table.addRow({"buffer", "size", "allocated", "last use", "freed"});
  for (const BufferLifetime& lifetime : lifetimes.buffers)
    table.addRow({lifetime.buffer->label(), sizeOfLifetime(lifetime),
                  lineOf(*lifetime.buffer->definingOp()),
                  lifetime.lastUse ? lineOf(*lifetime.lastUse) : "none", describeEnd(lifetime)});
  std::string text = table.render(2);
  for (bool onStack : {false, true})
    if (std::string peak = describePeak(lifetimes, onStack); !peak.empty())
      text += fmt::format("  {}\n", peak);
  return text;
}

void writeLifetimesChart(const Invocation& invocation, Operation&, Operation& transformed) {
  MemoryModel memory;
  LifetimesChart chart;
  bool hasBuffers = false;
  for (Operation* function : functionsWithBodies(invocation.scope(transformed))) {
    FunctionLifetimes lifetimes = computeLifetimes(*function, memory);
    if (!lifetimes.buffers.empty()) chart.addFunction(*function, lifetimes);
    hasBuffers |= !lifetimes.buffers.empty();
  }
  if (!hasBuffers) fail({}, "no buffers are allocated, so there is nothing to draw");
  invocation.write(invocation.flags.text("svg"), chart.finish());
}

}  // namespace minir
