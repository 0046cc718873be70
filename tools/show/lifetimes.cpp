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

/// Charts of functions, one below the other. Time runs from left to right. Words stand above their
/// bar and not beside it, so that two charts fit side by side.
class LifetimesChart {
 public:
  void addFunction(Operation& function, const FunctionLifetimes& lifetimes) {
    end_ = lifetimes.end + 1;
    addText(kLeft, y_ += 32, titleOf(function), R"( font-size="16" font-weight="bold")");
    size_t rows = std::min(lifetimes.buffers.size(), kMostChartRows);
    for (const BufferLifetime& lifetime : Span<BufferLifetime>(lifetimes.buffers).takeFront(rows))
      addBuffer(lifetime);
    if (rows < lifetimes.buffers.size())
      addText(kLeft, y_ += kLine, fmt::format("and {} more", lifetimes.buffers.size() - rows));
    for (bool onStack : {false, true}) addCurve(lifetimes, onStack);
  }

  std::string finish() {
    addText(kLeft, y_ += kLine,
            "Ops run from left to right. Grey is memory in use, up to its peak.", kFaint);
    y_ += kLine;
    for (int x = kLeft;
         auto [fill, meaning] :
         {std::pair(kNeeded, "needed"), {kIdle, "no longer needed"}, {kLeaked, "never freed"}}) {
      addBar(x, x + 18, y_ - 10, fill);
      addText(x + 24, y_, meaning, kFaint);
      x += 44 + kLetterWidth * static_cast<int>(std::string_view(meaning).size());
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1d2733">
<title>The lifetimes of buffers</title>
<rect width="100%" height="100%" fill="white"/>
{2}</svg>
)",
        width_ + kLeft, y_ + kLeft, body_);
  }

 private:
  static constexpr int kLeft = 20, kRight = 460, kLine = 22, kBarHeight = 12, kCurveHeight = 64,
                       kLetterWidth = 7;
  static constexpr std::string_view kNeeded = "#1f5fa8", kIdle = "#c9def5", kLeaked = "#f0a8a8",
                                    kTrack = "#f0f3f6", kFaint = R"( fill="#5b6672")";

  double xOf(Tick time) const { return kLeft + double{kRight - kLeft} * time / end_; }

  /// A long text widens the chart.
  void addText(int x, int y, std::string_view text, std::string_view style = {}) {
    body_ += fmt::format("<text x=\"{}\" y=\"{}\"{}>{}</text>\n", x, y, style, escapeMarkup(text));
    width_ = std::max(width_, x + kLetterWidth * static_cast<int>(text.size()));
  }

  void addBar(double from, double to, int top, std::string_view fill) {
    body_ +=
        fmt::format("<rect x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\" fill=\"{}\"/>\n",
                    from, top, to - from, kBarHeight, fill);
  }

  void addBuffer(const BufferLifetime& lifetime) {
    addText(
        kLeft, y_ += kLine,
        fmt::format("{} ({}), {}; freed: {}", lifetime.buffer->label(), sizeOfLifetime(lifetime),
                    lineOf(*lifetime.buffer->definingOp()), describeEnd(lifetime)));
    bool leaks = !lifetime.isOnStack && lifetime.frees.empty() && !lifetime.escape;
    double start = xOf(lifetime.allocated.first);
    y_ += 6;
    addBar(kLeft, kRight, y_, kTrack);
    addBar(start, xOf(lifetime.allocated.last + 1), y_, leaks ? kLeaked : kIdle);
    addBar(start, xOf(lifetime.neededUntil + 1), y_, kNeeded);
    y_ += kBarHeight;
  }

  void addCurve(const FunctionLifetimes& lifetimes, bool onStack) {
    std::vector<MemoryStep> steps = lifetimes.memoryOverTime(onStack);
    const MemoryStep* peak = peakOf(steps);
    if (!peak) return;
    addText(kLeft, y_ += kLine + 8, describePeak(lifetimes, onStack), R"( font-weight="bold")");
    y_ += kCurveHeight + 8;
    std::string path = fmt::format("M{} {}", kLeft, y_);
    double scale = kCurveHeight / static_cast<double>(std::max<int64_t>(peak->bytes, 1));
    for (const MemoryStep& step : steps)
      if (&step == &steps.back() || (&step + 1)->time != step.time)  // Or it would be a spike.
        path += fmt::format("H{:.1f}V{:.1f}", xOf(step.time),
                            y_ - scale * static_cast<double>(step.bytes));
    body_ += fmt::format("<path d=\"{}H{}V{}Z\" fill=\"#e3e8ed\" stroke=\"#5b6672\"/>\n", path,
                         kRight, y_);
  }

  std::string body_;
  int y_ = 0, width_ = kRight;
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

std::string drawLifetimes(Operation& scope) {
  MemoryModel memory;
  LifetimesChart chart;
  bool hasBuffers = false;
  for (Operation* function : functionsWithBodies(scope)) {
    FunctionLifetimes lifetimes = computeLifetimes(*function, memory);
    if (!lifetimes.buffers.empty()) chart.addFunction(*function, lifetimes);
    hasBuffers |= !lifetimes.buffers.empty();
  }
  return hasBuffers ? chart.finish() : "";
}

void writeLifetimesChart(const Invocation& invocation, Operation&, Operation& transformed) {
  std::string chart = drawLifetimes(invocation.scope(transformed));
  if (chart.empty()) fail({}, "no buffers are allocated, so there is nothing to draw");
  invocation.write(invocation.flags.text("svg"), chart);
}

}  // namespace minir
