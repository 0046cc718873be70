// Sizes, casts, the types of views, and what the ops on memrefs and tensors fold to.
#include "ir/dialects/shapes.h"

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

#include "ir/dialects/memref.h"
#include "ir/dialects/tensor.h"
#include "ir/interfaces/side_effects.h"
#include "ir/op_definition.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

/// A function with the arguments `%a` and `%b` of these types, and `%n`.
struct TwoShapes : TestModule {
  TwoShapes(const std::string& a, const std::string& b)
      : TestModule("func.func @f(%a: " + a + ", %b: " + b + ", %n: index) { return }") {}
  MemRefType memref(std::string_view name) const { return value(name)->type().as<MemRefType>(); }
  Builder builder() const { return Builder::atStart(*value("%a")->parentBlock()); }
};

TEST_CASE("a cast is always defined only if it claims nothing new") {
  auto isSafe = [](const std::string& from, const std::string& to) {
    TwoShapes types(from, to);
    CHECK(areCastCompatible(types.value("%a")->type(), types.value("%b")->type()));
    return isCastAlwaysDefined(types.value("%a")->type(), types.value("%b")->type());
  };
  CHECK(isSafe("tensor<4xf32>", "tensor<?xf32>"));
  CHECK(isSafe("memref<4xf32>", "memref<?xf32, strided<[?], offset: ?>>"));
  CHECK_FALSE(isSafe("tensor<*xf32>", "tensor<?xf32>"));
  CHECK_FALSE(isSafe("memref<?xf32>", "memref<4xf32>"));
  CHECK_FALSE(isSafe("memref<?x?xf32, strided<[?, 1]>>", "memref<?x?xf32>"));
}

TEST_CASE("a subview's type keeps the strides of the dimensions that remain") {
  TwoShapes types("memref<8x8xf32>", "memref<?xf32, strided<[16], offset: 11>>");
  Slice column{.offsets = {1, 3}, .sizes = {types.value("%n"), 1}, .strides = {2, 1}};
  MemRefType type = inferSubViewType(types.memref("%a"), column, {false, true});
  CHECK(type == types.memref("%b"));

  Builder builder = types.builder();
  SubViewOp view = SubViewOp::create(builder, type, types.value("%a"), column);
  CHECK(view.slice() == column);
  CHECK(view.droppedDims() == SmallVector<bool>{false, true});
  CHECK(knownSize(view->result(), 0)->value == types.value("%n"));
}

TEST_CASE("dimensions can be merged unless their strides rule it out") {
  TwoShapes types("memref<2x3xf32, strided<[4, 1]>>", "memref<2x3xf32, strided<[?, 1]>>");
  CHECK_FALSE(inferCollapsedType(types.memref("%a"), {{0, 1}}));
  CHECK(inferCollapsedType(types.memref("%b"), {{0, 1}}).str() == "memref<6xf32, strided<[1]>>");
  CHECK_FALSE(isGuaranteedCollapsible(types.memref("%b"), {{0, 1}}));
  CHECK(isGuaranteedCollapsible(types.memref("%b"), {{0}, {1}}));
}

TEST_CASE("splitting a dimension gives strides unless it is plainly contiguous") {
  TwoShapes types("memref<6xf32, strided<[2]>>", "memref<6xf32, strided<[1]>>");
  CHECK(inferExpandedType(types.memref("%a"), {2, 3}, {{0, 1}}).str() ==
        "memref<2x3xf32, strided<[6, 2]>>");
  CHECK(inferExpandedType(types.memref("%b"), {2, 3}, {{0, 1}}).str() == "memref<2x3xf32>");
}

TEST_CASE("ops that are built, and not parsed, verify") {
  TwoShapes module("tensor<?x?xf32>", "tensor<?xf32>");
  Builder builder = module.builder();
  Value* a = module.value("%a");
  Value* n = module.value("%n");
  auto type = MemRefType::get({kDynamic, kDynamic}, a->type().elementTypeOrSelf());

  InsertSliceOp::create(builder, module.value("%b"), a,
                        {.offsets = {0, n}, .sizes = {1, n}, .strides = {1, 1}});
  Value* buffer = AllocOp::create(builder, type, getDynamicSizes(builder, a))->result();
  Value* flat = MemRefCollapseShapeOp::create(builder, type.withShape({kDynamic}), buffer, {{0, 1}})
                    ->result();
  MemRefExpandShapeOp::create(builder, type, flat, {{0, 1}}, getMixedSizes(builder, buffer));

  CHECK(module.text().find("[0, %n] [1, %n] [1, 1]") != std::string::npos);
  CHECK(module.count("tensor.dim") == 2);
  CHECK_MESSAGE(module.count("memref.dim") == 0, "the buffer has the sizes that it was given");
}

TEST_CASE("an op on tensors folds only to what it certainly equals") {
  TestModule module(R"(
    func.func @f(%t: tensor<?x?xi32>, %n: index, %x: i32, %y: i32) {
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %list = tensor.from_elements %x, %y : tensor<2xi32>
      %second = tensor.extract %list[%c1] : tensor<2xi32>
      %outside = tensor.extract %list[%c2] : tensor<2xi32>
      %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
      %six = tensor.extract %table[%c1, %c2] : tensor<2x3xi32>
      %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
      %other = tensor.expand_shape %flat [[0, 1]] output_shape [%n, %n]
          : tensor<?xi32> into tensor<?x?xi32>
      %again = tensor.collapse_shape %other [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
      %size = tensor.dim %other, %c1 : tensor<?x?xi32>
      %all = tensor.extract_slice %other[0, 0] [%n, %n] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
      %some = tensor.extract_slice %t[0, 0] [%n, %n] [1, 1] : tensor<?x?xi32> to tensor<?x?xi32>
      %same = tensor.insert_slice %some into %t[0, 0] [%n, %n] [1, 1]
          : tensor<?x?xi32> into tensor<?x?xi32>
      return
    })");
  auto fold = [&](std::string_view name) -> std::string {
    Operation& op = module.definer(name);
    FoldResult result = op.kind().definition->foldOp(op);
    if (!result) return "";
    return result.value ? result.value->label() : result.constant.str();
  };
  CHECK(fold("%second") == "%y");
  CHECK(fold("%six") == "6 : i32");
  CHECK(fold("%again") == "%flat");
  CHECK(fold("%size") == "%n");
  CHECK(fold("%all") == "%other");
  CHECK(fold("%same") == "%t");
  for (std::string_view name : {"%outside", "%other", "%some"}) CHECK(fold(name).empty());

  auto isSafe = [&](std::string_view name) {
    return module.definer(name).as<MayTrap>()->isAlwaysDefined(module.definer(name));
  };
  for (std::string_view name : {"%second", "%flat", "%size"}) CHECK(isSafe(name));
  for (std::string_view name : {"%outside", "%other", "%some"}) CHECK_FALSE(isSafe(name));
}

}  // namespace
}  // namespace minir
