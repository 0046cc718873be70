// The flags of `arith` and `math` ops, which trade exactness or definedness for speed.
//
//   arith.addi %a, %b overflow<nsw> : i32         <{overflowFlags = #arith.overflow<nsw>}>
//   arith.mulf %x, %y fastmath<nnan,ninf> : f32   <{fastmath = #arith.fastmath<nnan,ninf>}>
//
// A set of flags is kept as the text of its attribute, and read from there when it is asked for.
#include <array>

#include "ir/dialects/arith.h"
#include "ir/dialects/scalar/definitions.h"

namespace minir {
namespace {

/// A set of flags as bits: bit K stands for `words[K]`.
struct FlagFamily {
  std::string_view property;
  std::string_view keyword;
  std::string_view opening;  ///< Of the attribute.
  Span<std::string_view> words;
  std::string_view wordForAll;
  std::string_view separator;

  unsigned all() const { return (1U << words.size()) - 1; }

  std::optional<unsigned> bitsOfWord(std::string_view word) const {
    if (word == "none") return 0;
    if (!word.empty() && word == wordForAll) return all();
    auto found = std::ranges::find(words, word);
    return found == words.end() ? std::nullopt : std::optional(1U << (found - words.begin()));
  }

  /// Nothing if the attribute is not one of this family.
  std::optional<unsigned> bitsOf(Attr attr) const {
    if (!attr) return 0;
    std::string_view text = attr.is<DialectAttr>() ? attr.as<DialectAttr>().spelling() : "";
    if (!text.starts_with(opening) || !text.ends_with('>')) return std::nullopt;
    unsigned bits = 0;
    for (size_t end = opening.size() - 1; end + 1 < text.size();) {
      size_t start = text.find_first_not_of(' ', end + 1);
      end = text.find_first_of(",>", start);
      std::string_view word = text.substr(start, end - start);
      std::optional<unsigned> more = bitsOfWord(word.substr(0, word.find_last_not_of(' ') + 1));
      if (!more) return std::nullopt;
      bits |= *more;
    }
    return bits;
  }

  /// `keyword<a, b>`
  std::string spell(unsigned bits) const {
    std::vector<std::string_view> present;
    for (size_t i = 0; i < words.size(); ++i)
      if ((bits >> i & 1U) != 0) present.push_back(words[i]);
    if (bits == 0) present = {"none"};
    if (bits == all() && !wordForAll.empty()) present = {wordForAll};
    return fmt::format("{}<{}>", keyword, joined(present, separator));
  }

  Attr attrOf(Context& context, unsigned bits) const {
    return DialectAttr::get(context, "arith." + spell(bits));
  }

  Attr parse(OpParser& parser, bool keepsNone) const {
    if (!parser.accept(keyword)) return {};
    unsigned bits = 0;
    parser.expect("<");
    do {
      Location loc = parser.location();
      std::string_view word = parser.parseKeyword();
      std::optional<unsigned> more = bitsOfWord(word);
      if (!more) fail(loc, "`{}` is not among the {} flags: {}", word, keyword, joined(words));
      bits |= *more;
    } while (parser.accept(","));
    parser.expect(">");
    return bits == 0 && !keepsNone ? Attr() : attrOf(parser.context(), bits);
  }

  bool has(const Operation& op, unsigned bit) const {
    return (bitsOf(op.attr(property)).value_or(0) >> bit & 1U) != 0;
  }
};

constexpr std::array<std::string_view, 7> kFastMathWords = {"reassoc", "nnan",     "ninf", "nsz",
                                                            "arcp",    "contract", "afn"};
constexpr std::array<std::string_view, 2> kOverflowWords = {"nsw", "nuw"};
constexpr std::array<std::string_view, 5> kRoundingWords = {"to_nearest_even", "downward", "upward",
                                                            "toward_zero", "to_nearest_away"};
constexpr FlagFamily kFastMathFlags = {"fastmath",     "fastmath", "arith.fastmath<",
                                       kFastMathWords, "fast",     ","};
constexpr FlagFamily kOverflowFlags = {"overflowFlags", "overflow", "arith.overflow<",
                                       kOverflowWords,  "",         ", "};

const FlagFamily& familyOf(FlagSyntax syntax) {
  return syntax == FlagSyntax::Overflow ? kOverflowFlags : kFastMathFlags;
}

bool keepsEmptyFlags(FlagSyntax syntax) {
  return syntax == FlagSyntax::CastFastMath || syntax == FlagSyntax::RoundFastMath;
}

}  // namespace

int64_t parseOneOf(OpParser& parser, Span<std::string_view> words, std::string_view what) {
  Location loc = parser.location();
  if (!parser.at(OpParser::Start::String) && !parser.at(OpParser::Start::Keyword))
    parser.failExpected(what);
  std::string word = parser.at(OpParser::Start::String) ? parser.parseString()
                                                        : std::string(parser.parseKeyword());
  auto found = std::ranges::find(words, word);
  if (found == words.end()) fail(loc, "expected {} ({}), found `{}`", what, joined(words), word);
  return found - words.begin();
}

void appendFlagProperties(FlagSyntax syntax, std::vector<Property>& properties) {
  if (syntax == FlagSyntax::Overflow)
    properties.push_back(defaultedProperty("overflowFlags", "arith.overflow<none>"));
  if (syntax == FlagSyntax::Exact)
    properties.push_back(optionalProperty("isExact", NodeKind::UnitAttr));
  if (syntax == FlagSyntax::FastMath)
    properties.push_back(defaultedProperty("fastmath", "arith.fastmath<none>"));
  if (syntax == FlagSyntax::RoundFastMath)
    properties.push_back(optionalProperty("roundingmode", NodeKind::IntegerAttr));
  if (keepsEmptyFlags(syntax))
    properties.push_back(optionalProperty("fastmath", NodeKind::DialectAttr));
}

void parseFlags(FlagSyntax syntax, OpParser& parser, OpState& state) {
  if (syntax == FlagSyntax::None || !parser.at(OpParser::Start::Keyword)) return;
  if (syntax == FlagSyntax::Exact) {
    if (parser.accept("exact")) state.properties.back() = UnitAttr::get(parser.context());
    return;
  }
  if (syntax == FlagSyntax::RoundFastMath && !parser.at("fastmath"))
    state.properties.front() =
        IntegerAttr::get(IntegerType::get(parser.context(), 32),
                         parseOneOf(parser, kRoundingWords, "a rounding mode"));
  state.properties.back() = familyOf(syntax).parse(parser, keepsEmptyFlags(syntax));
}

void printFlags(FlagSyntax syntax, const Operation& op, OpPrinter& printer) {
  if (syntax == FlagSyntax::RoundFastMath && op.property(0))
    printer << ' ' << kRoundingWords[static_cast<size_t>(roundingOf(op))];
  if (syntax == FlagSyntax::None || !op.properties().back()) return;
  if (syntax == FlagSyntax::Exact) {
    printer << " exact";
    return;
  }
  unsigned bits = familyOf(syntax).bitsOf(op.properties().back()).value_or(0);
  if (bits != 0 || keepsEmptyFlags(syntax)) printer << ' ' << familyOf(syntax).spell(bits);
}

void verifyFlags(FlagSyntax syntax, const Operation& op, OpVerifier& check) {
  if (syntax == FlagSyntax::None || syntax == FlagSyntax::Exact) return;
  Attr flags = op.properties().back();
  check.that(familyOf(syntax).bitsOf(flags).has_value(), "has `{}` in place of its {} flags", flags,
             familyOf(syntax).keyword);
  if (syntax != FlagSyntax::RoundFastMath) return;
  if (auto mode = op.property(0).as<IntegerAttr>())
    check.that(mode.type().isSignlessInteger(32) && mode.zeroExtended() < kRoundingWords.size(),
               "has the unknown rounding mode `{}`", mode);
}

Attr normalizeFlags(DialectAttr attr) {
  for (const FlagFamily& family : {kFastMathFlags, kOverflowFlags})
    if (std::optional<unsigned> bits = family.bitsOf(attr))
      return family.attrOf(attr.context(), *bits);
  return attr;
}

bool hasFlag(const Operation& op, FastMath flag) {
  return kFastMathFlags.has(op, static_cast<unsigned>(flag));
}

bool hasFlag(const Operation& op, Overflow flag) {
  return kOverflowFlags.has(op, static_cast<unsigned>(flag));
}

bool isExact(const Operation& op) { return static_cast<bool>(op.attr("isExact")); }

Rounding roundingOf(const Operation& op) {
  auto mode = op.attr("roundingmode").as<IntegerAttr>();
  return mode ? static_cast<Rounding>(mode.value()) : Rounding::NearestEven;
}

void dropPoisonFlags(Operation& op) {
  for (std::string_view name : {"overflowFlags", "isExact"})
    if (int slot = op.kind().propertyIndex(name); slot >= 0) op.setProperty(slot, Attr());
}

}  // namespace minir
