// What the scalar and affine ops fold to, and what the region ops say about their control flow.
#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "ir/dialects/affine.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/func.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/loop_like.h"
#include "ir/op_definition.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

std::string inFoldFunction(std::string_view body) {
  return fmt::format(R"(func.func @f(%i: i8, %j: i8, %n: index, %x: f32, %c: i1) {{
    %zero = arith.constant 0 : i8      %one = arith.constant 1 : i8
    %two = arith.constant 2 : i8       %seven = arith.constant 7 : i8
    %minus = arith.constant -1 : i8    %least = arith.constant -128 : i8
    %f0 = arith.constant 0.0 : f32     %negative0 = arith.constant -0.0 : f32
    %f300 = arith.constant 300.5 : f32 %nan = arith.constant 0x7FC00000 : f32
    %c5 = arith.constant 5 : index     %true = arith.constant true
    {}
    return
  }})",
                     body);
}

/// What `%r` folds to: a constant, the name of a value, or "".
std::string foldOf(std::string_view body) {
  TestModule module(inFoldFunction(body));
  Operation& op = module.definer("%r");
  FoldResult folded = op.kind().definition->foldOp(op);
  return folded.constant ? folded.constant.str() : folded.value ? folded.value->label() : "";
}

TEST_CASE("an inserted slice is read back as it was only if its stride cannot be zero") {
  auto readBack = [](std::string_view stride) {
    return foldOf(fmt::format(R"(%t = tensor.splat %i : tensor<8xi8>
      %p = tensor.from_elements %i, %j : tensor<2xi8>
      %u = tensor.insert_slice %p into %t[1] [2] [{0}] : tensor<2xi8> into tensor<8xi8>
      %r = tensor.extract_slice %u[1] [2] [{0}] : tensor<8xi8> to tensor<2xi8>)",
                              stride));
  };
  CHECK(readBack("%c5") == "%p");
  CHECK(readBack("0") == "");
  CHECK(readBack("%n") == "");
}

TEST_CASE("ops on constants fold to what they compute") {
  CHECK(foldOf("%r = arith.addi %least, %minus : i8") == "127 : i8");
  CHECK(foldOf("%r = arith.divui %minus, %two : i8") == "127 : i8");
  CHECK(foldOf("%r = arith.floordivsi %least, %seven : i8") == "-19 : i8");
  CHECK(foldOf("%r = arith.ceildivsi %least, %seven : i8") == "-18 : i8");
  CHECK(foldOf("%r = arith.shrsi %least, %seven : i8") == "-1 : i8");
  CHECK(foldOf("%r = arith.cmpi ult, %one, %minus : i8") == "true");
  CHECK(foldOf("%r = arith.extui %minus : i8 to i32") == "255 : i32");
  CHECK(foldOf("%r = arith.sitofp %true : i1 to f32") == "-1.000000e+00 : f32");
  CHECK(foldOf("%r = arith.fptosi %f300 : f32 to i16") == "300 : i16");
  CHECK(foldOf("%r = arith.cmpf une, %nan, %nan : f32") == "true");
  CHECK(foldOf("%r = arith.minimumf %f0, %negative0 : f32") == "-0.000000e+00 : f32");
  CHECK(foldOf("%r = math.round %f300 : f32") == "3.010000e+02 : f32");
  CHECK(
      foldOf("%s = arith.constant dense<3> : tensor<2xi8> %r = arith.muli %s, %s : tensor<2xi8>") ==
      "dense<9> : tensor<2xi8>");
  CHECK(foldOf("%r = affine.min affine_map<(d0) -> (d0 * 2, 12)>(%c5)") == "10 : index");
  CHECK(foldOf("%r = affine.max affine_map<(d0) -> (d0 * 2, 12)>(%c5)") == "12 : index");
}

TEST_CASE("what traps, is poison or is not exactly defined does not fold") {
  for (std::string_view body : {
           "%r = arith.divsi %one, %zero : i8",
           "%r = arith.divsi %least, %minus : i8",
           "%r = arith.divui %seven, %two exact : i8",
           "%r = arith.addi %least, %minus overflow<nsw> : i8",
           "%r = arith.subi %one, %two overflow<nuw> : i8",
           "%r = arith.shli %one, %least : i8",
           "%r = arith.fptosi %f300 : f32 to i8",
           "%r = arith.divf %f0, %f0 : f32",
           "%r = arith.truncf %f300 upward : f32 to bf16",
           "%r = math.sin %f300 : f32",
           "%r = affine.apply affine_map<(d0)[s0] -> (d0 floordiv (s0 - 5))>(%c5)[%c5]",
       }) {
    INFO(std::string(body));
    CHECK(foldOf(body) == "");
  }
}

TEST_CASE("identities fold only if they hold for every value") {
  CHECK(foldOf("%r = arith.addi %zero, %i : i8") == "%i");
  CHECK(foldOf("%r = arith.subi %zero, %i : i8") == "");
  CHECK(foldOf("%r = arith.subi %i, %i : i8") == "0 : i8");
  CHECK(foldOf("%r = arith.muli %i, %zero : i8") == "0 : i8");
  CHECK(foldOf("%s = arith.addi %i, %j : i8 %r = arith.subi %s, %i : i8") == "%j");
  CHECK(foldOf("%r = arith.cmpi sle, %i, %i : i8") == "true");
  CHECK(foldOf("%r = arith.select %true, %i, %j : i8") == "%i");
  CHECK(foldOf("%r = arith.addf %x, %negative0 : f32") == "%x");
  CHECK(foldOf("%r = arith.addf %x, %f0 : f32") == "");
  CHECK(foldOf("%r = arith.subf %x, %x : f32") == "");
  CHECK(foldOf("%s = arith.index_cast %i : i8 to index %r = arith.index_cast %s : index to i8") ==
        "%i");
  CHECK(foldOf("%s = arith.index_cast %n : index to i8 %r = arith.index_cast %s : i8 to index") ==
        "");
}

TEST_CASE("loops know how often they run, where that is a number") {
  auto tripsOf = [](std::string_view loop) {
    TestModule module(inFoldFunction(loop));
    return module.loop("%k").as<LoopLike>()->constantTripCount(module.loop("%k"));
  };
  CHECK(tripsOf("scf.for %k = %one to %minus step %two : i8 {}") == 0);
  CHECK(tripsOf("scf.for unsigned %k = %one to %minus step %two : i8 {}") == 127);
  CHECK(tripsOf("affine.for %k = %n to affine_map<()[s0] -> (s0 + 7)>()[%n] step 2 {}") == 4);
  CHECK(tripsOf("affine.for %k = 0 to min affine_map<()[s0] -> (s0, 7)>()[%n] {}") == std::nullopt);
  CHECK(tripsOf("affine.parallel (%k, %l) = (0, 1) to (3, symbol(%c5)) {}") == 12);
}

TEST_CASE("a constant condition leaves one feasible successor") {
  TestModule module(inFoldFunction(R"(
    scf.if %true {} else {}
    affine.if affine_set<(d0, d1) : (d0 >= 0, d1 - 6 >= 0)>(%n, %c5) {})"));
  auto entered = [](Operation& op) {
    return op.as<RegionBranch>()->feasibleSuccessors(op, BranchPoint::parent());
  };
  IfOp taken = module.first<IfOp>();
  CHECK(entered(*taken) == BranchPoints{BranchPoint::of(taken->region(0))});
  CHECK(entered(*module.first<AffineIfOp>()) == BranchPoints{BranchPoint::parent()});
}

TEST_CASE("an op that a handle creates is valid as it is") {
  TestModule module("func.func @f(%n: index, %c: i1, %m: memref<4xf32>) { return }");
  Builder builder = Builder::atStart(module.first<FuncOp>().body().front());
  Value* n = module.value("%n");
  Value* buffer = module.value("%m");
  AppliedMap zero = AppliedMap::constant(module.context(), 0);
  AppliedMap size = AppliedMap::ofSymbol(n);

  AffineParallelOp::create(builder, {zero, size}, {size, size}, {1, 2});
  AffineDmaStartOp::create(builder, buffer, zero, buffer, size, buffer, zero, n);
  AffineDmaWaitOp::create(builder, buffer, zero, n);
  AffineForOp::create(builder, 0, 4).setUpperBound(size);
  ParallelOp::create(builder, {n}, {n}, {indexConstant(builder, 1)});
  IfOp::create(builder, createCmpI(builder, IntPredicate::Sge, n, n));

  std::string text = module.text();
  CHECK(text.find("= (0, symbol(%n)) to (symbol(%n), symbol(%n)) step (1, 2)") !=
        std::string::npos);
  CHECK(text.find("affine.dma_start %m[0], %m[symbol(%n)], %m[0], %n :") != std::string::npos);
  CHECK(text.find("= 0 to %n {") != std::string::npos);
}

}  // namespace
}  // namespace minir
