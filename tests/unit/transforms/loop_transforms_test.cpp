#include <doctest/doctest.h>

#include "tests/support/test_module.h"
#include "tests/support/user_function.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/loops/wavefront.h"

namespace minir {
namespace {

/// Each element takes the one that lies so many rows and columns before it.
std::string stencilBody(int rows, int columns) {
  return fmt::format(R"(
    affine.for %i = 4 to 16 {{
      affine.for %j = 4 to 16 {{
        %v = affine.load %A[%i - {}, %j - {}] : memref<20x20xi64>
        affine.store %v, %A[%i, %j] : memref<20x20xi64>
      }}
    }})",
                     rows, columns);
}

std::string inKernel(std::string_view arguments, std::string_view body) {
  return fmt::format("func.func @kernel({}) {{{}\n  return\n}}", arguments, body);
}

std::string stencil(int rows, int columns) {
  return inKernel("%n: index, %A: memref<20x20xi64>", stencilBody(rows, columns));
}

/// "done" once the result has been run and compared; else the kind of refusal, or the error.
std::string outcomeOf(const std::string& program, const std::string& steps) {
  CommandResult result = runCommand({"opt", "-", "--check", "--trials", "6", "-e", steps}, program);
  if (result.status == 0)
    return result.err.find("not checked") == std::string::npos ? "done" : result.err;
  for (const char* kind : {"illegal", "unknown", "unsupported", "unprofitable"})
    if (result.err.find(fmt::format("({}): ", kind)) != std::string::npos) return kind;
  return result.status == 2 ? "usage" : result.err;
}

std::string sumOfRows(std::string_view type, std::string_view combine) {
  return fmt::format(R"(
    func.func @kernel(%A: memref<5x3x{0}>, %start: {0}) -> {0} {{
      %r = affine.for %i = 0 to 5 iter_args(%outer = %start) -> {0} {{
        %row = affine.for %j = 0 to 3 iter_args(%sum = %outer) -> {0} {{
          %v = affine.load %A[%i, %j] : memref<5x3x{0}>
          %next = {1} : {0}
          affine.yield %next : {0}
        }}
        affine.yield %row : {0}
      }}
      return %r : {0}
    }})",
                     type, combine);
}

}  // namespace

TEST_CASE("a wavefront that is refused for its new bounds has not touched the loops") {
  // The first is refused for a bound that may be unset, the second for the size of a skewed one.
  for (const char* nest : {R"(
    %unset = memref.alloca() : memref<index>
    %m = affine.load %unset[] : memref<index>
    affine.for %i = 0 to %n step 2 {
      affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
        affine.for %k = 0 to %m {
          affine.store %x, %A[%j, %k] : memref<?x?xi64>
    }}})",
                           R"(
    affine.for %i = 0 to 2000000000000000000 {
      affine.for %j = 0 to 8 step 2 {
        affine.for %k = 0 to 8 {
          affine.store %x, %A[%j, %k] : memref<?x?xi64>
          affine.store %x, %A[%j, %k + 1] : memref<?x?xi64>
    }}})"}) {
    TestModule module(inKernel("%n: index, %x: i64, %A: memref<?x?xi64>", nest));
    std::string before = module.text();
    PassContext context;
    std::optional<Refusal> refusal = runAsWavefront(module.all<AffineForOp>(), context);
    REQUIRE(refusal);
    CHECK(refusal->kind == RefusalKind::Unsupported);
    CHECK(module.text() == before);
    CHECK(context.remarks.take().empty());
  }
}

TEST_CASE("fission gives each part the subscripts that expanding a temporary has added") {
  std::string program = inKernel("%A: memref<8xi32>, %B: memref<8xi32>", R"(
    %t = memref.alloca() : memref<i32>
    affine.for %i = 1 to 8 step 3 {
      %a = affine.load %A[%i] : memref<8xi32>
      memref.store %a, %t[] : memref<i32>
      %b = memref.load %t[] : memref<i32>
      affine.store %b, %B[%i] : memref<8xi32>
    })");
  CHECK(outcomeOf(program, "fission %i") == "done");
}

TEST_CASE("jamming is legal up to the distance of a dependence that runs backward inside") {
  CHECK(outcomeOf(stencil(2, -1), "jam %i 2") == "done");
  CHECK(outcomeOf(stencil(2, -1), "jam %i 3") == "illegal");
}

TEST_CASE("tiles are legal where no backward dependence leaves one for an earlier one") {
  CHECK(outcomeOf(stencil(2, -1), "tile %i,%j 2,4") == "done");
  CHECK(outcomeOf(stencil(2, -1), "tile %i,%j 3,4") == "illegal");
  CHECK(outcomeOf(stencil(2, -1), "tile %i,%j 3,12") == "done");
  CHECK(outcomeOf(stencil(2, -1), "tile %i,%j %n,%n") == "illegal");
}

TEST_CASE("the advised skew is the smallest that makes a nest permutable") {
  TestModule module(stencil(1, -3));
  PassContext context;
  std::string before = module.text();
  std::optional<Refusal> refusal = tilePerfectlyNested(module.all<AffineForOp>(), {4, 4}, context);
  CHECK(refusal.value().help == "-e 'skew %j %i 3; tile %i,%j 4,4' is legal");
  CHECK(module.text() == before);
  CHECK(outcomeOf(stencil(1, -3), "skew %j %i 3; tile %i,%j 4,4") == "done");
  CHECK(outcomeOf(stencil(1, -3), "skew %j %i 2; permute %j,%i") == "illegal");
}

TEST_CASE("carried values change order only as reductions that may be regrouped") {
  for (const char* step : {"tile %i,%j 2,2", "permute %j,%i", "jam %i 2", "parallelize %i"}) {
    INFO(step);
    CHECK(outcomeOf(sumOfRows("i64", "arith.addi %sum, %v"), step) == "done");
    CHECK(outcomeOf(sumOfRows("i64", "arith.subi %v, %sum"), step) == "illegal");
    CHECK(outcomeOf(sumOfRows("f32", "arith.addf %sum, %v"), step) == "illegal");
  }
  for (const char* step : {"tile %i 2", "jam %j 2", "coalesce %i,%j", "skew %j %i 1"})
    CHECK(outcomeOf(sumOfRows("f32", "arith.addf %sum, %v"), step) == "done");
  CHECK(outcomeOf(sumOfRows("i64", "arith.maxsi %sum, %v"), "parallelize %j") == "unsupported");
}

TEST_CASE("sizes, factors and loops that make no sense are refused") {
  for (const char* step : {"tile %i,%j 0,4", "tile %i,%j 4,99999999999", "jam %i -1",
                           "permute %i,%i", "skew %j %i 0", "shift %j 0,-1", "coalesce %i"})
    CHECK_MESSAGE(outcomeOf(stencil(1, 1), step) == "usage", step);
  for (const char* step : {"tile %j,%i 4,4", "tile %i,%j 4", "tile %j %i", "tile %i %A",
                           "skew %i %j 1", "skew %j %i 9999999999", "shift %j 0", "shift %j 0,1",
                           "coalesce %j,%i", "distribute %i %n %n"})
    CHECK_MESSAGE(outcomeOf(stencil(1, 1), step) == "unsupported", step);

  std::string siblings = inKernel("", "affine.for %i = 0 to 2 {}\naffine.for %j = 0 to 2 {}");
  CHECK(outcomeOf(siblings, "permute %i,%j") == "unsupported");

  TestModule module(stencil(1, 1));
  PassContext context;
  std::vector<AffineForOp> band = module.all<AffineForOp>();
  CHECK(permuteLoops(band, {1, 1}, context).has_value());
  CHECK(tilePerfectlyNested(band, {4, 0}, context).has_value());
  CHECK(loopUnrollJamByFactor(band[0], 13, context).value().kind == RefusalKind::Unprofitable);
  CHECK(!loopUnrollJamUpToFactor(band[0], 13, context));
  CHECK(module.count("affine.store") == 12);
}

TEST_CASE("coalescing counts in index, and divides by no step of a loop that is not reached") {
  std::string program = R"(
    func.func @main() -> i64 {
      %low = arith.constant -100 : i8
      %high = arith.constant 100 : i8
      %three = arith.constant 3 : i8
      %none = arith.constant 0 : i8
      %a = call @kernel(%low, %high, %three) : (i8, i8, i8) -> i64
      %b = call @kernel(%high, %low, %none) : (i8, i8, i8) -> i64
      %r = arith.addi %a, %b : i64
      return %r : i64
    }
    func.func private @kernel(%low: i8, %high: i8, %step: i8) -> i64 {
      %one = arith.constant 1 : i8
      %k = arith.constant 31 : i64
      %r = scf.for %i = %low to %high step %one iter_args(%a = %k) -> i64 : i8 {
        %s = scf.for %j = %low to %high step %step iter_args(%b = %a) -> i64 : i8 {
          %x = arith.subi %i, %j : i8
          %y = arith.extsi %x : i8 to i64
          %z = arith.muli %b, %k : i64
          %w = arith.addi %z, %y : i64
          scf.yield %w : i64
        }
        scf.yield %s : i64
      }
      return %r : i64
    })";
  std::string coalesced = runCommand({"opt", "-", "-e", "coalesce %i,%j"}, program).out;
  CHECK(TestModule(coalesced).count("scf.for") == 1);
  CommandResult after = runCommand({"run", "-"}, coalesced);
  CHECK(after.status == 0);
  CHECK(after.out == runCommand({"run", "-"}, program).out);
}

TEST_CASE("a bound that divides by a value is not moved to where it may trap") {
  std::string program = inKernel("%n: index", R"(
    affine.for %i = 0 to %n {
      affine.for %j = 0 to affine_map<()[s0] -> (8 floordiv s0)>()[%n] {}
    })");
  for (const char* step : {"permute %j,%i", "coalesce %i,%j"})
    CHECK(outcomeOf(program, step) == "unsupported");
}

TEST_CASE("the processors of a grid together run each iteration once") {
  std::string program = R"(
    func.func @kernel(%x: index, %y: index, %A: memref<30xindex>) {
      %c2 = arith.constant 2 : index
      %c3 = arith.constant 3 : index
      %c30 = arith.constant 30 : index
      scf.for %i = %c3 to %c30 step %c2 {
        %old = memref.load %A[%i] : memref<30xindex>
        %new = arith.addi %old, %i : index
        memref.store %new, %A[%i] : memref<30xindex>
      }
      return
    }
    func.func @main(%A: memref<30xindex>) {
      affine.for %p = 0 to ROWS {
        affine.for %q = 0 to COLUMNS {
          func.call @kernel(%p, %q, %A) : (index, index, memref<30xindex>) -> ()
        }
      }
      return
    })";
  auto onGrid = [&](const char* rows, const char* columns) {
    std::string text = program;
    text.replace(text.find("ROWS"), 4, rows);
    return text.replace(text.find("COLUMNS"), 7, columns);
  };
  std::string shared =
      runCommand({"opt", "-", "-e", "distribute %i %x,%y %c2,%c3"}, onGrid("2", "3")).out;
  CommandResult together = runCommand({"run", "-", "--arg", "A=zeros"}, shared);
  CHECK(together.status == 0);
  CHECK(together.out == runCommand({"run", "-", "--arg", "A=zeros"}, onGrid("1", "1")).out);
}

TEST_CASE("constant bounds near the limits of an index are refused where they could wrap") {
  auto nest = [](std::string_view bounds) {
    return inKernel("%n: index, %A: memref<4xindex>", fmt::format(R"(
      affine.for %i = {} {{ affine.for %j = 0 to 4 {{
        affine.store %i, %A[%j] : memref<4xindex>
      }} }})",
                                                                  bounds));
  };
  std::string nearTheEnd = nest("9223372036854775800 to 9223372036854775807");
  CHECK(outcomeOf(nearTheEnd, "tile %i 2") == "unsupported");
  CHECK(outcomeOf(nearTheEnd, "skew %j %i 1") == "unsupported");
  CHECK(outcomeOf(nearTheEnd, "jam %i 2") == "done");
  CHECK(outcomeOf(nest("-6917529027641081856 to 6917529027641081856 step 2305843009213693952"),
                  "coalesce %i,%j") == "unsupported");
  CHECK(outcomeOf(nest("0 to 9 step 1152921504606846976"), "tile %i %n") == "unsupported");
  CHECK(outcomeOf(nest("1125899906842624 to 1125899906842629"), "skew %j %i 8192") ==
        "unsupported");
  CHECK(outcomeOf(nest("1125899906842624 to 1125899906842629"), "skew %j %i 2") == "done");
}

TEST_CASE("a tile size that is a value may be the largest index") {
  std::string tiled = runCommand({"opt", "-", "-e", "tile %i,%j %n,%n"}, stencil(1, 1)).out;
  std::vector<std::string> run = {"run", "-", "--arg", "A=iota", "--arg", "n=9223372036854775807"};
  CommandResult result = runCommand(run, tiled);
  CHECK(result.status == 0);
  CHECK(result.out == runCommand(run, stencil(1, 1)).out);
}

TEST_CASE("a layout map is trusted if it only permutes and tiles") {
  auto permuteWith = [](std::string_view results) {
    std::string type = fmt::format("memref<8x8xindex, affine_map<(a, b) -> ({})>>", results);
    std::string body = fmt::format(R"(
      affine.for %i = 0 to 8 {{ affine.for %j = 0 to 8 {{ affine.store %i, %A[%i, %j] : {} }} }})",
                                   type);
    return outcomeOf(inKernel("%A: " + type, body), "permute %j,%i");
  };
  CHECK(permuteWith("b, a") == "done");
  CHECK(permuteWith("a floordiv 4, b, a mod 4") == "done");
  CHECK(permuteWith("a floordiv 4, b, a mod 2") == "unknown");
  CHECK(permuteWith("a floordiv 4, b") == "unknown");
}

TEST_CASE("a processor outside its grid, or a grid that makes the step wrap, is refused") {
  std::string program = inKernel("%n: index", R"(
    %less = arith.constant -1 : index
    %four = arith.constant 4 : index
    %huge = arith.constant 4611686018427387904 : index
    scf.for %i = %less to %n step %four {})");
  CHECK(outcomeOf(program, "distribute %i %less %n") == "unsupported");
  CHECK(outcomeOf(program, "distribute %i %four %four") == "unsupported");
  CHECK(outcomeOf(program, "distribute %i %n %huge") == "unsupported");
}

TEST_CASE("every loop transform works in a user's own function") {
  std::string program = inUserFunction("%n: index, %A: memref<20x20xi64>", stencilBody(0, 1) + R"(
    affine.for %k = 0 to %n {
      %x = arith.addi %k, %k : index
      %y = arith.muli %k, %k : index
    }
    scf.for %s = %n to %n step %n {})");
  std::string before = runCommand({"opt", "-"}, program, userFunctionRegistry()).out;
  for (const char* flags :
       {"-e 'tile %i,%j 5,5 separate'", "-e 'tile %i,%j %n,%n'", "-e 'skew %j %i 1; permute %j,%i'",
        "-e 'jam %i 5'", "-e 'shift %k 0,2'", "-e 'normalize %j'", "-e 'coalesce %i,%j'",
        "-e 'parallelize %i'", "-e 'distribute %s %n %n'", "--affine-loop-tile",
        "--affine-loop-tile-parametric", "--affine-loop-permute=permutation-map=1,0",
        "--affine-loop-unroll-jam", "--affine-loop-normalize", "--affine-loop-coalescing",
        "--affine-parallelize"}) {
    CommandResult result =
        runCommand(shellWords(fmt::format("opt - {}", flags)), program, userFunctionRegistry());
    INFO(flags, result.err);
    CHECK(result.status == 0);
    CHECK(result.out != before);
    CHECK(errorOf(result.out, userFunctionRegistry()) == "");
  }
}

}  // namespace minir
