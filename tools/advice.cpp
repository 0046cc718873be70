#include "tools/advice.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/loops/loop_nest.h"
#include "ir/builder.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/loop_like.h"
#include "ir/walk.h"
#include "tools/lookup.h"
#include "tools/step_runner.h"

namespace minir {
namespace {

/// Each try copies the program.
constexpr int64_t kMostOpsForAdvice = 20'000;
constexpr size_t kMostTemporariesTried = 8;
/// The steps that other steps can clear the way for. Their first word lists loops.
constexpr std::string_view kAdvisedSteps[] = {"tile",        "permute",   "coalesce", "wavefront",
                                              "parallelize", "vectorize", "reverse",  "jam"};

/// A loop by its place in the source and its depth, which its parts keep when a step cuts it.
struct LoopPlace {
  Location loc;
  unsigned depth = 0;

  static LoopPlace of(const Operation& loop) {
    LoopPlace place{loop.loc()};
    for (Operation* around = loop.parentOp(); around; around = around->parentOp())
      place.depth += around->is<LoopLike>();
    return place;
  }
  bool operator==(const LoopPlace&) const = default;
};

Value* indexOfLoop(Operation& loop) {
  return loop.as<LoopLike>()->inductionVariables(loop).front();
}

/// One try, on a copy of its own.
class Rehearsal {
 public:
  Rehearsal(const Registry& registry, const Stage& refused, Operation& scope, bool mayAlias)
      : refused_(refused),
        context_{.argumentsMayAlias = mayAlias, .remarks = Remarks(RemarkLevel::None)},
        steps_(registry, scope, context_),
        scope_(refused.function.empty() ? scope : *findFunction(scope, refused.function)) {
    for (std::string_view name : split(refused.words.front(), ",")) {
      Operation* loop = findLoop(scope_, name, innermost_);
      places_.push_back(LoopPlace::of(*loop));
      if (!innermost_ || innermost_->contains(loop)) innermost_ = loop;
    }
  }

  /// Splits off what stands between the loops of the step.
  bool makePerfect(bool namesInnerLoop) {
    unsigned top = std::ranges::min(places_, {}, &LoopPlace::depth).depth;
    for (Operation* inner = innermost_; LoopPlace::of(*inner).depth > top;
         inner = inner->parentOp()) {
      Operation& outer = *inner->parentOp();
      if (!outer.is<AffineForOp>()) return false;
      if (isWholeBodyOf(*inner, outer)) continue;
      if (steps_.apply(namesInnerLoop ? "fission %0 %1" : "fission %0",
                       {indexOfLoop(outer), indexOfLoop(*inner)}, ""))
        return false;
    }
    return !steps_.applied().empty();
  }

  bool applyToInnermost(std::string_view step) {
    return !steps_.apply(step, {indexOfLoop(*innermost_)}, "");
  }

  /// Gives each iteration its own row of every temporary that allows it.
  bool expandTemporaries() {
    Value* index = indexOfLoop(*innermost_);
    std::vector<Value*> buffers;
    walk(*innermost_, [&](Operation& op) {
      for (Value* operand : op.operands())
        if (operand->definedBy<Allocation>() && !innermost_->encloses(operand) &&
            buffers.size() < kMostTemporariesTried && !contains(buffers, operand))
          buffers.push_back(operand);
    });
    for (Value* buffer : buffers) steps_.apply("privatize %0 %1 expand", {buffer, index}, "");
    return !steps_.applied().empty();
  }

  /// Makes a wavefront of the loop and the one in it, which puts the loop one level deeper.
  bool runAsWavefront() {
    AffineForOp loop = innermost_->as<AffineForOp>();
    if (!loop) return false;
    std::vector<AffineForOp> nest = getPerfectlyNestedLoops(loop);
    ++places_.front().depth;
    return nest.size() > 1 &&
           !steps_.apply("wavefront %0,%1", {indexOfLoop(*loop), indexOfLoop(*nest[1])}, "");
  }

  /// Takes the refused step on the first part of its loops that accepts it. Returns the script.
  std::string finish() {
    std::string step(refused_.step->name);
    for (size_t loop = 0; loop < places_.size(); ++loop)
      step += fmt::format("{}%{}", loop == 0 ? ' ' : ',', loop);
    for (const std::string& word : Span<std::string>(refused_.words).dropFront())
      step += " " + word;
    for (const std::vector<Value*>& indices : partsOfLoops()) {
      std::optional<Refusal> refusal = steps_.apply(step, indices, "");
      if (refusal && !refusal->help.starts_with("-e '")) continue;
      std::string script = joined(
          mapToVector(steps_.applied(), [](const AppliedStep& each) { return each.text; }), "; ");
      // The step may itself know what else it needs, such as a skew.
      return refusal ? fmt::format("-e '{}; {}", script, refusal->help.substr(4))
                     : fmt::format("-e '{}' is legal", script);
    }
    return "";
  }

 private:
  /// Each nest that has a loop in every place.
  std::vector<std::vector<Value*>> partsOfLoops() const {
    LoopPlace deepest = std::ranges::max(places_, {}, &LoopPlace::depth);
    std::vector<std::vector<Value*>> nests;
    for (AffineForOp loop : collect<AffineForOp>(scope_)) {
      if (LoopPlace::of(*loop) != deepest) continue;
      std::vector<Value*> indices;
      for (LoopPlace place : places_)
        for (Operation* around = loop.op; around; around = around->parentOp())
          if (around->is<AffineForOp>() && LoopPlace::of(*around) == place)
            indices.push_back(indexOfLoop(*around));
      if (indices.size() == places_.size()) nests.push_back(std::move(indices));
    }
    return nests;
  }

  const Stage& refused_;
  PassContext context_;
  StepRunner steps_;
  Operation& scope_;
  std::vector<LoopPlace> places_;
  Operation* innermost_ = nullptr;
};

}  // namespace

std::string adviseSteps(const Registry& registry, const Stage& refused, Operation& module,
                        FunctionRef<Operation*(Operation&)> scopeIn, bool argumentsMayAlias) {
  auto isValue = [](const std::string& word) { return word.starts_with('%'); };
  if (!contains(kAdvisedSteps, refused.step->name) || refused.words.empty() ||
      std::ranges::any_of(Span<std::string>(refused.words).dropFront(), isValue) ||
      countOps(module) > kMostOpsForAdvice)
    return "";
  std::string help;
  auto rehearse = [&](FunctionRef<bool(Rehearsal&)> prepare) {
    if (!help.empty()) return;
    CloneMap copies;
    Operation* copy = clone(module, copies);
    try {
      Rehearsal rehearsal(registry, refused, *scopeIn(*copy), argumentsMayAlias);
      if (prepare(rehearsal)) help = rehearsal.finish();
    } catch (const Error&) {
      // The step names no loops, or a limit is in the way: then there is no advice.
    }
    copy->erase();
  };
  if (refused.words.front().find(',') != std::string::npos) {
    rehearse([](Rehearsal& each) { return each.makePerfect(/*namesInnerLoop=*/false); });
    rehearse([](Rehearsal& each) { return each.makePerfect(/*namesInnerLoop=*/true); });
    rehearse([](Rehearsal& each) { return each.applyToInnermost("reverse %0"); });
  } else {
    rehearse([](Rehearsal& each) { return each.applyToInnermost("carry %0"); });
    rehearse([](Rehearsal& each) { return each.expandTemporaries(); });
    for (std::string_view step : {"fission %0", "peel %0 first 1", "peel %0 last 1"})
      rehearse([&](Rehearsal& each) { return each.applyToInnermost(step); });
    if (refused.step->name == "parallelize")
      rehearse([](Rehearsal& each) { return each.runAsWavefront(); });
  }
  return help;
}

}  // namespace minir
