#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdint>
#include <string>

#include "ir/checked.h"
#include "ir/dialects/arith.h"
#include "tests/support/test_module.h"
#include "tests/support/user_function.h"
#include "transforms/simplify/canonicalize.h"

namespace minir {
namespace {

/// `user.twice(x)  =>  x + x`
bool expandTwice(Operation& op, Rewriter& rewriter) {
  rewriter.replace(op, {createBinary(rewriter, Opcode::AddI, op.operand(0), op.operand(0))});
  return true;
}

constexpr const char* kTwiceTwice = R"(
  func.func @f() -> i32 {
    %three = arith.constant 3 : i32
    %six = "user.twice"(%three) : (i32) -> i32
    %twelve = "user.twice"(%six) : (i32) -> i32
    return %twelve : i32
  })";

}  // namespace

TEST_CASE("a user's pattern and the built-in folds feed each other, in a pass of the user's") {
  Registry registry = builtinRegistry();
  registry.passes.push_back(
      {"tidy", "", {}, [](Operation& root, const OptionValues&, PassContext&) {
         PatternSet patterns = canonicalizationPatterns();
         patterns.add("user.twice", expandTwice);
         CHECK(applyPatternsGreedily(root, patterns));
       }});
  TestModule result(runCommand({"opt", "-", "--tidy"}, kTwiceTwice, registry).out);
  CHECK(countOps(result.function("@f").region()) == 2);
  CHECK(constantInteger(result.first<ConstantOp>()->result()) == 12);
}

TEST_CASE("a pattern that undoes itself does not keep the driver from ending") {
  TestModule module(R"(
    func.func @f(%a: i32, %b: i32) -> i32 {
      %sum = arith.addi %a, %b : i32
      return %sum : i32
    })");
  PatternSet patterns;
  patterns.add<ScalarOp>([](Operation& op, Rewriter& rewriter) {
    rewriter.replace(op, {createBinary(rewriter, Opcode::AddI, op.operand(1), op.operand(0))});
    return true;
  });
  CHECK(!applyPatternsGreedily(module.root(), patterns));
  CHECK(TestModule(module.text()).count("arith.addi") == 1);
}

TEST_CASE("a chain of branches, each decided by the last, goes in one sweep") {
  std::string text = "func.func @f() -> i1 {\n%t = arith.constant true\ncf.br ^b0(%t : i1)\n";
  for (int i = 0; i < 500; ++i)
    text += fmt::format(R"(
      ^b{0}(%c{0}: i1): cf.cond_br %c{0}, ^yes{0}, ^b{1}(%t : i1)
      ^yes{0}: %n{0} = arith.xori %c{0}, %t : i1
               cf.br ^b{1}(%n{0} : i1))",
                        i, i + 1);
  TestModule module(text + "\n^b500(%last: i1): return %last : i1 }");
  CHECK(applyPatternsGreedily(module.root(), canonicalizationPatterns(), /*maxSweeps=*/2));
  CHECK(countOps(module.function("@f").region()) == 2);
  CHECK(constantInteger(module.first<ConstantOp>()->result()) != 0);
}

TEST_CASE("ops that use each other in a graph region do not hang the clean-up passes") {
  CommandResult result = runCommand({"opt", "-", "--canonicalize", "--cse"}, R"(
    "user.graph"() ({
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %a = arith.addi %a, %zero : index
      %b = affine.apply affine_map<(d0) -> (d0 + 1)>(%b)
      %c = arith.addi %d, %one : index
      %d = arith.addi %c, %one : index
      "user.keep"(%a, %b, %c) : (index, index, index) -> ()
    }) : () -> ())");
  CHECK(result.status == 0);
  CHECK(TestModule(result.out).count("affine.apply") == 1);
}

TEST_CASE("lowered divisions are exact at both ends of the range") {
  std::string lowered = runCommand({"opt", "-", "--lower-affine"}, R"(
    func.func @f(%a: index, %b: index) -> (index, index, index) {
      %floor = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%a)[%b]
      %ceil = affine.apply affine_map<(d0)[s0] -> (d0 ceildiv s0)>(%a)[%b]
      %mod = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%a)[%b]
      return %floor, %ceil, %mod : index, index, index
    })")
                            .out;
  REQUIRE(TestModule(lowered).count("affine.apply") == 0);
  for (int64_t a : Span<int64_t>{INT64_MIN, INT64_MIN + 1, -7, -6, -1, 0, 1, 6, 7, INT64_MAX})
    for (int64_t b : Span<int64_t>{1, 2, 3, INT64_MAX})
      CHECK(
          runCommand({"run", "-", "--arg", fmt::format("a={}", a), "--arg", fmt::format("b={}", b)},
                     lowered)
              .out == fmt::format("{}\n{}\n{}\n", floorDiv(a, b), ceilDiv(a, b), floorMod(a, b)));
}

TEST_CASE("the clean-up passes work inside a user's function-like op") {
  std::string text = inUserFunction("%A: memref<?xi32>, %x: i32", R"(
    linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        outs(%A : memref<?xi32>) {
    ^bb0(%old: i32):
      %p = arith.muli %x, %x : i32
      %q = arith.muli %x, %x : i32
      %new = arith.addi %p, %q : i32
      linalg.yield %new : i32
    })");
  CommandResult result =
      runCommand({"opt", "-", "--convert-linalg-to-affine-loops", "--lower-affine", "--cse",
                  "--loop-invariant-code-motion", "--canonicalize"},
                 text, userFunctionRegistry());
  TestModule module(result.out, userFunctionRegistry());
  CHECK(module.count("arith.muli") == 1);
  CHECK(module.count("scf.for") == 1);
  CHECK(module.definer("%new").parentOp()->name() == "user.kernel");
  CHECK(module.first<ConstantOp>()->parentOp()->name() == "user.kernel");
}

}  // namespace minir
