// One version of a program as the page's script wants it: lines in which values can be clicked, and
// the edges that slices follow. The slices themselves would be quadratic in size, so the script
// works one out when it is asked for.
//
//   lines:   [7, "  ", 2, "%sum", " = arith.addi ", 0, "%a", ", ", 1, "%b", " : i32"]
//            its line in the source or 0, then text and numbered values in turn
//   values:  [4, "i32", [0, 1], [4]]
//            the line that defines it, its type, the values that it is made from, and the lines of
//            the ops that make it
#include <algorithm>
#include <cstdint>
#include <vector>

#include "analysis/control_flow/value_flow.h"
#include "ir/context.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/structured.h"
#include "ir/walk.h"
#include "tools/html/json.h"
#include "tools/html/page.h"

namespace minir {
namespace {

/// What one value is made from: a single step of a backward slice.
struct Ingredients {
  /// The operands that `op` does not just hand on.
  void addSteering(Operation& op) {
    ops.push_back(&op);
    for (Use& use : op.uses())
      if (flowTargets(use).empty()) values.push_back(use.get());
  }

  void addWhole(Operation& op) {
    ops.push_back(&op);
    append(values, op.operands());
    forEachCapture(op, [&](Use& use) { values.push_back(use.get()); });
    for (Operation* exit : exitsWithValues(op)) addWhole(*exit);
  }

  static std::vector<Operation*> exitsWithValues(Operation& op) {
    std::vector<Operation*> exits;
    for (Region& region : op.regions()) append(exits, exitsOf(region));
    std::erase_if(exits, [](Operation* exit) { return exit->numOperands() == 0; });
    return exits;
  }

  std::vector<Value*> values;
  std::vector<Operation*> ops;
};

Ingredients ingredientsOf(Value* value, ValueFlow& flow) {
  Ingredients made;
  bool isArgument = value->isBlockArgument();
  Operation& owner = isArgument ? *value->parentBlock()->parentOp() : *value->definingOp();
  std::vector<Use*> sources = flow.sources(value).operands;
  const Structured* structured = owner.as<Structured>();
  if (isArgument && !value->parentBlock()->isEntry()) {
    for (Block* before : flow.predecessorsOf(value->parentBlock()))
      made.addSteering(*before->back());
  } else if (owner.has(Trait::IsolatedFromAbove)) {
    return made;
  } else if (owner.is<RegionBranch>()) {
    made.addSteering(owner);
    if (!isArgument || !sources.empty())
      for (Operation* exit : Ingredients::exitsWithValues(owner))
        exit->numRegions() > 0 ? made.addWhole(*exit) : made.addSteering(*exit);
  } else if (isArgument && structured && value->index() < structured->inputs(owner).size()) {
    made.addSteering(owner);
  } else {
    made.addWhole(owner);
  }
  for (Use* source : sources) {
    made.ops.push_back(source->owner());
    made.values.push_back(source->get());
  }
  return made;
}

class ListingWriter final : public PrintObserver {
 public:
  std::string write(Operation& module, const PrintOptions& options) {
    std::string text = toString(module, options, *this);
    std::string lines = jsonArray(splitIntoLines(text, module.context().sources()));
    return jsonObject({{"lines", std::move(lines)}, {"values", jsonArray(describeValues())}});
  }

 private:
  /// Where an op begins, or a value's name stands.
  struct Mark {
    size_t begin = 0, end = 0;
    const Operation* op = nullptr;
    Value* value = nullptr;
    bool isDefinition = false;
  };

  void opBegins(const Operation& op, size_t offset) override {
    marks_.push_back({offset, offset, &op});
    open_.push_back(&op);
  }
  void opEnds(const Operation&, size_t) override { open_.pop_back(); }
  void valueWritten(const Value& written, size_t begin, size_t end) override {
    auto* value = const_cast<Value*>(&written);
    const Operation* owner =
        value->isBlockArgument() ? value->parentBlock()->parentOp() : value->definingOp();
    marks_.push_back({begin, end, nullptr, value, open_.back() == owner});
  }

  size_t numberOf(Value* value) {
    auto [number, isNew] = numbers_.insert(value, values_.size());
    if (isNew) values_.push_back(value);
    return *number;
  }

  std::vector<std::string> splitIntoLines(std::string_view text, const Sources& sources) {
    std::vector<std::string> lines;
    auto mark = marks_.begin();
    for (size_t at = 0; at < text.size(); ++at) {
      size_t end = std::min(text.find('\n', at), text.size());
      std::vector<std::string> pieces = {"0"};
      for (; mark != marks_.end() && mark->begin < end; ++mark) {
        if (mark->op) {
          opLines_[mark->op] = std::ssize(lines);
          // The top module is often implied, and would then take line 1 from the op that is there.
          if (mark->op->block()) pieces.front() = std::to_string(sources.line(mark->op->loc()));
          continue;
        }
        if (mark->isDefinition) definitionLines_.insert(mark->value, std::ssize(lines));
        if (mark->begin < at) continue;  // `%r:2` defines two values.
        pieces.push_back(jsonString(text.substr(at, mark->begin - at)));
        pieces.push_back(std::to_string(numberOf(mark->value)));
        pieces.push_back(jsonString(text.substr(mark->begin, mark->end - mark->begin)));
        at = mark->end;
      }
      pieces.push_back(jsonString(text.substr(at, end - at)));
      lines.push_back(jsonArray(pieces));
      at = end;
    }
    return lines;
  }

  /// Values that are not printed, as in the body of a named linalg op, are numbered on the way.
  std::vector<std::string> describeValues() {
    ValueFlow flow;
    std::vector<std::string> described;
    while (described.size() < values_.size()) {
      Value* value = values_[described.size()];
      Ingredients made = ingredientsOf(value, flow);
      described.push_back(fmt::format(
          "[{},{},{},{}]", definitionLines_.lookup(value, -1), jsonString(value->type().str()),
          jsonArray(mapToVector(made.values, [&](Value* each) { return numberOf(each); })),
          jsonArray(
              mapToVector(made.ops, [&](Operation* op) { return opLines_.lookup(op, -1); }))));
    }
    return described;
  }

  std::vector<Mark> marks_;
  std::vector<const Operation*> open_;
  std::vector<Value*> values_;
  ValueMap<size_t> numbers_;
  ValueMap<int64_t> definitionLines_;
  OpMap<int64_t> opLines_;
};

}  // namespace

std::string listingOf(Operation& module, const PrintOptions& options) {
  return ListingWriter().write(module, options);
}

}  // namespace minir
