// `minir equiv`: run each function of two programs on the same inputs, and compare.
#include <algorithm>
#include <string>

#include "analysis/execution/equivalence.h"
#include "ir/symbol_table.h"
#include "tools/command.h"
#include "tools/native/session.h"
#include "tools/render/table.h"
#include "tools/run/arguments.h"
#include "tools/run/check.h"
#include "tools/run/flags.h"

namespace minir {
namespace {

ExitStatus compareFiles(const Invocation& invocation) {
  using execution::Verdict;
  const std::vector<std::string>& paths = invocation.arguments;
  execution::ComparisonOptions options = comparisonOptionsOf(invocation.flags);
  Operation& before = *invocation.load(paths[0]).module;
  // Standard input can be read only once.
  Operation& after = paths[1] == paths[0] ? before : *invocation.load(paths[1]).module;
  if (invocation.flags.has("f")) options.function = symbolName(invocation.scope(before)).value();
  options.argumentsMayAlias = invocation.flags.flag("arguments-may-alias");
  native::Session session(invocation, /*isTimed=*/false);
  options.makeExecutor = session.comparingExecutors();
  options.givenInputs = givenInputsOf(invocation, before);

  std::vector<execution::FunctionComparison> results =
      execution::compareModules(before, after, options);
  Table table;
  for (const execution::FunctionComparison& result : results) {
    table.addRow({result.name, result.summary});
    if (!result.input.empty()) table.addRow({"", fmt::format("with {}", result.input)});
    if (std::string note = noteOnLeaks(result); !note.empty()) table.addRow({"", note});
  }
  invocation.console.out(table.render());
  for (const execution::FunctionComparison& result : results) {
    if (!result.cause) continue;
    Diagnostic cause = *result.cause;
    cause.severity = result.verdict == Verdict::Different ? Severity::Error : Severity::Warning;
    invocation.report(cause);
  }

  auto anyIs = [&](Verdict verdict) {
    return std::ranges::count(results, verdict, &execution::FunctionComparison::verdict) > 0;
  };
  if (anyIs(Verdict::Different)) return kFailed;
  if (results.empty()) invocation.report({.message = "the programs have no function to compare"});
  return results.empty() || anyIs(Verdict::NotChecked) ? kNothingRan : kDone;
}

}  // namespace

Command equivCommand() {
  return {
      .name = "equiv",
      .usage = "FILE FILE",
      .summary = "do two programs compute the same?",
      .details =
          "Runs each function of both files on generated inputs, and compares results, memref\n"
          "arguments, globals and calls to unknown code, bit for bit. An input on which the first\n"
          "traps is dropped; a trap in the second alone is a difference. A tensor function may be\n"
          "compared with its bufferized form. This tests, and does not prove.\n\n"
          "A function is the same only if each loop, branch and select that differs has run.\n"
          "Otherwise it is not checked, and the exit status is 3; a difference gives 1.\n",
      .numArguments = 2,
      .flags = joinFlags(
          {{functionFlag(),
            flagOption("arguments-may-alias", "also try one buffer for several memref arguments")},
           comparisonFlags(),
           native::nativeFlags()}),
      .run = compareFiles};
}

}  // namespace minir
