#include <doctest/doctest.h>

#include <cmath>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "ir/attributes.h"
#include "ir/float_format.h"
#include "tests/support/test_module.h"

using namespace minir;

TEST_CASE("every 16-bit float converts to a double and back unchanged") {
  for (FloatFormat format : {FloatFormat::F16, FloatFormat::BF16}) {
    int changed = 0;
    for (uint64_t bits = 0; bits < 0x10000; ++bits) {
      double value = floatFromBits(format, bits);
      if (!std::isnan(value) && floatToBits(format, value) != bits) ++changed;
    }
    CHECK(changed == 0);
  }
}

TEST_CASE("narrowing a double rounds once, with ties to even") {
  CHECK(floatToBits(FloatFormat::F16, 2049) == floatToBits(FloatFormat::F16, 2048));
  CHECK(floatToBits(FloatFormat::F16, 2051) == floatToBits(FloatFormat::F16, 2052));
  // Going through f32 would make this a tie, and round it down.
  CHECK(floatToBits(FloatFormat::F16, 2049.00000001) == floatToBits(FloatFormat::F16, 2050));
  CHECK(floatToBits(FloatFormat::F16, 65519) == 0x7BFF);
  CHECK(floatToBits(FloatFormat::F16, 65520) == 0x7C00);
  CHECK(floatToBits(FloatFormat::F16, std::ldexp(1.0, -24)) == 1);
  CHECK(floatToBits(FloatFormat::F16, -std::ldexp(1.0, -25)) == 0x8000);
  CHECK(floatToBits(FloatFormat::BF16, 1.0) == 0x3F80);
}

TEST_CASE("a float is written with six digits, all its digits, or its bits") {
  TestModule module("");
  Type f64 = FloatType::get(module.context(), "f64");
  CHECK(FloatAttr::get(f64, -0.0).str() == "-0.000000e+00 : f64");
  CHECK(FloatAttr::get(f64, 0.1).str() == "1.000000e-01 : f64");
  CHECK(FloatAttr::get(f64, 1.0 / 3).str() == "0.33333333333333331 : f64");
  CHECK(FloatAttr::get(f64, 1.23456789e20).str() == "1.23456789E+20 : f64");
  CHECK(FloatAttr::get(f64, 123456789).str() == "0x419D6F3454000000 : f64");
  CHECK(FloatAttr::get(f64, INFINITY).str() == "0x7FF0000000000000 : f64");
}

TEST_CASE("random floats of each format survive printing and parsing bit for bit") {
  TestModule module("");
  std::mt19937_64 random(1);
  for (const char* name : {"f16", "bf16", "f32", "f64"}) {
    FloatType type = FloatType::get(module.context(), name);
    std::vector<Attr> numbers(2000);
    for (Attr& number : numbers)
      number = FloatAttr::fromBits(type, random() >> (64 - type.width()));

    TestModule reread("%x = \"test.op\"() {all = " +
                      ArrayAttr::get(module.context(), numbers).str() + "} : () -> i1");
    auto bitsOf = [](Attr number) { return number.as<FloatAttr>().bits(); };
    CHECK(mapToVector(reread.definer("%x").attr("all").as<ArrayAttr>().elements(), bitsOf) ==
          mapToVector(numbers, bitsOf));
  }
}
