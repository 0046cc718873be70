// Reads affine expressions, whose variables are either declared ahead of them or are operands:
//
//   affine_map<(i)[n] -> (i * 2 + n)>           %A[%i * 2 + symbol(%n)]
//
//   sum     = product (("+" | "-") product)*
//   product = factor (("*" | "floordiv" | "ceildiv" | "mod") factor)*
//   factor  = "-" factor | "(" sum ")" | integer | variable
#pragma once

#include <string_view>

#include "ir/affine_map.h"
#include "ir/containers/function_ref.h"
#include "ir/containers/hash_map.h"
#include "parser/lexer.h"

namespace minir {

/// Reads one map, set or expression.
class AffineParser {
 public:
  /// Consumes a variable, and returns the dimension or symbol that stands for it.
  using ParseVariable = FunctionRef<AffineExpr()>;

  AffineParser(Context& context, Lexer& lexer) : context_(context), lexer_(lexer) {}

  /// What follows `affine_map`.
  AffineMap parseMap();
  /// What follows `affine_set`.
  IntegerSet parseSet();
  AffineExpr parseSum(ParseVariable parseVariable);

 private:
  AffineExpr parseProduct(ParseVariable parseVariable);
  AffineExpr parseFactor(ParseVariable parseVariable);
  void parseDeclarations();
  AffineExpr parseDeclaredSum();

  Context& context_;
  Lexer& lexer_;
  HashMap<std::string_view, AffineExpr> declared_;
  unsigned numDims_ = 0;
  unsigned numSymbols_ = 0;
  unsigned depth_ = 0;
};

}  // namespace minir
