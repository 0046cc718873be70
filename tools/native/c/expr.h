// C expressions as text. Each knows how tightly it binds, so that it gets only the parentheses that
// it needs, and the operators fold what is known of indices:
//
//   (Expr("i") + 1) * 4 + 0      =>      (i + 1) * 4
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ir/containers/function_ref.h"
#include "ir/containers/span.h"

namespace minir::native {

/// Tightest first. Comparisons, operators on bits and `?:` are all `Loose`, and get parentheses
/// wherever they meet, as compilers ask.
enum class Binding : uint8_t { Atom, Unary, Product, Sum, Loose };

struct Expr {
  using FormatsItself = void;

  Expr() = default;
  explicit Expr(std::string text, Binding binding = Binding::Atom)
      : text(std::move(text)), binding(binding) {}
  Expr(std::integral auto value) : Expr(literal(static_cast<int64_t>(value))) {}
  static Expr literal(int64_t value);

  const std::string& str() const { return text; }
  /// In parentheses, unless it binds at least so tightly.
  std::string atMost(Binding loosest) const { return binding <= loosest ? text : '(' + text + ')'; }

  std::string text;
  Binding binding = Binding::Atom;
  std::optional<int64_t> number;  ///< Of an integer literal.
};

// For indices, which do not overflow.
Expr operator+(const Expr& a, const Expr& b);
Expr operator-(const Expr& a, const Expr& b);
Expr operator*(const Expr& a, const Expr& b);

/// `a symbol b`, as it stands.
Expr infix(const Expr& a, std::string_view symbol, const Expr& b);
/// `-a`, `&a`, `!a` or `(type)a`.
Expr prefix(std::string_view symbol, const Expr& a);
Expr castTo(std::string_view type, const Expr& a);
Expr subscript(const Expr& array, const Expr& index);
Expr member(const Expr& record, std::string_view name);
Expr callOf(std::string_view function, Span<Expr> arguments);
Expr choose(const Expr& condition, const Expr& ifTrue, const Expr& ifFalse);
/// The comparisons joined by `&&`; `true` for none.
Expr allOf(Span<Expr> comparisons);

/// A literal that holds exactly these bytes, whatever they are.
Expr stringLiteral(std::string_view bytes);
/// Visits the identifiers in C text, other than those of members. `isCalled`: a `(` follows.
void forEachIdentifier(std::string_view text,
                       FunctionRef<void(std::string_view, bool isCalled)> visit);

}  // namespace minir::native
