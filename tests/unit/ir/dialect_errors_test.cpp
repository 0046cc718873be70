// Each rule of the builtin, func, arith, math, cf, scf and affine ops, broken once.
#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "tests/support/test_module.h"

namespace minir {
namespace {

struct BrokenRule {
  std::string_view text;
  std::string_view message;
};

void checkRejected(Span<BrokenRule> rules, std::string_view before, std::string_view after) {
  for (const BrokenRule& rule : rules) {
    std::string found = errorOf(fmt::format("{}{}{}", before, rule.text, after));
    INFO(std::string(rule.text), " gave: ", found);
    CHECK(found.find(rule.message) != std::string::npos);
  }
}

void checkRejectedInLoop(Span<BrokenRule> rules) {
  checkRejected(rules,
                "func.func @f(%n: index, %a: i32, %x: f32, %c: i1, %m: memref<4xf32>, "
                "%t: tensor<4xi32>) { affine.for %i = 0 to 4 { ",
                " } return }");
}

TEST_CASE("malformed modules, functions and branches are rejected, with the reason") {
  checkRejected(
      {{"module attributes {plain} {}", "as in `my.plain`"},
       {"func.func @f()", "must be `private`"},
       {"func.func @f(%a#0: i32) { return }", "expected `:`"},
       {"func.func @f() { memref.global @g : memref<f32> return }", "belongs in a module"},
       {"func.func @f() {}", "body is empty"},
       {"func.func private @f(i32 {plain})", "as in `my.plain`"},
       {"func.func private @f() attributes {sym_name = \"g\"}",
        "given by the function's signature"},
       {"func.func private @f() attributes {arg_attrs = [{}]}", "0 arguments but attributes for 1"},
       {"func.func @f() { func.func private @g() return }", "belongs in a module"},
       {"func.func @f(%a: i32) -> f32 { return %a : i32 }", "returned value"},
       {"func.func @f() { call @g() : () -> () return }", "calls @g, which is not defined"},
       {"func.func @f(%a: i32) { call @f() : () -> () return }", "argument"},
       {"func.func @f() { call @g() : () -> () return } module @g {}", "not a function"},
       {R"("func.func"() <{sym_name = "f", function_type = i32}> ({}) : () -> ())",
        "needs a function type"},
       {"func.func @f(%c: i1) { cf.cond_br %c weights([1]), ^b, ^b ^b: return }", "2 weights"},
       {R"(func.func @f(%a: i32) { "cf.assert"(%a) <{msg = ""}> : (i32) -> () return })",
        "condition of type `i1`"}},
      "", "");
}

TEST_CASE("malformed scalar ops are rejected, with the reason") {
  checkRejectedInLoop({
      {"%r = arith.constant 1 : ui8", "signless integer type"},
      {"%r = arith.constant \"one\"", "expected a number"},
      {"%r = arith.addi %x, %x : f32", "works on signless integers or indices, not `f32`"},
      {"%r = arith.addf %m, %m : memref<4xf32>", "works on floats"},
      {R"(%r = "arith.addi"(%a, %n) : (i32, index) -> i32)", "mixes the types `i32` and `index`"},
      {"%r = arith.addf %x, %x fastmath<quick> : f32", "`quick` is not among the fastmath flags"},
      {R"(%r = "arith.negf"(%x) <{fastmath = #arith.overflow<nsw>}> : (f32) -> f32)",
       "in place of its fastmath flags"},
      {"%r = arith.cmpi olt, %a, %a : i32", "expected a predicate"},
      {R"(%r = "arith.cmpi"(%a, %a) <{predicate = -1}> : (i32, i32) -> i1)", "unknown predicate"},
      {"%r = arith.select %t, %t, %t : tensor<4xi32>, tensor<4xi32>", "cannot have a condition"},
      {"%r = arith.extsi %a : i32 to i32", "needs a wider result"},
      {"%r = arith.truncf %x : f32 to f64", "needs a narrower result"},
      {R"(%r = "arith.truncf"(%x) <{roundingmode = 5 : i32}> : (f32) -> f16)", "rounding mode"},
      {"%r = arith.bitcast %x : f32 to i64", "types of one width"},
      {"%r = arith.index_cast %a : i32 to i64", "`index` on exactly one side"},
      {"%r = arith.extui %t : tensor<4xi32> to tensor<?xi64>", "only the element type"},
  });
}

TEST_CASE("malformed scf ops are rejected, with the reason") {
  checkRejectedInLoop({
      {"scf.for %j = %x to %x step %x : f32 {}", "not in `f32`"},
      {"%r = scf.for %j = %n to %n step %n iter_args(%k = %a) -> i32 {}", "yielded value"},
      {"%r:2 = scf.for %j = %n to %n step %n iter_args(%k = %a) -> (i32, i32) {}",
       "carries 1 value but lists 2 types"},
      {R"("scf.for"(%n, %n, %n) ({ scf.yield }) : (index, index, index) -> ())",
       "needs an induction variable"},
      {"%r = scf.if %c -> i32 { scf.yield %a : i32 }", "needs an `else` region"},
      {"scf.while : () -> () { scf.yield } do { scf.yield }", "scf.condition"},
      {"scf.execute_region {}", "at least one block"},
      {"scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}", "case 1 twice"},
      {"scf.parallel (%j) = (%n, %n) to (%n) step (%n) {}", "for each induction variable"},
      {"%z = arith.constant 0 : index scf.parallel (%j) = (%n) to (%n) step (%z) {}",
       "positive step, not 0"},
      {"%r = scf.parallel (%j) = (%n) to (%n) step (%n) init (%a) -> i32 { scf.reduce(%a : i32) }",
       "1 operand but 0 regions"},
  });
}

TEST_CASE("malformed affine ops are rejected, with the reason") {
  checkRejectedInLoop({
      {"affine.for %j = 0 to 4 step 0 {}", "positive step, not 0"},
      {"affine.for %j#0 = 0 to 4 {}", "expected `=`"},
      {"affine.parallel (%j#0) = (0) to (4) {}", "expected `,` or `)`"},
      {"affine.for %j = 0 to %i {}", "cannot use %i as a symbol"},
      {"affine.for %j = affine_map<() -> (0, 1)>() to 4 {}", "needs `max`"},
      {"affine.for %j = 0 to affine_map<() -> ()>() {}", "bound with no results"},
      {"affine.if affine_set<(d0) : (d0 >= 0)>() {}", "expected 1 dimension and 0 symbols"},
      {"%k = arith.addi %i, %n : index %r = affine.load %m[%k] : memref<4xf32>",
       "cannot use %k as a dimension"},
      {"%k = arith.divsi %n, %n : index affine.for %j = 0 to %k {}", "cannot use %k as a symbol"},
      {R"(%k = "my.op"() : () -> index affine.for %j = 0 to %k {})", "cannot use %k as a symbol"},
      {"%r = affine.load %m[%i, %i] : memref<4xf32>", "has 2 subscripts"},
      {R"("affine.store"(%a, %m) <{map = affine_map<() -> (0)>}> : (i32, memref<4xf32>) -> ())",
       "moves `i32`"},
      {"%r = affine.apply affine_map<()[s0] -> (s0)>()[%i]", "it is a dimension"},
      {"%r = affine.apply affine_map<() -> (0, 1)>()", "one result, not 2"},
      {R"(%r = "affine.min"() <{map = affine_map<(d0) -> (d0)>}> : () -> index)",
       "gives 0 operands"},
      {"affine.parallel (%j, %k) = (0) to (4) {}", "each of its 2 induction variables"},
      {"affine.parallel (%j) = (0) to (4) step (%n) {}", "have to be numbers"},
      {R"(%r = affine.parallel (%j) = (0) to (4) reduce ("addf") -> i32 { affine.yield %a : i32 })",
       "cannot reduce `i32` with \"addf\""},
      {R"("affine.dma_wait"(%m, %n) : (memref<4xf32>, index) -> ())", "`tag_map`"},
      {"affine.dma_start %m[0], %m[1], %m[2], %n, %n : memref<4xf32>, memref<4xf32>, memref<4xf32>",
       "two that give a stride"},
  });
}

}  // namespace
}  // namespace minir
