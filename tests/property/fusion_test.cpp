#include <doctest/doctest.h>

#include <string_view>
#include <utility>

#include "tests/property/property.h"

namespace minir {
namespace {

constexpr std::string_view kGrid = "memref<8x8xi64>";

/// Writes chains of producers, consumers and siblings over a few 8 x 8 buffers.
class ChainWriter {
 public:
  explicit ChainWriter(uint64_t seed) : random_(seed) {}

  RandomProgram write() {
    out_.line("func.func @kernel(%A: {0}, %B: {0}, %C: {0}, %n: index) -> i64 {{", kGrid);
    out_.line("%k31 = arith.constant 31 : i64");
    out_.line("%V = memref.cast %B : {0} to {0}", kGrid);
    bool repeats = random_.chance(20);
    if (repeats && random_.chance(50)) early_ = out_.value("memref.alloc() : {}", kGrid);
    if (repeats) out_.line("affine.for %t = 0 to 2 {{");
    for (int count = random_.between(2, 5); count > 0; --count) {
      writeNest();
      if (random_.chance(25)) writeOpBetween();
    }
    for (const std::string& buffer : temporaries_) free(buffer);
    if (repeats) out_.line("}}");
    out_.line("return {} : i64", repeats ? "%k31" : scalar_);
    out_.line("}}");
    writeMain();
    program_.text = out_.text();
    return program_;
  }

 private:
  std::string argument() { return random_.pick({"%A", "%B", "%C", "%V"}); }
  std::string input() {
    if (!latest_.empty() && random_.chance(60)) return latest_;
    return !temporaries_.empty() && random_.chance(40) ? random_.pick(temporaries_) : argument();
  }
  void free(const std::string& buffer) {
    if (buffer != early_) out_.line("memref.dealloc {} : {}", buffer, kGrid);
  }

  std::string subscript(const std::string& index, bool isInterior) {
    if (random_.chance(70)) return index;
    if (isInterior && random_.chance(60)) return index + random_.pick({" - 1", " + 1"});
    return random_.pick<std::string>(
        {"7 - " + index, "3", index + " floordiv 2", "(" + index + " + 3) mod 8"});
  }
  std::string element(const std::string& i, const std::string& j, bool isInterior) {
    bool isTransposed = random_.chance(15);
    std::string row = subscript(isTransposed ? j : i, isInterior);
    return row + ", " + subscript(isTransposed ? i : j, isInterior);
  }
  std::string load(const std::string& at) {
    return out_.value("affine.load {}[{}] : {}", input(), at, kGrid);
  }
  std::string interiorBounds() {
    if (random_.chance(65)) return "1 to 7";
    return random_.pick({"2 to 5", "1 to 7 step 2", "1 to %n", "3 to 4", "2 to 7 step 2"});
  }

  /// A nest that makes a temporary fills all of it, so that any element may be read later.
  void writeNest() {
    bool makesTemporary = random_.chance(50), isInterior = !makesTemporary && random_.chance(70);
    std::string output = makesTemporary       ? newTemporary()
                         : random_.chance(30) ? input()
                                              : argument();
    std::string i = out_.fresh("i"), j = out_.fresh("j");
    program_.nests.push_back({i, j});
    out_.line("affine.for {} = {} {{", i, isInterior ? interiorBounds() : "0 to 8");
    std::string value = random_.chance(15) ? load(element(i, i, isInterior)) : scalar_;
    std::string bounds = isInterior ? interiorBounds() : "0 to 8";
    if (isInterior && random_.chance(10)) bounds = "1 to affine_map<(d0) -> (d0)>(" + i + ")";
    out_.line("affine.for {} = {} {{", j, bounds);
    bool isGuarded = !makesTemporary && random_.chance(12);
    if (isGuarded) out_.line("affine.if affine_set<(d0, d1) : (d0 - d1 >= 0)>({}, {}) {{", i, j);
    value = out_.mix(value, out_.value("arith.index_cast {} : index to i64", j));
    for (int count = random_.between(1, 2); count > 0; --count)
      value = out_.mix(value, load(element(i, j, isInterior)));
    if (random_.chance(10)) value = writeCarriedSum(i, value);
    std::string at = makesTemporary ? i + ", " + j : element(i, j, isInterior);
    out_.line("affine.store {}, {}[{}] : {}", value, output, at, kGrid);
    if (random_.chance(20)) {
      value = out_.mix(out_.value("affine.load {}[{}] : {}", output, at, kGrid), value);
      out_.line("affine.store {}, {}[{}] : {}", value, random_.chance(50) ? output : argument(), at,
                kGrid);
    }
    for (int open = isGuarded ? 3 : 2; open > 0; --open) out_.line("}}");
    if (makesTemporary) temporaries_.push_back(output);
    latest_ = output;
  }

  std::string newTemporary() {
    if (!early_.empty() && !contains(temporaries_, early_)) return early_;
    return out_.value("memref.alloc() : {}", kGrid);
  }

  std::string writeCarriedSum(const std::string& row, const std::string& init) {
    std::string k = out_.fresh("k_"), sum = out_.fresh("s");
    std::string result =
        out_.value("affine.for {} = 0 to 3 iter_args({} = {}) -> (i64) {{", k, sum, init);
    out_.line("affine.yield {} : i64", out_.mix(sum, load(row + ", " + k)));
    out_.line("}}");
    return result;
  }

  void writeOpBetween() {
    int choice = random_.between(0, 3);
    if (choice == 0) scalar_ = out_.mix(scalar_, load("3, 3"));
    if (choice == 1) out_.line("affine.store {}, {}[3, 3] : {}", scalar_, input(), kGrid);
    if (choice == 2)
      out_.line("func.call @fill({}, {}) : ({}, i64) -> ()", input(), scalar_, kGrid);
    if (choice == 3 && !temporaries_.empty() && temporaries_.front() != latest_) {
      free(temporaries_.front());
      temporaries_.erase(temporaries_.begin());
    }
  }

  void writeMain() {
    out_.line(R"(func.func @fill(%m: {0}, %seed: i64) {{
      affine.for %p = 0 to 64 {{
        %x = arith.index_cast %p : index to i64
        %y = arith.addi %x, %seed : i64
        %v = arith.muli %y, %y : i64
        affine.store %v, %m[%p floordiv 8, %p mod 8] : {0}
      }}
      return
    }}
    func.func @hash(%m: {0}, %start: i64) -> i64 {{
      %k = arith.constant 1000003 : i64
      %r = affine.for %p = 0 to 64 iter_args(%h = %start) -> (i64) {{
        %v = affine.load %m[%p floordiv 8, %p mod 8] : {0}
        %x = arith.muli %h, %k : i64
        %y = arith.addi %x, %v : i64
        affine.yield %y : i64
      }}
      return %r : i64
    }})",
              kGrid);
    out_.line("func.func @main() -> i64 {{");
    for (char name : {'A', 'B', 'C'}) {
      out_.line("%{} = memref.alloc() : {}", name, kGrid);
      std::string seed = out_.value("arith.constant {} : i64", name * 100);
      out_.line("func.call @fill(%{}, {}) : ({}, i64) -> ()", name, seed, kGrid);
    }
    out_.line("%n = arith.constant {} : index", random_.between(0, 7));
    std::string hash =
        out_.value("func.call @kernel(%A, %B, {1}, %n) : ({0}, {0}, {0}, index) -> i64", kGrid,
                   random_.chance(10) ? "%A" : "%C");
    for (char name : {'A', 'B', 'C'})
      hash = out_.value("func.call @hash(%{}, {}) : ({}, i64) -> i64", name, hash, kGrid);
    out_.line("return {} : i64", hash);
    out_.line("}}");
  }

  Random random_;
  ProgramWriter out_;
  RandomProgram program_;
  std::vector<std::string> temporaries_;
  /// The buffer written last, a temporary from outside the time loop, and a value to compute with.
  std::string latest_, early_, scalar_ = "%k31";
};

RandomProgram chainProgram(uint64_t seed) { return ChainWriter(seed).write(); }

std::vector<Flags> chooseFusionPass(const RandomProgram&, Random& random) {
  const char* options = random.pick(
      {"mode=greedy", "maximal", "maximal", "mode=sibling", "mode=producer compute-tolerance=2"});
  Flags flags{fmt::format("--affine-loop-fusion={}", options)};
  if (random.chance(8)) flags.insert(flags.begin(), "--affine-loop-tile=tile-size=3");
  return {flags};
}

std::vector<Flags> chooseFusionSteps(const RandomProgram& program, Random& random) {
  std::vector<Flags> runs;
  int last = static_cast<int>(program.nests.size()) - 1;
  for (int count = 0; count < 3 && last > 0; ++count) {
    int first = random.between(0, last - 1), second = random.between(first + 1, last);
    runs.push_back({"-e", fmt::format("fuse {} {} {}", program.nests[first].front(),
                                      program.nests[second].front(), random.pick({"", "", "1"}))});
  }
  return runs;
}

std::vector<Flags> chooseScalarPasses(const RandomProgram&, Random& random) {
  Flags flags{"--affine-scalrep", "--affine-loop-invariant-code-motion"};
  if (random.chance(50)) std::swap(flags[0], flags[1]);
  if (random.chance(40)) flags.insert(flags.begin(), "--affine-loop-unroll=unroll-factor=2");
  if (random.chance(30)) flags.insert(flags.begin(), "--affine-loop-fusion");
  return {flags};
}

}  // namespace

TEST_CASE("the fusion pass keeps results") {
  checkKeepsResults(chainProgram, chooseFusionPass, /*leastChangedPercent=*/45, /*quickCount=*/40);
  checkKeepsResults(affineProgram, chooseFusionPass, /*leastChangedPercent=*/1, /*quickCount=*/40);
}

TEST_CASE("fusion of any two nests by name keeps results") {
  checkKeepsResults(chainProgram, chooseFusionSteps, /*leastChangedPercent=*/40, /*quickCount=*/40);
}

TEST_CASE("forced fusion gives valid IR") {
  for (uint64_t seed : seeds(20)) {
    CommandResult forced =
        runCommand({"opt", "-", "--affine-loop-fusion", "--force"}, chainProgram(seed).text);
    REQUIRE_MESSAGE(forced.status == 0, seed, forced.err);
    CHECK(errorOf(forced.out) == "");
  }
}

TEST_CASE("scalar replacement and invariant code motion keep results") {
  checkKeepsResults(chainProgram, chooseScalarPasses, /*leastChangedPercent=*/60,
                    /*quickCount=*/30);
  checkKeepsResults(affineProgram, chooseScalarPasses, /*leastChangedPercent=*/60,
                    /*quickCount=*/30);
  checkKeepsResults(bufferProgram, Flags{"--affine-scalrep"}, /*leastChangedPercent=*/30,
                    /*quickCount=*/30);
}

}  // namespace minir
