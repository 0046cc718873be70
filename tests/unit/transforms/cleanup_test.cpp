#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "ir/checked.h"
#include "ir/dialects/arith.h"
#include "tests/support/test_module.h"
#include "tests/support/user_function.h"
#include "transforms/simplify/simplify.h"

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
  for (int64_t a :
       std::vector<int64_t>{INT64_MIN, INT64_MIN + 1, -7, -6, -1, 0, 1, 6, 7, INT64_MAX})
    for (int64_t b : std::vector<int64_t>{1, 2, 3, INT64_MAX})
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

TEST_CASE("an unused loop goes only if it certainly ends") {
  const char* source = R"(
    func.func @f(%c: i1, %n: index) {
      affine.for %i = 0 to %n {}
      scf.if %c {
        scf.while : () -> () { scf.condition(%c) } do { scf.yield }
      }
      scf.execute_region {
        cf.br ^again
      ^again:
        cf.cond_br %c, ^again, ^end
      ^end:
        scf.yield
      }
      return
    })";
  for (const char* pass : {"--canonicalize", "--cse"}) {
    TestModule result(runCommand({"opt", "-", pass}, source).out);
    CHECK(result.count("affine.for") == 0);
    CHECK(result.count("scf.while") == 1);
    CHECK(result.count("cf.cond_br") == 1);
  }
}

TEST_CASE("nothing that may trap is hoisted past a loop that may not end") {
  const char* source = R"(
    func.func @f(%a: i32, %A: memref<4xi32>) {
      affine.for %i = 0 to 4 {
        %c = arith.index_cast %i : index to i1
        scf.while : () -> () { scf.condition(%c) } do { scf.yield }
        %q = arith.divsi %a, %a : i32
        affine.store %q, %A[%i] : memref<4xi32>
      }
      return
    })";
  TestModule result(runCommand({"opt", "-", "--affine-loop-invariant-code-motion"}, source).out);
  CHECK(result.definer("%q").parentOp()->name() == "affine.for");
}

TEST_CASE("poison is hoisted out of a loop that may not run, but a branch on it is not") {
  const char* source = R"(
    func.func @f(%n: index, %x: i32, %s: i32, %A: memref<i32>) {
      affine.for %i = 0 to %n {
        %shifted = arith.shli %x, %s : i32
        %c = arith.trunci %shifted : i32 to i1
        %r = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %s : i32 }
        affine.store %r, %A[] : memref<i32>
      }
      return
    })";
  for (const char* pass : {"--loop-invariant-code-motion", "--affine-loop-invariant-code-motion"}) {
    TestModule result(runCommand({"opt", "-", pass, "--check"}, source).out);
    CHECK(result.definer("%c").parentOp()->name() == "func.func");
    CHECK(result.definer("%r").parentOp()->name() == "affine.for");
  }
}

TEST_CASE("an op in a graph region that gives only its own result is not replaced by it") {
  const char* source = R"(
    %true = arith.constant true
    %a = scf.if %true -> index { scf.yield %b : index } else { scf.yield %b : index }
    %b = affine.for %i = 0 to 0 iter_args(%x = %a) -> index { affine.yield %i : index }
    %p = affine.apply affine_map<()[s0] -> (s0)>()[%p]
    "user.use"(%a, %p) : (index, index) -> ())";
  for (const char* pass : {"--canonicalize", "--lower-affine"})
    CHECK(TestModule(runCommand({"opt", "-", pass}, source).out).count("user.use") == 1);
}

TEST_CASE("a parallel sum of nothing is +0.0, as in compiled code, also once it is lowered") {
  const char* source = R"(
    func.func @main() -> i64 {
      %sum = affine.parallel (%i) = (0) to (0) reduce ("addf") -> f64 {
        %one = arith.constant 1.0 : f64
        affine.yield %one : f64
      }
      %bits = arith.bitcast %sum : f64 to i64
      return %bits : i64
    })";
  CHECK(runCommand({"run", "-"}, source).out == "0\n");
  CHECK(runCommand({"run", "-"}, runCommand({"opt", "-", "--lower-affine"}, source).out).out ==
        "0\n");
}

}  // namespace minir
