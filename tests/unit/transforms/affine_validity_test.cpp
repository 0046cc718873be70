// Each transform leaves valid IR by itself. `TestModule::text` verifies.
#include <doctest/doctest.h>

#include <functional>

#include "tests/support/test_module.h"
#include "transforms/loops/loop_transforms.h"
#include "transforms/lowering/lowering.h"
#include "transforms/simplify/simplify.h"

namespace minir {
namespace {

/// %use takes %loose for a symbol, which is valid only while that is no dimension.
std::string programAround(std::string_view body) {
  return fmt::format(R"(
    #twice = affine_map<()[s0] -> (s0 * 2)>
    #sum = affine_map<(d0, d1) -> (d0 + d1)>
    func.func @f(%A: memref<8xindex>, %B: memref<8xindex>, %n: index, %byte: i8) {{
      {}
      return
    }})",
                     body);
}

/// The carried value is the index of the loop around, so unrolling in any way reveals that.
constexpr std::string_view kCarriesAnIndex = R"(
  affine.for %i = 0 to 8 {
    %r = affine.for %j = 0 to 2 iter_args(%loose = %i) -> index {
      %use = affine.apply #twice()[%loose]
      affine.store %use, %A[%j] : memref<8xindex>
      affine.yield %j : index
    }
  })";

/// Out of the loop of one trip, %x is a symbol, and so %loose a dimension.
constexpr std::string_view kLoadsInOneTrip = R"(
  affine.for %once = 0 to 1 {
    %x = affine.load %B[0] : memref<8xindex>
    affine.for %i = 0 to 8 {
      %loose = affine.apply #sum(%x, %i)
      %use = affine.apply #twice()[%loose]
      affine.store %use, %A[%i] : memref<8xindex>
    }
  })";

void checkExpandsUse(std::string_view body, const std::function<void(TestModule&)>& transform) {
  TestModule module(programAround(body));
  transform(module);
  CHECK(module.text().find("arith.muli") != std::string::npos);
}

void checkPassExpandsUse(std::string_view body, const std::vector<std::string>& flags) {
  std::vector<std::string> command{"opt", "-"};
  append(command, flags);
  CommandResult result = runCommand(command, programAround(body));
  CHECK_MESSAGE(result.status == 0, result.err);
  CHECK_MESSAGE(result.out.find("arith.muli") != std::string::npos, result.out);
}

}  // namespace

TEST_CASE("an apply whose symbol unrolling shows to be a loop index is expanded") {
  PassContext context;
  checkExpandsUse(kCarriesAnIndex, [](TestModule& m) { CHECK(!loopUnrollFull(m.loop("%j"))); });
  checkExpandsUse(kCarriesAnIndex, [&](TestModule& m) { unrollLoops(m.root(), {2}, context); });
  checkExpandsUse(kCarriesAnIndex, [&](TestModule& m) {
    CHECK(!loopUnrollJamByFactor(m.loop("%j").as<AffineForOp>(), 2, context));
  });
}

TEST_CASE("so is one after the loop, and one that an op unknown to minir feeds") {
  checkExpandsUse(R"(
    %opaque = "index.add"(%n, %n) : (index, index) -> index
    affine.for %i = 0 to 8 {
      %x = "index.add"(%opaque, %n) : (index, index) -> index
      %r = affine.for %j = 0 to 2 iter_args(%carried = %i) -> index {
        affine.yield %carried : index
      }
      %loose = affine.apply #sum(%x, %r)
      %use = affine.apply #twice()[%loose]
    })",
                  [](TestModule& m) { CHECK(!loopUnrollFull(m.loop("%j"))); });
}

TEST_CASE("an apply is expanded when an op that feeds it reaches the top of the function") {
  PassContext context;
  checkExpandsUse(kLoadsInOneTrip,
                  [](TestModule& m) { CHECK(!promoteIfSingleIteration(m.loop("%once"))); });
  checkExpandsUse(kLoadsInOneTrip, [](TestModule& m) { promoteSingleIterationLoops(m.root()); });
  checkExpandsUse(kLoadsInOneTrip, [&](TestModule& m) { normalizeLoops(m.root(), true, context); });
  checkPassExpandsUse(kLoadsInOneTrip, {"--affine-loop-invariant-code-motion"});
  checkExpandsUse(R"(
    affine.for %i = 0 to 8 {
      %x = arith.index_cast %byte : i8 to index
      %loose = affine.apply #sum(%x, %i)
      %use = affine.apply #twice()[%loose]
    })",
                  [&](TestModule& m) { moveLoopInvariantCode(m.loop("%i"), context.remarks); });
  checkExpandsUse(R"(
    affine.for %k = 0 to 8 {
      %x = affine.load %B[%k] : memref<8xindex>
      affine.for %i = 0 to 8 {
        %loose = affine.apply #sum(%x, %i)
        %use = affine.apply #twice()[%loose]
      }
      func.call @f(%A, %B, %n, %byte) : (memref<8xindex>, memref<8xindex>, index, i8) -> ()
    })",
                  [&](TestModule& m) {
                    context.force = true;
                    CHECK(!affineForOpBodySkew(m.loop("%k").as<AffineForOp>(), {0, 0, 1}, context));
                  });
}

TEST_CASE("an apply is expanded when its symbol is replaced by a loop index") {
  PassContext context;
  checkExpandsUse(
      R"(
    affine.for %i = 0 to 8 {
      affine.for %j = 0 to 8 {
        %r = affine.for %k = 0 to 8 iter_args(%loose = %i) -> index {
          %use = affine.apply #twice()[%loose]
          affine.yield %loose : index
        }
      }
    })",
      [&](TestModule& m) { CHECK(!coalesceLoops({&m.loop("%j"), &m.loop("%k")}, context)); });
  checkExpandsUse(R"(
    linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
        outs(%A : memref<8xindex>) {
    ^bb0(%old: index):
      %loose = linalg.index 0 : index
      %use = affine.apply #twice()[%loose]
      linalg.yield %use : index
    })",
                  [](TestModule& m) {
                    CHECK(linalgOpToLoops(*m.definer("%use").parentOp(), LoopDialect::Affine).ok());
                  });
  checkPassExpandsUse(R"(
    affine.for %i = 0 to 8 {
      affine.store %i, %B[0] : memref<8xindex>
      %loose = affine.load %B[0] : memref<8xindex>
      %use = affine.apply #twice()[%loose]
      affine.store %use, %A[%i] : memref<8xindex>
    })",
                      {"--affine-scalrep"});
}

TEST_CASE("an apply is expanded when the size that feeds it becomes a symbol") {
  constexpr std::string_view kSizeOfScratch = R"(
    %c0 = arith.constant 0 : index
    affine.for %i = 0 to 8 {
      %scratch = memref.alloca() : memref<4xindex>
      %x = memref.dim %scratch, %c0 : memref<4xindex>
      %loose = affine.apply #sum(%x, %i)
      %use = affine.apply #twice()[%loose]
      affine.store %use, %A[%i] : memref<8xindex>
    })";
  checkPassExpandsUse(kSizeOfScratch, {"--buffer-loop-hoisting"});
  checkPassExpandsUse(kSizeOfScratch, {"-e", "hoist %scratch"});

  checkPassExpandsUse(R"(
    %c0 = arith.constant 0 : index
    affine.for %i = 0 to 8 {
      %row = memref.alloc(%i) : memref<?xindex>
      %loose = memref.dim %row, %c0 : memref<?xindex>
      %use = affine.apply #twice()[%loose]
      memref.dealloc %row : memref<?xindex>
    })",
                      {"--force", "-e", "to-stack %row"});
}

TEST_CASE("a loop stays as it is if a map relies on its result being a symbol") {
  TestModule module(programAround(R"(
    affine.for %i = 0 to 8 {
      %r = affine.for %j = 0 to 2 iter_args(%sum = %n) -> index {
        %next = arith.addi %sum, %i : index
        affine.yield %next : index
      }
      %at = arith.subi %r, %n : index
      affine.store %n, %A[symbol(%at)] : memref<8xindex>
    })"));
  auto loop = module.loop("%j").as<AffineForOp>();
  PassContext context;
  for (const std::optional<Refusal>& refusal :
       {loopUnrollFull(*loop), loopUnrollJamByFactor(loop, 2, context),
        skewLoop(loop, module.value("%i"), 1, context)})
    CHECK(refusal.value_or(Refusal()).reason == "%r may no longer be an affine symbol afterwards");

  module.definer("%at").next()->erase();
  CHECK(!loopUnrollFull(*loop));
}

}  // namespace minir
