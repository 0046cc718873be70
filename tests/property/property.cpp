#include "tests/property/property.h"

#include <doctest/doctest.h>

#include "ir/diagnostic.h"
#include "tools/files.h"

namespace minir {
namespace {

bool isExpectedStepFailure(const Flags& flags, const CommandResult& result) {
  auto says = [&](std::string_view text) { return result.err.find(text) != std::string::npos; };
  return contains(flags, "-e") && result.status == 1 &&
         (says("error: cannot ") || says("error: there is no") || says("; the choices are") ||
          says("is not the induction variable"));
}

/// What went wrong, or "". `text` becomes the transformed program.
std::string transformAndCompare(std::string& text, const std::vector<Flags>& runs,
                                const Registry& registry) {
  CommandResult expected = runCommand({"run", "-"}, text, registry);
  if (expected.status != 0) return "the original does not run:\n" + expected.err;
  std::string original = text;
  for (const Flags& flags : runs) {
    Flags command{"opt", "-", "--remarks=none"};
    append(command, flags);
    CommandResult result = runCommand(command, text, registry);
    if (isExpectedStepFailure(flags, result)) continue;
    if (result.status != 0) return result.err;
    text = std::move(result.out);
  }
  if (text == original) return "";
  // A wrong bound may make a loop all but endless.
  CommandResult actual = runCommand({"run", "-", "--max-steps", "20000000"}, text, registry);
  if (actual.status == 0 && actual.out == expected.out) return "";
  return fmt::format("expected {}but got {}{}", expected.out, actual.out, actual.err);
}

}  // namespace

std::string shiftStep(const RandomProgram& program, const std::string& loop, Random& random) {
  TestModule module(program.text);
  Block& body = module.loop(loop).region().front();
  std::vector<int> delays;
  int delay = random.between(0, 3);
  for (Operation* op = body.front(); op != body.back(); op = op->next()) {
    delays.push_back(delay);
    if (op->numResults() == 0) delay = random.pick({0, 1, 2, 3, 9});
  }
  if (delays.empty()) delays.push_back(0);
  return fmt::format("shift {} {}{}", loop, joined(delays, ","),
                     random.chance(50) ? " unroll" : "");
}

Tally tryOnRandomPrograms(Generator generator, const ChooseRuns& choose, int quickCount,
                          const Registry& registry) {
  Tally tally;
  for (uint64_t seed : seeds(quickCount)) {
    RandomProgram program = generator(seed);
    Random random(~seed);
    std::vector<Flags> runs = choose(program, random);
    CommandResult printed = runCommand({"opt", "-"}, program.text, registry);
    std::string text = printed.out;
    std::string fault =
        printed.status != 0 ? printed.err : transformAndCompare(text, runs, registry);
    ++tally.programs;
    tally.changed += text != printed.out ? 1 : 0;
    if (!saveFolder().empty() && text != printed.out)
      writeFile(fmt::format("{}/{}.mlir", saveFolder(), seed),
                "// EXPECT: " + runCommand({"run", "-"}, program.text, registry).out + text);
    if (fault.empty()) continue;
    auto commands = mapToVector(runs, [](const Flags& flags) { return joined(flags, "' '"); });
    tally.faults.push_back(fmt::format("seed {}, with '{}':\n{}\n{}", seed,
                                       joined(commands, "', then '"), fault, program.text));
  }
  return tally;
}

void checkKeepsResults(Generator generator, const ChooseRuns& choose, int leastChangedPercent,
                       int quickCount) {
  Tally tally = tryOnRandomPrograms(generator, choose, quickCount);
  std::string report = tally.faults.empty() ? "" : tally.faults.front();
  for (size_t i = 1; i < tally.faults.size(); ++i)
    report += fmt::format("\nalso {:.400}", tally.faults[i]);
  CHECK_MESSAGE(tally.faults.size() == 0, report);
  CHECK(tally.changed * 100 / tally.programs >= leastChangedPercent);
}

void checkKeepsResults(Generator generator, const Flags& flags, int leastChangedPercent,
                       int quickCount) {
  auto always = [&](const RandomProgram&, Random&) { return std::vector<Flags>{flags}; };
  checkKeepsResults(generator, always, leastChangedPercent, quickCount);
}

}  // namespace minir
