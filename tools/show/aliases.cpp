// `minir show aliases`
//
//   line 1  %A  argument; may overlap %C
//   line 2  %t  allocation; escapes: it is returned (line 5)
//   line 3  %v  is in %t
//   line 4  call of @fill  may write %t
#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/memory/memory_model.h"
#include "ir/interfaces/function_like.h"
#include "ir/walk.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

std::string labelsOfBuffers(const BufferSet& buffers) {
  return joined(mapToVector(buffers, [](Buffer buffer) { return buffer.label(); }));
}

/// The memrefs of one function, and what the model says about them.
class AliasReport {
 public:
  AliasReport(Operation& function, MemoryModel& memory) : function_(function), memory_(memory) {
    walk(function, [&](Operation& op) {
      if (&op != &function && !op.previous()) addMemrefs(op.block()->arguments());
      addMemrefs(op.results());
      if (op.is<CallLike>()) calls_.push_back(&op);
    });
    std::ranges::sort(shared_);
    shared_.erase(std::unique(shared_.begin(), shared_.end()), shared_.end());
  }

  std::string text() {
    Table values;
    for (Value* memref : memrefs_) {
      unsigned line = memref->context().sources().line(memref->loc());
      values.addRow({fmt::format("line {}", line), memref->label(), describe(memref)});
    }
    Table calls;
    for (Operation* call : calls_)
      calls.addRow({lineOf(*call), fmt::format("call of {}", call->as<CallLike>()->callee(*call)),
                    describeCall(*call)});
    return values.render(2) + calls.render(2);
  }

  /// Buffers are boxes, with an edge to each memref that may be them, and dashes for overlaps.
  void draw(DotGraph& graph) {
    graph.beginGroup(titleOf(function_));
    HashMap<Buffer, bool> drawn;
    auto node = [&](Buffer buffer) {
      std::string id = fmt::format("{}buffer{}", dotId(function_), buffer.key());
      if (drawn.insert(buffer).second) graph.node(id, buffer.label());
      return id;
    };
    for (Value* memref : memrefs_) {
      for (Buffer buffer : memory_.buffersOf(memref)) {
        std::string from = node(buffer);
        if (!isOwnBuffer(memref)) graph.edge(from, dotId(*memref));
        if (buffer.value() != memref) continue;
        for (Buffer other : overlapsOf(buffer))
          if (other < buffer || !other.value())
            graph.edge(from, node(other), "may overlap", "style=dashed, dir=none");
      }
      if (!isOwnBuffer(memref)) graph.node(dotId(*memref), memref->label(), "shape=ellipse");
    }
    graph.endGroup();
  }

 private:
  void addMemrefs(ValueRange values) {
    for (Value* value : values) {
      if (!value->type().is<MemRefType>()) continue;
      memrefs_.push_back(value);
      for (Buffer buffer : memory_.buffersOf(value))
        if (!buffer.is(BufferKind::Allocation)) shared_.push_back(buffer);
    }
  }

  bool isOwnBuffer(Value* memref) {
    BufferSet buffers = memory_.buffersOf(memref);
    return buffers.size() == 1 && buffers.front().value() == memref;
  }

  BufferSet overlapsOf(Buffer buffer) {
    BufferSet others;
    for (Buffer other : shared_)
      if (other != buffer && memory_.mayOverlap(buffer, other)) others.insert(other);
    return others;
  }

  std::string describe(Value* memref) {
    BufferSet buffers = memory_.buffersOf(memref);
    if (!isOwnBuffer(memref)) {
      bool isCertain = buffers.size() == 1 && buffers.front().kind() < BufferKind::Unknown;
      return (isCertain ? "is in " : "may be in ") + labelsOfBuffers(buffers);
    }
    std::string text = memref->isBlockArgument() ? "argument" : "allocation";
    if (BufferSet others = overlapsOf(buffers.front()); !others.empty())
      text += "; may overlap " + labelsOfBuffers(others);
    if (std::optional<Escape> escape = memory_.findEscape(memref))
      text += fmt::format("; escapes: it {} ({})", escape->describe(), lineOf(escape->op()));
    return text;
  }

  std::string describeCall(Operation& call) {
    constexpr std::pair<EffectKind, std::string_view> kVerbs[] = {
        {EffectKind::Read, "read"},
        {EffectKind::Write, "write"},
        {EffectKind::Allocate, "allocate"},
        {EffectKind::Free, "free"}};
    std::vector<std::string> parts;
    for (auto [kind, verb] : kVerbs) {
      BufferSet buffers;
      for (const BufferEffect& effect : memory_.effectsOf(call))
        if (effect.kind == kind) buffers.insert(effect.buffer);
      if (!buffers.empty())
        parts.push_back(fmt::format("may {} {}", verb, labelsOfBuffers(buffers)));
    }
    return parts.empty() ? "touches none of the caller's memory" : joined(parts, "; ");
  }

  Operation& function_;
  MemoryModel& memory_;
  std::vector<Value*> memrefs_;
  std::vector<Operation*> calls_;
  std::vector<Buffer> shared_;  // All buffers but the function's own allocations.
};

}  // namespace

std::string describeAliases(Operation& function, ModuleFacts& facts) {
  return AliasReport(function, facts.memory).text();
}

void drawAliases(Operation& function, ModuleFacts& facts, DotGraph& graph) {
  AliasReport(function, facts.memory).draw(graph);
}

}  // namespace minir
