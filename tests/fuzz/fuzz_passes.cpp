// Whatever verifies goes through every pass, the interpreter and one topic of `show`. The order of
// the passes comes from the input, so that each gets to see programs that no other has tidied.
#include <algorithm>
#include <functional>

#include "tests/fuzz/fuzzing.h"
#include "tests/support/random.h"

namespace minir {

void fuzzOne(std::string_view input) {
  if (!errorOf(input).empty()) return;
  Random random(std::hash<std::string_view>()(input));
  runWithinLimits({"run", "-"}, input);
  runWithinLimits({"show", std::string(random.pick(testRegistry().topics).name), "-"}, input);

  std::vector<std::string> flags;
  for (const Pass& pass : testRegistry().passes) {
    std::string flag = fmt::format("--{}", pass.name);
    if (pass.name == "one-shot-bufferize")
      flag +=
          random.pick({"=allow-unknown-ops", "=allow-unknown-ops bufferize-function-boundaries"});
    if (pass.name == "affine-loop-permute") flag += "=permutation-map=1,0";
    if (pass.name == "affine-super-vectorize") flag += "=virtual-vector-size=4";
    flags.insert(flags.begin() + random.between(0, static_cast<int>(flags.size())), flag);
  }
  if (random.chance(20)) flags.emplace_back("--force");
  flags.insert(flags.begin(), {"opt", "-"});
  CommandResult result = runWithinLimits(flags, input);
  if (result.status == 2) reportFault("wrong usage", result.err);
  if (result.status != 0) return;
  if (std::string fault = errorOf(result.out); !fault.empty()) reportFault(fault, result.out);
  runWithinLimits({"run", "-"}, result.out);
  runWithinLimits({"emit", "-"}, result.out);
}

}  // namespace minir
