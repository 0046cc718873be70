// The dependence analysis and the footprints, against the accesses that the interpreter observes.
#include "analysis/dependence/dependences.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "analysis/dependence/memref_region.h"
#include "analysis/execution/interpreter.h"
#include "tests/property/property.h"

namespace minir {
namespace {

/// Writes a `@kernel` whose subscripts are small sums of loop variables, offset to stay in bounds.
/// If it is not to be affine, it also has loaded subscripts, products, choices of buffer and guards
/// that depend on data.
class DependenceNestWriter : ProgramWriter {
 public:
  DependenceNestWriter(uint64_t seed, bool isAffine) : random_(seed), isAffine_(isAffine) {
    line("memref.global @g : {} = dense<0>", kPlain);
    line("func.func @kernel(%A: {}, %data: memref<64xindex>, %two: index) {{", kPlain);
    line("%x = arith.constant 1 : i64");
    line("%c1 = arith.constant 1 : index");
    line("%flat = memref.collapse_shape %A [[0, 1]] : {} into memref<4096xi64>", kPlain);
    line(
        "%wide = memref.expand_shape %flat [[0, 1]] output_shape [64, 64] : memref<4096xi64> into "
        "{}",
        kPlain);
    line("%view = memref.subview %A[1, 0] [60, 32] [1, 2] : {} to {}", kPlain, kView);
    buffers_ = {"%A", "%A", "%wide"};
    for (int count = random_.between(1, 2); count > 0; --count) loop();
    line("return");
    line("}}");
  }
  using ProgramWriter::text;

 private:
  static constexpr std::string_view kPlain = "memref<64x64xi64>";
  static constexpr std::string_view kView = "memref<60x32xi64, strided<[64, 2], offset: 64>>";

  /// Within 6 of `middle`, given that loop variables are in [0, 6].
  std::string expr(int middle) {
    std::string text = std::to_string(middle + random_.between(0, 2));
    for (int sign : {1, -1}) {
      if (loops_.empty() || random_.chance(sign > 0 ? 15 : 70)) continue;
      int dim = random_.between(0, static_cast<int>(loops_.size()) - 1);
      const char* suffix = random_.pick({"", "", "", "", " floordiv 2", " mod 3", " ceildiv 2"});
      text += fmt::format(" {} d{}{}", sign > 0 ? '+' : '-', dim, suffix);
    }
    return text;
  }
  /// `affine_map<(d0, d1) -> (results)>(%i, %j)`, or the same with a set.
  std::string applied(const std::string& results, bool isSet = false) {
    std::vector<std::string> dims;
    while (dims.size() < loops_.size()) dims.push_back(fmt::format("d{}", dims.size()));
    return fmt::format("affine_{}<({}) {} ({})>({})", isSet ? "set" : "map", joined(dims),
                       isSet ? ":" : "->", results, joined(loops_));
  }
  std::string loaded() {
    return value("memref.load %data[{}] : memref<64xindex>",
                 value("affine.apply {}", applied(expr(6))));
  }
  std::string subscript() {
    std::string index = value("affine.apply {}", applied(expr(6)));
    if (random_.chance(10)) return value("arith.addi {}, %c1 : index", index);
    if (isAffine_ || random_.chance(75)) return index;
    if (random_.chance(50)) return value("arith.muli {}, %two : index", index);
    return value("arith.addi {}, {} : index", index, loaded());
  }

  void access() {
    std::string buffer = random_.pick(buffers_);
    std::string_view type = kPlain;
    if (int dice = random_.between(0, 9); dice == 0) {
      buffer = "%view", type = kView;
    } else if (dice == 1) {
      buffer = value("memref.get_global @g : {}", kPlain);
    } else if (dice == 2 && !isAffine_) {
      std::string other = value("memref.get_global @g : {}", kPlain);
      std::string choice = value("arith.cmpi ugt, {}, %c1 : index", loaded());
      buffer = value("arith.select {}, {}, {} : {}", choice, buffer, other, kPlain);
    }
    std::string row = subscript(), column = subscript();
    if (type == kPlain && random_.chance(8)) {
      std::string_view part = "memref<2xi64, strided<[1], offset: ?>>";
      std::string view = value("memref.subview {}[{}, {}] [1, 2] [1, 1] : {} to {}", buffer, row,
                               column, kPlain, part);
      line("linalg.fill ins(%x : i64) outs({} : {})", view, part);
    } else if (random_.chance(50)) {
      line("memref.store %x, {}[{}, {}] : {}", buffer, row, column, type);
    } else {
      value("memref.load {}[{}, {}] : {}", buffer, row, column, type);
    }
  }

  void guard() {
    if (!isAffine_ && random_.chance(50)) {
      line("scf.if {} {{", value("arith.cmpi ugt, {}, %c1 : index", loaded()));
    } else {
      std::string condition = expr(-3) + (random_.chance(30) ? " == 0" : " >= 0");
      if (random_.chance(40)) condition += ", " + expr(-1) + " >= 0";
      line("affine.if {} {{", applied(condition, /*isSet=*/true));
    }
    access();
    line("}} else {{");
    access();
    line("}}");
  }

  void loop() {
    std::string lower = "0", upper = std::to_string(random_.between(3, 7));
    if (random_.chance(30)) lower += ", " + expr(-2);
    if (random_.chance(30)) upper += ", " + expr(1);
    std::string variable = fresh("i");
    line("affine.for {} = max {} to min {} step {} {{", variable, applied(lower), applied(upper),
         random_.pick({1, 1, 1, 2, 3}));
    loops_.push_back(variable);
    std::vector<std::string> outerBuffers = buffers_;
    if (random_.chance(10)) {
      buffers_.push_back(value("memref.alloca() : {}", kPlain));
    }
    for (int count = random_.between(1, 3); count > 0; --count) {
      if (loops_.size() < 3 && random_.chance(45))
        loop();
      else if (random_.chance(25))
        guard();
      else
        access();
    }
    buffers_ = outerBuffers;
    loops_.pop_back();
    line("}}");
  }

  Random random_;
  bool isAffine_;
  std::vector<std::string> loops_, buffers_;
};

/// Source, target, kind and depth; and for each of those, the distances.
using DependenceKey = std::tuple<uint32_t, uint32_t, DependenceKind, unsigned>;
using DependenceTable = std::map<DependenceKey, std::vector<Interval>>;

class DependenceObserver : public execution::Observer {
 public:
  void accessed(const execution::ObservedBuffer& buffer, int64_t position, bool isWrite,
                const execution::RunState& state) override {
    Touch now{&state.op(), isWrite, state.loopIndices()};
    std::erase_if(now.loops, [](const execution::LoopIndex& index) { return !index.variable; });
    std::vector<Touch>& earlier = history_[{buffer.id, position}];
    for (const Touch& before : earlier)
      if (before.isWrite || isWrite) record(before, now);
    earlier.push_back(now);
    if (buffer.origin && buffer.origin->label() == "%A" && !buffer.global)
      elementsOfA[now.loops.front().loop].insert({position / 64, position % 64});
  }

  /// Whether the run has the witness's source, and later its target, touch its element.
  bool replays(const Conflict& witness) const {
    auto isInstance = [](const Touch& touch, const OpInstance& instance, bool isWrite) {
      auto holds = [](const execution::LoopIndex& index, std::pair<Value*, int64_t> entry) {
        return index.variable == entry.first && index.value == entry.second;
      };
      return touch.op == instance.op && touch.isWrite == isWrite &&
             std::ranges::equal(touch.loops, instance.iteration, holds);
    };
    return std::ranges::any_of(history_, [&](const auto& element) {
      if (element.first.second != witness.element[0] * 64 + witness.element[1]) return false;
      auto source = std::ranges::find_if(element.second, [&](const Touch& touch) {
        return isInstance(touch, witness.source, witness.kind != DependenceKind::Anti);
      });
      return source != element.second.end() &&
             std::any_of(source + 1, element.second.end(), [&](const Touch& touch) {
               return isInstance(touch, witness.target, witness.kind != DependenceKind::Flow);
             });
    });
  }

  DependenceTable table;
  std::set<Operation*> carryingLoops;
  /// For each outermost loop.
  std::map<Operation*, std::set<std::vector<int64_t>>> elementsOfA;

 private:
  struct Touch {
    Operation* op;
    bool isWrite;
    std::vector<execution::LoopIndex> loops;
  };

  void record(const Touch& source, const Touch& target) {
    std::vector<int64_t> distance;
    for (size_t depth = 0; depth < std::min(source.loops.size(), target.loops.size()) &&
                           source.loops[depth].loop == target.loops[depth].loop;
         ++depth)
      distance.push_back(target.loops[depth].value - source.loops[depth].value);
    unsigned depth = std::ranges::find_if(distance, std::identity()) - distance.begin();
    if (depth < distance.size()) carryingLoops.insert(source.loops[depth].loop);
    std::vector<Interval>& ranges = table[{source.op->id(), target.op->id(),
                                           dependenceKind(source.isWrite, target.isWrite), depth}];
    ranges.resize(distance.size(), {1, 0});
    for (size_t loop = 0; loop < distance.size(); ++loop)
      ranges[loop] = hull(ranges[loop], {distance[loop], distance[loop]});
  }

  std::map<std::pair<int64_t, int64_t>, std::vector<Touch>> history_;
};

void checkFootprintOfA(MemoryModel& memory, Operation& loop,
                       const std::set<std::vector<int64_t>>& elements) {
  std::vector<Access> accesses = collectAccesses(memory, loop, loop);
  for (const Footprint& footprint : computeFootprints(accesses, loop)) {
    if (footprint.touched.base()->label() != "%A") continue;
    BoundingBox box = footprint.touched.boundingBox();
    for (const std::vector<int64_t>& element : elements) {
      for (unsigned dim = 0; dim < 2; ++dim) {
        int64_t offset = *box.dimensions[dim].offset.numerator.asConstant();
        REQUIRE(offset <= element[dim]);
        REQUIRE(element[dim] < offset + *box.dimensions[dim].extent);
      }
    }
    if (box.isExact) REQUIRE(box.numElements == static_cast<int64_t>(elements.size()));
  }
}

/// Asks each kind of question, and looks for each witness in the run. Returns how many there were.
int replayWitnesses(TestModule& module, const Dependences& dependences,
                    const DependenceObserver& observed) {
  int numWitnesses = 0;
  auto replay = [&](const std::optional<Conflict>& conflict) {
    if (!conflict || conflict->doubt || conflict->source.isConditional ||
        conflict->target.isConditional)
      return;
    // The run has one value for each parameter; the witness may be about another.
    if (!conflict->parameters.empty()) return;
    INFO(conflict->toRefusal({}).notes.front().message);
    REQUIRE(observed.replays(*conflict));
    ++numWitnesses;
  };
  for (AffineForOp loop : module.all<AffineForOp>()) replay(dependences.findCarried(*loop));
  Span<Access> accesses = dependences.accesses();
  for (size_t index = 0; index < accesses.size(); ++index) {
    replay(dependences.findInterference(accesses[index]));
    if (index > 1) replay(dependences.findWriteBetween(accesses[index - 2], accesses[index]));
  }
  replay(dependences.findDependence({}));
  replay(dependences.findReversedInMemory([](Operation&, Domain& domain) {
    return std::vector{-domain.loopVariable(domain.loops.size() - 1)};
  }));
  return numWitnesses;
}

struct DependenceCounts {
  size_t dependences = 0;
  int witnesses = 0;
};

void checkAgainstInterpreter(uint64_t seed, bool isAffine, DependenceCounts& counts) {
  std::string text = DependenceNestWriter(seed, isAffine).text();
  CAPTURE(seed);
  CAPTURE(text);
  TestModule module(text);
  Operation& kernel = module.function("@kernel");
  DependenceObserver observed;
  execution::Execution run = execution::Interpreter().run(
      kernel, {{}, {.seed = seed, .least = 0, .most = 3}, execution::Input::ofInteger(2)},
      {.observers = {&observed}});
  REQUIRE(!run.stop);
  counts.dependences += observed.table.size();

  MemoryModel memory;
  Dependences dependences(memory, kernel);
  // This is about exactness, and the ranges of a few random nests take more work than a plan has.
  dependences.budget = Budget(100 * Budget::kOnePlan);
  DependenceTable computed;
  dependences.forEach([&](const Dependence& each) {
    DependenceKey key{each.source->op->id(), each.target->op->id(), each.kind, each.depth};
    computed[key] = each.distance;
    REQUIRE((!isAffine || !each.doubt));
    return true;
  });
  if (isAffine) REQUIRE(computed == observed.table);
  counts.witnesses += replayWitnesses(module, dependences, observed);
  for (const auto& [key, distances] : observed.table) {
    REQUIRE(computed.contains(key));
    for (size_t loop = 0; loop < distances.size(); ++loop)
      REQUIRE(hull(computed[key][loop], distances[loop]) == computed[key][loop]);
  }
  for (AffineForOp loop : module.all<AffineForOp>()) {
    bool isCarrying = Dependences(memory, *loop).findCarried(*loop).has_value();
    REQUIRE(isCarrying >= observed.carryingLoops.contains(loop.op));
    if (!isAffine) continue;
    REQUIRE(isCarrying == observed.carryingLoops.contains(loop.op));
    if (loop->parentOp() == &kernel)
      checkFootprintOfA(memory, *loop, observed.elementsOfA[loop.op]);
  }
}

TEST_CASE("on affine nests, the dependences are exactly those that the interpreter observes") {
  DependenceCounts counts;
  for (uint64_t seed : seeds(60)) checkAgainstInterpreter(seed, /*isAffine=*/true, counts);
  CHECK(counts.dependences > 0);
  CHECK(counts.witnesses > 0);
}

TEST_CASE("on other nests, no dependence that the interpreter observes is missed") {
  DependenceCounts counts;
  for (uint64_t seed : seeds(40)) checkAgainstInterpreter(seed, /*isAffine=*/false, counts);
  CHECK(counts.dependences > 0);
  CHECK(counts.witnesses > 0);
}

}  // namespace
}  // namespace minir
