// Among many accesses, the shortcuts that leave pairs out lose no dependence and save the work.
#include <doctest/doctest.h>

#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "analysis/dependence/relation.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

/// A store to each of `subscripts`, in a loop %i from 0 to 8, a loop %j from 3 on by 1000, and a
/// loop %k over the four numbers from %i on.
std::string storesTo(const std::vector<std::string>& subscripts) {
  std::string body;
  for (const std::string& each : subscripts)
    body += fmt::format("affine.store %x, %A[{}] : memref<?x?xf32>\n", each);
  return fmt::format(R"(
    func.func @kernel(%A: memref<?x?xf32>, %n: index, %m: index, %x: f32) {{
      affine.for %i = 0 to 8 {{ affine.for %j = 3 to %n step 1000 {{
        affine.for %k = affine_map<(i) -> (i)>(%i) to affine_map<(i) -> (i + 4)>(%i) {{ {} }}
      }} }}
      return
    }})",
                     body);
}

/// The work that it takes to find that %i is parallel, with `count` stores after this pattern.
int64_t workForParallel(std::string_view pattern, int count) {
  std::vector<std::string> subscripts;
  for (int k = 0; k < count; ++k) subscripts.push_back(fmt::format(fmt::runtime(pattern), k));
  TestModule module(storesTo(subscripts));
  MemoryModel memory;
  Dependences dependences(memory, module.loop("%i"));
  CHECK(!dependences.findCarried(module.loop("%i")));
  return Budget::kOnePlan - dependences.budget.left();
}

}  // namespace

TEST_CASE("accesses that are plainly disjoint, or all alike, take linear work") {
  for (std::string_view pattern : {"{}, %i", "%i, %j + {}", "0, %i * 1000 + {}", "0, %i + 8 * {}",
                                   "symbol(%m) + {}, %i", "%i, %k + 16 * {}", "%i, 0 * {}"}) {
    CAPTURE(pattern);
    CHECK(workForParallel(pattern, 400) <= 4 * workForParallel(pattern, 100) + 1000);
  }
}

TEST_CASE("the index of subscripts leaves out no pair that shares an element") {
  const std::vector<std::string> terms = {"0",          "%i",       "%i * 3",     "%i * -2", "%j",
                                          "symbol(%m)", "%i mod 4", "symbol(%n)", "%k"};
  std::mt19937 random(1);
  for (int round = 0; round < 9; ++round) {
    std::vector<std::string> subscripts;
    while (subscripts.size() < 50) {
      size_t row = round + random() % 2, column = round * 3 + random() % 3;
      uint32_t down = random() % 40, across = random() % 12;
      subscripts.push_back(fmt::format("{} + {}, {} - {}", terms[row % terms.size()], down,
                                       terms[column % terms.size()], across));
    }
    TestModule module(storesTo(subscripts));
    MemoryModel memory;
    Dependences dependences(memory, module.loop("%i"));
    std::set<std::pair<const Access*, const Access*>> found;
    CHECK(dependences.forEach([&](const Dependence& each) {
      found.emplace(std::min(each.source, each.target), std::max(each.source, each.target));
      return true;
    }));
    for (const Access& a : dependences.accesses())
      for (const Access& b : dependences.accesses())
        if (&a < &b)
          CHECK(found.contains({&a, &b}) == (AccessRelation(a, b).sample({}).exists != Answer::No));
  }
}

TEST_CASE("one access that differs is not lost among many copies") {
  std::vector<std::string> subscripts(100, "%i, 0");
  subscripts[98] = "%i - 1, 0";
  TestModule module(storesTo(subscripts));
  MemoryModel memory;
  CHECK(Dependences(memory, module.loop("%i")).findCarried(module.loop("%i")));
}

}  // namespace minir
