#include <doctest/doctest.h>

#include "ir/dialects/affine.h"
#include "tests/support/test_module.h"
#include "transforms/buffers/independent.h"
#include "transforms/buffers/to_stack.h"

namespace minir {
namespace {

constexpr std::string_view kScratchProgram = R"(
  func.func @f(%n: index, %flag: i1) {
    %c1 = arith.constant 1 : index
    %a = memref.alloc()[%n] {alignment = 32} : memref<4xf32, strided<[1], offset: ?>>
    memref.dealloc %a : memref<4xf32, strided<[1], offset: ?>>
    %b = memref.alloc() : memref<4xf32>
    %c = memref.alloc() : memref<4xf32>
    %either = arith.select %flag, %b, %c : memref<4xf32>
    memref.dealloc %either : memref<4xf32>
    scf.for %i = %c1 to %n step %c1 {
      %varies = memref.alloca(%i) : memref<?xf32>
      %fixed = memref.alloca(%n) : memref<?xf32>
    }
    return
  })";

}  // namespace

TEST_CASE("allocToAlloca keeps alignment and layout symbols, and obeys the filter") {
  TestModule module(kScratchProgram);
  PassContext context;
  AllocOp alloc = module.definer("%a").as<AllocOp>();
  CHECK(!allocToAlloca(alloc, context, [](AllocOp, DeallocOp) { return false; }).ok());
  OrRefusal<AllocaOp> alloca = allocToAlloca(alloc, context);
  REQUIRE(alloca.ok());
  CHECK(alloca->symbols().front() == module.value("%n"));
  CHECK(alloca->alignment().as<IntegerAttr>().value() == 32);
  CHECK(module.count("memref.dealloc") == 1);
}

TEST_CASE("allocToAlloca does not take a dealloc that may be another buffer's") {
  TestModule module(kScratchProgram);
  PassContext context;
  CHECK(!allocToAlloca(module.definer("%b").as<AllocOp>(), context).ok());
  CHECK(module.count("memref.dealloc") == 2);
}

TEST_CASE("buildIndependentOp adds a subview, or returns an alloca that depends on nothing") {
  TestModule module(kScratchProgram);
  auto build = [&](std::string_view name) {
    return *buildIndependentOp(module.definer(name).as<AllocaOp>(), {module.value("%i")});
  };
  CHECK(build("%fixed") == module.value("%fixed"));
  CHECK(module.count("memref.alloca") == 2);
  CHECK(build("%varies")->definedBy<SubViewOp>().slice().sizes.front().value == module.value("%i"));
  CHECK(module.count("memref.alloca") == 3);
}

TEST_CASE("replaceWithIndependentOp puts a view of the largest buffer in the alloca's place") {
  TestModule module(R"(
    func.func @f(%x: f32) {
      affine.for %i = 1 to 5 {
        %m = memref.alloca(%i) : memref<?x2xf32>
        affine.store %x, %m[0, 1] : memref<?x2xf32>
      }
      return
    })");
  Value* index = module.value("%i");
  OrRefusal<Value*> part = replaceWithIndependentOp(module.first<AllocaOp>(), {index});
  REQUIRE(part.ok());
  CHECK(module.count("memref.alloca") == 1);
  CHECK(module.first<AllocaOp>().type().str() == "memref<4x2xf32>");
  CHECK((*part)->definedBy<SubViewOp>().slice().sizes.front().value == index);
  CHECK(module.first<AffineStoreOp>().buffer() == *part);
  CHECK(errorOf(module.text()) == "");
}

}  // namespace minir
