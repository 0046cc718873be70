#include "tools/pipeline.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "ir/builder.h"
#include "ir/data_layout.h"
#include "ir/module_parts.h"
#include "parser/printer.h"
#include "tools/advice.h"
#include "tools/loop_names.h"
#include "tools/pass_in_parts.h"
#include "transforms/loops/raise.h"
#include "transforms/lowering/lost_symbols.h"
#include "transforms/support/commit.h"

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

/// MLIR's names say so. Of the passes with such a name, three take any counted loop here.
bool worksOnlyOnAffineLoops(const Pass& pass) {
  auto startsName = [&](std::string_view start) { return pass.name.starts_with(start); };
  return std::ranges::any_of(
             Span<std::string_view>{"affine-loop-", "affine-parallel", "affine-super-",
                                    "affine-data-", "affine-pipeline-"},
             startsName) &&
         !pass.name.ends_with("-coalescing") && !pass.name.ends_with("-code-motion") &&
         !pass.name.ends_with("-schedule");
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

void runPlainPass(const Stage& stage, Operation& module, Operation& scope, PassContext& context) {
  uint64_t newBlocks = module.context().workspace().newBlocks;
  // For the sake of a user's pass that applies its plans directly.
  commit(module, context, [&] {
    for (Operation* root : rootsOf(stage, module, scope))
      stage.pass->run(*root, stage.options, context);
  });
  // A copy of a loop needs a block of its own.
  if (module.context().workspace().newBlocks != newBlocks) numberCopiedLoops(scope);
}

/// Returns false, with nothing done, unless both the pass and the module allow that.
bool runPassInParts(const Stage& stage, Operation& module, int64_t newOpLimit,
                    PassContext& context) {
  if (!stage.pass->staysInFunctions) return false;
  module.context().limitNewOps(INT64_MAX);  // The parts are not the pass's work.
  ModuleParts parts(module);
  module.context().limitNewOps(newOpLimit);
  if (parts.all().empty()) return false;
  runOnParts(parts.all(), newOpLimit, context,
             [&](Operation& part, PassContext& own) { runPlainPass(stage, part, part, own); });
  return true;
}

/// Returns the lines of a script that does the same.
std::vector<AppliedStep> applyStage(const Invocation& invocation, const Stage& stage,
                                    Operation& module, PassContext& context) {
  auto liftLimit = [](Context* limited) { limited->limitNewOps(INT64_MAX); };
  std::unique_ptr<Context, decltype(liftLimit)> limitUntilReturn(&invocation.context);
  int64_t newOpLimit = invocation.flags.integer("max-new-ops");
  invocation.context.limitNewOps(newOpLimit);

  Operation& scope = invocation.scope(module);
  StepRunner steps(invocation.registry, scope, context, invocation.flags.has("save-script"));
  if (stage.step) {
    steps.run(stage);
    return steps.applied();
  }
  if (worksOnlyOnAffineLoops(*stage.pass))
    if (std::optional<Refusal> refusal = checkHasAffineLoops(scope))
      context.remarks.refused(fmt::format("use --{}", stage.pass->name), *refusal);
  if (stage.pass->runWithSteps) {
    commit(module, context, [&] {
      for (Operation* root : rootsOf(stage, module, scope))
        stage.pass->runWithSteps(*root, stage.options, context, steps);
    });
    numberCopiedLoops(scope);
    return steps.applied();
  }
  if (&scope != &module || !runPassInParts(stage, module, newOpLimit, context))
    runPlainPass(stage, module, scope, context);
  return {{stage.title, stage.comment}};
}

RemarkLevel remarkLevelOf(const OptionValues& flags) {
  std::string_view level = flags.text("remarks");
  if (level == "all") return RemarkLevel::All;
  return level == "none" ? RemarkLevel::None : RemarkLevel::FirstRefusals;
}

}  // namespace

std::vector<Option> pipelineFlags() {
  return {
      textOption("e", "STEPS", "run these steps, separated by `;` or newlines"),
      textOption("script", "FILE", "run the steps in this file; `//` starts a comment"),
      textOption("pass-pipeline", "TEXT", "run passes given as `builtin.module(func.func(cse))`"),
      textOption("p", "TEXT", "the same"),
      flagOption("force", "skip legality and profitability checks, to watch what breaks"),
      flagOption("arguments-may-alias", "do not assume that memref arguments are distinct"),
      choiceOption("remarks", "the first 10 refusals; all, with what was done; or none",
                   {"first", "all", "none"}),
      integerOption("max-new-ops", "the limit on the ops that one pass may create", "10000000"),
  };
}

Pipeline::Pipeline(const Invocation& invocation, bool keepsAllRemarks)
    : invocation_(invocation),
      shownLevel_(remarkLevelOf(invocation.flags)),
      remarks_(keepsAllRemarks ? RemarkLevel::All : shownLevel_) {}

StageOutcome Pipeline::run(const Stage& stage, Operation& module) {
  requireDefaultIndexWidth(invocation_.scope(module));
  PassContext context{.force = invocation_.flags.flag("force"),
                      .argumentsMayAlias = invocation_.flags.flag("arguments-may-alias"),
                      .remarks = remarks_};
  try {
    append(script_, applyStage(invocation_, stage, module, context));
  } catch (UsageError& wrong) {
    wrong.loc = stage.loc;
    throw;
  } catch (const Error& fault) {
    Diagnostic diagnostic = fault.diagnostic();
    if (stage.step && isRefusalRemark(diagnostic) && diagnostic.help.empty())
      diagnostic.help = adviseSteps(
          invocation_.registry, stage, module,
          [&](Operation& copy) { return &invocation_.scope(copy); }, context.argumentsMayAlias);
    if (!stage.loc.isKnown()) throw Error(std::move(diagnostic));
    throw Error(std::move(diagnostic).note(stage.loc, "in this line of the script"));
  }
  module_ = &module;
  if (stage.pass && stage.pass->finish && !contains(unfinished_, stage.pass))
    unfinished_.push_back(stage.pass);
  std::optional<Diagnostic> fault = verifyAndLowerLostSymbols(module, context.remarks);
  StageOutcome outcome{context.remarks.take(), std::move(context.statistics)};
  remarks_ = context.remarks;  // The count of refusals goes on.

  for (const Diagnostic& remark : outcome.remarks)
    if (isShown(remark)) invocation_.report(remark);
  if (fault) {
    fault->message = fmt::format("after `{}`: {}", stage.title, fault->message);
    // Custom syntax takes a valid op for granted; the generic form shows anything.
    invocation_.console.err(fmt::format("// ----- invalid IR after {}\n{}", stage.title,
                                        toString(module, {.generic = true})));
    throw Error(std::move(*fault));
  }
  return outcome;
}

std::string Pipeline::script() const {
  size_t width = 0;
  for (const AppliedStep& step : script_) width = std::max(width, step.text.size());
  std::string text;
  for (AppliedStep step : script_) {
    std::ranges::replace(step.reason, '\n', ' ');
    text += step.reason.empty() ? step.text + "\n"
                                : fmt::format("{:{}}  // {}\n", step.text, width, step.reason);
  }
  return text;
}

bool Pipeline::isShown(const Diagnostic& remark) {
  if (shownLevel_ == RemarkLevel::All || remark.severity != Severity::Remark) return true;
  return shownLevel_ == RemarkLevel::FirstRefusals && isRefusalRemark(remark) &&
         ++refusalsSeen_ <= Remarks::kRefusalsShown;
}

void Pipeline::finish() const {
  for (const Pass* pass : unfinished_) {
    PassContext context{.argumentsMayAlias = invocation_.flags.flag("arguments-may-alias"),
                        .remarks = Remarks()};
    pass->finish(*module_, context);
    for (const Diagnostic& remark : context.remarks.take())
      if (shownLevel_ != RemarkLevel::None || remark.severity != Severity::Remark)
        invocation_.report(remark);
  }
  if (shownLevel_ != RemarkLevel::FirstRefusals) return;
  if (remarks_.numRefusals() <= Remarks::kRefusalsShown) return;
  auto hidden = static_cast<int64_t>(remarks_.numRefusals() - Remarks::kRefusalsShown);
  invocation_.report({.severity = Severity::Remark,
                      .message = counted(hidden, "more refusal") + "; --remarks=all shows them"});
}

Operation* tryWithForce(const Invocation& invocation, const Stage& stage, Operation& module) {
  Operation& copy = snapshot(module);
  PassContext context{.force = true, .remarks = Remarks(RemarkLevel::None)};
  try {
    applyStage(invocation, stage, copy, context);
  } catch (const Error&) {
    return nullptr;
  }
  return verifyAndLowerLostSymbols(copy, context.remarks) ? nullptr : &copy;
}

Operation& snapshot(Operation& module) {
  CloneMap copies;
  return *clone(module, copies);
}

bool isRefusalRemark(const Diagnostic& remark) { return remark.message.starts_with("cannot "); }

}  // namespace minir
