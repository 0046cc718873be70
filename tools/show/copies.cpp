// `minir show copies`: each copy that bufferization would make, and why.
#include <string>

#include "analysis/bufferization/one_shot_analysis.h"
#include "ir/checked.h"
#include "ir/interfaces/function_like.h"
#include "tools/passes/bufferize_passes.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

std::string describeCopies(Span<ExplainedCopy> copies) {
  std::string text;
  int64_t count = 0;
  CheckedInt bytes;
  bool someAreDynamic = false;
  for (const ExplainedCopy& copy : copies) {
    const Sources& sources = copy.op->context().sources();
    const Diagnostic& why = copy.explanation;
    text += fmt::format("  line {}: {}\n", sources.line(why.loc), why.message);
    for (const Note& note : why.notes)
      text += fmt::format("    line {}: {}\n", sources.line(note.loc), note.message);
    if (!why.help.empty()) text += fmt::format("    help: {}\n", why.help);
    if (!copy.copiesContents) continue;
    ++count;
    bytes += copy.bytes.value_or(0);
    someAreDynamic |= !copy.bytes;
  }
  if (count < 2) return text;
  return text + fmt::format("  {} copies, of {}{} together\n", count,
                            someAreDynamic || bytes.overflowed() ? "at least " : "",
                            counted(bytes.orMax(), "byte"));
}

}  // namespace

void showCopies(const ShowRequest& request) {
  BufferizationOptions options = parseBufferizationOptions(fmt::format(
      "bufferize-function-boundaries {}", request.invocation.flags.text("bufferize-options")));
  // What a function copies depends on its callees, so the whole module is analysed.
  OrError<BufferizationPlan> plan = analyzeOp(request.module, options);
  if (!plan) throw Error(plan.failure());

  OpMap<std::vector<ExplainedCopy>> byFunction;
  for (ExplainedCopy& copy : explainCopies(*plan)) {
    Operation* function = copy.op->enclosing<FunctionLike>();
    byFunction[function ? function : &request.module].push_back(std::move(copy));
  }
  request.printEachFunction(
      [&](Operation& function) { return describeCopies(byFunction[&function]); }, "no copies");
  bool wasLeftOut = &request.scope == &request.module && request.functions()[0] != &request.module;
  if (wasLeftOut && !byFunction[&request.module].empty())
    request.print("\noutside functions\n" + describeCopies(byFunction[&request.module]));
}

}  // namespace minir
