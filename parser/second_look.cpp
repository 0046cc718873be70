// After a syntax error, the parser reads a little of the text again to find a hint that would work.
//
//   memref.lod %a[%i] : memref<4xf32>       reads as a `memref.load`, so that is suggested
//   affine.for %j = 0 to %n - 1             reads as an affine expression, so its map is suggested
//   affine.load %A[n / 2]                   is C, so `%n` is suggested, and then `floordiv`

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "ir/dialects/affine.h"
#include "ir/dialects/affine/bound_help.h"
#include "ir/op_definition.h"
#include "parser/affine_parser.h"
#include "parser/module_parser.h"

namespace minir {
namespace {

/// The text up to the `{` of a loop's body, with C's `/` and `%` as affine expressions spell them.
std::string withAffineOperators(std::string_view text) {
  std::string head;
  for (size_t at = 0; at < text.size() && !head.ends_with('{');) {
    std::string_view rest = text.substr(at);
    // A comment, or a string in a location, becomes as many blanks.
    size_t length = 1;
    if (rest.starts_with("//")) length = rest.find_first_of("\r\n");
    if (rest.starts_with('"')) length = std::min(rest.find('"', 1), rest.size()) + 1;
    std::string_view piece = rest.substr(0, length);
    at += piece.size();
    if (piece.size() > 1)
      head.append(piece.size(), ' ');
    else
      head += piece == "/" ? " floordiv " : rest.starts_with("% ") ? " mod" : piece;
  }
  return head;
}

/// The operands of `min(a, b)` or `min(a, min(b, c))`. `lexer` stands after the first `(`.
std::vector<AffineExpr> parseCombined(Lexer& lexer, std::string_view combiner,
                                      FunctionRef<AffineExpr()> parseSum) {
  std::vector<AffineExpr> results;
  for (size_t numOpen = 1;; lexer.expect(",")) {
    for (; lexer.accept(combiner); ++numOpen) lexer.expect("(");
    results.push_back(parseSum());
    while (lexer.accept(")"))
      if (--numOpen == 0) return results;
  }
}

/// The error for a bound that is written as a subscript would be, if the loop has one. `lexer`
/// stands at the name of the loop's op, and `parseValue` reads a use of an index.
std::optional<Diagnostic> findInlineBound(Context& context, Lexer& lexer,
                                          FunctionRef<Value*()> parseValue, Region* scope) {
  for (std::string_view keyword : {"=", "to"}) {
    while (!lexer.accept(keyword)) {
      if (lexer.at("{") || lexer.at(TokenKind::End)) return std::nullopt;
      lexer.take();
    }
    Token first = lexer.peek();
    bool isCombined = lexer.accept("min") || lexer.accept("max");
    if (isCombined ? !lexer.accept("(")
                   : lexer.at(TokenKind::AttrName) ||
                         (lexer.at(TokenKind::Keyword) && !lexer.at("symbol")))
      continue;
    std::vector<Value*> operands;
    auto parseSum = [&] {
      return AffineParser(context, lexer).parseSum([&] {
        bool isWrapped = lexer.accept("symbol") && lexer.accept("(");
        Value* value = parseValue();
        if (isWrapped) lexer.expect(")");
        if (!contains(operands, value)) operands.push_back(value);
        return affineSymbol(
            context, static_cast<unsigned>(std::ranges::find(operands, value) - operands.begin()));
      });
    };
    std::vector<AffineExpr> results =
        isCombined ? parseCombined(lexer, first.text, parseSum) : std::vector{parseSum()};
    std::string_view text(first.begin(), lexer.consumedEnd());
    if (first.kind != TokenKind::Keyword &&
        text.find_first_of(" (+*-", 1) == std::string_view::npos)
      continue;
    if (text == first.text) continue;
    // In `min(%n, 4) + 1` the map would be only a part of the bound.
    if (isCombined && !lexer.at("to") && !lexer.at("step") && !lexer.at("iter_args") &&
        !lexer.at("{"))
      return std::nullopt;

    Diagnostic fault = error(lexer.locationOf(first.begin()),
                             "a bound is a number, a value or an `affine_map`, not an expression");
    AffineMap map = AffineMap::get(context, 0, static_cast<unsigned>(operands.size()), results);
    fault.help = helpForBound(map, operands, scope);
    if (std::string_view write = "write `"; results.size() > 1 && fault.help.starts_with(write)) {
      if (first.text == (keyword == "to" ? "min" : "max"))
        fault.help.insert(write.size(), fmt::format("{} ", first.text));
      else
        fault.help = fmt::format(
            "only {} bound can be a `{}`; compute this one with `affine.{}`, and use `scf.for`",
            keyword == "to" ? "a lower" : "an upper", first.text, first.text);
    }
    return fault;
  }
  return std::nullopt;
}

/// The hint for a fault at an arithmetic operator, which `rest` starts with. `line` is what
/// precedes it on its line, without the last blanks.
std::string_view hintForOperator(std::string_view line, std::string_view rest) {
  bool followsOperand = !line.empty() && (Name::isNameCharacter(line.back()) || line.back() == ')');
  bool isDivision = rest.starts_with('/') && !rest.starts_with("/*");
  bool isRemainder = rest.starts_with("% ");
  if (!followsOperand || !(isDivision || isRemainder || rest.find_first_of("+-*") == 0)) return "";
  if (line.find("affine") != std::string_view::npos) {
    if (isDivision) return "an affine expression divides with `floordiv` or `ceildiv`";
    return isRemainder ? "an affine expression takes a remainder with `mod`" : "";
  }
  size_t bracket = line.find_last_of("[]");
  if (bracket == std::string_view::npos || !line.substr(bracket).starts_with("[%")) return "";
  return "only `affine` ops take expressions as subscripts; compute this one first, with `arith` "
         "ops or `affine.apply`";
}

}  // namespace

void ModuleParser::addHint(Diagnostic& fault) {
  if (!fault.loc.isOffset()) return;
  size_t at = fault.loc.number() - file_.firstOffset;
  if (at >= file_.text.size()) return;
  std::string_view rest = std::string_view(file_.text).substr(at), line(file_.text.data(), at);
  line.remove_prefix(line.find_last_of("\r\n") + 1);
  line = line.substr(0, line.find_last_not_of(" \t") + 1);

  std::string_view word(rest.data(), lexer_.endOfName(rest.data()));
  word = word.substr(0, word.find('-', 1));
  // A terminator may have no operands, so what follows it has been taken for the next op.
  bool wantsValue = fault.message.find(kExpectedOperand) != std::string::npos ||
                    line.ends_with("return") || line.ends_with(".yield");
  bool wantsBound = line.find(AffineForOp::kName) != std::string_view::npos &&
                    (line.ends_with('=') || line.ends_with(" to"));
  bool isNumber = rest.find_first_of("0123456789") == (rest.starts_with('-') ? 1 : 0);
  if (wantsValue && (isNumber || word == "true" || word == "false"))
    fault.help =
        "an operand cannot be a literal; define it first, as in `%c1 = arith.constant 1 : index`";
  else if ((wantsValue || wantsBound) && values_.isVisible(word))
    fault.help = fmt::format("write `%{}`", word);
  else if (fault.help.empty())
    fault.help = hintForOperator(line, rest);
}

/// Whether the text after an unknown op's name is in the syntax of `kind`. Only a message depends
/// on it, so it does not matter that the parser is left in disorder.
bool ModuleParser::readsAs(const OpKind& kind, Token name) {
  if (isOnTrial_) return false;
  size_t depth = numPending_;
  PendingOp& pending = *pending_[depth - 1];
  BlockLabels* labels = labels_;
  ValueNames::Scope scope = values_.enter(/*isIsolated=*/false);
  bool fits = true;
  bool isCutShort = false;
  isOnTrial_ = true;
  try {
    lexer_.restartAt(name.end());
    if (lexer_.at(TokenKind::End)) isCutShort = true;
    resetOpState(pending.state, *context_.findKind(kind.name), location());
    if (!kind.spec.defaultDialect.empty()) pending.defaultDialect = kind.spec.defaultDialect;
    kind.definition->parse(*this, pending.state);
    fits = (pending.results.empty() || !pending.state.resultTypes.empty()) &&
           (!lexer_.at(TokenKind::Punctuation) || lexer_.at("}"));
  } catch (const Error&) {
    // A fault inside its region is that of another op.
    fits = numPending_ > depth;
  }
  values_.abandon(scope);
  isOnTrial_ = false;
  numPending_ = depth;
  pending.state.kind = nullptr;
  labels_ = labels;
  return fits || isCutShort;
}

std::optional<Diagnostic> ModuleParser::explainLoopBound() {
  // Nothing has been verified, and only custom syntax vouches for the shape of an op.
  if (numPending_ == 0 || sawKnownOpInGenericForm_) return std::nullopt;
  const OpState& loop = pending_[numPending_ - 1]->state;
  if (!loop.kind || loop.kind->name != AffineForOp::kName || !loop.loc.isOffset())
    return std::nullopt;
  // What is a symbol depends on the ops around the loop, so they are made, as far as they are read.
  Block* block = topBlock_;
  Region* scope = block->region();
  for (size_t depth = 0; depth + 1 < numPending_; ++depth) {
    OpState& state = pending_[depth]->state;
    auto open = std::ranges::find(state.regions, pending_[depth]->openRegion,
                                  [](const auto& region) -> const Region* { return region.get(); });
    if (open == state.regions.end() || (*open)->empty()) return std::nullopt;
    Operation* op = Operation::create(*state.kind, state.loc, {.numRegions = 1});
    op->moveTo(*block);
    op->region().takeBlocks(**open);
    block = &op->region().back();
    if (op->has(Trait::AffineScope)) scope = &op->region();
  }
  // The first bound with a `/` is the one that is reported, so its place is the same in the copy.
  const char* start = file_.text.data() + (loop.loc.number() - file_.firstOffset);
  SourceFile head = {.text = withAffineOperators({start, lexer_.textEnd()}),
                     .firstOffset = static_cast<uint32_t>(loop.loc.number())};
  Lexer original = std::exchange(lexer_, Lexer(head, head.text));
  std::optional<Diagnostic> fault;
  try {
    lexer_.restartAt(head.text.data());
    auto parseIndex = [&] {
      Value* value = resolve(parseOperand(), context_.indexType());
      if (!value->name()) failExpected("a value that is defined above");
      return value;
    };
    fault = findInlineBound(context_, lexer_, parseIndex, scope);
  } catch (const Error&) {
    fault = std::nullopt;
  }
  lexer_ = original;
  return fault;
}

}  // namespace minir
