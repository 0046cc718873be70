// After a syntax error, the parser reads a little of the text again to find a hint that would work.
//
//   memref.lod %a[%i] : memref<4xf32>       reads as a `memref.load`, so that is suggested
//   affine.for %j = 0 to %n - 1             reads as an affine expression, so its map is suggested

#include <algorithm>
#include <vector>

#include "ir/dialects/affine.h"
#include "ir/dialects/affine/bound_help.h"
#include "ir/op_definition.h"
#include "parser/affine_parser.h"
#include "parser/module_parser.h"

namespace minir {
namespace {

/// The error for a bound that is written as a subscript would be, if the loop has one. `lexer`
/// stands at the name of the loop's op, and `parseValue` reads a use of an index.
std::optional<Diagnostic> findInlineBound(Context& context, Lexer& lexer,
                                          FunctionRef<Value*()> parseValue, Region* scope) {
  for (std::string_view keyword : {"=", "to"}) {
    while (!lexer.accept(keyword)) {
      if (lexer.at("{") || lexer.at(TokenKind::End)) return std::nullopt;
      lexer.take();
    }
    if (lexer.at(TokenKind::AttrName) || (lexer.at(TokenKind::Keyword) && !lexer.at("symbol")))
      continue;
    Token first = lexer.peek();
    std::vector<Value*> operands;
    AffineExpr bound = AffineParser(context, lexer).parseSum([&] {
      bool isWrapped = lexer.accept("symbol") && lexer.accept("(");
      Value* value = parseValue();
      if (isWrapped) lexer.expect(")");
      if (!contains(operands, value)) operands.push_back(value);
      return affineSymbol(
          context, static_cast<unsigned>(std::ranges::find(operands, value) - operands.begin()));
    });
    std::string_view text(first.begin(), lexer.consumedEnd());
    if (first.kind != TokenKind::Keyword &&
        text.find_first_of(" (+*-", 1) == std::string_view::npos)
      continue;
    if (text == first.text) continue;

    Diagnostic fault = error(lexer.locationOf(first.begin()),
                             "a bound is a number, a value or an `affine_map`, not an expression");
    AffineMap map = AffineMap::get(context, 0, static_cast<unsigned>(operands.size()), {bound});
    fault.help = helpForBound(map, operands, scope);
    return fault;
  }
  return std::nullopt;
}

}  // namespace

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
  try {
    lexer_.restartAt(file_.text.data() + (loop.loc.number() - file_.firstOffset));
    auto parseIndex = [&] {
      Value* value = resolve(parseOperand(), context_.indexType());
      if (!value->name()) failExpected("a value that is defined above");
      return value;
    };
    return findInlineBound(context_, lexer_, parseIndex, scope);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace minir
