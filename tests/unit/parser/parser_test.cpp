#include "parser/parser.h"

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "ir/affine_map.h"
#include "ir/limits.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

std::string opWithAttr(std::string_view attr) {
  return fmt::format("%v = \"my.op\"() {{a = {}}} : () -> i1", attr);
}

/// The attribute as it is printed after reading.
std::string rereadAttr(std::string_view attr) {
  TestModule module(opWithAttr(attr));
  return module.definer("%v").attr("a").str();
}

/// The message without its place.
std::string parseFault(std::string_view text) {
  std::string message = errorOf(text);
  return message.substr(message.find(' ') + 1);
}

std::string attrFault(std::string_view attr) { return parseFault(opWithAttr(attr)); }

bool faultSays(std::string_view text, std::string_view part) {
  return errorOf(text).find(part) != std::string::npos;
}

std::string nestedText(std::string_view open, std::string_view core, std::string_view close,
                       unsigned levels) {
  std::string text;
  for (unsigned level = 0; level < levels; ++level) text += open;
  text += core;
  for (unsigned level = 0; level < levels; ++level) text += close;
  return text;
}

constexpr std::string_view kParserSample = R"(#map = affine_map<(i)[n] -> (i * 2 + n)>
!buffer = memref<4x?xf32, strided<[?, 1], offset: 2>, 3>
func.func @f(%A: !buffer, %n: index) -> f32 attributes {d = dense<[[1.5], [2.]]> : tensor<2x1xf16>} {
  %r:2 = "my.op"(%n) <{p = #my.attr<"x>", #map>}> ({
  ^entry(%x: vector<[4]xi8> loc(#late)):
    "my.end"()[^next] : () -> ()
  ^next:
    "my.end"() {s = @a::@"b c", v = array<i8: -1>} : () -> ()
  }) : (index) -> (index, !my.type<3>)
  %v = affine.load %A[1, symbol(%n) floordiv 2] : !buffer  // The end.
  return %v : f32 loc(fused<1>["a":1:2 to :3, callsite("f" at unknown)])
}
#late = loc("b.c":3:4)
)";

TEST_CASE("an integer has to fit its type, signed or unsigned") {
  CHECK(rereadAttr("255 : i8") == "-1 : i8");
  CHECK(rereadAttr("-128 : si8") == "-128 : si8");
  CHECK(rereadAttr("0xFFFFFFFFFFFFFFFF : ui64") == "18446744073709551615 : ui64");
  CHECK(rereadAttr("-9223372036854775808 : index") == "-9223372036854775808 : index");
  CHECK(attrFault("256 : i8") == "this number does not fit in `i8`, which holds -128 to 255");
  CHECK(attrFault("128 : si8") == "this number does not fit in `si8`, which holds -128 to 127");
  CHECK(attrFault("-1 : ui8") == "this number does not fit in `ui8`, which holds 0 to 255");
  CHECK(faultSays(opWithAttr("18446744073709551616"), "does not fit in `i64`"));
}

TEST_CASE("a float is read to the bit") {
  auto bitsOf = [](std::string_view attr) {
    TestModule module(opWithAttr(attr));
    return module.definer("%v").attr("a").as<FloatAttr>().bits();
  };
  CHECK(bitsOf("0x7FC00001 : f32") == 0x7FC00001);
  CHECK(bitsOf("-0.0 : f16") == 0x8000);
  CHECK(bitsOf("0.1") == 0x3FB999999999999A);
  CHECK(bitsOf("4.9e-324") == 1);
  CHECK(bitsOf("1.e999 : f32") == 0x7F800000);
  CHECK(bitsOf("1.e-999") == 0);
  CHECK(attrFault("2 : f32") == "a value of `f32` needs a `.`; did you mean `2.0`?");
}

TEST_CASE("hexadecimal elements mean the same as written ones") {
  CHECK(rereadAttr(R"(dense<"0x0100FFFF"> : tensor<2xi16>)") == "dense<[1, -1]> : tensor<2xi16>");
  CHECK(rereadAttr(R"(dense<"0x0700"> : tensor<9xi16>)") == "dense<7> : tensor<9xi16>");
  CHECK(rereadAttr(R"(dense<"0x05"> : vector<3xi1>)") ==
        "dense<[true, false, true]> : vector<3xi1>");
  CHECK(faultSays(opWithAttr(R"(dense<"0x010203"> : tensor<2xi16>)"), "has 3 bytes"));
}

TEST_CASE("elements are checked against the shape of their type") {
  CHECK(attrFault("dense<[[1, 2], [3]]> : tensor<2x2xi8>") ==
        "this list has 1 entry, but dimension 1 of `tensor<2x2xi8>` has size 2");
  CHECK(attrFault("dense<[1, 2]> : tensor<2x1xi8>") ==
        "the elements of `tensor<2x1xi8>` must be inside 2 levels of brackets");
  CHECK(rereadAttr("dense<> : tensor<0x3xi8>") == "dense<> : tensor<0x3xi8>");
}

TEST_CASE("a shape is not mistaken for a hexadecimal number, and may have spaces") {
  CHECK(rereadAttr("tensor<0x0xf32>") == "tensor<0x0xf32>");
  CHECK(rereadAttr("memref<2 x ? x bf16>") == "memref<2x?xbf16>");
  CHECK(rereadAttr("vector<2x[4]xindex>") == "vector<2x[4]xindex>");
}

TEST_CASE("types that begin alike are told apart") {
  std::string types = R"([tensor<2xi1, "a>b">, tensor<2xi1, "a>c">, tensor<2xi1, "a>b">])";
  CHECK(rereadAttr(types) == types);
}

TEST_CASE("affine operators bind as in arithmetic, and a minus sign tightest") {
  TestModule module(
      opWithAttr("affine_map<(x)[n] -> (-x floordiv 2, n - x - 1, 1 + x mod 4 * n)>"));
  auto map = module.definer("%v").attr("a").as<AffineMap>();
  CHECK(evaluate(map.result(0), {7}, {10}) == -4);
  CHECK(evaluate(map.result(1), {7}, {10}) == 2);
  CHECK(evaluate(map.result(2), {7}, {10}) == 31);
  CHECK(attrFault("affine_map<(x, y) -> (x * y)>") ==
        "not affine: both sides of `*` depend on a dimension");
}

TEST_CASE("an alias inside another dialect's text is written out") {
  TestModule module("!t = i8\n#n = 3 : !t\n" +
                    opWithAttr(R"(#my.attr<#n, (!t)->!t, "#n", #other>)"));
  CHECK(module.definer("%v").attr("a").str() == R"(#my.attr<3 : i8, (i8)->i8, "#n", #other>)");
}

TEST_CASE("a property may be written in either dictionary, and its default is no property") {
  TestModule module(R"(
    %a = "arith.constant"() {value = 1.0 : f32, extra} : () -> f32
    %b = "arith.negf"(%a) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32)");
  CHECK(module.definer("%a").property(0).is<FloatAttr>());
  CHECK(module.definer("%a").attrs().size() == 1);
  CHECK(!module.definer("%b").property(0));
}

TEST_CASE("a use before the definition becomes a use of the definition") {
  TestModule module(R"(
    %user = "my.use"(%pair#1, %pair) : (i8, i1) -> i1
    %one, %pair:2 = "my.def"() : () -> (i64, i1, i8))");
  CHECK(module.definer("%user").operand(0) == module.definer("%one").result(2));
  CHECK(module.definer("%user").operand(1) == module.definer("%one").result(1));
}

TEST_CASE("an op whose operand is defined in its own region is rejected") {
  CHECK(errorOf("scf.if %c { %c = arith.constant true }") ==
        "1:8: `%c` is used outside the region that defines it");
}

TEST_CASE("a region in a block that never runs still has to define a value before using it") {
  CHECK(faultSays(R"(func.func @f() {
    return
  ^dead:
    affine.for %i = 0 to 2 {
      "my.use"(%c) : (i1) -> ()
      %c = arith.constant true
    }
    return
  })",
                  "not defined on every path"));
}

TEST_CASE("a zero byte in an op's name is refused, escaped or not") {
  for (const std::string& zero : {std::string("\\00"), std::string(1, '\0')})
    CHECK(faultSays("\"my." + zero + "op\"() : () -> ()", "zero byte"));
}

TEST_CASE("an op that stops short is reported on its own line") {
  CHECK(errorOf("%a = \"my.op\"()  // No type.\n\n%b = arith.constant true") ==
        "1:15: expected `:`, but the line ends and `%b` follows");
}

TEST_CASE("old spellings of maps, layouts and aliases, and C's floats, get the present one") {
  CHECK(faultSays("#map = (d0) -> (d0 + 1)", "affine_map<...>"));
  CHECK(faultSays("!t = memref<4xf32, offset: 0, strides: [1]>", "strided<"));
  CHECK(faultSays("!t = type i32", "without `type`"));
  CHECK(faultSays("#a = 1e-3 : f32", "needs a `.` before its exponent"));
}

TEST_CASE("a result number does not reach into the next name's results") {
  CHECK(errorOf("%a, %b = \"my.def\"() : () -> (i1, i1)\n\"my.use\"(%a#1) : (i1) -> ()") ==
        "2:10: there is no `%a#1`: `%a` names 1 value, counted from 0");
}

TEST_CASE("a function does not see the names around it") {
  CHECK(errorOf("%c = arith.constant true\nfunc.func @f() -> i1 { return %c : i1 }") ==
        "2:31: `%c` cannot be used here, in an op that is isolated from above");
}

TEST_CASE("thousands of names come and go with their region") {
  std::string definitions;
  for (int index = 0; index < 3000; ++index)
    definitions += fmt::format("%v{} = \"my.op\"(%outer) : (i1) -> i1\n", index);
  CHECK(errorOf(fmt::format("%outer = arith.constant true\n"
                            "\"my.op\"() ({{ {0} }}, {{ {0} }}) : () -> ()\n{0}",
                            definitions)) == "");
}

TEST_CASE("old and misspelt op names get the present one") {
  CHECK(parseFault("func @f() {}") == "unknown op `func`; did you mean `func.func`?");
  CHECK(parseFault("%0 = addf %a, %b") == "unknown op `addf`; did you mean `arith.addf`?");
  CHECK(parseFault("std.alloc()") == "unknown op `std.alloc`; did you mean `memref.alloc`?");
  CHECK(parseFault("loop.for") == "unknown op `loop.for`; did you mean `scf.for`?");
  CHECK(parseFault("sexti") == "unknown op `sexti`; did you mean `arith.extsi`?");
  CHECK(parseFault("retrun") == "unknown op `retrun`; did you mean `func.return`?");
  CHECK(parseFault("afine.for") == "unknown op `afine.for`; did you mean `affine.for`?");
  CHECK(parseFault("ptr.load") == "unknown op `ptr.load`");
}

TEST_CASE("misspelt types, aliases and blocks get a suggestion") {
  CHECK(parseFault("!t = memerf<4xf32>").ends_with("did you mean `memref`?"));
  CHECK(parseFault("!t = tensor<4xfloat>").ends_with("did you mean `f32`?"));
  CHECK(parseFault("#tile = 1\n#b = #tiel").ends_with("did you mean `#tile`?"));
  CHECK(parseFault("func.func @f() { cf.br ^exti ^exit: return }").ends_with("mean `^exit`?"));
}

TEST_CASE("what is left out is called so") {
  for (std::string_view attr : {"distinct[0]<1>", "1 : i128", "1.0 : f80", "array<f128: 1.0>",
                                "dense<1.0> : tensor<2xf8E5M2>"})
    CHECK(faultSays(opWithAttr(attr), "left out"));
  CHECK(faultSays("ML\xEFR\x0D", "bytecode is left out"));
}

TEST_CASE("nesting works up to the limit, and past it the error names the limit") {
  auto regions = [](unsigned n) { return nestedText("\"my.op\"() ({", "", "}) : () -> ()", n); };
  auto arrays = [](unsigned n) { return "#a = " + nestedText("[", "", "]", n); };
  auto tuples = [](unsigned n) { return "!t = " + nestedText("tuple<", "", ">", n); };
  auto parentheses = [](unsigned n) {
    return "#m = affine_map<(d) -> (" + nestedText("(", "d", ")", n) + ")>";
  };
  auto check = [](auto textOfDepth) {
    CHECK(errorOf(textOfDepth(kMaxNesting)) == "");
    CHECK(faultSays(textOfDepth(kMaxNesting + 1), "limit of 1000"));
  };
  check(regions);
  check([&](unsigned n) { return "module {" + regions(n) + "}"; });
  check(arrays);
  check(tuples);
  check(parentheses);
  std::string sum =
      "#m = affine_map<(a, b) -> (" + nestedText("a mod 2 + b + ", "a", "", 900) + ")>";
  CHECK(faultSays(sum, "limit of 1000"));
  CHECK(errorOf(sum).starts_with("1:"));
}

TEST_CASE("aliases that double at each step are stopped") {
  auto doubling = [](fmt::format_string<int&> uses) {
    std::string text = "!t0 = i1\n";
    for (int step = 0; step < 100; ++step)
      text += fmt::format("!t{} = {}\n", step + 1, fmt::format(uses, step));
    return text;
  };
  CHECK(faultSays(doubling("tuple<!t{0}, !t{0}>"), "limit of 64 MiB"));
  CHECK(faultSays(doubling("!my.pair<!t{0}, !t{0}>"), "limit of 64 MiB"));
}

TEST_CASE("line endings, tabs, a byte-order mark and accents in comments change nothing") {
  std::string untidy = "\xEF\xBB\xBF// Caf\xC3\xA9, caf\xE9\n";
  for (char c : kParserSample.substr(0, kParserSample.size() - 1)) {
    if (c == '\n') untidy += "\t\r";
    untidy += c;
  }
  CHECK(TestModule(untidy).text() == TestModule(kParserSample).text());
}

TEST_CASE("a message has the same place whether lines end with LF, CRLF or a bare CR") {
  auto errorWith = [](std::string_view end) {
    return errorOf(
        fmt::format("// A comment{0}{0}func.func @f() {{{0}  return %x : i32{0}}}{0}", end));
  };
  CHECK(errorWith("\n").starts_with("4:10"));
  CHECK(errorWith("\r\n") == errorWith("\n"));
  CHECK(errorWith("\r") == errorWith("\n"));
  CHECK(errorOf("%a = arith.addi %b,\rreturn") ==
        "1:20: expected a value such as `%x`, but the line ends and `return` follows");
}

TEST_CASE("a bare CR in a string is one of its characters, as in MLIR") {
  CHECK(rereadAttr("\"a\rb\"") == R"("a\0Db")");
  CHECK(rereadAttr("\"\\t\r\"") == R"("\09\0D")");
}

TEST_CASE("text that is cut off or lacks a character is either read or rejected with a place") {
  auto isPlaced = [](const std::string& text) {
    std::string message = errorOf(text);
    return message.empty() || (message[0] >= '1' && message[0] <= '9');
  };
  for (size_t at = 0; at < kParserSample.size(); ++at) {
    CHECK(isPlaced(std::string(kParserSample.substr(0, at))));
    CHECK(isPlaced(std::string(kParserSample).erase(at, 1)));
  }
}

TEST_CASE("a part of a file is read without what follows it") {
  TestModule owner("");
  const SourceFile& file = owner.context().sources().add("parts.mlir", "!t = tuple<i1>");
  std::string_view part = std::string_view(file.text).substr(0, file.text.size() - 1);
  OrError<ParsedModule> parsed = parseModule(owner.context(), file, part);
  REQUIRE(!parsed.ok());
  CHECK(parsed.failure().message == "expected `>`, found the end of the input");
}

}  // namespace
}  // namespace minir
