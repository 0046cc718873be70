// Large modules, which passes get in parts. The preset `threads` runs this under ThreadSanitizer.
#include "ir/module_parts.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "ir/diagnostic.h"
#include "ir/symbol_table.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

/// Functions that are each large enough for a part. The one at `place` starts with `extra`.
std::string largeFunctions(int count, int place = -1, std::string_view extra = "") {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += fmt::format("func.func @f{}(%A: memref<9xi8>) {{\n{}\n", index,
                        index == place ? extra : "");
    text += "affine.for %i = 1 to 9 {\n %x = affine.load %A[%i - 1] : memref<9xi8>\n";
    text += " %y = affine.load %A[%i - 1] : memref<9xi8>\n %z = arith.addi %x, %y : i8\n";
    text += " affine.store %z, %A[%i] : memref<9xi8>\n}\n";
    for (int op = 0; op < 1024; ++op) text += fmt::format("%{} = arith.constant 1 : i8\n", op);
    text += "return\n}\n";
  }
  return text;
}

/// As in "f0 f1, f2".
std::string describeParts(const std::string& text) {
  TestModule module(text);
  std::string before = module.text();
  std::vector<std::string> described;
  {
    ModuleParts parts(module.root());
    for (Operation* part : parts.all()) {
      std::vector<std::string_view> names;
      for (Operation& op : part->region().front().ops()) names.push_back(symbolName(op).value());
      described.push_back(joined(names, " "));
    }
  }
  CHECK((module.text() == before));
  return joined(described);
}

int64_t countLinesWith(const std::string& text, std::string_view words) {
  return std::ranges::count_if(
      linesOf(text), [&](std::string_view line) { return line.find(words) != line.npos; });
}

}  // namespace

TEST_CASE("a module is cut only where no reference crosses") {
  CHECK(describeParts(largeFunctions(5)) == "f0, f1, f2, f3, f4");
  CHECK(describeParts(largeFunctions(6, 1, "call @f3(%A) : (memref<9xi8>) -> ()")) ==
        "f0, f1 f2 f3, f4, f5");
  CHECK(describeParts(largeFunctions(6, 4, R"("other.op"() {to = [@f0::@f3]} : () -> ())")) == "");
  CHECK(describeParts(largeFunctions(6, 4, R"("other.op"() {to = [@out::@f3]} : () -> ())")) ==
        "f0, f1, f2, f3 f4, f5");
  CHECK(describeParts("memref.global @g : memref<i8>\n" +
                      largeFunctions(5, 1, "%g = memref.get_global @g : memref<i8>")) ==
        "g f0 f1, f2, f3, f4");
}

TEST_CASE("a module stays whole if it is small, or holds more than symbols") {
  CHECK(describeParts(largeFunctions(3)) == "");
  CHECK(describeParts(largeFunctions(5) + R"("other.op"() : () -> ())") == "");
  CHECK(describeParts(largeFunctions(5) + R"(affine.for %i = 0 to 4 {} {sym_name = "s"})") == "");
}

TEST_CASE("threads in a pass count refusals and merged ops, and warn once") {
  CommandResult result =
      runCommand({"opt", "--affine-parallelize", "--affine-loop-unroll=unroll-full-threshold=2",
                  "--cse", "--mlir-timing"},
                 largeFunctions(13));
  CHECK(result.status == 0);
  CHECK(countLinesWith(result.err, "remark: cannot parallelize") == 10);
  CHECK(countLinesWith(result.err, "3 more refusals") == 1);
  CHECK(countLinesWith(result.err, "warning: `unroll-full-threshold`") == 1);
  // A load in each of the four copies of a body.
  CHECK(countLinesWith(result.err, fmt::format("ops merged: {}", 13 * 4)) == 1);
}

TEST_CASE("threads in a pass share the limit on new ops, and pass it at the same place") {
  std::string text = largeFunctions(9);
  std::vector<std::string> words = {"opt", "--affine-loop-unroll", "--max-new-ops=50"};
  CommandResult shared = runCommand(words, text);
  CHECK(shared.status == 1);
  CHECK(countLinesWith(shared.err, "the ops that one pass may create, 50") == 1);
  words.emplace_back("--mlir-disable-threading");
  CHECK(runCommand(words, text).err == shared.err);
}

}  // namespace minir
