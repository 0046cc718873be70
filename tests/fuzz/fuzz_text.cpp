// Any bytes are either rejected or printed, in each form, as text that reads back as the same
// program.
#include "parser/printer.h"
#include "tests/fuzz/fuzzing.h"

namespace minir {

void fuzzOne(std::string_view input) {
  Context context(testRegistry().ops);
  OrError<ParsedModule> parsed = parseSource(context, "input", std::string(input));
  if (!parsed) return;
  PrintOptions plain{.renumber = true, .generic = true, .localScope = true};
  std::string expected = toString(*parsed->module, plain);
  for (const PrintOptions& options : {plain, PrintOptions{.aliases = parsed->aliases},
                                      PrintOptions{.renumber = true, .locations = true}}) {
    std::string text = toString(*parsed->module, options);
    OrError<ParsedModule> again = parseSource(context, "output", text);
    if (!again) reportFault(again.failure().message, text);
    std::string actual = toString(*again->module, plain);
    if (actual != expected) reportFault("the program changed", expected + actual);
  }
}

}  // namespace minir
