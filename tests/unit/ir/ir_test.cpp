#include <doctest/doctest.h>

#include <map>

#include "ir/builder.h"
#include "ir/dialects/arith.h"
#include "ir/dominance.h"
#include "ir/verifier.h"
#include "tests/support/random.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

using BranchTargets = std::vector<std::vector<int>>;

std::string functionWithBranches(const BranchTargets& targets) {
  std::string text = "func.func @f() {\n";
  for (size_t block = 0; block < targets.size(); ++block) {
    auto labels =
        mapToVector(targets[block], [](int target) { return fmt::format("^b{}", target); });
    text += fmt::format("^b{}:\n  \"test.go\"(){} : () -> ()\n", block,
                        labels.empty() ? "" : fmt::format("[{}]", joined(labels)));
  }
  return text + "}";
}

/// The blocks that can be reached from `start` without passing `avoided`.
std::vector<bool> reachedAvoiding(const BranchTargets& targets, int start, int avoided) {
  std::vector<bool> reached(targets.size());
  for (std::vector<int> work{start}; !work.empty();) {
    int block = work.back();
    work.pop_back();
    if (block == avoided || reached[block]) continue;
    reached[block] = true;
    append(work, targets[block]);
  }
  return reached;
}

bool exitsAvoiding(const BranchTargets& targets, int start, int avoided) {
  std::vector<bool> reached = reachedAvoiding(targets, start, avoided);
  for (size_t block = 0; block < targets.size(); ++block)
    if (reached[block] && targets[block].empty()) return true;
  return false;
}

}  // namespace

TEST_CASE("dominance and post-dominance agree with their definitions on random graphs") {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    int size = random.between(2, 10);
    BranchTargets targets(size);
    for (std::vector<int>& successors : targets)
      for (int count = random.pick({0, 1, 2, 2, 3}); count > 0; --count)
        successors.push_back(random.between(1, size - 1));
    TestModule module(functionWithBranches(targets));
    std::vector<Block*> blocks;
    for (Block& block : module.function("f").region().blocks()) blocks.push_back(&block);
    DominanceInfo dominance;
    PostDominanceInfo post;
    for (int a = 0; a < size; ++a) {
      for (int b = 0; b < size; ++b) {
        INFO("seed ", seed, ", blocks ", a, " and ", b);
        REQUIRE(dominance.dominates(blocks[a], blocks[b]) == !reachedAvoiding(targets, 0, a)[b]);
        bool alwaysPassed = exitsAvoiding(targets, b, -1) && !exitsAvoiding(targets, b, a);
        REQUIRE(post.postDominates(blocks[a], blocks[b]) == (a == b || alwaysPassed));
      }
    }
  }
}

TEST_CASE("order numbers follow the list, wherever ops are inserted") {
  TestModule module("%x = arith.constant 0 : index");
  Block& block = module.root().region().front();
  std::vector<Operation*> ops{block.front()};
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    Operation* anchor = random.pick({block.front(), ops.front(), ops.back(), random.pick(ops)});
    Builder builder = random.chance(50) ? Builder::before(*anchor) : Builder::after(*anchor);
    ops.push_back(indexConstant(builder, 1)->definingOp());
  }
  int misordered = 0;
  for (Operation& op : block.ops()) misordered += op.next() && !op.isBefore(op.next()) ? 1 : 0;
  CHECK(misordered == 0);
}

TEST_CASE("use lists stay right when operands grow out of line and shrink") {
  TestModule module(R"(
    %a = "test.a"() : () -> i32
    %b = "test.b"() : () -> i32
    %c = "test.use"(%a) : (i32) -> i32)");
  Operation& user = module.definer("%c");
  Value* a = module.value("%a");
  Value* b = module.value("%b");
  user.replaceOperands(1, 0, {b, b, a});
  CHECK(user.operands() == ValueRange({a, b, b, a}));
  CHECK(std::ranges::distance(b->uses()) == 2);
  user.setOperands(user.operands().takeBack(1));
  CHECK(!b->hasUses());
  REQUIRE(a->hasOneUse());
  CHECK(a->uses().begin()->index() == 0);
}

TEST_CASE("operands that are added one by one disturb no neighbour, also after shrinking") {
  TestModule module(R"(
    %a = "test.a"() : () -> i32
    %x = "test.use"(%a, %a, %a) {mark} : (i32, i32, i32) -> i32
    %y = "test.use"() : () -> i32)");
  Value* a = module.value("%a");
  Operation &x = module.definer("%x"), &y = module.definer("%y");
  for (unsigned count : {1, 70, 3, 200, 0, 9}) {
    for (Operation* user : {&x, &y})
      user->setOperands(user->operands().takeFront(std::min(count, user->numOperands())));
    while (y.numOperands() < count)
      for (Operation* user : {&x, &y})
        if (user->numOperands() < count) user->replaceOperands(0, 0, {a});
    CHECK(x.operands() == y.operands());
    CHECK(std::ranges::distance(a->uses()) == 2 * count);
  }
  CHECK((x.attr("mark") && !y.attrs()));
  x.setAttr("mark", {});
  CHECK(!x.attrs());
}

TEST_CASE("a copy of a graph region refers to its own values, also to later ones") {
  TestModule module(R"(
    %outer = "test.graph"() ({
      %a = "test.node"(%b) : (i32) -> i32
      %b = "test.node"(%a) : (i32) -> i32
    }) : () -> i32)");
  Operation& graph = module.definer("%outer");
  CloneMap map;
  Operation* copy = Builder::after(graph).clone(graph, map);
  Block& body = copy->region().front();
  CHECK(body.front()->operand(0) == body.back()->result());
  graph.erase();
  CHECK(!verify(module.root()));
}

TEST_CASE("a walk may erase the op that it is at") {
  TestModule module(R"(
    "test.a"() ({ "test.b"() : () -> () }) : () -> ()
    "test.b"() : () -> ()
    "test.c"() : () -> ())");
  walkPostOrder(module.root(), [](Operation& op) {
    if (op.name() == "test.b") op.erase();
  });
  CHECK(module.count("test.b") == 0);
  CHECK(countOps(module.root()) == 3);
}

TEST_CASE("the verifier finds a use that its definition does not dominate") {
  TestModule module(R"(
    func.func @f(%x: i32) {
      %y = arith.addi %x, %x : i32
      %z = arith.addi %y, %y : i32
      return
    })");
  module.definer("%z").moveBefore(&module.definer("%y"));
  CHECK(verify(module.root()).value_or(Diagnostic()).message ==
        "%y is not defined on every path to this use");
}

TEST_CASE("a hash map agrees with std::map under insertions and erasures") {
  HashMap<int, int> ours;
  std::map<int, int> reference;
  Random random(2);
  for (int i = 0; i < 20000; ++i) {
    int key = random.between(0, 200);
    REQUIRE(ours.contains(key) == reference.contains(key));
    if (random.chance(50)) {
      ours.erase(key);
      reference.erase(key);
    } else {
      REQUIRE((ours[key] += i) == (reference[key] += i));
    }
  }
  CHECK(ours.size() == reference.size());
}

TEST_CASE("near misses are the closest candidates only") {
  std::vector<std::string> names{"arith.addi", "arith.addf", "arith.andi", "affine-loop-tile"};
  CHECK(didYouMean("arith.adid", names) == "; did you mean `arith.addi`?");
  CHECK(didYouMean("tile", names) == "; did you mean `affine-loop-tile`?");
  CHECK(didYouMean("banana", names) == "");
}

}  // namespace minir
