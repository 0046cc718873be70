// Sweeps over 12 x 12 buffers. Indices stay from 2 to 9, so that neighbours are in bounds.
#include <string>
#include <vector>

#include "tests/property/memory_programs.h"
#include "tests/support/random.h"

namespace minir {
namespace {

constexpr std::string_view kGrid = "memref<12x12xi64>";

class SweepWriter : ProgramWriter {
 public:
  explicit SweepWriter(uint64_t seed) : random_(seed) {}

  RandomProgram write() {
    line(
        "func.func {0}@kernel(%A: {1}, %B: {1}, %C: {1}, %n: index, %m: index, %limit: index) -> "
        "i64 {{",
        random_.pick({"", "private "}), kGrid);
    line("%k31 = arith.constant 31 : i64");
    line("%t = memref.alloca() : memref<i64>");
    line("%row = memref.alloca() : memref<12xi64>");
    line("affine.store %k31, %t[] : memref<i64>");
    line("linalg.fill ins(%k31 : i64) outs(%row : memref<12xi64>)");
    bool hasTime = random_.chance(30);
    if (hasTime) line("affine.for %time = 0 to 2 {{");
    chooseBounds();
    for (int count = random_.between(2, 3); count > 0; --count) sweep();
    if (hasTime) line("}}");
    std::string result = "%k31";
    if (random_.chance(15)) result = mix(result, value("affine.load %t[] : memref<i64>"));
    if (random_.chance(15)) result = mix(result, value("affine.load %row[5] : memref<12xi64>"));
    line("return {} : i64", result);
    line("}}");
    writeMain();
    program_.text = text();
    program_.buffers = {"%t", "%t", "%row", "%A", "%B"};
    return program_;
  }

 private:
  std::string anyRange(const char* size) {
    int lower = random_.between(2, 3);
    std::string upper = random_.pick<std::string>(
        {"9", "10", fmt::format("affine_map<()[s0] -> (s0 + 2)>()[{}]", size),
         fmt::format("affine_map<()[s0] -> (s0 + 1)>()[{}]", size),
         "min affine_map<()[s0] -> (s0, 9)>()[%limit]"});
    return fmt::format("{} to {}{}", lower, upper, random_.chance(10) ? " step 2" : "");
  }
  void chooseBounds() {
    rows_ = anyRange("%n");
    columns_ = anyRange("%m");
  }

  std::string neighbour(const std::string& i, const std::string& j) {
    const char* buffer = random_.pick({"%A", "%B", "%C"});
    int down = random_.pick({0, 0, 0, 1, -1, 2}), right = random_.pick({0, 0, 0, 1, -1, -2});
    bool isTransposed = random_.chance(8);
    return value("affine.load {}[{} + {}, {} + {}] : {}", buffer, isTransposed ? j : i, down,
                 isTransposed ? i : j, right, kGrid);
  }

  /// Passes `term` through the scalar, which may also bring in what an earlier iteration left.
  std::string throughScalar(std::string term, const std::string& j) {
    int way = random_.between(0, 9);
    if (way == 0) term = mix(term, value("affine.load %t[] : memref<i64>"));
    if (way <= 2) line("affine.if affine_set<(d0) : (d0 - 4 >= 0)>({}) {{", j);
    line("affine.store {}, %t[] : memref<i64>", term);
    if (way == 2) {
      line("}} else {{");
      line("affine.store %k31, %t[] : memref<i64>");
    }
    if (way <= 2) line("}}");
    return value("affine.load %t[] : memref<i64>");
  }

  void sweep() {
    if (random_.chance(40)) chooseBounds();
    std::string i = fresh("i"), j = fresh("j");
    program_.nests.push_back({i, j});
    line("affine.for {} = {} {{", i, rows_);
    int temporary = random_.between(0, 9);
    if (temporary == 0) {
      std::string k = fresh("k");
      if (random_.chance(70)) line("affine.store %k31, %row[1] : memref<12xi64>");
      line("affine.for {} = 2 to {} {{", k, random_.pick({8, 10, 10}));
      std::string term = neighbour(i, k);
      if (random_.chance(50))
        term = mix(term, value("affine.load %row[{} - 1] : memref<12xi64>", k));
      line("affine.store {}, %row[{}] : memref<12xi64>", term, k);
      line("}}");
    }
    bool isTriangle = random_.chance(10);
    line("affine.for {} = {} {{", j,
         isTriangle ? fmt::format("2 to affine_map<(d0) -> (d0)>({})", i) : columns_);
    std::string term = neighbour(i, j);
    if (random_.chance(60)) term = mix(term, neighbour(i, j));
    if (temporary == 0) term = mix(term, value("affine.load %row[{}] : memref<12xi64>", j));
    if (temporary >= 6) term = throughScalar(term, j);
    line("affine.store {}, {}[{}, {}] : {}", term, random_.pick({"%A", "%B", "%C"}), i, j, kGrid);
    line("}}");
    line("}}");
  }

  void writeMain() {
    std::string type = fmt::format("({0}, {0}, {0}, index, index, index) -> i64", kGrid);
    line(
        "func.func @outer(%x: {0}, %y: {0}, %z: {0}, %n: index, %m: index, %limit: index) -> i64 "
        "{{",
        kGrid);
    line("return {} : i64", value("func.call @kernel(%x, %y, %z, %n, %m, %limit) : {}", type));
    line("}}");
    line("func.func @main() -> i64 {{");
    line("%k31 = arith.constant 31 : i64");
    for (int start = 0; const char* buffer : {"%a", "%b", "%c"}) {
      line("{} = memref.alloca() : {}", buffer, kGrid);
      line("affine.for %p = 0 to 144 {{");
      std::string number = value("affine.apply affine_map<(d0) -> (d0 * 7 + {})>(%p)", ++start);
      line("affine.store {}, {}[%p floordiv 12, %p mod 12] : {}",
           value("arith.index_cast {} : index to i64", number), buffer, kGrid);
      line("}}");
    }
    const char* buffers =
        random_.chance(75) ? "%a, %b, %c" : random_.pick({"%a, %a, %c", "%a, %b, %b"});
    const char* callee = random_.pick({"kernel", "outer"});
    std::string hash = "%k31";
    for (int call = 0; call < 3; ++call) {
      std::string n = value("arith.constant {} : index", call == 0 ? 8 : random_.between(-1, 4));
      std::string m = value("arith.constant {} : index", call == 0 ? 7 : random_.between(-1, 8));
      std::string limit =
          value("arith.constant {} : index", random_.pick<int64_t>({INT64_MAX, INT64_MAX, 5, 0}));
      hash = mix(hash,
                 value("func.call @{}({}, {}, {}, {}) : {}", callee, buffers, n, m, limit, type));
    }
    line("%hash = affine.for %p = 0 to 144 iter_args(%sum = {}) -> i64 {{", hash);
    hash = "%sum";
    for (const char* buffer : {"%a", "%b", "%c"})
      hash = mix(hash, value("affine.load {}[%p floordiv 12, %p mod 12] : {}", buffer, kGrid));
    line("affine.yield {} : i64", hash);
    line("}}");
    line("return %hash : i64");
    line("}}");
  }

  Random random_;
  RandomProgram program_;
  std::string rows_, columns_;
};

}  // namespace

RandomProgram sweepProgram(uint64_t seed) { return SweepWriter(seed).write(); }

}  // namespace minir
