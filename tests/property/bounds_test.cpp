// Every bound is compared with the values that the interpreter sees.
#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/bounds/value_bounds.h"
#include "analysis/execution/interpreter.h"
#include "tests/property/property.h"

namespace minir {
namespace {

/// Arithmetic on indices of either sign, in branches and in loops that may not run.
class IndexProgramGenerator {
 public:
  explicit IndexProgramGenerator(uint64_t seed) : random_(seed) {}

  std::string generate() {
    out_.line("func.func @kernel(%n: index, %m: index) {{");
    for (int i = 0; i <= 4; ++i) out_.line("%c{0} = arith.constant {0} : index", i);
    writeBlock(0);
    out_.line("return");
    out_.line("}}");
    return out_.text();
  }

 private:
  std::string any() { return random_.chance(50) ? values_.back() : random_.pick(values_); }
  std::string positive() { return fmt::format("%c{}", random_.between(1, 4)); }

  /// Returns a value to yield.
  std::string writeBlock(int depth) {
    size_t outer = values_.size();
    for (int count = random_.between(1, depth == 0 ? 6 : 3); count > 0; --count)
      values_.push_back(writeValue(depth));
    std::string last = any();
    values_.resize(outer);
    return last;
  }

  std::string writeValue(int depth) {
    std::string a = any(), b = any(), constant = positive();
    switch (random_.between(0, depth < 2 ? 9 : 6)) {
      case 0:
      case 1:
        return out_.value("arith.{} {}, {} : index",
                          random_.pick({"addi", "subi", "minsi", "maxsi"}), a, b);
      case 2:
        return out_.value(
            "arith.{} {}, {} : index",
            random_.pick({"muli", "divsi", "ceildivsi", "floordivsi", "remsi", "remui"}), a,
            constant);
      case 3: return out_.value("arith.select {}, {}, {} : index", condition(), a, b);
      case 4:
        return out_.value("affine.{} affine_map<(a, b) -> (3, a - b floordiv 2, b mod 3)>({}, {})",
                          random_.pick({"min", "max"}), a, b);
      case 5: return out_.value("arith.addi {}, {} : index", a, constant);
      case 6: return sizeOfTensor(a);
      case 7: return branch(depth, a);
      default: return loop(depth, a);
    }
  }

  std::string condition() {
    std::string a = any(), b = any();
    return out_.value("arith.cmpi {}, {}, {} : index", random_.pick({"slt", "sge", "eq", "ult"}), a,
                      b);
  }

  std::string sizeOfTensor(const std::string& seed) {
    std::string size = out_.value("arith.remui {}, %c4 : index", seed);
    std::string tensor = out_.value("tensor.empty({}) : tensor<?x3xf32>", size);
    std::string flat = out_.value(
        "tensor.collapse_shape {} [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>", tensor);
    return out_.value("tensor.dim {}, %c0 : tensor<?xf32>", flat);
  }

  /// One side may take the size of a tensor, which must not suggest that `a` is never negative.
  std::string branch(int depth, const std::string& a) {
    std::string result = out_.fresh("r");
    bool isSize = random_.chance(30);
    std::string guard = isSize ? out_.value("arith.cmpi ult, {}, %c4 : index", a) : condition();
    out_.line("{} = scf.if {} -> index {{", result, guard);
    out_.line("scf.yield {} : index",
              isSize ? out_.value("tensor.dim {}, %c0 : tensor<?xf32>",
                                  out_.value("tensor.empty({}) : tensor<?xf32>", a))
                     : writeBlock(depth + 1));
    out_.line("}} else {{");
    out_.line("scf.yield {} : index", writeBlock(depth + 1));
    out_.line("}}");
    return result;
  }

  std::string loop(int depth, const std::string& init) {
    std::string result = out_.fresh("r"), index = out_.fresh("i"), carried = out_.fresh("carried");
    std::string lower = random_.pick({"%n", "%c0", "%c3"}),
                upper = random_.pick({"%m", "%c0", "%c4"});
    bool isAffine = random_.chance(40);
    out_.line("{} = {}.for {} = {} to {} step {}{} iter_args({} = {}) -> index {{", result,
              isAffine ? "affine" : "scf", index, lower, upper, isAffine ? "" : "%c",
              random_.between(1, 3), carried, init);
    values_.push_back(index);
    values_.push_back(carried);
    std::string next = writeBlock(depth + 1);
    if (random_.chance(40)) next = out_.value("arith.addi {}, {} : index", carried, next);
    // Keeps the numbers far from wrapping around.
    if (depth > 0) next = out_.value("arith.minsi {}, %c4 : index", next);
    out_.line("{}.yield {} : index", isAffine ? "affine" : "scf", next);
    values_.resize(values_.size() - 2);
    out_.line("}}");
    return result;
  }

  Random random_;
  ProgramWriter out_;
  std::vector<std::string> values_ = {"%c0", "%c3", "%m", "%n"};
};

class BoundsChecker : public execution::Observer {
 public:
  int64_t checks = 0;

  bool wantsValues() const override { return true; }
  void defined(Value* value, const execution::Datum& datum,
               const execution::RunState& state) override {
    if (value->type().isIndex()) check(value, datum.bits, state);
    if (auto shaped = value->type().as<ShapedType>())
      for (unsigned dim = 0; dim < shaped.rank(); ++dim)
        check({value, dim}, datum.sizes()[dim], state);
  }

 private:
  struct Claims {
    Quantity quantity = 0;
    Interval range;
    std::optional<Bound> lower, upper, exact;
  };

  const Claims& claimsFor(Quantity quantity) {
    std::vector<Claims>& known = claims_[quantity.value];
    for (const Claims& claims : known)
      if (claims.quantity == quantity) return claims;
    auto bound = [&](BoundType type) {
      return computeBound(type, quantity, [](Quantity term) { return !hasBoundsModel(term); });
    };
    return known.emplace_back(Claims{quantity, computeConstantRange(quantity),
                                     bound(BoundType::Lower), bound(BoundType::Upper),
                                     bound(BoundType::Exact)});
  }

  static int64_t valueOf(const Bound& bound, const execution::RunState& state) {
    std::vector<int64_t> inputs = mapToVector(bound.operands, [&](Quantity term) {
      execution::Datum datum = state.datumOf(term.value);
      return term.dim ? datum.sizes()[*term.dim] : datum.bits;
    });
    std::vector<int64_t> results = mapToVector(
        bound.map.results(), [&](AffineExpr result) { return evaluate(result, inputs).value(); });
    return bound.isMax ? std::ranges::max(results) : std::ranges::min(results);
  }

  void check(Quantity quantity, int64_t seen, const execution::RunState& state) {
    if (quantity.constant() || !hasBoundsModel(quantity)) return;
    const Claims& claims = claimsFor(quantity);
    INFO(quantity.label(), " is ", seen);
    REQUIRE(claims.range.lower.value_or(seen) <= seen);
    REQUIRE(claims.range.upper.value_or(seen) >= seen);
    if (claims.lower) REQUIRE_MESSAGE(valueOf(*claims.lower, state) <= seen, claims.lower->str());
    if (claims.upper) REQUIRE_MESSAGE(valueOf(*claims.upper, state) >= seen, claims.upper->str());
    if (claims.exact) REQUIRE_MESSAGE(valueOf(*claims.exact, state) == seen, claims.exact->str());
    checks += claims.lower && claims.upper ? 1 : 0;
  }

  ValueMap<std::vector<Claims>> claims_;
};

}  // namespace

TEST_CASE("bounds hold for every value that the interpreter sees") {
  int64_t programs = 0, checks = 0;
  for (uint64_t seed : seeds(30)) {
    std::string text = IndexProgramGenerator(seed).generate();
    INFO("seed ", seed, "\n", text);
    TestModule module(text);
    execution::Interpreter interpreter;
    BoundsChecker checker;
    for (int64_t n : {-4, 0, 1, 5}) {
      for (int64_t m : {-3, 0, 2, 6}) {
        execution::Execution run =
            interpreter.run(module.function("@kernel"),
                            {execution::Input::ofInteger(n), execution::Input::ofInteger(m)},
                            {.observers = {&checker}});
        REQUIRE_MESSAGE(!run.stop, run.stop->diagnostic.message);
      }
    }
    ++programs;
    checks += checker.checks;
  }
  CHECK(checks / programs >= 30);
}

}  // namespace minir
