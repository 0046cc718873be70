// `minir slice`: what feeds a value, or what it feeds; as a list, a picture or a function.
#include <algorithm>
#include <cctype>
#include <optional>
#include <string>
#include <utility>

#include "analysis/control_flow/value_flow.h"
#include "analysis/slice.h"
#include "ir/literals.h"
#include "ir/walk.h"
#include "parser/printer.h"
#include "tools/command.h"
#include "tools/lookup.h"
#include "tools/render/dot.h"
#include "transforms/slices/outline_slice.h"

namespace minir {
namespace {

/// A value with its op, if it has one; or just an op.
struct SliceRoot {
  Operation* op = nullptr;
  Value* value = nullptr;
};

SliceRoot findSliceRoot(Operation& scope, std::string_view word) {
  if (!word.empty() && std::isdigit(static_cast<unsigned char>(word.front()))) {
    auto line = static_cast<unsigned>(parseInteger(word, "the line", 1, UINT32_MAX));
    return {.op = findOpOnLine(scope, line)};
  }
  Value* value = findValue(scope, word);
  return {value->definingOp(), value};
}

std::vector<Operation*> sliceOf(SliceRoot root, const OptionValues& flags, SliceOptions options) {
  // A value's own op feeds it, but is not fed by it.
  options.inclusive = !root.value || !flags.flag("forward");
  auto from = [&](auto&& start) {
    if (flags.flag("backward")) return getBackwardSlice(start, options);
    if (flags.flag("forward")) return getForwardSlice(start, options);
    return getSlice(start, options, options);
  };
  return root.value ? from(root.value) : from(*root.op);
}

/// The source line that an op starts on. Of a very long one, only the op's own beginning.
std::string_view firstLineOf(const SourcePosition& position) {
  constexpr size_t kLongestLine = 1000;
  constexpr size_t kExcerpt = 100;
  std::string_view line = position.lineText;
  if (line.size() > kLongestLine) return line.substr(position.column - 1, kExcerpt);
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

void listSlice(const Invocation& invocation, Span<Operation*> slice) {
  constexpr size_t kChunk = 1 << 16;
  std::string text;
  for (Operation* op : slice) {
    // An op that the syntax leaves out, such as an empty yield, may have no place.
    std::optional<SourcePosition> at = invocation.context.sources().position(op->loc());
    if (!at) continue;
    appendDecimal(text.append(at->file) += ':', at->line);
    appendDecimal(text += ':', at->column);
    text.append(": ").append(firstLineOf(*at)) += '\n';
    if (text.size() < kChunk) continue;
    invocation.console.out(text);
    text.clear();
  }
  invocation.console.out(text);
}

/// Ops are boxes and block arguments ellipses. A dashed edge hands a value on unchanged.
class SlicePicture {
 public:
  SlicePicture(const Sources& sources, Span<Operation*> slice, const Operation* root) {
    for (Operation* op : slice) {
      members_.insert(op);
      if (std::optional<SourcePosition> at = sources.position(op->loc()))
        graph_.node(dotId(*op), fmt::format("{}: {}", at->line, firstLineOf(*at)),
                    op == root ? "style=bold" : "");
    }
    for (Operation* op : slice) {
      for (Value* operand : op->operands()) drawUse(operand, *op);
      forEachCapture(*op, [&](Use& use) {
        if (!members_.contains(use.owner())) drawUse(use.get(), *op);
      });
      for (Region& region : op->regions())
        for (Operation* exit : exitsOf(region)) drawHandOver(*exit, dotId(*op));
    }
  }
  std::string text() const { return graph_.text(); }

 private:
  void drawUse(Value* value, const Operation& user) {
    Operation* definer = value->definingOp();
    if (definer && !members_.contains(definer)) return;
    if (!definer && arguments_.insert(value)) {
      graph_.node(dotId(*value), value->label(), "shape=ellipse");
      std::vector<Use*> sources = flow_.sources(value).operands;
      for (Use* source : sources) drawHandOver(*source->owner(), dotId(*value));
      if (sources.empty()) drawHandOver(*value->parentBlock()->parentOp(), dotId(*value));
    }
    graph_.edge(definer ? dotId(*definer) : dotId(*value), dotId(user));
  }
  void drawHandOver(const Operation& from, std::string_view to) {
    if (members_.contains(&from)) graph_.edge(dotId(from), to, {}, "style=dashed");
  }

  DotGraph graph_;
  OpSet members_;
  ValueSet arguments_;
  ValueFlow flow_;
};

void extractSlice(const Invocation& invocation, const ParsedModule& parsed, SliceRoot root,
                  const SliceOptions& options) {
  std::vector<Value*> results = {root.value};
  if (!root.value)
    results = toVector(root.op->has(Trait::Terminator) ? root.op->operands() : root.op->results());
  OrError<Operation*> module = outlineBackwardSlice(root.op, results, options);
  if (!module) throw Error(std::move(module.failure()));
  invocation.console.out(toString(**module, {.aliases = parsed.aliases}));
}

ExitStatus runSlice(const Invocation& invocation) {
  const OptionValues& flags = invocation.flags;
  for (auto [one, other] : {std::pair("backward", "forward"), std::pair("extract", "forward"),
                            std::pair("extract", "direct"), std::pair("extract", "dot")})
    if (flags.flag(one) && flags.flag(other))
      throw UsageError(fmt::format("--{} cannot be combined with --{}", one, other));

  ParsedModule parsed = invocation.load(invocation.arguments[0]);
  Operation& scope = invocation.scope(*parsed.module);
  SliceRoot root = findSliceRoot(scope, invocation.arguments[1]);
  SliceOptions options{.rule = flags.flag("direct") ? SliceRule::Direct : SliceRule::Flow};
  if (flags.has("within"))
    options.filter = [loop = findLoop(scope, flags.text("within"))](Operation& op) {
      return &op != loop && loop->contains(&op);
    };

  if (flags.flag("extract"))
    extractSlice(invocation, parsed, root, options);
  else if (std::vector<Operation*> slice = sliceOf(root, flags, options); flags.flag("dot"))
    invocation.console.out(SlicePicture(invocation.context.sources(), slice, root.op).text());
  else
    listSlice(invocation, slice);
  return kDone;
}

}  // namespace

Command sliceCommand() {
  return {.name = "slice",
          .usage = "FILE %value|LINE",
          .summary = "what feeds a value, or what it feeds",
          .details =
              "Prints one op a line, each after those that it uses. With neither --backward "
              "nor --forward,\nthe slice grows in both directions until nothing is added.\n",
          .numArguments = 2,
          .flags = {flagOption("backward", "the ops that feed it"),
                    flagOption("forward", "the ops that it feeds"),
                    textOption("within", "%i", "stop at the edge of this loop"),
                    flagOption("direct", "follow only operands and users, as MLIR does"),
                    flagOption("extract", "print the backward slice as a function of its own"),
                    flagOption("dot", "draw the slice, for Graphviz"), functionFlag()},
          .run = runSlice};
}

}  // namespace minir
