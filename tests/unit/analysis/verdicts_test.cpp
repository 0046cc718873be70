// What it takes for two functions to be called the same: the code that has to run, the inputs that
// are tried, and all that is compared.
#include <doctest/doctest.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/execution/equivalence.h"
#include "tests/support/test_module.h"

namespace minir::execution {
namespace {

std::string edited(std::string text, const std::string& piece, const std::string& by) {
  REQUIRE(text.find(piece) != std::string::npos);
  return text.replace(text.find(piece), piece.size(), by);
}

/// Of `@f` in each.
FunctionComparison judged(const std::string& before, const std::string& after,
                          const ComparisonOptions& options = {}) {
  TestModule old(before), changed(after);
  return compareFunctions(old.function("f"), changed.function("f"), options);
}

Verdict verdictOnEdit(const std::string& before, const std::string& piece, const std::string& by) {
  return judged(before, edited(before, piece, by)).verdict;
}

std::string afterSteps(const std::string& program, const std::string& steps) {
  CommandResult result = runCommand({"opt", "-", "-e", steps, "--force"}, program);
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return result.out;
}

/// Each element gets the one above it, and `across` columns further on.
std::string sweepOf(const std::string& shape, int across) {
  return fmt::format(R"(func.func @f(%A: memref<{0}xi32>, %n: index, %m: index) {{
    affine.for %i = 1 to %n {{
      affine.for %j = 0 to %m {{
        %above = affine.load %A[%i - 1, %j + {1}] : memref<{0}xi32>
        %here = affine.load %A[%i, %j] : memref<{0}xi32>
        %sum = arith.addi %above, %here : i32
        affine.store %sum, %A[%i, %j] : memref<{0}xi32>
      }}
    }}
    return
  }})",
                     shape, across);
}

TEST_CASE("compareFunctions takes two functions of any names, and says how they differ") {
  TestModule module(R"(
    func.func @twice(%x: i32) -> i32 {
      %r = arith.addi %x, %x : i32
      return %r : i32
    }
    func.func @shifted(%x: i32) -> i32 {
      %one = arith.constant 1 : i32
      %r = arith.shli %x, %one : i32
      return %r : i32
    }
    func.func @squared(%x: i32) -> i32 {
      %r = arith.muli %x, %x : i32
      return %r : i32
    }
    func.func @wide(%x: i64) -> i64 { return %x : i64 })");
  Operation& twice = module.function("twice");
  FunctionComparison same = compareFunctions(twice, module.function("shifted"), {.trials = 7});
  CHECK(same.name == "@twice");
  CHECK(same.verdict == Verdict::Same);
  CHECK(same.trials == 7);
  FunctionComparison different = compareFunctions(twice, module.function("squared"));
  CHECK(different.summary == "DIFFERENT in 1 element; result: 26 vs 169");
  CHECK(different.input == "%x = 13");
  CHECK(compareFunctions(twice, module.function("wide")).summary ==
        "not checked: its signature has changed");
}

TEST_CASE("a tile boundary is crossed however large the tile is") {
  for (const char* sizes : {"64,64", "5,1000", "700,300"}) {
    std::string step = fmt::format("tile %i,%j {}", sizes);
    CAPTURE(step);
    CHECK(judged(sweepOf("?x?", 1), afterSteps(sweepOf("?x?", 1), step)).verdict ==
          Verdict::Different);
    CHECK(judged(sweepOf("?x?", 0), afterSteps(sweepOf("?x?", 0), step)).verdict == Verdict::Same);
  }
}

TEST_CASE("code that no valid input can reach does not stand in the way of a verdict") {
  std::string sweep = sweepOf("20x25", 0);
  for (std::string steps : {"tile %i,%j 32,32 separate", "unroll %j 64", "jam %i 32",
                            "tile %i,%j 256,256; tile %i,%j 16,32; jam %i 4"}) {
    CAPTURE(steps);
    std::string changed = afterSteps(sweep, steps);
    CHECK(judged(sweep, changed).verdict == Verdict::Same);
    std::string lowered = runCommand({"opt", "-", "--lower-affine"}, changed).out;
    CHECK(judged(changed, lowered).verdict == Verdict::Same);
  }
}

const std::string kGuardedByHash = R"(
  func.func @f(%x: i64, %A: memref<i64>) {
    %secret = arith.constant 1522756 : i64
    %square = arith.muli %x, %x : i64
    %hit = arith.cmpi eq, %square, %secret : i64
    scf.if %hit {
      memref.store %x, %A[] : memref<i64>
    }
    return
  })";

TEST_CASE(
    "a changed branch that never ran leaves a function not checked, until it is given a way") {
  std::string changed = edited(kGuardedByHash, "store %x", "store %square");
  FunctionComparison unchecked = judged(kGuardedByHash, changed);
  CHECK(unchecked.summary == "not checked: in the first program, a branch at line 6 never ran");
  CHECK(unchecked.cause->help == "give an input that leads there with --arg");
  auto given = [](Operation&) { return GivenInputs{Input::ofInteger(1234), std::nullopt}; };
  CHECK(judged(kGuardedByHash, changed, {.givenInputs = given}).verdict == Verdict::Different);
  // One that has not changed need not run.
  CHECK(verdictOnEdit(kGuardedByHash, "return", "%unused = arith.addi %x, %x : i64\nreturn") ==
        Verdict::Same);
}

TEST_CASE("a changed side of a select has to be taken, of numbers and of tensors") {
  for (auto [type, secret] : {std::pair("i64", "1522756"), {"tensor<2xi64>", "dense<1522756>"}}) {
    std::string condition = edited(type, "i64", "i1");
    std::string choice = fmt::format(R"(
      func.func @f(%x: {0}, %a: {0}, %b: {0}) -> {0} {{
        %secret = arith.constant {1} : {0}
        %square = arith.muli %x, %x : {0}
        %hit = arith.cmpi eq, %square, %secret : {0}
        %twice = arith.addi %b, %b : {0}
        %r = arith.select %hit, %a, %twice : {2}, {0}
        return %r : {0}
      }})",
                                     type, secret, condition);
    CHECK(judged(choice, edited(choice, "%hit, %a", "%hit, %b")).summary ==
          "not checked: in the first program, a select at line 7 never had a true condition");
    CHECK(verdictOnEdit(choice, "addi %b, %b", "subi %b, %b") == Verdict::Different);
    // The side that has not changed need not be taken.
    CHECK(verdictOnEdit(edited(choice, "addi %b, %b", "addi %a, %b"), "addi %a, %b",
                        "addi %b, %a") == Verdict::Same);
  }
  std::string dead = R"(
    func.func @f(%n: index, %a: i64, %b: i64) -> i64 {
      %never = arith.cmpi slt, %n, %n : index
      %r = arith.select %never, %a, %b : i64
      return %r : i64
    })";
  CHECK(verdictOnEdit(dead, "%never, %a", "%never, %b") == Verdict::Same);
}

TEST_CASE("the selects that a lowered division has for negative numbers are shown to be dead") {
  std::string coalesced = afterSteps(R"(
    func.func @f(%A: memref<?x8x?xi32>, %n: index, %m: index, %x: i32) {
      affine.for %i = 0 to %n { affine.for %j = 0 to 8 { affine.for %k = 0 to %m {
        affine.store %x, %A[%i, %j, %k] : memref<?x8x?xi32>
      }}}
      return
    })",
                                     "coalesce %i,%j,%k");
  std::string lowered = runCommand({"opt", "-", "--lower-affine"}, coalesced).out;
  REQUIRE(lowered.find("arith.select") != std::string::npos);
  CHECK(judged(coalesced, lowered).verdict == Verdict::Same);
}

TEST_CASE("a test for overflow is not taken to be dead") {
  std::string guarded = R"(
    func.func @f(%x: i32, %A: memref<i32>) {
      %one = arith.constant 1 : i32
      %next = arith.addi %x, %one : i32
      %wraps = arith.cmpi slt, %next, %x : i32
      scf.if %wraps {
        memref.store %x, %A[] : memref<i32>
      }
      return
    })";
  CHECK(verdictOnEdit(guarded, "store %x", "store %one") == Verdict::Different);
}

TEST_CASE("inputs on which no loop runs do not count, and the help names the flag that is needed") {
  std::string costly = R"(
    func.func @f(%A: memref<f32>, %n: index) {
      affine.for %t = 0 to %n {
        affine.for %i = 0 to 10000 {
          %a = affine.load %A[] : memref<f32>
          %b = arith.addf %a, %a : f32
          affine.store %b, %A[] : memref<f32>
        }
      }
      return
    })";
  std::string changed = edited(costly, "addf", "subf");
  FunctionComparison unchecked = judged(costly, changed, {.limits = {.steps = 20'000}});
  CHECK(unchecked.summary == "not checked: no trial fits in 20000 steps");
  CHECK(unchecked.cause->help.ends_with("try --max-steps 200000"));
  CHECK(judged(costly, changed, {.limits = {.steps = 200'000}}).verdict == Verdict::Different);
  CHECK(judged(costly, costly, {.limits = {.steps = 20'000}}).verdict == Verdict::NotChecked);
  std::string empty = edited(costly, "0 to %n", "0 to 0");
  CHECK(judged(empty, edited(empty, "addf", "subf")).verdict == Verdict::Same);
}

TEST_CASE("comparisons are tried at their thresholds, with equal operands, and with NaN") {
  std::string floats = R"(
    func.func @f(%A: memref<4xf32>, %y: f32) -> (i1, i1) {
      %three = arith.constant 3.0 : f32
      %limit = arith.constant 1000.5 : f32
      %x = affine.load %A[2] : memref<4xf32>
      %scaled = arith.mulf %x, %three : f32
      %p = arith.cmpf ogt, %scaled, %limit : f32
      %q = arith.cmpf olt, %x, %y : f32
      return %p, %q : i1, i1
    })";
  CHECK(verdictOnEdit(floats, "ogt", "oge") == Verdict::Different);
  CHECK(verdictOnEdit(floats, "olt", "ole") == Verdict::Different);
  CHECK(verdictOnEdit(floats, "olt", "ult") == Verdict::Different);
  std::string integers = R"(
    func.func @f(%x: i64, %y: i64) -> i1 {
      %limit = arith.constant 5000000000 : i64
      %sum = arith.addi %x, %y : i64
      %p = arith.cmpi slt, %sum, %limit : i64
      return %p : i1
    })";
  CHECK(verdictOnEdit(integers, "slt", "sle") == Verdict::Different);
  CHECK(verdictOnEdit(integers, "5000000000", "5000000001") == Verdict::Different);
}

TEST_CASE("elements are at times large enough for a sum to wrap") {
  std::string sum = R"(
    func.func @f(%A: memref<2xi32>) -> i64 {
      %a = affine.load %A[0] : memref<2xi32>
      %b = affine.load %A[1] : memref<2xi32>
      %narrow = arith.addi %a, %b : i32
      %wrapped = arith.extsi %narrow : i32 to i64
      %x = arith.extsi %a : i32 to i64
      %y = arith.extsi %b : i32 to i64
      %whole = arith.addi %x, %y : i64
      return %wrapped : i64
    })";
  CHECK(verdictOnEdit(sum, "return %wrapped", "return %whole") == Verdict::Different);
}

TEST_CASE("a global is tried in other states, if anything can write it") {
  std::string reader = R"(
    memref.global "private" @state : memref<i64> = dense<7>
    func.func @f() -> i64 {
      %seven = arith.constant 7 : i64
      %g = memref.get_global @state : memref<i64>
      %y = memref.load %g[] : memref<i64>
      return %y : i64
    })";
  CHECK(verdictOnEdit(reader, "return %y", "return %seven") == Verdict::Same);
  std::string exposed = edited(reader, "\"private\"", "");
  CHECK(judged(exposed, edited(exposed, "return %y", "return %seven")).input == "@state = random");
}

TEST_CASE("an external function reads and writes its buffers, unless it is declared not to") {
  std::string caller = R"(
    func.func private @outside(memref<i64>)
    func.func @f(%x: i64) -> i64 {
      %m = memref.alloca() : memref<i64>
      %one = arith.constant 1 : i64
      memref.store %x, %m[] : memref<i64>
      call @outside(%m) : (memref<i64>) -> ()
      %y = memref.load %m[] : memref<i64>
      return %y : i64
    })";
  CHECK(verdictOnEdit(caller, "return %y", "return %x") == Verdict::Different);
  CHECK(judged(caller, edited(caller, "store %x", "store %one")).summary ==
        "DIFFERENT at event 1: @outside(%m) gets %m[]: 13 vs 1");
  auto declared = [&](const std::string& attribute) {
    return edited(caller, "(memref<i64>)", "(memref<i64> {" + attribute + "})");
  };
  CHECK(verdictOnEdit(declared("llvm.readonly"), "return %y", "return %x") == Verdict::Same);
  std::string filled = edited(declared("llvm.writeonly"), "return %y", "return %x");
  CHECK(verdictOnEdit(filled, "store %x", "store %one") == Verdict::Same);
}

TEST_CASE("an external function reads and writes the globals that it can name") {
  std::string caller = R"(
    memref.global @g : memref<i64> = dense<7>
    func.func private @outside()
    func.func @f(%x: i64) -> i64 {
      %one = arith.constant 1 : i64
      %g = memref.get_global @g : memref<i64>
      memref.store %x, %g[] : memref<i64>
      call @outside() : () -> ()
      %y = memref.load %g[] : memref<i64>
      memref.store %one, %g[] : memref<i64>
      return %y : i64
    })";
  std::string ignoring = edited(caller, "return %y", "return %x");
  CHECK(judged(caller, ignoring).verdict == Verdict::Different);
  CHECK(judged(ignoring, edited(ignoring, "store %x", "store %one")).summary ==
        "DIFFERENT at event 1: @outside() gets @g[]: 13 vs 1");
  std::string unknownOp = edited(caller, "call @outside()", "\"some.op\"()");
  CHECK(verdictOnEdit(unknownOp, "return %y", "return %x") == Verdict::Different);
  std::string hidden = edited(caller, "global @g", "global \"private\" @g");
  CHECK(verdictOnEdit(hidden, "return %y", "return %x") == Verdict::Same);
  CHECK(verdictOnEdit(edited(hidden, " = dense<7>", ""), "return %y", "return %x") ==
        Verdict::Different);

  // It is of no account when a program first refers to the global.
  std::string call = "call @outside() : () -> ()\n";
  std::string late = edited(edited(edited(caller, call, ""), "%one =", call + "%one ="),
                            "memref.store %x, %g[] : memref<i64>", "");
  CHECK(judged(late, edited(edited(late, call, ""), "%y =", call + "%y =")).verdict ==
        Verdict::Same);
}

TEST_CASE("a public global has to stay as it is, even if nothing uses it") {
  auto summaryOf = [](const std::string& before, const std::string& after) {
    TestModule old("module {" + before + "}"), changed("module {" + after + "}");
    std::vector<FunctionComparison> results = compareModules(old.root(), changed.root());
    return results.empty() ? "" : results[0].name + " " + results[0].summary;
  };
  std::string table = "memref.global @g : memref<2xi32> = dense<[1, 2]>";
  std::string hidden = edited(table, "@g", "\"private\" @g");
  CHECK(summaryOf(table, table) == "");
  CHECK(summaryOf(hidden, "") == "");
  CHECK(summaryOf("memref.global @g : memref<2xi32>", "") == "");
  CHECK(summaryOf(edited(table, "dense<[1, 2]>", "uninitialized"), table) == "");
  CHECK(summaryOf(table, "") ==
        "@g DIFFERENT by its absence: the second program does not define it");
  CHECK(summaryOf(table, hidden).ends_with("it is no longer public"));
  CHECK(summaryOf(table, edited(table, "@g", "constant @g")).ends_with("it is constant"));
  CHECK(summaryOf(table, edited(table, "i32", "i64")) ==
        "@g DIFFERENT in its type: `memref<2xi32>` vs `memref<2xi64>`");
  CHECK(summaryOf(table, edited(table, "2]", "3]")) == "@g DIFFERENT in 1 element; @g[1]: 2 vs 3");
}

TEST_CASE(
    "what an external function returns reaches thresholds and cases, and may be its argument") {
  std::string polling = R"(
    func.func private @poll() -> i32
    func.func @f(%x: i32) -> i32 {
      %status = call @poll() : () -> i32
      cf.switch %status : i32, [default: ^end(%x : i32), 404: ^end(%status : i32)]
    ^end(%y: i32):
      return %y : i32
    })";
  CHECK(verdictOnEdit(polling, "^end(%status", "^end(%x") == Verdict::Different);
  CHECK(verdictOnEdit(polling, "return %y", "%z = arith.ori %y, %y : i32\nreturn %z") ==
        Verdict::Same);
  std::string lending = R"(
    func.func private @lend(memref<i32>) -> memref<i32>
    func.func @f(%m: memref<i32>, %x: i32) -> i32 {
      %r = call @lend(%m) : (memref<i32>) -> memref<i32>
      %old = memref.load %m[] : memref<i32>
      memref.store %x, %r[] : memref<i32>
      %new = memref.load %m[] : memref<i32>
      return %new : i32
    })";
  CHECK(verdictOnEdit(lending, "return %new", "return %old") == Verdict::Different);
}

TEST_CASE("sizes are found for which a slice fits") {
  std::string inserting = R"(
    func.func @f(%t: tensor<?xf32>, %n: index, %x: f32) -> tensor<?xf32> {
      %e = tensor.empty(%n) : tensor<?xf32>
      %part = linalg.fill ins(%x : f32) outs(%e : tensor<?xf32>) -> tensor<?xf32>
      %r = tensor.insert_slice %part into %t[420] [%n] [3] : tensor<?xf32> into tensor<?xf32>
      return %r : tensor<?xf32>
    })";
  CHECK(
      judged(inserting, runCommand({"opt", "-", "--one-shot-bufferize"}, inserting).out).verdict ==
      Verdict::Same);
}

TEST_CASE("what a result aliases is part of it") {
  std::string pair = R"(
    func.func @f(%m: memref<4xi64>) -> (memref<4xi64>, memref<4xi64>) {
      %a = bufferization.clone %m : memref<4xi64> to memref<4xi64>
      %b = bufferization.clone %m : memref<4xi64> to memref<4xi64>
      return %a, %b : memref<4xi64>, memref<4xi64>
    })";
  CHECK(judged(pair, edited(pair, "return %a", "return %m")).summary ==
        "DIFFERENT in what aliases what; result#0: a new buffer vs %m");
  CHECK(judged(pair, edited(pair, "%a, %b :", "%a, %a :")).summary ==
        "DIFFERENT in what aliases what; result#1: a new buffer vs result#0");
}

TEST_CASE(
    "the leaks of bufferization are counted, and are a difference only where they are forbidden") {
  std::string tensors = R"(
    func.func @f(%x: i64) -> i64 {
      %c0 = arith.constant 0 : index
      %t = tensor.from_elements %x : tensor<1xi64>
      %y = tensor.extract %t[%c0] : tensor<1xi64>
      return %y : i64
    })";
  std::string buffers = runCommand({"opt", "-", "--one-shot-bufferize"}, tensors).out;
  FunctionComparison comparison = judged(tensors, buffers);
  CHECK(comparison.verdict == Verdict::Same);
  CHECK(comparison.mostNewLeaks == 1);
  CHECK(judged(buffers, buffers, {.forbidsLeaks = true}).summary ==
        "DIFFERENT by a leak: 1 buffer is never freed");
}

TEST_CASE("one leak does not pay for a larger one") {
  std::string leaking = R"(
    func.func @f() {
      %small = memref.alloc() : memref<4xi8>
      %large = memref.alloc() : memref<400xi8>
      memref.dealloc %large : memref<400xi8>
      return
    })";
  std::string swapped = edited(leaking, "%large : memref<400xi8>", "%small : memref<4xi8>");
  CHECK(judged(leaking, swapped).summary ==
        "DIFFERENT by a leak: %large is never freed, where the first program frees one as large");
  // A buffer that was never freed may grow, as it does when it is widened.
  CHECK(verdictOnEdit(leaking, "memref<4xi8>", "memref<400xi8>") == Verdict::Same);
}

TEST_CASE("a new `nnan` or `ninf` is a difference, if its poison can be seen") {
  for (std::string type : {"f32", "vector<4xf32>", "tensor<?xf32>"}) {
    CAPTURE(type);
    auto with = [&](std::string_view ofFirst, std::string_view ofSecond, std::string_view last) {
      return fmt::format(R"(
        func.func @f(%x: {0}, %y: {0}) -> ({0}, {0}) {{
          %a = arith.addf %x, %x fastmath<{1}> : {0}
          %minus = arith.negf %y : {0}
          %b = arith.maxnumf %y, %minus fastmath<{2}> : {0}
          return %a, {3} : {0}, {0}
        }})",
                         type, ofFirst, ofSecond, last);
    };
    for (const char* flag : {"nnan", "ninf"}) {
      CHECK(judged(with("none", "none", "%b"), with("none", flag, "%b"))
                .summary.ends_with("vs uninitialised, where `nnan` or `ninf` gives poison"));
      CHECK(judged(with("fast", "none", "%b"), with("fast", flag, "%b")).verdict ==
            Verdict::Different);
      CHECK(judged(with(flag, flag, "%b"), with("none", flag, "%b")).verdict == Verdict::Same);
      CHECK(judged(with("none", "none", "%y"), with("none", flag, "%y")).verdict == Verdict::Same);
    }
  }
  std::string tensors = R"(
    func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xi1> {
      %r = arith.cmpf olt, %x, %y fastmath<nnan> : tensor<4xf32>
      return %r : tensor<4xi1>
    })";
  std::string generic = runCommand({"opt", "-", "--convert-elementwise-to-linalg"}, tensors).out;
  CHECK(judged(tensors, generic).verdict == Verdict::Same);
  CHECK(judged(generic, tensors).verdict == Verdict::Same);
}

TEST_CASE("fastmath gives leeway only to what its ops compute, and only as far as its flags go") {
  std::string two = R"(
    func.func @f(%x: f32, %y: f32) -> (f32, f32) {
      %k = arith.constant 3.0 : f32
      %third = arith.constant 0.33333334 : f32
      %loose = arith.divf %x, %k fastmath<arcp> : f32
      %exact = arith.divf %y, %k : f32
      return %loose, %exact : f32, f32
    })";
  CHECK(verdictOnEdit(two, "divf %x, %k", "mulf %x, %third") == Verdict::Same);
  CHECK(verdictOnEdit(two, "divf %y, %k", "mulf %y, %third") == Verdict::Different);
  CHECK(verdictOnEdit(edited(two, "arcp", "nsz,nnan"), "divf %x, %k", "mulf %x, %third") ==
        Verdict::Different);
}

TEST_CASE(
    "a public function that has gone is a difference, and a private one goes with its callers") {
  TestModule before(R"(
    func.func private @inlined(%x: i64) -> i64 { return %x : i64 }
    func.func @lost() { return }
    func.func @f(%x: i64) -> i64 {
      %y = call @inlined(%x) : (i64) -> i64
      return %y : i64
    })");
  TestModule after("func.func @f(%x: i64) -> i64 { return %x : i64 }");
  std::vector<FunctionComparison> results = compareModules(before.root(), after.root());
  REQUIRE(results.size() == 2);
  CHECK(results[0].summary == "DIFFERENT by its absence: the second program does not define it");
  CHECK(results[1].verdict == Verdict::Same);
}

TEST_CASE("a new affine overflow is a difference, unless it is of a term in a sum that fits") {
  auto verdict = [](const std::string& before, const std::string& after) {
    std::string program = R"(func.func @f(%a: index, %b: index) -> index {
      %r = affine.min affine_map<()[s0, s1] -> (RESULTS)>()[%a, %b]
      return %r : index
    })";
    ComparisonOptions options;
    options.givenInputs = [](Operation&) {
      return GivenInputs{Input::ofInteger(INT64_MAX), Input::ofInteger(INT64_MAX - 1)};
    };
    return judged(edited(program, "RESULTS", before), edited(program, "RESULTS", after), options)
        .verdict;
  };
  // Each of these would be right if it wrapped.
  CHECK(verdict("-s1", "s0 + 3") == Verdict::Different);
  CHECK(verdict("s1 - s0 - 1", "s0 * 2") == Verdict::Different);
  CHECK(verdict("s1 - s0 - 5", "s0 * 2 + s1 * 2") == Verdict::Different);
  CHECK(verdict("(s0 - s1) * 4", "s0 * 4 - s1 * 4") == Verdict::Same);
}

TEST_CASE("where arguments may alias, one buffer is passed twice") {
  std::string forwarding = R"(
    func.func @f(%a: memref<i64>, %b: memref<i64>, %x: i64) -> i64 {
      %old = memref.load %b[] : memref<i64>
      memref.store %x, %a[] : memref<i64>
      %new = memref.load %b[] : memref<i64>
      return %new : i64
    })";
  std::string changed = edited(forwarding, "return %new", "return %old");
  CHECK(judged(forwarding, changed).verdict == Verdict::Same);
  CHECK(judged(forwarding, changed, {.argumentsMayAlias = true}).input.find("%b = %a") !=
        std::string::npos);
}

TEST_CASE("an executor takes over the inputs that are too long for the interpreter's limit") {
  struct Unlimited final : Executor {
    Execution run(Operation& function, Span<Input> inputs, const RunOptions& options) override {
      return interpreter.run(function, inputs, {.seed = options.seed});
    }
    Interpreter interpreter;
  };
  ComparisonOptions options{.limits = {.steps = 20'000}};
  options.givenInputs = [](Operation&) {
    return GivenInputs{std::nullopt, Input::ofInteger(70), Input::ofInteger(70)};
  };
  std::string legal = sweepOf("70x71", 0), illegal = sweepOf("70x71", 1);
  std::string step = "tile %i,%j 64,64";
  CHECK(judged(legal, afterSteps(legal, step), options).verdict == Verdict::NotChecked);
  options.makeExecutor = [] { return std::make_unique<Unlimited>(); };
  CHECK(judged(legal, afterSteps(legal, step), options).verdict == Verdict::Same);
  CHECK(judged(illegal, afterSteps(illegal, step), options).verdict == Verdict::Different);
}

}  // namespace
}  // namespace minir::execution
