// Random programs pass buffers around, while the generator keeps track of which buffer each value
// really is. Two values that are one buffer must never be said not to alias.
#include <doctest/doctest.h>

#include <random>

#include "analysis/memory/memory_model.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

constexpr std::string_view kAliasLibrary = R"(
  !m = memref<i32>
  !t = memref<!m>
  memref.global @g : !m
  func.func @second(%a: !m, %b: !m) -> !m { return %b : !m }
  func.func @global() -> !m {
    %g = memref.get_global @g : !m
    return %g : !m
  }
  func.func @twins() -> (!m, !m) {
    %new = memref.alloc() : !m
    return %new, %new : !m, !m
  }
  func.func @put(%a: !m, %t: !t) {
    memref.store %a, %t[] : !t
    return
  }
  func.func @make(%t: !t, %remember: i1) -> !m {
    %new = memref.alloc() : !m
    scf.if %remember { func.call @put(%new, %t) : (!m, !t) -> () }
    return %new : !m
  }
  func.func @swapOnce(%a: !m, %b: !m, %again: i1) -> !m {
    cf.cond_br %again, ^recur, ^done(%a : !m)
  ^recur:
    %stop = arith.constant false
    %r = func.call @swapOnce(%b, %a, %stop) : (!m, !m, i1) -> !m
    cf.br ^done(%r : !m)
  ^done(%result: !m):
    return %result : !m
  }
  func.func @probe(%left: !m, %right: !m) { return }
  func.func @main(%v0: !m, %v1: !m, %t: !t) {
    %yes = arith.constant true
    memref.store %v0, %t[] : !t
)";

struct AliasProgram {
  explicit AliasProgram(unsigned seed) : random(seed) {
    for (int step = 0; step < 12; ++step) addStep();
    left = pick();
    right = pick();
    text += fmt::format("func.call @probe(%v{}, %v{}) : (!m, !m) -> ()\nreturn }}", left, right);
  }

  size_t pick() { return random() % truth.size(); }
  void define(int buffer, const std::string& op) {
    text += fmt::format("%v{} = {}\n", truth.size(), op);
    truth.push_back(buffer);
  }

  void addStep() {
    size_t a = pick(), b = pick(), next = truth.size();
    int fresh = static_cast<int>(next);
    switch (random() % 11) {
      case 0: return define(fresh, "memref.alloc() : !m");
      case 1: return define(truth[a], fmt::format("arith.select %yes, %v{}, %v{} : !m", a, b));
      case 2:
        return define(truth[b],
                      fmt::format("func.call @second(%v{}, %v{}) : (!m, !m) -> !m", a, b));
      case 3: return define(-1, "func.call @global() : () -> !m");
      case 4: return define(inTable, "memref.load %t[] : !t");
      case 5: inTable = fresh; return define(fresh, "func.call @make(%t, %yes) : (!t, i1) -> !m");
      case 6:
        return define(
            truth[b],
            fmt::format("func.call @swapOnce(%v{}, %v{}, %yes) : (!m, !m, i1) -> !m", a, b));
      case 7:
        inTable = truth[a];
        text += fmt::format("func.call @put(%v{}, %t) : (!m, !t) -> ()\n", a);
        return;
      case 8:
        text += fmt::format("%v{}, %v{} = func.call @twins() : () -> (!m, !m)\n", next, next + 1);
        return append(truth, std::vector{fresh, fresh});
      case 9:
        text += fmt::format(
            "%v{}, %v{} = affine.for %i = 0 to 3 iter_args(%p = %v{}, %q = %v{}) -> (!m, !m) {{\n"
            "affine.yield %q, %p : !m, !m }}\n",
            next, next + 1, a, b);
        return append(truth, std::vector{truth[b], truth[a]});
      default: return define(truth[a], fmt::format("\"test.identity\"(%v{}) : (!m) -> !m", a));
    }
  }

  std::mt19937 random;
  std::string text{kAliasLibrary};
  std::vector<int> truth = {0, 1};  // The buffer that each `%v` is.
  int inTable = 0;
  size_t left = 0, right = 0;  // What `@probe` is given.
};

TEST_CASE("the model of memory misses no alias in random programs, and rules many out") {
  int ruledOut = 0, distinct = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    AliasProgram program(seed);
    INFO(program.text);
    TestModule module(program.text);
    MemoryModel memory;
    std::vector<Value*> values;
    for (size_t i = 0; i < program.truth.size(); ++i)
      values.push_back(module.value(fmt::format("%v{}", i)));
    for (size_t a = 0; a < values.size(); ++a) {
      for (size_t b = 0; b < a; ++b) {
        bool mayAlias = memory.mayAlias(values[a], values[b]);
        if (program.truth[a] == program.truth[b]) REQUIRE(mayAlias);
        distinct += program.truth[a] != program.truth[b];
        ruledOut += !mayAlias;
      }
    }
    if (program.truth[program.left] == program.truth[program.right])
      REQUIRE(memory.mayAlias(module.value("%left"), module.value("%right")));
  }
  CHECK(ruledOut > distinct / 5);
}

}  // namespace
}  // namespace minir
