// `minir show copies`: each copy that bufferization would make, and why.
#include <string>
#include <utility>

#include "analysis/bufferization/one_shot_analysis.h"
#include "ir/checked.h"
#include "ir/interfaces/function_like.h"
#include "tools/passes/all.h"
#include "tools/show/topic.h"
#include "transforms/bufferize/one_shot_bufferize.h"

namespace minir {

OpMap<std::vector<ExplainedCopy>> copiesByFunction(Operation& module, std::string_view options,
                                                   bool argumentsMayAlias) {
  BufferizationOptions parsed =
      parseBufferizationOptions(fmt::format("bufferize-function-boundaries {}", options));
  parsed.argumentsMayAlias = argumentsMayAlias;
  prepareForBufferization(module);
  OrError<BufferizationPlan> plan = planBufferization(module, parsed);
  if (!plan) throw Error(plan.failure());
  OpMap<std::vector<ExplainedCopy>> copies;
  for (ExplainedCopy& copy : explainCopies(*plan)) {
    Operation* function = copy.op->enclosing<FunctionLike>();
    copies[function ? function : &module].push_back(std::move(copy));
  }
  return copies;
}

std::string describeCopies(Operation& function, ModuleFacts& facts) {
  std::string text;
  int64_t count = 0;
  CheckedInt bytes;
  bool someAreDynamic = false;
  for (const ExplainedCopy& copy : facts.copies[&function]) {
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

}  // namespace minir
