// The text of affine expressions. Negation and subtraction exist only here:
//
//   d0 * -1   is written   -d0            d0 + d1 * -2   is written   d0 - d1 * 2
#include <cstdint>
#include <string>
#include <string_view>

#include "ir/affine_expr.h"
#include "ir/literals.h"

namespace minir {
namespace {

/// The least integer is left out: its magnitude is too large to be read back.
bool isNegatableConstant(AffineExpr expr) {
  return expr.isConstant() && expr.value() < 0 && expr.value() != INT64_MIN;
}

std::string_view affineOperatorText(NodeKind kind) {
  if (kind == NodeKind::Mul) return " * ";
  if (kind == NodeKind::Mod) return " mod ";
  return kind == NodeKind::FloorDiv ? " floordiv " : " ceildiv ";
}

struct AffineExprWriter {
  std::string& out;
  FunctionRef<void(AffineExpr)> appendVariable;

  void write(AffineExpr expr) {
    if (expr.isConstant()) {
      writeConstant(expr.value());
    } else if (!expr.isBinary()) {
      appendVariable(expr);
    } else if (expr.kind() == NodeKind::Add) {
      write(expr.lhs());
      writeAddend(expr.rhs());
    } else if (expr.kind() == NodeKind::Mul && expr.rhs().isConstant() &&
               expr.rhs().value() == -1) {
      out += '-';
      writeOperand(expr.lhs());
    } else {
      writeOperand(expr.lhs());
      out += affineOperatorText(expr.kind());
      writeOperand(expr.rhs());
    }
  }

  void writeConstant(int64_t value) {
    if (value == INT64_MIN)
      out += "(-9223372036854775807 - 1)";
    else
      appendDecimal(out, value);
  }

  void writeOperand(AffineExpr expr) {
    if (expr.isBinary()) out += '(';
    write(expr);
    if (expr.isBinary()) out += ')';
  }

  void writeAddend(AffineExpr term) {
    bool isNegativeProduct = term.kind() == NodeKind::Mul && isNegatableConstant(term.rhs());
    out += isNegativeProduct || isNegatableConstant(term) ? " - " : " + ";
    if (isNegatableConstant(term)) return writeConstant(-term.value());
    if (!isNegativeProduct) return write(term);
    int64_t factor = -term.rhs().value();
    if (factor == 1 && term.lhs().kind() != NodeKind::Add) return write(term.lhs());
    writeOperand(term.lhs());
    if (factor == 1) return;
    out += " * ";
    writeConstant(factor);
  }
};

}  // namespace

void appendAffineExpr(std::string& out, AffineExpr expr,
                      FunctionRef<void(AffineExpr)> appendVariable) {
  AffineExprWriter{out, appendVariable}.write(expr);
}

}  // namespace minir
