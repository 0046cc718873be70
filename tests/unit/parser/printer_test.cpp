#include "parser/printer.h"

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_module.h"

using namespace minir;

namespace {

bool printsText(const TestModule& module, std::string_view expected) {
  std::string text = module.text();
  INFO(text);
  CHECK(errorOf(text) == "");
  return text.find(expected) != std::string::npos;
}

}  // namespace

TEST_CASE("a clashing name gets a suffix that the source does not use") {
  TestModule module(R"(func.func @f(%x: i32) {
    %copy = arith.addi %x, %x : i32
    %x_1 = arith.addi %copy, %x : i32
    return
  })");
  module.value("%copy")->setName("x");
  CHECK(printsText(module, "%x_1 = arith.addi %x_2, %x"));
}

TEST_CASE("a clashing number and a missing name get fresh numbers") {
  TestModule module(R"(func.func @f(%5: i32) {
    %copy = arith.addi %5, %5 : i32
    %nameless = arith.addi %5, %5 : i32
    %6 = arith.addi %copy, %nameless : i32
    return
  })");
  module.value("%copy")->setName("5");
  module.value("%nameless")->setName(Name());
  CHECK(printsText(module, "%6 = arith.addi %7, %8"));
}

TEST_CASE("a constant without a name is named after its value") {
  TestModule module("%k = arith.constant 4 : index");
  module.value("%k")->setName(Name());
  CHECK(printsText(module, "%c4 = arith.constant 4"));
}

TEST_CASE("a nested value does not capture an earlier use of an outer one") {
  TestModule module(R"(
    "test.use"(%late) : (i1) -> ()
    "test.region"() ({ %inner = "test.inner"() : () -> i32 }) : () -> ()
    %late = "test.outer"() : () -> i1)");
  module.value("%inner")->setName("late");
  CHECK(printsText(module, "%late_1 = \"test.inner\""));
}

TEST_CASE("blocks of one name get distinct labels") {
  TestModule module(R"(func.func @f() {
    cf.br ^first
  ^first:
    cf.br ^second
  ^second:
    return
  })");
  Block& last = module.function("@f").region().back();
  last.setName(last.previous()->name());
  CHECK(printsText(module, "^bb1:  // pred: ^first"));
}

TEST_CASE("an observer is told true offsets, also past the first piece of the text") {
  struct Recorder : PrintObserver {
    void valueWritten(const Value& value, size_t begin, size_t end) override {
      mentions.push_back({&value, begin, end});
    }
    struct Mention {
      const Value* value;
      size_t begin, end;
    };
    std::vector<Mention> mentions;
  } recorder;
  std::string source;
  for (int index = 0; index < 3000; ++index)
    source += "%v" + std::to_string(index) + " = \"test.some_long_name\"() : () -> i1\n";
  TestModule module(source);

  std::string text = toString(module.root(), {}, recorder);
  REQUIRE(recorder.mentions.size() == 3000);
  for (auto [value, begin, end] : recorder.mentions)
    REQUIRE(text.substr(begin, end - begin) == value->label());
}
