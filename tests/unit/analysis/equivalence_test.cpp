#include "analysis/execution/equivalence.h"

#include <doctest/doctest.h>

#include <string>

#include "ir/dialects/affine.h"
#include "tests/support/test_module.h"

namespace minir::execution {
namespace {

FunctionComparison comparisonOf(const std::string& before, const std::string& after,
                                const ComparisonOptions& options = {}) {
  TestModule old(before), changed(after);
  return compareModules(old.root(), changed.root(), options).back();
}

/// Compares a program with itself after one piece of its text is replaced.
std::string afterReplacing(const std::string& before, const std::string& piece,
                           const std::string& by, const ComparisonOptions& options = {}) {
  std::string after = before;
  after.replace(after.find(piece), piece.size(), by);
  return comparisonOf(before, after, options).summary;
}

const std::string kSameOnTwenty = "same on 20 inputs (tested, not proved)";
const std::string kSameOnOne = "same on 1 input (tested, not proved)";

/// The count of inputs depends on how many the search adds to the usual ones.
bool saysSame(const std::string& summary) { return summary.starts_with("same on "); }

const std::string kScaleKernel = R"(
  func.func @scale(%n: index, %m: index, %x: f64, %A: memref<?x25xf64>) {
    affine.for %i = 0 to %n {
      affine.for %j = 0 to %m {
        %a = affine.load %A[%i + 3, %j] : memref<?x25xf64>
        %b = arith.mulf %a, %x : f64
        affine.store %b, %A[%i, %j] : memref<?x25xf64>
      }
    }
    return
  })";

TEST_CASE("a kernel whose sizes must fit its buffers gets all of its trials") {
  CHECK(comparisonOf(kScaleKernel, kScaleKernel).summary == kSameOnTwenty);
}

TEST_CASE("a difference is found even if it needs a large, an uneven or a negative number") {
  for (const char* bound : {"min affine_map<()[n] -> (n, 32)>()[%n]",
                            "affine_map<()[n] -> ((n + 3) floordiv 4 * 4)>()[%n]"})
    CHECK(afterReplacing(kScaleKernel, "to %n", fmt::format("to {}", bound))
              .starts_with("DIFFERENT"));
  std::string sign = R"(
    func.func @f(%n: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %r = arith.maxsi %n, %zero : i32
      return %r : i32
    })";
  CHECK(afterReplacing(sign, "return %r", "return %n")
            .starts_with("DIFFERENT in 1 element; result: 0 vs -"));
}

TEST_CASE("sizes that a cast or a structured op insists on are found") {
  std::string product = R"(
    func.func @f(%A: memref<?x?xf32>, %B: memref<?x6xf32>, %C: memref<?x?xf32>) {
      %fixed = memref.cast %A : memref<?x?xf32> to memref<9x14xf32>
      linalg.matmul ins(%A, %B : memref<?x?xf32>, memref<?x6xf32>) outs(%C : memref<?x?xf32>)
      return
    })";
  CHECK(comparisonOf(product, product).trials >= 5);
}

TEST_CASE("a trap afterwards is a difference, and one before leaves nothing to compare") {
  std::string quotient = R"(
    func.func @f(%a: i32) -> i32 {
      %zero = arith.constant 0 : i32
      return %a : i32
    })";
  std::string trapping = quotient;
  trapping.insert(trapping.find("return"), "%q = arith.divsi %a, %zero : i32\n");
  CHECK(comparisonOf(quotient, trapping).summary == "DIFFERENT by a new trap: division by zero");
  CHECK(comparisonOf(trapping, quotient).summary ==
        "not checked: it traps on every input tried: division by zero");
}

TEST_CASE("an uninitialised value may become anything, but not the reverse") {
  std::string program = R"(
    func.func @f() -> f32 {
      %one = arith.constant 1.0 : f32
      %m = memref.alloca() : memref<f32>
      %v = memref.load %m[] : memref<f32>
      return %v : f32
    })";
  std::string defined = program;
  defined.replace(defined.find("return %v"), 9, "return %one");
  CHECK(comparisonOf(program, defined).summary == kSameOnOne);
  CHECK(comparisonOf(defined, program).summary ==
        "DIFFERENT in 1 element; result: 1 vs uninitialised");
  // As after hoisting out of a loop that does not run.
  CHECK(afterReplacing(defined, "return", "%unused = arith.addf %v, %v : f32\nreturn") ==
        kSameOnOne);
}

TEST_CASE("floats agree bit for bit, as NaNs, or within the tolerance") {
  std::string program = "func.func @f() -> f32 { %x = arith.constant 0.0 : f32\n return %x : f32 }";
  CHECK(afterReplacing(program, "0.0", "-0.0").starts_with("DIFFERENT"));
  CHECK(afterReplacing(program, "0.0", "0.0001", {.tolerance = 0.001}).starts_with("DIFFERENT"));
  std::string small =
      "func.func @f() -> f32 { %x = arith.constant 2.0e-9 : f32\n return %x : f32 }";
  CHECK(afterReplacing(small, "2.0e", "2.001e", {.tolerance = 0.001}) ==
        "same on 1 input, to a relative tolerance of 0.001 (tested, not proved)");
  CHECK(afterReplacing(small, "2.0e", "2.01e", {.tolerance = 0.001}).starts_with("DIFFERENT"));
  program.replace(program.find("0.0"), 3, "0x7FC00000");
  CHECK(afterReplacing(program, "0x7FC00000", "0xFFC00001") == kSameOnOne);
}

TEST_CASE("a global that only one program writes is compared with its initial value") {
  std::string program = R"(
    memref.global @count : memref<i32> = dense<5>
    func.func @f() {
      return
    })";
  CHECK(afterReplacing(program, "return", R"(%g = memref.get_global @count : memref<i32>
                                             %six = arith.constant 6 : i32
                                             memref.store %six, %g[] : memref<i32>
                                             return)") ==
        "DIFFERENT in 1 element; @count[]: 5 vs 6");
}

TEST_CASE("events must come in the same order, except within a parallel loop") {
  auto visiting = [](const std::string& loop, const char* index) {
    return fmt::format(R"(
      func.func private @visit(index)
      func.func @f() {{
        {} {{
          %k = affine.apply affine_map<(i) -> ({})>(%i)
          func.call @visit(%k) : (index) -> ()
        }}
        return
      }})",
                       loop, index);
  };
  std::string ordered = "affine.for %i = 0 to 3", parallel = "affine.parallel (%i) = (0) to (3)";
  CHECK(comparisonOf(visiting(ordered, "i"), visiting(ordered, "2 - i")).summary ==
        "DIFFERENT at event 1: @visit(0) vs @visit(2)");
  CHECK(comparisonOf(visiting(parallel, "i"), visiting(ordered, "2 - i")).verdict == Verdict::Same);
  CHECK(comparisonOf(visiting(parallel, "i"), visiting(parallel, "i + 1")).verdict ==
        Verdict::Different);
  CHECK(comparisonOf(visiting(ordered, "i"), visiting(parallel, "i")).verdict ==
        Verdict::Different);
}

TEST_CASE("a bufferized function may overwrite an argument only if it was writable") {
  auto onTensors = [](const char* writable) {
    return fmt::format(R"(
      func.func @f(%t: tensor<?xi32> {{bufferization.writable = {}}}, %i: index, %x: i32) -> tensor<?xi32> {{
        %u = tensor.insert %x into %t[%i] : tensor<?xi32>
        return %u : tensor<?xi32>
      }})",
                       writable);
  };
  std::string inPlace = R"(
    !any = memref<?xi32, strided<[?], offset: ?>>
    func.func @f(%t: !any, %i: index, %x: i32) -> !any {
      memref.store %x, %t[%i] : !any
      return %t : !any
    })";
  CHECK(comparisonOf(onTensors("true"), inPlace).summary == kSameOnTwenty);
  CHECK(
      comparisonOf(onTensors("false"), inPlace).summary.starts_with("DIFFERENT in 1 element; %t["));
}

TEST_CASE("passing a limit leaves a function unchecked, except that a new stack overflow differs") {
  std::string program = R"(
    func.func @f() {
      affine.for %i = 0 to 10 {
        %m = memref.alloc() : memref<1000000xi8>
        memref.dealloc %m : memref<1000000xi8>
      }
      return
    })";
  std::string endless = program;
  endless.replace(endless.find("to 10"), 5, "to 1000000000000");
  CHECK(comparisonOf(endless, endless).summary == "not checked: no trial fits in 200000000 steps");
  CHECK(comparisonOf(program, endless).verdict == Verdict::NotChecked);
  CHECK(afterReplacing(program, "memref.dealloc %m", "%s = memref.alloca()")
            .starts_with("DIFFERENT by a new trap: stack overflow"));

  std::string leaking = program;
  leaking.insert(leaking.find("memref.dealloc"), "// ");
  FunctionComparison comparison = comparisonOf(program, leaking);
  CHECK(comparison.summary ==
        "DIFFERENT by a leak: 10 buffers are never freed, where the first program leaks 0");
  CHECK(comparison.leaksMore);
  CHECK(comparison.leaksAfter == 10);
}

TEST_CASE("--check stops at a pass that is wrong, names it, and prints no program") {
  Registry registry = builtinRegistry();
  registry.passes.push_back(
      {.name = "skip-first", .run = [](Operation& root, const OptionValues&, PassContext&) {
         collect<AffineForOp>(root).back().setLowerBound(1);
       }});
  CommandResult result = runCommand({"opt", "-", "--affine-loop-unroll", "--skip-first", "--check"},
                                    kScaleKernel, registry);
  CHECK(result.status == 1);
  CHECK(result.out == "");
  CHECK(result.err.find("error: after `--skip-first`, @scale is DIFFERENT in ") !=
        std::string::npos);
  CHECK(result.err.find("; with %n = ") != std::string::npos);
}

}  // namespace
TEST_CASE("fastmath in one function relaxes the comparison of its callers, and of no others") {
  std::string source = R"(
    func.func @loose(%x: f64) -> f64 {
      %r = arith.addf %x, %x fastmath<fast> : f64
      return %r : f64
    }
    func.func @f(%x: f64) -> f64 {
      %k = arith.constant 1.0000000001 : f64
      %y = arith.negf %x : f64
      %r = arith.mulf %y, %k : f64
      return %r : f64
    })";
  CHECK(afterReplacing(source, "1.0000000001", "1.0000000002").starts_with("DIFFERENT"));
  std::string_view negation = "arith.negf %x : f64";
  source.replace(source.find(negation), negation.size(), "call @loose(%x) : (f64) -> f64");
  CHECK(afterReplacing(source, "1.0000000001", "1.0000000002") ==
        "same on 20 inputs, to a relative tolerance of 1e-08 (tested, not proved)");
}

TEST_CASE("under fastmath a sum may be reordered in every float type, but not cut short") {
  for (const char* type : {"bf16", "f16", "f32", "f64"}) {
    for (const char* factor : {"%b", "%third"}) {
      std::string sum = fmt::format(R"(
        func.func @f(%A: memref<24x{0}>, %B: memref<24x{0}>) -> {0} {{
          %zero = arith.constant 0.0 : {0}
          %third = arith.constant 0.333 : {0}
          %r = affine.for %i = 0 to 24 iter_args(%sum = %zero) -> {0} {{
            %at = affine.apply affine_map<(i) -> (i)>(%i)
            %a = affine.load %A[%at] : memref<24x{0}>
            %b = affine.load %B[%at] : memref<24x{0}>
            %term = arith.mulf %a, {1} : {0}
            %next = arith.addf %sum, %term fastmath<reassoc> : {0}
            affine.yield %next : {0}
          }}
          return %r : {0}
        }})",
                                    type, factor);
      CAPTURE(sum);
      CHECK(saysSame(afterReplacing(sum, "-> (i)", "-> (23 - i)")));
      CHECK(afterReplacing(sum, "to 24", "to 23").starts_with("DIFFERENT"));
    }
  }
}

TEST_CASE("a write to a global that the second program lacks is a difference") {
  const char* writes = R"(
    memref.global @total : memref<i32> = dense<0>
    func.func @f(%x: i32) {
      %total = memref.get_global @total : memref<i32>
      memref.store %x, %total[] : memref<i32>
      return
    })";
  CHECK(comparisonOf(writes, "func.func @f(%x: i32) { return }").summary ==
        "DIFFERENT in 1 element; @total: a buffer vs none");
}

TEST_CASE("what is initialised of a buffer is compared when an external function gets it") {
  std::string source = R"(
    func.func private @send(memref<2xi32>)
    func.func @f() {
      %x = arith.constant 11 : i32
      %m = memref.alloca() : memref<2xi32>
      affine.store %x, %m[0] : memref<2xi32>
      call @send(%m) : (memref<2xi32>) -> ()
      return
    })";
  CHECK(afterReplacing(source, "11", "12").starts_with("DIFFERENT"));
  CHECK(afterReplacing(source, "call", "affine.store %x, %m[1] : memref<2xi32>\ncall") ==
        kSameOnTwenty);
}

TEST_CASE("the elements of buffers include NaNs and large integers") {
  std::string source = R"(
    func.func @f(%A: memref<8xf32>, %B: memref<8xi32>) {
      %one = arith.constant 1.0 : f32
      %large = arith.constant 100000 : i32
      affine.for %i = 0 to 8 {
        %a = affine.load %A[%i] : memref<8xf32>
        %most = arith.maximumf %a, %one : f32
        affine.store %most, %A[%i] : memref<8xf32>
        %b = affine.load %B[%i] : memref<8xi32>
        %least = arith.minsi %b, %large : i32
        affine.store %least, %B[%i] : memref<8xi32>
      }
      return
    })";
  CHECK(afterReplacing(source, "maximumf", "maxnumf").starts_with("DIFFERENT"));
  CHECK(afterReplacing(source, "store %least", "store %b").starts_with("DIFFERENT"));
}

}  // namespace minir::execution
