// Printing, for tests and tutorials.
//
//   vector.print %v : vector<2xi32>                        ( 1, 2 ) and a newline
//   vector.print %x : f32 punctuation <comma>              1.5,
//   vector.print str "done\n"
#include <array>

#include "ir/dialects/vector/definitions.h"

namespace minir {
namespace {

constexpr std::array<std::string_view, 5> kPunctuationWords = {"newline", "no_punctuation", "comma",
                                                               "open", "close"};
constexpr std::array<std::string_view, 5> kPunctuationTexts = {"\n", "", ", ", "( ", " )"};
constexpr VectorEnum kPunctuationEnum = {"punctuation", kPunctuationWords};

/// 0 for the default, a newline.
std::optional<size_t> punctuationOf(VectorPrintOp print) {
  Attr punctuation = print->property(VectorPrintOp::kPunctuation);
  return punctuation ? kPunctuationEnum.indexOf(punctuation) : 0;
}

struct VectorPrintDef final : OpDef<VectorPrintOp>, MemoryEffects {
  OpSpec spec() const override {
    return {.summary = "Prints a number, a vector, a string or punctuation.",
            .operands = atLeast(0),
            .properties = {defaultedProperty("punctuation", "vector.punctuation<newline>"),
                           optionalProperty("stringLiteral", NodeKind::StringAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    if (parser.at(OpParser::Start::Operand)) {
      OperandName source = parser.parseOperand();
      parser.resolve(source, parser.parseColonType(), state);
    }
    Attr& punctuation = state.properties[VectorPrintOp::kPunctuation];
    Attr& string = state.properties[VectorPrintOp::kStringLiteral];
    while (true) {
      if (!string && parser.accept("str"))
        string = StringAttr::get(parser.context(), parser.parseString());
      else if (!punctuation && parser.accept("punctuation"))
        punctuation = kPunctuationEnum.parse(parser);
      else
        break;
    }
    if (kPunctuationEnum.indexOf(punctuation) == 0) punctuation = {};
    parser.parseOptionalAttrDict(state);
  }

  void print(VectorPrintOp print, OpPrinter& printer) const override {
    printer.printOptionalTypedOperands(print->operands());
    if (Attr string = print->property(VectorPrintOp::kStringLiteral)) printer << " str " << string;
    if (size_t punctuation = *punctuationOf(print))
      printer << " punctuation <" << kPunctuationWords[punctuation] << '>';
    printOtherAttrs(printer, *print);
  }

  void verify(VectorPrintOp print, OpVerifier& check) const override {
    check.that(print->numOperands() <= 1, "prints one value at most");
    check.that(punctuationOf(print).has_value(), "needs a punctuation ({})",
               joined(kPunctuationWords));
    if (print->property(VectorPrintOp::kStringLiteral))
      check.that(!print.source() && punctuationOf(print) == 0,
                 "prints a string alone, with no value or punctuation");
    if (!print.source()) return;
    Type type = print.source()->type();
    Type lane = type.is<VectorType>() ? type.elementTypeOrSelf() : type;
    check.that(lane.isIntegerOrIndex() || lane.isFloat(),
               "prints numbers and vectors of them, not `{}`", type);
  }

  // The output is no buffer, so this is how prints stay alive and in their order.
  void appendEffects(Operation&, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Write, nullptr});
  }
};

}  // namespace

std::string_view VectorPrintOp::text() const {
  auto string = op->property(kStringLiteral).as<StringAttr>();
  return string ? string.value() : kPunctuationTexts[*punctuationOf(*this)];
}

void registerVectorPrintOp(OpRegistry& registry) { registry.add<VectorPrintDef>(); }

}  // namespace minir
