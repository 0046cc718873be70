// The parser of ops, blocks and regions. Its methods are in parser.cpp, but for those that look for
// a better message after a fault, which are in second_look.cpp.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/op_parser.h"
#include "parser/aliases.h"
#include "parser/attr_parser.h"
#include "parser/block_labels.h"
#include "parser/lexer.h"
#include "parser/parser.h"
#include "parser/value_names.h"

namespace minir {

/// What an operand is called in "expected ...".
constexpr std::string_view kExpectedOperand = "a value such as `%x`";

/// `%name` or `%name:count`, before the `=`.
struct ResultGroup {
  OperandName name;
  int64_t count = 1;
};

/// What is kept about an op while it is read.
struct PendingOp {
  OpState state;
  std::vector<ResultGroup> results;
  SmallVector<OperandName> operands;  ///< In generic form, where their types come last.
  std::vector<Type> operandTypes;
  const Region* openRegion = nullptr;  ///< The last of its regions that was begun.
  std::string_view defaultDialect;     ///< For the ops in its regions.
};

class ModuleParser final : public OpParser {
 public:
  ModuleParser(Context& context, const SourceFile& file, std::string_view text)
      : context_(context),
        file_(file),
        text_(text),
        lexer_(file, text),
        aliases_(lexer_, text.size()),
        attrs_(context, lexer_, aliases_),
        values_(context) {}

  ParsedModule parseTopLevel();
  /// After that has failed: a better message, if it did so at a bound such as `%n - 1`.
  std::optional<Diagnostic> explainLoopBound();
  /// After that has failed: gives `fault` a hint, if the text there is written as in C.
  void addHint(Diagnostic& fault);

  Context& context() override { return context_; }
  Location location() override { return lexer_.location(); }
  bool at(std::string_view token) override { return lexer_.at(token); }
  bool at(Start start) override;
  bool accept(std::string_view token) override { return lexer_.accept(token); }
  [[noreturn]] void failExpected(std::string_view what) override { lexer_.failExpected(what); }
  std::string_view parseKeyword() override {
    return lexer_.take(TokenKind::Keyword, "a keyword").text;
  }
  int64_t parseInteger() override { return lexer_.takeInteger(); }
  std::string parseString() override { return lexer_.takeString(); }
  std::string parseSymbolName() override { return lexer_.takeSymbolName(); }
  Type parseType() override { return attrs_.parseType(); }
  Attr parseAttr(Type type) override { return attrs_.parseAttr(type); }
  void parseOptionalAttrDict(OpState& state) override;
  Location parseOptionalLocation(Location place) override {
    return attrs_.parseOptionalLocation(place);
  }
  AffineMap parseAffineMapOfOperands(std::string_view open, std::string_view close,
                                     SmallVector<OperandName>& operands) override;
  AffineExpr parseAffineExprOfOperands(SmallVector<OperandName>& dims,
                                       SmallVector<OperandName>& symbols) override;
  OperandName parseOperand() override;
  Value* resolve(const OperandName& name, Type type) override {
    return values_.resolve(name, type);
  }
  OperandName parseValueName() override;
  Block* parseSuccessor() override;
  void parseRegion(Region& region, Span<RegionArgument> arguments) override;

 private:
  static void resetOpState(OpState& state, const OpKind& kind, Location loc);
  void parseTopLevelItem(Block& body);
  void parseOperation(Block& block);
  void parseResultNames(std::vector<ResultGroup>& results);
  const OpKind& parseOpName(std::string_view defaultDialect);
  const OpKind* findInDialect(std::string_view dialect, std::string_view name);
  bool readsAs(const OpKind& kind, Token name);
  void parseGenericForm(PendingOp& pending);
  void parseGenericProperties(OpState& state);
  void parseGenericType(PendingOp& pending);
  Operation* createOp(OpState& state);
  void nameResults(Operation& op, Span<ResultGroup> results);
  Block* parseBlockHeader(Region& region);
  void addArgument(Block& block, const RegionArgument& argument);
  AffineExpr parseAffineOperand(SmallVector<OperandName>& dims, SmallVector<OperandName>& symbols,
                                bool keepsFirstRole);

  Context& context_;
  const SourceFile& file_;
  std::string_view text_;
  Lexer lexer_;
  AliasTable aliases_;
  AttrParser attrs_;
  ValueNames values_;
  Block* topBlock_ = nullptr;
  std::vector<ExternalResource> externalResources_;
  bool sawKnownOpInGenericForm_ = false;
  bool isOnTrial_ = false;         // In `readsAs`.
  BlockLabels* labels_ = nullptr;  // Those of the innermost region.
  std::vector<std::unique_ptr<PendingOp>> pending_;
  size_t numPending_ = 0;
  unsigned regionDepth_ = 0;
  // Kept only for their capacity.
  std::string qualifiedName_;
  SmallVector<OperandName> mapDims_;
  SmallVector<OperandName> mapSymbols_;
  std::vector<AffineExpr> mapResults_;
};

}  // namespace minir
