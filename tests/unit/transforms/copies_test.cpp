#include <doctest/doctest.h>

#include <string>

#include "tests/support/test_module.h"
#include "tests/support/user_function.h"
#include "transforms/locality/data_copy.h"
#include "transforms/locality/pipeline.h"

namespace minir {
namespace {

constexpr const char* kMatrixVector = R"(
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 8 {
      %a = affine.load %A[%i, %j] : memref<16x8xf32>
      %b = affine.load %x[%j] : memref<8xf32>
      %p = arith.mulf %a, %b : f32
      affine.store %p, %B[%i, %j] : memref<16x8xf32>
    }
  })";
constexpr const char* kMatrixVectorArguments =
    "%A: memref<16x8xf32>, %x: memref<8xf32>, %B: memref<16x8xf32>";

std::string copiesFunction(const std::string& arguments, const std::string& body) {
  return "func.func @f(" + arguments + ") {\n" + body + "\nreturn\n}";
}

std::string matrixVector() { return copiesFunction(kMatrixVectorArguments, kMatrixVector); }

/// The output and the remarks of `minir opt --check`, which must find no difference.
std::string checkedOutput(const std::string& program, const std::string& flags) {
  CommandResult result = runCommand(shellWords("opt - --check --remarks=all " + flags), program);
  CHECK_MESSAGE(result.status == 0, result.err);
  CHECK_MESSAGE(result.err.find("not checked") == std::string::npos, result.err);
  return result.out + result.err;
}

std::string stepRefusal(const std::string& program, const std::string& step) {
  CommandResult result = runCommand({"opt", "-", "-e", step}, program);
  CHECK(result.status == 1);
  return result.err;
}

doctest::Contains has(const char* text) { return doctest::Contains(text); }
doctest::String textOf(const std::string& text) { return text.c_str(); }

/// A loop that fetches `%A[%i]` to `%A[%i + 1]`, waits and runs `rest`.
std::string fetchingLoop(const std::string& rest, const std::string& header = "0 to 8") {
  return copiesFunction("%A: memref<16xi64>, %B: memref<16xi64>, %n: index", R"(
    %c2 = arith.constant 2 : index
    %buf = memref.alloc() : memref<4xi64, 1>
    %tag = memref.alloc() : memref<1xi32>
    affine.for %i = )" + header + R"( {
      affine.dma_start %A[%i], %buf[0], %tag[0], %c2 : memref<16xi64>, memref<4xi64, 1>, memref<1xi32>
      affine.dma_wait %tag[0], %c2 : memref<1xi32>
      %v = affine.load %buf[1] : memref<4xi64, 1>
      )" + rest + "\n}");
}

}  // namespace

TEST_CASE("staging a loop returns the new buffers, their sizes and the copy nests") {
  TestModule module(matrixVector());
  PassContext context;
  Operation& loop = module.loop("%i");
  OrRefusal<StagedCopies> staged = affineDataCopyGenerate(loop, loop, {}, context);
  REQUIRE(staged.ok());
  REQUIRE(staged->buffers.size() == 3);
  CHECK(staged->buffers[0].original == module.value("%A"));
  CHECK(staged->buffers[0].sizeInBytes == 512);
  CHECK(staged->buffers[1].sizeInBytes == 32);
  // %B is written in full, so it is only copied out.
  CHECK(staged->copyNests.size() == 3);
  CHECK(module.count("memref.dealloc") == 3);
}

TEST_CASE("a copy nest is not staged again, even after printing and reading") {
  std::string once = runCommand({"opt", "-", "--affine-data-copy-generate"}, matrixVector()).out;
  CHECK(runCommand({"opt", "-", "--affine-data-copy-generate"}, once).out == once);
}

TEST_CASE("the body of a loop is staged in each iteration, and what is invariant before the loop") {
  TestModule module(matrixVector());
  PassContext context;
  auto loop = module.loop("%i").as<AffineForOp>();
  REQUIRE(affineDataCopyGenerate(loop, {}, context).ok());
  CHECK(loop->encloses(module.value("%A_fast")));
  CHECK(!loop->encloses(module.value("%x_fast")));
  CHECK(textOf(module.text()) == has("memref<1x8xf32, 1>"));
}

TEST_CASE("the capacity decides the depth") {
  auto bytesOfFirst = [](int64_t capacity) {
    TestModule module(matrixVector());
    PassContext context;
    StagedCopies staged =
        generateDataCopies(module.root(), {.fastMemCapacityBytes = capacity}, context);
    return staged.buffers.empty() ? 0 : *staged.buffers.front().sizeInBytes;
  };
  CHECK(bytesOfFirst(1056) == 512);
  CHECK(bytesOfFirst(1055) == 32);
  CHECK(bytesOfFirst(95) == 4);
  CHECK(bytesOfFirst(11) == 0);
}

TEST_CASE("one region can be staged, and grows to what the op touches") {
  TestModule module(matrixVector());
  PassContext context;
  Operation& loop = module.loop("%j");
  OrRefusal<StagedCopies> staged =
      generateCopyForMemRegion(MemRefRegion(module.value("%x"), loop), loop, {}, context);
  REQUIRE(staged.ok());
  REQUIRE(staged->buffers.size() == 1);
  CHECK(staged->buffers[0].sizeInBytes == 32);
  CHECK(module.loop("%i").encloses(staged->buffers[0].fast));
  CHECK(textOf(module.text()) == has("affine.load %x_fast[%j]"));
}

TEST_CASE("a region that is written in part is copied in first") {
  std::string triangle = copiesFunction("%A: memref<6x6xindex>", R"(
    affine.for %i = 0 to 6 {
      affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
        affine.store %j, %A[%i, %j] : memref<6x6xindex>
      }
    })");
  CHECK(textOf(checkedOutput(triangle, "-e 'copy %i'")) == has("copied in and out"));
  CHECK(textOf(checkedOutput(triangle, "-e 'copy %j'")) == has("), copied out"));
}

TEST_CASE("rectangles fill their box only if they leave no gap") {
  auto remarkFor = [](const char* first, const char* second) {
    return textOf(checkedOutput(copiesFunction("%A: memref<9x9xindex>", fmt::format(R"(
      affine.for %i = 0 to 4 {{
        affine.store %i, %A[{}] : memref<9x9xindex>
        affine.store %i, %A[{}] : memref<9x9xindex>
      }})",
                                                                                    first, second)),
                                "-e 'copy %i'"));
  };
  CHECK(remarkFor("1, %i", "1, %i + 4") == has("`memref<1x8xindex>` (64 bytes), copied out"));
  CHECK(remarkFor("1, %i", "1, %i + 5") ==
        has("`memref<1x9xindex>` (72 bytes), copied in and out"));
  CHECK(remarkFor("1, %i", "2, %i + 1") ==
        has("`memref<2x5xindex>` (80 bytes), copied in and out"));
  CHECK(remarkFor("%i, %i", "0, 0") == has("`memref<4x4xindex>` (128 bytes), copied in and out"));
}

TEST_CASE("copies stay inside a dynamic buffer, and move nothing for an empty loop") {
  std::string program = R"(
    func.func @kernel(%A: memref<?xi64>, %n: index, %m: index) {
      affine.for %i = 2 to %n {
        affine.for %j = 0 to %m {
          %v = affine.load %A[%i] : memref<?xi64>
          affine.store %v, %A[%i - 1] : memref<?xi64>
        }
      }
      return
    }
    func.func @main() {
      %minus = arith.constant -3 : index
      %four = arith.constant 4 : index
      %many = arith.constant 1000000000000 : index
      %fifty = arith.constant 50 : index
      %A = memref.alloc(%four) : memref<?xi64>
      func.call @kernel(%A, %minus, %many) : (memref<?xi64>, index, index) -> ()
      func.call @kernel(%A, %fifty, %minus) : (memref<?xi64>, index, index) -> ()
      func.call @kernel(%A, %four, %four) : (memref<?xi64>, index, index) -> ()
      return
    })";
  for (const char* step : {"copy %i", "copy %i dma"}) {
    CommandResult staged = runCommand({"opt", "-", "-e", step}, program);
    CHECK(textOf(staged.out) == has("%A_fast = memref.alloc(%"));
    CHECK(runCommand({"run", "-"}, staged.out).status == 0);
  }
}

TEST_CASE("a transfer may start at a maximum") {
  std::string program = copiesFunction("%A: memref<12xindex>", R"(
    affine.for %t = 0 to 12 step 4 {
      affine.for %i = max affine_map<(d0) -> (d0, 1)>(%t) to affine_map<(d0) -> (d0 + 4)>(%t) {
        affine.store %i, %A[%i] : memref<12xindex>
      }
    })");
  CHECK(textOf(checkedOutput(program, "-e 'copy %i dma'")) ==
        has("affine.dma_start %A_fast[%A_0 - %t]"));
}

TEST_CASE("a transfer below the minimum size becomes loads and stores") {
  TestModule module(matrixVector());
  PassContext context;
  generateDataCopies(module.root(), {.generateDma = true, .minDmaTransferBytes = 33}, context);
  CHECK(module.count("affine.dma_start") == 2);
  CHECK(textOf(module.text()) == has("affine.load %x[%x_0]"));
}

TEST_CASE("a buffer that is also reached through a view stays, unless forced") {
  std::string program = copiesFunction("%A: memref<8xindex>, %B: memref<8xindex>", R"(
    %view = memref.cast %A : memref<8xindex> to memref<?xindex>
    affine.for %i = 0 to 8 {
      affine.store %i, %A[%i] : memref<8xindex>
      %v = memref.load %view[%i] : memref<?xindex>
      affine.store %v, %B[%i] : memref<8xindex>
    })");
  CHECK(textOf(stepRefusal(program, "copy %i %A")) ==
        has("cannot copy (unknown): %A may also be reached in another way"));
  CHECK(textOf(checkedOutput(program, "-e 'copy %i'")) == has("staged %B"));
  CHECK(textOf(runCommand({"opt", "-", "-e", "copy %i", "--force", "--check"}, program).err) ==
        has("DIFFERENT"));
}

TEST_CASE("elements that a parallel iteration writes are not copied along") {
  std::string program = copiesFunction("%A: memref<8xindex>", R"(
    affine.parallel (%p) = (0) to (2) {
      affine.for %i = 0 to 4 {
        affine.store %i, %A[%i * 2 + %p] : memref<8xindex>
      }
    })");
  CHECK(textOf(stepRefusal(program, "copy %i")) == has("a parallel iteration may write"));
  CHECK(textOf(checkedOutput(program, "-e 'copy %p'")) == has("), copied out"));
}

TEST_CASE("spare elements are not copied where that may trap") {
  auto outputFor = [](const std::string& before, const std::string& after = "") {
    std::string body = fmt::format(R"(
      %c1 = arith.constant 1 : index
      %G = memref.get_global @g : memref<8xindex>
      %T = memref.alloc() : memref<8xindex>
      %tag = memref.alloc() : memref<1xi32>
      {}
      scf.if %c {{
        affine.for %i = 0 to 4 {{ affine.store %i, %S[%i * 2] : memref<8xindex> }}
      }}
      {})",
                                   before, after);
    return textOf(checkedOutput("memref.global constant @g : memref<8xindex> = dense<3>\n" +
                                    copiesFunction("%A: memref<8xindex>, %c: i1", body),
                                "--affine-data-copy-generate"));
  };
  CHECK(outputFor("%S = arith.select %c, %A, %G : memref<8xindex>") == has("may be a constant"));

  std::string select = "%S = arith.select %c, %A, %T : memref<8xindex>\n";
  std::string free = "memref.dealloc %T : memref<8xindex>\n";
  CHECK(outputFor(select + free) == has("may have been freed"));
  CHECK(outputFor(select, free) == has("staged %S"));

  std::string start = select +
                      "affine.dma_start %G[0], %A[1], %tag[0], %c1 : memref<8xindex>, "
                      "memref<8xindex>, memref<1xi32>\n";
  std::string wait = "affine.dma_wait %tag[0], %c1 : memref<1xi32>\n";
  CHECK(outputFor(start, wait) == has("may still be filling"));
  CHECK(outputFor(start + wait) == has("staged %S"));
}

TEST_CASE("spare elements are not copied in a function that a parallel loop calls") {
  std::string program = R"(
    func.func private @half(%A: memref<8xindex>, %p: index) {
      affine.for %i = 0 to 4 { affine.store %i, %A[%i * 2 + symbol(%p) mod 2] : memref<8xindex> }
      return
    }
    func.func @whole(%A: memref<8xindex>) {
      affine.parallel (%q) = (0) to (2) { func.call @half(%A, %q) : (memref<8xindex>, index) -> () }
      return
    })";
  CHECK(textOf(stepRefusal(program, "copy %i")) == has("may write them during this call"));
}

TEST_CASE("a written buffer whose elements share addresses stays") {
  std::string program = copiesFunction("%A: memref<4x4xindex, strided<[1, 1]>>", R"(
    affine.for %i = 0 to 4 { affine.store %i, %A[%i, 3 - %i] : memref<4x4xindex, strided<[1, 1]>> })");
  CHECK(textOf(stepRefusal(program, "copy %i")) == has("may give two elements one address"));
}

TEST_CASE("a copy does not divide by a value that a guard has yet to test") {
  std::string program = copiesFunction("%A: memref<8xindex>, %n: index", R"(
    affine.for %i = 0 to 4 {
      affine.if affine_set<()[s0] : (s0 - 1 >= 0)>()[%n] {
        affine.store %i, %A[%i + 4 floordiv symbol(%n)] : memref<8xindex>
      }
    })");
  CHECK(textOf(checkedOutput(program, "-e 'copy %i'")) == has("`memref<8xindex>` (64 bytes)"));
}

TEST_CASE("a huge box is cut to its dynamic buffer before it is allocated") {
  std::string program = copiesFunction("%A: memref<?xindex>, %n: index", R"(
    affine.for %i = 0 to 4 {
      affine.if affine_set<()[s0] : (s0 >= 0)>()[%n] {
        affine.store %i, %A[%i * 10000000000] : memref<?xindex>
      }
    })");
  // No buffer is large enough for the store to run, so `--check` could give no verdict.
  CommandResult staged = runCommand({"opt", "-", "--remarks=all", "-e", "copy %i"}, program);
  CHECK(textOf(staged.err) == has("`memref<?xindex>` (size unknown)"));
  std::vector<std::string> run{"run", "-", "--arg", "A=iota:4", "--arg", "n=-1"};
  CommandResult result = runCommand(run, staged.out);
  CHECK_MESSAGE(result.status == 0, result.err);
  CHECK((result.out.empty() || result.out == "%A = [0, 1, 2, 3]\n"));
}

TEST_CASE("a loop with a step and a run-time bound is pipelined") {
  std::string program = fetchingLoop("affine.store %v, %B[%i] : memref<16xi64>",
                                     "1 to min affine_map<()[s0] -> (s0, 15)>()[%n] step 2");
  CHECK(textOf(checkedOutput(program, "-e 'pipeline %i'")) == has("memref<2x4xi64, 1>"));
}

TEST_CASE("pipelining is illegal only if the loop writes what the next transfer reads") {
  CHECK(textOf(stepRefusal(fetchingLoop("affine.store %v, %A[%i + 2] : memref<16xi64>"),
                           "pipeline %i")) == has("cannot pipeline (illegal)"));
  CHECK(textOf(checkedOutput(fetchingLoop("affine.store %v, %A[%i] : memref<16xi64>"),
                             "-e 'pipeline %i'")) == has("one iteration early"));
}

TEST_CASE("a target that keeps values between iterations is not doubled") {
  std::string program = fetchingLoop(R"(
    %old = affine.load %buf[3] : memref<4xi64, 1>
    affine.store %v, %buf[3] : memref<4xi64, 1>)");
  CHECK(textOf(stepRefusal(program, "pipeline %i")) ==
        has("(unknown): %buf may keep values from one iteration to the next"));
}

TEST_CASE("tiles that are updated in place are staged by strided transfers and pipelined") {
  std::string program = copiesFunction("%A: memref<8x10xi64>", R"(
    affine.for %i = 0 to 8 {
      affine.for %j = 0 to 8 {
        %a = affine.load %A[%i, %j] : memref<8x10xi64>
        %b = arith.addi %a, %a : i64
        affine.store %b, %A[%i, %j] : memref<8x10xi64>
      }
    })");
  CHECK(textOf(checkedOutput(program, "-e 'tile %i,%j 4,4; copy %i dma; pipeline %j_tile'")) ==
        has("memref<2x4x4xi64, 1>"));
}

TEST_CASE("copies and pipelining work inside a user's own function") {
  TestModule module(inUserFunction(kMatrixVectorArguments, kMatrixVector), userFunctionRegistry());
  PassContext context;
  AffineCopyOptions options{.generateDma = true, .fastMemCapacityBytes = 96};
  CHECK(generateDataCopies(module.root(), options, context).buffers.size() == 3);
  CHECK(!pipelineDataTransfer(module.loop("%i").as<AffineForOp>(), context));
  CHECK(textOf(module.text()) == has("memref<2x1x8xf32, 1>"));
}

}  // namespace minir
