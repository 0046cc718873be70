// Verifying and printing on several threads. The preset `threads` runs this under ThreadSanitizer.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "ir/dialects/func.h"
#include "ir/op_definition.h"
#include "ir/threads.h"
#include "ir/verifier.h"
#include "parser/parser.h"
#include "parser/printer.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

/// Calls, clashing names, blocks, an alias, and ops whose verifiers and printers make attributes.
std::string manyFunctions(int count) {
  std::string text = "#next = affine_map<(i) -> (i + 1)>\n";
  for (int index = 0; index < count; ++index)
    text += fmt::format(R"(func.func @f{0}(%A: memref<{1}x{1}xf32>, %n: index) {{
  %B = memref.alloc() {{alignment = 64}} : memref<{1}x{1}xf32>
  linalg.matmul ins(%A, %A : memref<{1}x{1}xf32>, memref<{1}x{1}xf32>) outs(%B : memref<{1}x{1}xf32>)
  affine.for %i = 0 to %n {{
    %j = affine.apply #next(%i)
    %x = affine.load %A[%i, %j] {{tag = {0}}} : memref<{1}x{1}xf32>
  }}
  cf.br ^last
^last:
  %x:2 = "other.pair"() : () -> (i32, i32)
  call @f{0}(%B, %n) : (memref<{1}x{1}xf32>, index) -> ()
  return
}}
)",
                        index, index % 7 + 2);
  return text;
}

std::string oneLongFunction(int count) {
  std::string text = "func.func @long(%v0: index) -> index {\n";
  for (int index = 0; index < count; ++index)
    text += fmt::format("  %v{} = affine.apply affine_map<()[s] -> (s + 1)>()[%v{}]\n", index + 1,
                        index);
  return text + fmt::format("  return %v{} : index\n}}\n", count);
}

constexpr int kManyFunctions = 2'000;
constexpr int kManyOps = 25'000;

bool isSharedAmongThreads(const Region& region) {
  return shareAmongThreads(region, [](Worker& worker) {
    while (worker.takeRun()) continue;
  });
}

struct OwnThreadOp : OpHandle {
  static constexpr std::string_view kName = "test.own";
};
struct OwnThreadDef final : OpDef<OwnThreadOp> {
  OpSpec spec() const override { return {.summary = "Does nothing."}; }
};

}  // namespace

TEST_CASE("threads print what one thread does") {
  for (const std::string& source : {manyFunctions(kManyFunctions), oneLongFunction(kManyOps)}) {
    TestModule module(source);
    for (PrintOptions options : {PrintOptions{}, {.renumber = true}, {.generic = true}}) {
      module.context().setThreads(3);
      std::string shared = toString(module.root(), options);
      module.context().setThreads(1);
      CHECK((shared == toString(module.root(), options)));
    }
  }
}

TEST_CASE("threads that make the same attribute get the same one, and so does a later request") {
  TestModule module(oneLongFunction(kManyOps));
  Context& context = module.context();
  context.setThreads(3);
  OpMap<size_t> places;
  std::vector<Attr> made;
  for (Operation& op : module.function("@long").region().front().ops()) {
    places[&op] = made.size();
    made.emplace_back();
  }
  auto attrFor = [&](size_t place) { return StringAttr::get(context, std::to_string(place % 99)); };
  REQUIRE(shareAmongThreads(module.function("@long").region(), [&](Worker& worker) {
    while (worker.takeRun())
      while (Operation* op = worker.takeOp())
        made[*places.findShared(op)] = attrFor(*places.findShared(op));
  }));
  size_t numRight = 0;
  for (size_t place = 0; place < made.size(); ++place) numRight += made[place] == attrFor(place);
  CHECK(numRight == made.size());
}

TEST_CASE("threads report the first of several faults") {
  Context context(testRegistry().ops);
  context.setThreads(3);
  OrError<ParsedModule> parsed = parseSource(context, "a.mlir", manyFunctions(kManyFunctions));
  REQUIRE(parsed.ok());
  REQUIRE(isSharedAmongThreads(parsed->module->region()));
  // From the back, so that each new fault is the first.
  std::vector<CallOp> calls = collect<CallOp>(*parsed->module);
  for (size_t index : {1'999, 1'200, 700, 400, 0}) {
    calls[index]->setOperands({});
    std::optional<Diagnostic> fault = verify(*parsed->module);
    CHECK((fault && fault->loc == calls[index].loc()));
  }
}

TEST_CASE("threads stop at a write that fails, and pass its exception on") {
  TestModule module(manyFunctions(kManyFunctions));
  std::string whole = toString(module.root()), written;
  module.context().setThreads(3);
  auto write = [&](std::string_view piece) {
    if (written.size() > whole.size() / 3) throw std::runtime_error("the disk is full");
    written += piece;
  };
  CHECK_THROWS_WITH(print(module.root(), {}, write), "the disk is full");
  CHECK(whole.starts_with(written));
  CHECK((toString(module.root()) == whole));
}

TEST_CASE("threads have the stack for the deepest nesting") {
  std::string nest;
  for (int depth = 0; depth < 990; ++depth) nest += "scf.if %c {";
  nest += std::string(990, '}');
  std::string source = "func.func @deep(%c: i1) {";
  for (int count = 0; count < 12; ++count) source += nest;
  TestModule module(source + "return }");
  module.context().setThreads(2);
  REQUIRE(isSharedAmongThreads(module.function("@deep").region()));
  CHECK(!verify(module.root()));
  size_t bytes = 0;
  print(module.root(), {}, [&](std::string_view piece) { bytes += piece.size(); });
  CHECK(bytes > source.size());
}

TEST_CASE("threads are used for a user's op only if it allows them") {
  for (bool allows : {false, true}) {
    Registry registry = builtinRegistry();
    registry.ops.add<OwnThreadDef>();
    if (allows) registry.ops.allowThreads(OwnThreadOp::kName);
    TestModule module(oneLongFunction(kManyOps) + "\"test.own\"() : () -> ()", registry);
    module.context().setThreads(2);
    CHECK(isSharedAmongThreads(module.function("@long").region()) == allows);
  }
}

TEST_CASE("threads need a new promise once a user has given a model to an op of minir") {
  struct OwnInterface {
    enum : unsigned { kSlot = kFirstUserInterfaceSlot };
  };
  Registry registry = builtinRegistry();
  registry.ops.attach<OwnInterface, OwnInterface>("arith.addi");
  TestModule module(oneLongFunction(kManyOps), registry);
  module.context().setThreads(2);
  CHECK(!isSharedAmongThreads(module.function("@long").region()));
  registry.ops.allowThreads("arith.addi");
  CHECK(isSharedAmongThreads(module.function("@long").region()));
}

}  // namespace minir
