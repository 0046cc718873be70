#include "transforms/loops/vectorize.h"

#include <doctest/doctest.h>

#include "ir/dialects/vector.h"
#include "tests/support/test_module.h"

namespace minir {

TEST_CASE(
    "a value varies if it depends on the loop's index, also through what an inner loop carries") {
  TestModule module(R"(
    func.func @f(%A: memref<64xi32>, %n: index, %x: i32) {
      affine.for %i = 0 to 16 step 2 {
        %thrice = affine.apply affine_map<(i)[n] -> (i * 3 + n floordiv 2)>(%i)[%n]
        %half = affine.apply affine_map<(i) -> (i floordiv 2)>(%i)
        %a = affine.load %A[%thrice] : memref<64xi32>
        %r:3 = affine.for %k = 0 to 4 iter_args(%late = %x, %early = %x, %never = %x) -> (i32, i32, i32) {
          %b = affine.load %A[%k] : memref<64xi32>
          affine.yield %early, %a, %b : i32, i32, i32
        }
        affine.for %triangle = 0 to affine_map<(i) -> (i)>(%i) {
        }
      }
      return
    })");
  Uniformity uniformity(module.loop("%i").as<AffineForOp>());

  CHECK(uniformity.strideOf(module.value("%thrice")) == 6);
  CHECK(uniformity.strideOf(module.value("%k")) == 0);
  CHECK(!uniformity.strideOf(module.value("%half")));
  CHECK(uniformity.varies(module.value("%late")));
  CHECK(!uniformity.varies(module.value("%never")));
  CHECK(uniformity.isShared(module.loop("%k")));
  CHECK(!uniformity.isShared(module.loop("%triangle")));
}

TEST_CASE("a dependence allows as many lanes as its distance, counted in iterations") {
  TestModule module(R"(
    func.func @f(%A: memref<99xi32>) {
      affine.for %i = 0 to 64 step 2 {
        %a = affine.load %A[%i] : memref<99xi32>
        %b = arith.addi %a, %a : i32
        affine.store %b, %A[%i + 6] : memref<99xi32>
      }
      return
    })");
  auto loop = module.first<AffineForOp>();
  PassContext context;

  CHECK(planVectorize(loop, {.lanes = 3}, context).ok());
  CHECK(planVectorize(loop, {.lanes = 4}, context).failure().kind == RefusalKind::Illegal);
}

TEST_CASE("only a row of whole bytes with a stride of 1 is loaded as one vector") {
  TestModule module(R"(
    func.func @f(%row: memref<8xi8>, %bits: memref<8xi1>, %gaps: memref<8xi8, strided<[2]>>) {
      affine.for %i = 0 to 8 {
        %a = affine.load %gaps[%i] : memref<8xi8, strided<[2]>>
        %b = affine.load %row[7 - %i] : memref<8xi8>
        %flag = affine.load %bits[%i] : memref<8xi1>
        %c = affine.load %row[%i] : memref<8xi8>
      }
      return
    })");
  PassContext context;
  OrRefusal<VectorizePlan> plan = planVectorize(module.first<AffineForOp>(), {.lanes = 4}, context);

  REQUIRE(plan.ok());
  CHECK(plan->numScattered == 3);
  CHECK(plan->treatments.lookup(&module.definer("%c")) == LaneTreatment::Contiguous);
}

TEST_CASE("with several sizes, the pass jams the loops around the vector loop") {
  TestModule module(R"(
    func.func @f(%A: memref<6x8xf32>, %x: f32) {
      affine.for %i = 0 to 6 {
        affine.for %j = 0 to 8 {
          affine.store %x, %A[%i, %j] : memref<6x8xf32>
        }
      }
      return
    })");
  PassContext context;
  vectorizeLoops(module.root(), {.sizes = {3, 4}}, context);

  CHECK(module.all<AffineVectorStoreOp>().size() == 3);
  CHECK(module.loop("%i").as<AffineForOp>().step() == 3);
}

TEST_CASE("the pass can be told which dimension the lanes run along") {
  TestModule module(R"(
    func.func @f(%A: memref<8x8xf32>) {
      affine.for %i = 0 to 8 {
        affine.for %j = 0 to 8 {
          %a = affine.load %A[%i, %j] : memref<8x8xf32>
          %b = arith.negf %a : f32
          affine.store %b, %A[%i, %j] : memref<8x8xf32>
        }
      }
      return
    })");
  PassContext context;
  vectorizeLoops(module.root(), {.sizes = {4}, .fastestVarying = 1}, context);

  CHECK(module.loop("%i").as<AffineForOp>().step() == 4);
  CHECK(module.loop("%j").as<AffineForOp>().step() == 1);
}

}  // namespace minir
