#include "tools/render/linear_text.h"

#include <cstdlib>

#include "ir/diagnostic.h"
#include "ir/interfaces/vector_access.h"

namespace minir {
namespace {

/// Divisions that are nested deeper than this are written as "*".
constexpr unsigned kDeepestDivisionShown = 4;

std::string parenthesizedOperand(const std::string& text) {
  return text.find(' ') == std::string::npos ? text : "(" + text + ")";
}

std::string describeLinearVariable(const AffineSystem& system, Variable variable, unsigned depth) {
  auto binary = [&](const LinearExpr& lhs, std::string_view name, const LinearExpr& rhs) {
    if (depth == kDeepestDivisionShown) return std::string("*");
    std::string left = describeLinear(system, lhs, depth + 1);
    std::string right = describeLinear(system, rhs, depth + 1);
    if (left == "*" || right == "*") return std::string("*");
    return fmt::format("{}{}{}", parenthesizedOperand(left), name, parenthesizedOperand(right));
  };
  if (const AffineSystem::Binding* binding = system.bindingOf(variable)) {
    // Without its sign, %0 would read as a number.
    std::string_view name = binding->value->name().text();
    std::string label = binding->value->label();
    return name.empty() || (name[0] >= '0' && name[0] <= '9') ? label : label.substr(1);
  }
  if (const Polyhedron::Division* division = system.set.division(variable))
    return binary(division->dividend, " floordiv ", division->divisor);
  const AffineSystem::SemiAffineTerm* term = system.termOf(variable);
  if (!term) return "*";
  if (term->kind == NodeKind::Mul) return binary(term->lhs, "*", term->rhs);
  if (term->kind == NodeKind::Mod) return binary(term->lhs, " mod ", term->rhs);
  return binary(term->lhs, term->kind == NodeKind::FloorDiv ? " floordiv " : " ceildiv ",
                term->rhs);
}

std::string describeBoundList(const AffineSystem& system, Span<LinearBound> bounds, bool isLower) {
  std::vector<std::string> texts = mapToVector(bounds, [&](const LinearBound& bound) {
    std::string text = describeLinear(system, bound.numerator);
    if (bound.divisor == 1) return text;
    return fmt::format("{} {} {}", parenthesizedOperand(text), isLower ? "ceildiv" : "floordiv",
                       bound.divisor);
  });
  if (texts.size() <= 1) return texts.empty() ? "?" : texts.front();
  return fmt::format("{}({})", isLower ? "max" : "min", joined(texts));
}

/// A subscript of a vector access, from its first lane to its last: "j .. j + 3".
std::string describeLaneRange(const AffineSystem& system, const LinearExpr& subscript) {
  LinearExpr first = subscript;
  LinearExpr last = subscript;
  for (auto [variable, coefficient] : subscript.terms()) {
    if (describeLinearVariable(system, variable, 0) != "*") continue;
    Interval lanes = system.range(LinearExpr::of(variable));
    if (!lanes.lower || !lanes.upper || lanes.isEmpty()) return "*";
    first += (LinearExpr(*lanes.lower) - LinearExpr::of(variable)) * coefficient;
    last += (LinearExpr(*lanes.upper) - LinearExpr::of(variable)) * coefficient;
  }
  std::string text = describeLinear(system, first);
  return first == last ? text : text + " .. " + describeLinear(system, last);
}

}  // namespace

std::string describeLinear(const AffineSystem& system, const LinearExpr& expr, unsigned depth) {
  if (expr.overflowed()) return "*";
  std::string text;
  auto appendTerm = [&](int64_t sign, const std::string& term) {
    text += text.empty() ? (sign < 0 ? "-" : "") : (sign < 0 ? " - " : " + ");
    text += term;
  };
  for (auto [variable, coefficient] : expr.terms()) {
    std::string name = describeLinearVariable(system, variable, depth);
    if (name == "*") return name;
    if (coefficient != 1) name = parenthesizedOperand(name);
    appendTerm(coefficient, std::abs(coefficient) == 1
                                ? name
                                : fmt::format("{}*{}", std::abs(coefficient), name));
  }
  std::string constant = std::to_string(expr.constant());
  if (expr.constant() != 0 || text.empty())
    appendTerm(expr.constant(), constant.substr(expr.constant() < 0));
  return text;
}

std::string describeLinear(const AffineSystem& system, const LinearBounds& bounds) {
  std::string lower = describeBoundList(system, bounds.lower, /*isLower=*/true);
  std::string upper = describeBoundList(system, bounds.upper, /*isLower=*/false);
  return lower == upper ? lower : lower + " .. " + upper;
}

std::string describeAccess(const Access& access) {
  if (!access.element) return access.bufferLabel();
  return fmt::format("{}[{}]", access.bufferLabel(),
                     joined(mapToVector(*access.element, [&](const LinearExpr& subscript) {
                       return access.op->is<VectorAccess>()
                                  ? describeLaneRange(access.domain.system, subscript)
                                  : describeLinear(access.domain.system, subscript);
                     })));
}

}  // namespace minir
