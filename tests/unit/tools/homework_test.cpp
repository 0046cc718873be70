// The recipes of docs/extending.md for analyses, topics, rows and tests. Only public headers are
// used.
#include <doctest/doctest.h>

#include <set>

#include "analysis/control_flow/dataflow.h"
#include "analysis/control_flow/value_flow.h"
#include "ir/assumed_constants.h"
#include "ir/dialects/all.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/op_row.h"
#include "parser/parser.h"
#include "tools/module_facts.h"
#include "tools/render/diagnostics.h"
#include "tools/testing/test_module.h"

namespace minir::homework {
namespace {

using Buffers = std::set<Value*>;

/// The buffers that have been stored to on every path so far.
struct StoredBuffers final : Dataflow<Buffers> {
  using Dataflow::Dataflow;
  void transfer(Operation& op, Buffers& stored) override {
    if (auto store = op.as<StoreOp>()) stored.insert(store.buffer());
  }
  bool join(Buffers& into, const Buffers& other) override {
    return std::erase_if(into, [&](Value* buffer) { return !other.contains(buffer); }) > 0;
  }
};

std::string describeEarlyLoads(Operation& function, ModuleFacts&) {
  FlowGraph graph;
  StoredBuffers stored(graph, FlowDirection::Forward);
  stored.solve(function.region(), Buffers());
  std::string text;
  for (LoadOp load : collect<LoadOp>(function))
    if (std::optional<Buffers> before = stored.inputOf(*load);
        before && !before->contains(load.buffer()))
      text += fmt::format("  {} may come before any store\n", load->result()->label());
  return text;
}

constexpr std::string_view kStoresOnSomePaths = R"(
  func.func @f(%A: memref<i32>, %B: memref<i32>, %c: i1, %n: index, %x: i32) -> i32 {
    scf.if %c {
      memref.store %x, %A[] : memref<i32>
    } else {
      memref.store %x, %A[] : memref<i32>
    }
    %a = memref.load %A[] : memref<i32>
    %r = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> i32 {
      %b = memref.load %B[] : memref<i32>
      memref.store %x, %B[] : memref<i32>
      %next = arith.addi %sum, %b : i32
      scf.yield %next : i32
    }
    cf.cond_br %c, ^store, ^end
  ^store:
    memref.store %x, %B[] : memref<i32>
    %c2 = memref.load %B[] : memref<i32>
    cf.br ^end
  ^end:
    %d = memref.load %B[] : memref<i32>
    return %r : i32
  })";

TEST_CASE("the recipe's topic shows a forward analysis over regions and blocks") {
  Registry registry = builtinRegistry();
  registry.topics.push_back({.name = "early-loads",
                             .summary = "loads that may come before any store",
                             .describe = describeEarlyLoads});
  CommandResult result = runCommand({"show", "early-loads", "-"}, kStoresOnSomePaths, registry);
  CHECK(result.out == "@f\n  %b may come before any store\n  %d may come before any store\n");
  CHECK(runCommand({"show", "--help"}, "", registry).out.find("early-loads") != std::string::npos);
  CHECK(runCommand({"--complete", "minir show ear", "ear"}, "", registry).out == "early-loads\n");
}

TEST_CASE("backward, the same analysis gives the buffers that will be stored to on every path") {
  TestModule module(kStoresOnSomePaths);
  FlowGraph graph;
  StoredBuffers stored(graph, FlowDirection::Backward);
  stored.solve(module.function("@f").region(), Buffers());
  CHECK(stored.inputOf(module.definer("%b")) == Buffers{module.value("%B")});
  CHECK(stored.inputOf(module.definer("%a")) == Buffers());
  CHECK(stored.inputOf(*module.definer("%a").previous()) == Buffers{module.value("%A")});
}

TEST_CASE("the recipes follow values, and fold with assumed constants") {
  TestModule module(kStoresOnSomePaths);
  std::string before = module.text();

  ValueFlow flow;
  Inflow inflow = flow.sources(module.value("%sum"));
  REQUIRE((inflow.isComplete && inflow.operands.size() == 2));
  CHECK(inflow.operands[0]->get() == module.value("%x"));
  CHECK(contains(flowTargets(*inflow.operands[1]), module.value("%r")));

  Operation& add = module.definer("%next");
  auto i32 = [&](int64_t number) { return IntegerAttr::get(module.context().i32Type(), number); };
  CHECK(foldAssuming(add, {i32(2), i32(3)}).constant == i32(5));
  CHECK(foldAssuming(add, {Attr(), i32(0)}).value == module.value("%sum"));
  CHECK(module.text() == before);
  CHECK_FALSE(tryFold(add));
}

TEST_CASE("the recipe renders a diagnostic") {
  Context context(testRegistry().ops);
  OrError<ParsedModule> parsed = parseSource(context, "a.mlir", "nonsense");
  std::string text = renderDiagnostic(context.sources(), parsed.failure());
  CHECK(text.starts_with("a.mlir:1:1: error: unknown op `nonsense`\nnonsense\n^\n"));
}

struct PeekOp : OpHandle {
  static constexpr std::string_view kName = "toy.peek";
};

TEST_CASE("the recipe's row gives an op its syntax and its checks") {
  Registry registry = builtinRegistry();
  addRow<PeekOp>(registry.ops,
                 {.summary = "Reads an element, or gives a default.",
                  .pattern = "%element = op %memref[%indices] or %element<attrs> : <type>"});
  auto program = [](std::string_view type) {
    return fmt::format(R"(func.func @f(%m: memref<4xf32>, %i: index, %zero: {}) {{
      %x = toy.peek %m[%i] or %zero : memref<4xf32>
      return }})",
                       type);
  };
  CHECK(TestModule(program("f32"), registry)
            .text()
            .find("%x = toy.peek %m[%i] or %zero : memref<4xf32>\n") != std::string::npos);
  CHECK(errorOf(program("i32"), registry) == "2:31: `%zero` is used as `f32`, but has type `i32`");
}

TEST_CASE("invalid IR that a pass leaves is printed in generic form") {
  Registry registry = builtinRegistry();
  registry.passes.push_back(
      {.name = "break", .run = [](Operation& root, const OptionValues&, PassContext&) {
         collect<LoadOp>(root).front()->setOperands({});
       }});
  CommandResult result = runCommand({"opt", "--break"}, kStoresOnSomePaths, registry);
  CHECK(result.status == 1);
  CHECK(result.err.find("%a = \"memref.load\"() : () -> i32") != std::string::npos);
  CHECK(result.err.find("error: after `--break`") != std::string::npos);
}

TEST_CASE("a registry without the models of the higher layers says so") {
  Registry registry = builtinRegistry();
  registry.ops = OpRegistry();
  registerBuiltinOps(registry.ops);
  std::string_view program = R"(func.func @main() -> index {
    %x = arith.constant 1 : index
    %y = arith.addi %x, %x : index
    return %y : index })";
  auto says = [&](const std::vector<std::string>& command, std::string_view call) {
    return runCommand(command, program, registry).err.find(call) != std::string::npos;
  };
  CHECK(says({"run", "-"}, "call `registerExecutionModels`"));
  CHECK(says({"opt", "--one-shot-bufferize"}, "call `registerBufferization`"));
  CHECK(says({"show", "bounds", "-"}, "call `registerValueBounds`"));
}

}  // namespace
}  // namespace minir::homework
