#include "tools/native/c/expr.h"

#include <cctype>

#include "ir/diagnostic.h"

namespace minir::native {
namespace {

Binding bindingOf(std::string_view symbol) {
  if (symbol == "+" || symbol == "-") return Binding::Sum;
  return symbol == "*" || symbol == "/" || symbol == "%" ? Binding::Product : Binding::Loose;
}

bool isWordCharacter(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

}  // namespace

Expr Expr::literal(int64_t value) {
  // C has no negative literals, and the number after this minus sign would not fit.
  Expr made(value == INT64_MIN ? "INT64_MIN" : std::to_string(value),
            value < 0 ? Binding::Unary : Binding::Atom);
  made.number = value;
  return made;
}

Expr operator+(const Expr& a, const Expr& b) {
  if (a.number && b.number) return static_cast<uint64_t>(*a.number) + *b.number;
  if (a.number == 0 || b.number == 0) return a.number == 0 ? b : a;
  if (b.number && *b.number < 0 && *b.number != INT64_MIN) return infix(a, "-", -*b.number);
  return infix(a, "+", b);
}

Expr operator-(const Expr& a, const Expr& b) {
  return b.number ? a + (0 - static_cast<uint64_t>(*b.number)) : infix(a, "-", b);
}

Expr operator*(const Expr& a, const Expr& b) {
  if (a.number && b.number) return static_cast<uint64_t>(*a.number) * *b.number;
  if (a.number == 0 || b.number == 0) return 0;
  if (a.number == 1 || b.number == 1) return a.number == 1 ? b : a;
  return b.number == -1 ? prefix("-", a) : infix(a, "*", b);
}

Expr infix(const Expr& a, std::string_view symbol, const Expr& b) {
  Binding binding = bindingOf(symbol);
  bool isComparison =
      symbol.find_first_of("<>=") != std::string_view::npos && symbol != "<<" && symbol != ">>";
  Binding left = binding != Binding::Loose ? binding : isComparison ? Binding::Sum : Binding::Unary;
  // Floats do not associate, so `a + (b + c)` keeps its parentheses.
  Binding right = binding == Binding::Sum       ? Binding::Product
                  : binding == Binding::Product ? Binding::Unary
                                                : left;
  return Expr(fmt::format("{} {} {}", a.atMost(left), symbol, b.atMost(right)), binding);
}

Expr prefix(std::string_view symbol, const Expr& a) {
  bool wouldDecrement = symbol == "-" && a.text.starts_with('-');
  return Expr(std::string(symbol) + a.atMost(wouldDecrement ? Binding::Atom : Binding::Unary),
              Binding::Unary);
}

Expr castTo(std::string_view type, const Expr& a) { return prefix(fmt::format("({})", type), a); }

Expr subscript(const Expr& array, const Expr& index) {
  return Expr(fmt::format("{}[{}]", array.atMost(Binding::Atom), index));
}

Expr member(const Expr& record, std::string_view name) {
  return Expr(fmt::format("{}.{}", record.atMost(Binding::Atom), name));
}

Expr callOf(std::string_view function, Span<Expr> arguments) {
  return Expr(fmt::format("{}({})", function, joined(arguments)));
}

Expr choose(const Expr& condition, const Expr& ifTrue, const Expr& ifFalse) {
  bool isChoice = condition.text.find('?') != std::string::npos;
  return Expr(
      fmt::format("{} ? {} : {}", condition.atMost(isChoice ? Binding::Unary : Binding::Loose),
                  ifTrue.atMost(Binding::Sum), ifFalse.atMost(Binding::Sum)),
      Binding::Loose);
}

Expr allOf(Span<Expr> comparisons) {
  return comparisons.empty() ? Expr("true") : Expr(joined(comparisons, " && "), Binding::Loose);
}

Expr stringLiteral(std::string_view bytes) {
  std::string text = "\"";
  for (unsigned char c : bytes) {
    if (c == '\n')
      text += "\\n";
    else if (c == '"' || c == '\\' || (c == '?' && text.back() == '?'))  // `??/` is a trigraph.
      text += {'\\', static_cast<char>(c)};
    else if (c < ' ' || c > '~')
      text += fmt::format("\\{:03o}", c);
    else
      text += static_cast<char>(c);
  }
  return Expr(text + '"');
}

void forEachIdentifier(std::string_view text, FunctionRef<void(std::string_view, bool)> visit) {
  for (size_t start = 0, end = 0; start < text.size(); start = end) {
    end = start + 1;
    if (text[start] == '"') {
      while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
      ++end;
    }
    if (!isWordCharacter(text[start])) continue;
    while (end < text.size() && isWordCharacter(text[end])) ++end;
    if (start == 0 || text[start - 1] != '.')
      visit(text.substr(start, end - start), end < text.size() && text[end] == '(');
  }
}

}  // namespace minir::native
