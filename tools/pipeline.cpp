#include "tools/pipeline.h"

#include <algorithm>
#include <utility>

#include "ir/verifier.h"
#include "transforms/lowering/expand_affine.h"

namespace minir {
namespace {

std::vector<Operation*> childrenNamed(Span<Operation*> parents, std::string_view anchor) {
  std::vector<Operation*> children;
  for (Operation* parent : parents)
    for (Region& region : parent->regions())
      for (Block& block : region.blocks())
        for (Operation& op : block.ops())
          if (anchor == "any" ? op.has(Trait::IsolatedFromAbove) : op.name() == anchor)
            children.push_back(&op);
  return children;
}

/// The ops that a pass runs on.
std::vector<Operation*> rootsOf(const Stage& stage, Operation& module, Operation& scope) {
  if (&scope != &module) return {&scope};
  std::vector<Operation*> roots{&module};
  for (const std::string& anchor : stage.anchors) roots = childrenNamed(roots, anchor);
  // Where the roots hold all the module's code, one run shares its analyses among them.
  auto holdsCode = [](const Operation& op) { return op.numRegions() > 0 || op.numResults() > 0; };
  bool coversModule =
      stage.anchors.size() == 1 &&
      std::ranges::count_if(module.region().front().ops(), holdsCode) == std::ssize(roots);
  if (coversModule) return {&module};
  return roots;
}

void runStage(const Stage& stage, Operation& module, Operation& scope, PassContext& context) {
  if (stage.pass) {
    for (Operation* root : rootsOf(stage, module, scope))
      stage.pass->run(*root, stage.options, context);
    return;
  }
  const Step& step = *stage.step;
  StepArguments arguments(scope, stage.words, fmt::format("{} {}", step.name, step.usage));
  if (std::optional<Refusal> refusal = step.run(arguments, context))
    throw Error(
        refusal->toDiagnostic(step.action.empty() ? step.name : step.action, Severity::Error));
}

/// Any stage that replaces a value may leave a loop index as the symbol of an `affine.apply`. That
/// is rare, so it is only looked for once the verifier has complained.
std::optional<Diagnostic> verifyAfterStage(Operation& module) {
  if (!verify(module)) return std::nullopt;
  expandInvalidApplies(module);
  return verify(module);
}

RemarkLevel remarkLevelOf(const OptionValues& flags) {
  std::string_view level = flags.text("remarks");
  if (level == "all") return RemarkLevel::All;
  return level == "none" ? RemarkLevel::None : RemarkLevel::FirstRefusals;
}

/// Reports what `level` lets through, of remarks that were all kept for an observer.
class RemarkReporter {
 public:
  RemarkReporter(Invocation& invocation, RemarkLevel level)
      : invocation_(invocation), level_(level) {}

  void report(const Diagnostic& remark) {
    bool isShown = level_ == RemarkLevel::All || remark.severity != Severity::Remark;
    if (!isShown && level_ == RemarkLevel::FirstRefusals && isRefusalRemark(remark))
      isShown = ++refusals_ <= Remarks::kRefusalsShown;
    if (isShown) invocation_.console.report(invocation_.context.sources(), remark);
  }

  /// `notKept` refusals were only counted.
  void finish(size_t notKept) {
    size_t hidden = notKept + refusals_ - std::min(refusals_, Remarks::kRefusalsShown);
    if (hidden == 0) return;
    invocation_.console.report(
        invocation_.context.sources(),
        {.severity = Severity::Remark,
         .message = fmt::format("{}; --remarks=all shows them",
                                counted(static_cast<int64_t>(hidden), "more refusal"))});
  }

 private:
  Invocation& invocation_;
  RemarkLevel level_;
  size_t refusals_ = 0;
};

}  // namespace

bool isRefusalRemark(const Diagnostic& remark) { return remark.message.starts_with("cannot "); }

std::vector<Option> pipelineFlags() {
  return {
      textOption("e", "STEPS", "run these steps, separated by `;`"),
      textOption("pass-pipeline", "TEXT", "run passes given as `builtin.module(func.func(cse))`"),
      flagOption("force", "skip legality and profitability checks, to watch what breaks"),
      flagOption("arguments-may-alias", "do not assume that memref arguments are distinct"),
      choiceOption("remarks", "the first 10 refusals; all, with what was done; or none",
                   {"first", "all", "none"}),
      integerOption("max-new-ops", "the limit on the ops that one pass may create", "10000000"),
  };
}

void runPipeline(Invocation& invocation, Operation& module, Span<StageObserver*> observers) {
  const OptionValues& flags = invocation.flags;
  bool keepsAll = std::ranges::any_of(observers, &StageObserver::wantsAllRemarks);
  PassContext context{.force = flags.flag("force"),
                      .argumentsMayAlias = flags.flag("arguments-may-alias"),
                      .remarks = Remarks(keepsAll ? RemarkLevel::All : remarkLevelOf(flags))};
  RemarkReporter reporter(invocation, keepsAll ? remarkLevelOf(flags) : RemarkLevel::All);
  for (const Stage& stage : invocation.stages) {
    for (StageObserver* observer : observers) observer->beforeStage(stage, module);
    context.statistics.clear();
    context.memoryModel = nullptr;
    invocation.context.limitNewOps(flags.integer("max-new-ops"));
    runStage(stage, module, invocation.scope(module), context);
    invocation.context.limitNewOps(INT64_MAX);

    std::vector<Diagnostic> remarks = context.remarks.take();
    for (const Diagnostic& remark : remarks) reporter.report(remark);
    if (std::optional<Diagnostic> fault = verifyAfterStage(module)) {
      fault->message = fmt::format("after `{}`: {}", stage.title, fault->message);
      throw Error(std::move(*fault));
    }
    for (StageObserver* observer : observers) observer->afterStage(stage, module, remarks, context);
  }
  reporter.finish(context.remarks.hiddenRefusals());
}

}  // namespace minir
