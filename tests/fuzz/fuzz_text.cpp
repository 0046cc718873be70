// Any bytes are either rejected or printed, in each form, as text that reads back as the same
// program.
#include "parser/printer.h"
#include "tests/fuzz/fuzzing.h"

namespace minir {
namespace {

constexpr PrintOptions kPlain{.renumber = true, .generic = true, .localScope = true};

/// As in MLIR, reading an affine expression once more may simplify it further: `2 + s0 + d0 + 3`
/// becomes `d0 + s0 + 2 + 3`, and only then `d0 + s0 + 5`.
std::string settled(Context& context, std::string text) {
  for (int round = 0; round < 20; ++round) {
    OrError<ParsedModule> parsed = parseSource(context, "output", text);
    if (!parsed) reportFault(parsed.failure().message, text);
    std::string next = toString(*parsed->module, kPlain);
    if (next == text) break;
    text = std::move(next);
  }
  return text;
}

}  // namespace

void fuzzOne(std::string_view input) {
  // As in MLIR, the generic form keeps this and the custom form drops it.
  if (input.find("nontemporal = false") != std::string::npos) return;
  Context context(testRegistry().ops);
  OrError<ParsedModule> parsed = parseSource(context, "input", std::string(input));
  if (!parsed) return;
  std::string expected = toString(*parsed->module, kPlain);
  for (const PrintOptions& options : {kPlain, PrintOptions{.aliases = parsed->aliases},
                                      PrintOptions{.renumber = true, .locations = true}}) {
    std::string text = toString(*parsed->module, options);
    OrError<ParsedModule> again = parseSource(context, "output", text);
    if (!again) reportFault(again.failure().message, text);
    std::string actual = toString(*again->module, kPlain);
    if (actual != expected && settled(context, actual) != settled(context, expected))
      reportFault("the program changed", expected + actual);
  }
}

}  // namespace minir
