#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "analysis/bufferization/in_place_analysis.h"
#include "analysis/bufferization/one_shot_analysis.h"
#include "ir/dialects/func.h"
#include "tests/property/property.h"
#include "transforms/bufferize/one_shot_bufferize.h"

namespace minir {
namespace {

BufferizationOptions optionsForSeed(uint64_t seed) {
  return {.bufferizeFunctionBoundaries = true,
          .heuristic = seed % 3 == 0 ? AnalysisHeuristic::TopDown : AnalysisHeuristic::BottomUp};
}

/// The plain version of the analysis: for each decision, every read against every write of the
/// alias set that it would make. It shares the rules with the real one, but not the intervals, the
/// indexes, the union-find or the argument that pairs within a set are settled.
class AllPairsAnalysis {
 public:
  /// `models` answers for the callees.
  AllPairsAnalysis(Operation& function, const OneShotAnalysisState& models)
      : state_(models.options()),
        timeline_(function),
        graph_(timeline_, models),
        places_(graph_),
        rules_(graph_, places_, timeline_, state_) {
    for (const TensorNode& tensor : graph_.tensors()) sets_[tensor.value] = tensor.value;
    for (const TensorNode& tensor : graph_.tensors())
      if (Value* twin = tensor.model->twin(tensor.value, models)) merge(tensor.value, twin);
    for (const TensorOperand& operand : graph_.operands())
      for (const TensorNode* alias : operand.aliases)
        merge(alias->value, operand.aliases[0]->value);
  }

  std::set<const Use*> findConflictingOperands() {
    std::set<const Use*> conflicting;
    for (const TensorOperand* operand : decisionOrder(graph_, state_.options().heuristic)) {
      Value* value = operand->tensor->value;
      Value* alias = operand->aliases.empty() ? value : operand->aliases[0]->value;
      if (operand->access.writes) writes_.push_back(operand);
      if (!conflictsIfMerged(sets_[value], sets_[alias])) {
        merge(value, alias);
        continue;
      }
      if (operand->access.writes) writes_.pop_back();
      state_.addCopy({.operand = operand->use});
      conflicting.insert(operand->use);
    }
    return conflicting;
  }

 private:
  void merge(Value* a, Value* b) {
    Value* from = sets_[a];
    Value* to = sets_[b];
    for (const TensorNode& tensor : graph_.tensors())
      if (sets_[tensor.value] == from) sets_[tensor.value] = to;
  }

  bool conflictsIfMerged(Value* a, Value* b) {
    auto isMember = [&](const TensorNode& tensor) {
      return sets_[tensor.value] == a || sets_[tensor.value] == b;
    };
    bool hasReadOnly = std::ranges::any_of(graph_.tensors(), [&](const TensorNode& tensor) {
      return tensor.isReadOnly && isMember(tensor);
    });
    for (const TensorOperand* write : writes_) {
      if (!isMember(*write->tensor)) continue;
      if (hasReadOnly && rules_.mayWriteReadOnly(*write)) return true;
      for (const LiveRange& range : rules_.liveRanges())
        if (isMember(*range.operand->tensor) && rules_.findConflict(range, *write)) return true;
    }
    return false;
  }

  OneShotAnalysisState state_;
  Timeline timeline_;
  TensorGraph graph_;
  Places places_;
  ConflictRules rules_;
  ValueMap<Value*> sets_;
  std::vector<const TensorOperand*> writes_;
};

}  // namespace

TEST_CASE("bufferization keeps results") {
  auto choose = [](const RandomProgram&, Random& random) {
    const char* options =
        random.pick({"", "", "", "analysis-heuristic=top-down", "copy-before-write",
                     "function-boundary-type-conversion=identity-layout-map",
                     "function-boundary-type-conversion=fully-dynamic-layout-map",
                     "bufferize-function-boundaries=false"});
    return std::vector<Flags>{
        {fmt::format("--one-shot-bufferize=bufferize-function-boundaries {}", options)}};
  };
  checkKeepsResults(tensorProgram, choose, /*leastChangedPercent=*/100);
}

TEST_CASE("a function that is referred to keeps its signature and its results") {
  static constexpr std::string_view kSignature =
      "(tensor<8xi64>, tensor<8xi64>, i64, index) -> (tensor<8xi64>, tensor<8xi64>, i64)";
  auto withReference = [](uint64_t seed) {
    return RandomProgram{tensorProgram(seed).text + fmt::format(R"(func.func @address() {{
      %f = "func.constant"() <{{value = @kernel}}> : () -> ({})
      return
    }})",
                                                                kSignature)};
  };
  Flags flags = {"--one-shot-bufferize=bufferize-function-boundaries"};
  checkKeepsResults(withReference, flags, /*leastChangedPercent=*/100, /*quickCount=*/15);
  CHECK(runCommand({"opt", "-", flags[0]}, withReference(0).text).out.find("@kernel(%s: tensor") !=
        std::string::npos);
}

TEST_CASE("under --arguments-may-alias a function may be given one buffer twice") {
  auto mainOn = [](std::string_view type, std::string_view make) {
    return fmt::format(R"(func.func @main() -> i64 {{
      %h = arith.constant 5 : i64
      %n = arith.constant 2 : index
      {1}
      %r:3 = call @kernel(%one, %one, %h, %n) : ({0}, {0}, i64, index) -> ({0}, {0}, i64)
      %a = call @hash(%r#0, %r#2) : ({0}, i64) -> i64
      %b = call @hash(%r#1, %a) : ({0}, i64) -> i64
      return %b : i64
    }})",
                       type, make);
  };
  for (uint64_t seed : seeds(20)) {
    CAPTURE(seed);
    std::string program = tensorProgram(seed).text;
    program.replace(program.find("@main"), 5, "@other");
    CommandResult expected = runCommand(
        {"run", "-"}, program + mainOn("tensor<8xi64>", "%one = tensor.splat %h : tensor<8xi64>"));
    REQUIRE(expected.status == 0);
    std::string buffers = runCommand({"opt", "-", "--arguments-may-alias",
                                      "--one-shot-bufferize=bufferize-function-boundaries "
                                      "function-boundary-type-conversion=identity-layout-map"},
                                     program)
                              .out;
    buffers.insert(buffers.rfind('}'),
                   mainOn("memref<8xi64>", R"(%one = memref.alloc() : memref<8xi64>
      linalg.fill ins(%h : i64) outs(%one : memref<8xi64>))"));
    CHECK(runCommand({"run", "-"}, buffers).out == expected.out);
  }
}

TEST_CASE("the indexed search for conflicts decides as testing all pairs does") {
  size_t conflicts = 0;
  for (uint64_t seed : seeds(60)) {
    CAPTURE(seed);
    std::string program = tensorProgram(seed).text;
    TestModule module(program);
    OrError<BufferizationPlan> plan = analyzeOp(module.root(), optionsForSeed(seed));
    REQUIRE(plan.ok());
    std::set<const Use*> expected;
    for (FuncOp function : module.all<FuncOp>())
      expected.merge(AllPairsAnalysis(*function, *plan->state).findConflictingOperands());
    std::set<const Use*> found;
    for (const BufferCopy& copy : plan->state->copies())
      if (copy.reason == CopyReason::Conflict) found.insert(copy.operand);
    for (const BufferizationPlan::Operand& operand : plan->operands) {
      INFO("line ", module.context().sources().line(operand.use->owner()->loc()), " of\n", program);
      CHECK(found.contains(operand.use) == expected.contains(operand.use));
    }
    conflicts += found.size();
  }
  CHECK(conflicts > 0);
}

TEST_CASE("bufferization gives the same program with and without its caches") {
  for (uint64_t seed : seeds(20)) {
    CAPTURE(seed);
    std::string program = tensorProgram(seed).text;
    std::string pass = "--one-shot-bufferize=bufferize-function-boundaries";
    CommandResult cached = runCommand({"opt", "-", "--remarks=all", pass}, program);
    CommandResult uncached =
        runCommand({"opt", "-", "--remarks=all", pass + " cache=false"}, program);
    REQUIRE(cached.status == 0);
    CHECK(cached.out == uncached.out);
    CHECK(cached.err == uncached.err);
  }
}

TEST_CASE("the copies that are explained are those that bufferization makes") {
  for (uint64_t seed : seeds(40)) {
    CAPTURE(seed);
    TestModule module(tensorProgram(seed).text);
    OrError<BufferizationPlan> plan = planBufferization(module.root(), optionsForSeed(seed));
    REQUIRE(plan.ok());
    auto listed = std::ranges::count(explainCopies(*plan), true, &ExplainedCopy::copiesContents);
    applyBufferization(module.root(), *plan);
    CHECK(module.count("memref.copy") == listed);
    CHECK(module.text().find("tensor<") == std::string::npos);
  }
}

}  // namespace minir
