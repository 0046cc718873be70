#include <doctest/doctest.h>

#include "analysis/bufferization/interval_tree.h"
#include "analysis/bufferization/one_shot_analysis.h"
#include "analysis/control_flow/region_graph.h"
#include "tests/support/random.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

// Six regions: the function's, two loop bodies and three branches.
constexpr std::string_view kNestedTensorRegions = R"(
  func.func @f(%t: tensor<4xf32>, %x: f32, %n: index, %c: i1) {
    scf.if %c {
      %outside = tensor.insert %x into %t[%n] : tensor<4xf32>
    }
    scf.for %i = %n to %n step %n {
      scf.for %j = %n to %n step %n {
        scf.if %c {
          %middle = tensor.insert %x into %t[%n] : tensor<4xf32>
          scf.if %c {
            %deep = tensor.insert %x into %t[%n] : tensor<4xf32>
          }
        }
      }
    }
    return
  })";

constexpr std::string_view kDefinedTwoWays = R"(
  func.func @f(%t: tensor<4xf32>, %x: f32, %n: index, %c: i1) -> tensor<?xf32> {
    %e = tensor.empty() : tensor<4xf32>
    %u = tensor.insert %x into %t[%n] : tensor<4xf32>
    %s = arith.select %c, %u, %e : tensor<4xf32>
    %r = scf.for %i = %n to %n step %n iter_args(%a = %s) -> tensor<4xf32> {
      %w = tensor.insert %x into %a[%i] : tensor<4xf32>
      scf.yield %w : tensor<4xf32>
    }
    %v = tensor.cast %r : tensor<4xf32> to tensor<?xf32>
    return %v : tensor<?xf32>
  })";

void checkAgreesWithUncached(AnalysisState& state, Operation& root) {
  walk(root, [&](Operation& op) {
    if (&op == &root) return;
    CHECK(state.getEnclosingRepetitiveRegion(&op) == getEnclosingRepetitiveRegion(op));
    CHECK(state.getEnclosingRepetitiveRegion(op.block()) == getEnclosingRepetitiveRegion(op));
    for (Value* result : op.results())
      CHECK(state.getEnclosingRepetitiveRegion(result) == getEnclosingRepetitiveRegion(result));
  });
}

}  // namespace

TEST_CASE("a walk to the enclosing loop records its answer for every region that it passes") {
  TestModule module(kNestedTensorRegions);
  AnalysisState state(BufferizationOptions{});
  Region* inner = &module.loop("%j").region();

  CHECK(state.getEnclosingRepetitiveRegion(module.value("%deep")) == inner);
  CHECK(state.statistics().regionVisits == 3);
  CHECK(state.getEnclosingRepetitiveRegion(module.value("%middle")) == inner);
  CHECK(state.getEnclosingRepetitiveRegion(module.value("%j")) == inner);
  CHECK(state.statistics().regionVisits == 3);
  CHECK(state.statistics().hits == 2);
  CHECK(state.statistics().misses == 1);
}

TEST_CASE("a walk to the enclosing loop stops at the first region that is known") {
  TestModule module(kNestedTensorRegions);
  AnalysisState state(BufferizationOptions{});
  state.getEnclosingRepetitiveRegion(module.value("%middle"));
  CHECK(state.statistics().regionVisits == 2);
  state.getEnclosingRepetitiveRegion(module.value("%deep"));
  CHECK(state.statistics().regionVisits == 3);
}

TEST_CASE("that there is no enclosing loop is cached too") {
  TestModule module(kNestedTensorRegions);
  AnalysisState state(BufferizationOptions{});
  for (int query = 0; query < 3; ++query)
    CHECK(state.getEnclosingRepetitiveRegion(&module.definer("%outside")) == nullptr);
  CHECK(state.statistics().regionVisits == 2);
}

TEST_CASE("the next enclosing repetitive region is the loop around a loop") {
  TestModule module(kNestedTensorRegions);
  AnalysisState state(BufferizationOptions{});
  Region* outer = &module.loop("%i").region();
  CHECK(state.getNextEnclosingRepetitiveRegion(&module.loop("%j").region()) == outer);
  CHECK(state.getNextEnclosingRepetitiveRegion(outer) == nullptr);
}

TEST_CASE("all queries together visit each region once, unless the cache is off") {
  TestModule module(kNestedTensorRegions);
  AnalysisState cached(BufferizationOptions{});
  AnalysisState uncached({.cache = false});
  for (AnalysisState* state : {&cached, &uncached})
    checkAgreesWithUncached(*state, module.function("@f"));
  CHECK(cached.statistics().regionVisits == 6);
  CHECK(uncached.statistics().regionVisits > 30);
  CHECK(uncached.statistics().hits == 0);
}

TEST_CASE("after the IR changes, resetCache makes the enclosing loops right again") {
  TestModule module(kNestedTensorRegions);
  AnalysisState state(BufferizationOptions{});
  checkAgreesWithUncached(state, module.root());
  module.definer("%middle").parentOp()->moveBefore(&module.loop("%i"));

  CHECK(state.getEnclosingRepetitiveRegion(module.value("%deep")) != nullptr);
  state.resetCache();
  CHECK(state.getEnclosingRepetitiveRegion(module.value("%deep")) == nullptr);
  checkAgreesWithUncached(state, module.root());
}

TEST_CASE("definitions are found through views, loops and selects, and an empty tensor has none") {
  TestModule module(kDefinedTwoWays);
  OneShotAnalysisState state(BufferizationOptions{});
  std::vector<Value*> definitions = state.findDefinitionsCached(module.value("%v"));
  CHECK(definitions.size() == 2);
  CHECK(contains(definitions, module.value("%u")));
  CHECK(contains(definitions, module.value("%w")));
  CHECK(state.findDefinitionsCached(module.value("%e")).empty());

  CHECK(state.findDefinitionsCached(module.value("%v")) == definitions);
  CHECK(state.statistics().hits == 1);
  CHECK(OneShotAnalysisState({.cache = false}).findDefinitionsCached(module.value("%v")) ==
        definitions);
}

TEST_CASE("resetCache, called on the base class, clears both levels and the extensions") {
  struct ResetCounter : OneShotAnalysisState::Extension {
    void resetCache() override { ++resets; }
    int resets = 0;
  };
  TestModule module(kDefinedTwoWays);
  OneShotAnalysisState state(BufferizationOptions{});
  CHECK(state.getExtension<ResetCounter>() == nullptr);
  state.addExtension<ResetCounter>();
  state.findDefinitionsCached(module.value("%s"));
  state.getEnclosingRepetitiveRegion(module.value("%w"));
  module.definer("%s").setOperand(1, module.value("%e"));

  static_cast<AnalysisState&>(state).resetCache();
  CHECK(state.findDefinitionsCached(module.value("%s")).empty());
  state.getEnclosingRepetitiveRegion(module.value("%w"));
  CHECK(state.statistics().regionVisits == 2);
  CHECK(state.getExtension<ResetCounter>()->resets == 1);
}

TEST_CASE("a loop's result is equivalent to its initial value, and a select only aliases") {
  TestModule module(kDefinedTwoWays);
  OrError<BufferizationPlan> plan = analyzeOp(module.root(), {.bufferizeFunctionBoundaries = true});
  REQUIRE(plan.ok());
  const OneShotAnalysisState& state = *plan->state;
  CHECK(state.areEquivalentBufferizedValues(module.value("%t"), module.value("%u")));
  CHECK(state.areEquivalentBufferizedValues(module.value("%s"), module.value("%v")));
  CHECK(state.areAliasingBufferizedValues(module.value("%t"), module.value("%v")));
  CHECK_FALSE(state.areEquivalentBufferizedValues(module.value("%t"), module.value("%v")));
}

TEST_CASE("an argument is only writable if function boundaries are bufferized") {
  TestModule module(kDefinedTwoWays);
  CHECK(OneShotAnalysisState({.bufferizeFunctionBoundaries = true}).isWritable(module.value("%t")));
  CHECK_FALSE(OneShotAnalysisState(BufferizationOptions{}).isWritable(module.value("%t")));
}

TEST_CASE("a merged interval tree finds exactly the intervals that overlap") {
  Random random(1);
  auto randomInterval = [&] {
    auto first = static_cast<Tick>(random.between(1, 300));
    return OpInterval{first, first + static_cast<Tick>(random.between(0, 40))};
  };
  std::vector<OpInterval> intervals(400);
  IntervalTrees<OpInterval> index;
  std::vector<IntervalTrees<OpInterval>::Set> sets(7);
  for (OpInterval& interval : intervals) {
    interval = randomInterval();
    index.insert(sets[random.between(0, 6)], interval, interval);
  }
  IntervalTrees<OpInterval>::Set all;
  for (IntervalTrees<OpInterval>::Set set : sets) all = index.merge(all, set);

  for (int query = 0; query < 50; ++query) {
    OpInterval wanted = randomInterval();
    int found = 0;
    index.search(all, wanted, [&](const OpInterval& interval) {
      found += interval.overlaps(wanted) ? 1 : 1000;
      return false;
    });
    CHECK(found == std::ranges::count_if(
                       intervals, [&](OpInterval interval) { return interval.overlaps(wanted); }));
  }
}

}  // namespace minir
