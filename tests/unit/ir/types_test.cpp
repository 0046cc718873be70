#include "ir/types.h"

#include <doctest/doctest.h>

#include <optional>
#include <string>

#include "ir/attributes.h"
#include "ir/diagnostic.h"
#include "ir/limits.h"
#include "tests/support/test_module.h"

using namespace minir;

TEST_CASE("a layout is read as strides, however it is written") {
  auto stridesOf = [](const std::string& type) {
    return TestModule("%x = \"test.op\"() : () -> " + type)
        .value("%x")
        ->type()
        .as<MemRefType>()
        .stridedLayout();
  };
  CHECK(stridesOf("memref<2x?x4xf32>") == StridedLayout{0, {kDynamic, 4, 1}});
  CHECK(stridesOf("memref<2xf32, strided<[3], offset: ?>>") == StridedLayout{kDynamic, {3}});
  CHECK(stridesOf("memref<2x4xf32, affine_map<(i, j)[s] -> ((j + 2) * 3 + i * s)>>") ==
        StridedLayout{6, {kDynamic, 3}});
  CHECK(stridesOf("memref<8xf32, affine_map<(i) -> (i floordiv 2)>>") == std::nullopt);
}

TEST_CASE("an integer attribute keeps as many bits as its type has") {
  TestModule module("");
  Type i8 = IntegerType::get(module.context(), 8);
  CHECK(IntegerAttr::get(i8, 255) == IntegerAttr::get(i8, -1));
  CHECK(IntegerAttr::get(i8, -1).zeroExtended() == 255);
  CHECK(IntegerAttr::get(IntegerType::get(module.context(), 8, Signedness::Unsigned), -1).value() ==
        255);
}

TEST_CASE("equal dense elements are stored once") {
  TestModule module("");
  Type i16 = IntegerType::get(module.context(), 16);
  TensorType type = TensorType::get({3}, i16);
  Attr seven = IntegerAttr::get(i16, 7);
  Attr negative = IntegerAttr::get(i16, -2);
  CHECK(DenseElementsAttr::get(type, {seven, seven, seven}) ==
        DenseElementsAttr::get(type, {seven}));
  CHECK(DenseElementsAttr::get(type, {seven}).elementAt(2) == seven);
  CHECK(DenseElementsAttr::get(type, {seven, seven, negative}).elementAt(2) == negative);
}

TEST_CASE("a type may nest as deep as the limit, and no deeper") {
  TestModule module("");
  Type type = module.context().indexType();
  for (unsigned depth = 1; depth < kMaxNesting; ++depth)
    type = TupleType::get(module.context(), {type});
  CHECK_THROWS_AS(TupleType::get(module.context(), {type}), Error);
}
