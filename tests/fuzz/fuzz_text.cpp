// Any bytes are either rejected or printed, in each form, as text that reads back as the same
// program.
#include "ir/interfaces/accesses.h"
#include "ir/walk.h"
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

/// As in MLIR, the custom form of `%A[%i - %i]` is `%A[0]`, which has no operand.
bool hasUnusedSubscriptOperand(Operation& module) {
  bool found = false;
  walk(module, [&](Operation& op) {
    const AffineAccess* model = op.as<AffineAccess>();
    for (unsigned index = 0; model && index < model->numAccesses(); ++index) {
      AffineMap map = model->access(op, index).map;
      HashMap<AffineExpr, bool> used;
      for (AffineExpr result : map.results())
        forEachVariable(result, [&](AffineExpr variable) { used.insert(variable); });
      found |= used.size() < map.numInputs();
    }
  });
  return found;
}

}  // namespace

void fuzzOne(std::string_view input) {
  // As in MLIR, the generic form keeps this and the custom form drops it.
  if (input.find("nontemporal = false") != std::string::npos) return;
  Context context(testRegistry().ops);
  OrError<ParsedModule> parsed = parseSource(context, "input", std::string(input));
  if (!parsed || hasUnusedSubscriptOperand(*parsed->module)) return;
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
