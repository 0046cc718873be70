// Any tensor that is in scope may be updated or read next, however old it is, so that conflicts are
// common. What is read goes into a running hash, which region ops carry along with their tensors.
#include "ir/diagnostic.h"
#include "tests/property/programs.h"
#include "tests/support/random.h"

namespace minir {
namespace {

constexpr std::string_view kWhole = "tensor<8xi64>";
constexpr std::string_view kHalf = "tensor<4xi64>";

constexpr std::string_view kTensorHelpers = R"(
func.func private @update(%t: tensor<8xi64>, %x: i64) -> tensor<8xi64> {
  %c2 = arith.constant 2 : index
  %u = tensor.insert %x into %t[%c2] : tensor<8xi64>
  return %u : tensor<8xi64>
}
func.func private @cross(%t: tensor<8xi64>, %u: tensor<8xi64>, %x: i64) -> (tensor<8xi64>, tensor<8xi64>) {
  %c1 = arith.constant 1 : index
  %v = tensor.insert %x into %t[%c1] : tensor<8xi64>
  return %u, %v : tensor<8xi64>, tensor<8xi64>
}
func.func private @twice(%t: tensor<8xi64>, %u: tensor<8xi64>, %x: i64) -> (tensor<8xi64>, tensor<8xi64>) {
  return %u, %u : tensor<8xi64>, tensor<8xi64>
}
func.func private @hash(%t: tensor<8xi64>, %start: i64) -> i64 {
  %k31 = arith.constant 31 : i64
  %r = affine.for %p = 0 to 8 iter_args(%h = %start) -> (i64) {
    %x = tensor.extract %t[%p] : tensor<8xi64>
    %y = arith.muli %h, %k31 : i64
    %z = arith.addi %x, %y : i64
    affine.yield %z : i64
  }
  return %r : i64
}
)";

class TensorGenerator {
 public:
  explicit TensorGenerator(uint64_t seed) : random_(seed) {}

  RandomProgram generate() {
    out_.line("func.func @kernel(%s: {0}, %t: {0}, %n: index, %flag: i1) -> ({0}, i64) {{", kWhole);
    for (int i = 0; i <= 4; ++i) out_.line("%c{0} = arith.constant {0} : index", i);
    out_.line("%k31 = arith.constant 31 : i64");
    scope_ = {{"%s", "%t"}, {}, {"%c0", "%c1", "%c2", "%c4", "%n"}, "%k31"};
    writeOps(random_.between(4, 14), 0);
    for (int reads = random_.between(0, 2); reads > 0; --reads) readWhole();
    out_.line("return {}, {} : {}, i64", whole(), scope_.hash, kWhole);
    out_.line("}}");
    writeMain();
    return {out_.text() + std::string(kTensorHelpers)};
  }

 private:
  struct Slice {
    std::string name;
    std::string offset;
  };
  struct Scope {
    std::vector<std::string> wholes;
    std::vector<Slice> halves;
    std::vector<std::string> indices;  // All from 0 to 4.
    std::string hash;
  };

  std::string whole() { return random_.chance(50) ? scope_.wholes.back() : random_.pick(scope_.wholes); }
  std::string index() { return random_.pick(scope_.indices); }
  std::string offset() { return random_.chance(70) ? random_.pick({"0", "2", "4"}) : index(); }
  void define(std::string tensor) { scope_.wholes.push_back(std::move(tensor)); }

  void writeOps(int count, int depth) {
    for (; count > 0; --count) {
      int dice = random_.between(0, depth < 2 ? 19 : 15);
      if (dice < 3) insert();
      else if (dice < 5) readElement();
      else if (dice < 6) readWhole();
      else if (dice < 10) slice();
      else if (dice < 12) structured();
      else if (dice < 14) makeTensor();
      else if (dice < 16) call();
      else if (dice < 18) loop(depth);
      else branch(depth);
    }
  }

  void insert() {
    std::string into = whole();
    define(out_.value("tensor.insert {} into {}[{}] : {}", scope_.hash, into, index(), kWhole));
  }

  void readElement() {
    std::string from = random_.pick(scope_.wholes);
    scope_.hash = out_.mix(scope_.hash, out_.value("tensor.extract {}[{}] : {}", from, index(), kWhole));
  }

  void readWhole() {
    scope_.hash = out_.value("func.call @hash({}, {}) : ({}, i64) -> i64", random_.pick(scope_.wholes), scope_.hash, kWhole);
  }

  void slice() {
    if (scope_.halves.empty() || random_.chance(30)) {
      std::string at = offset();
      scope_.halves.push_back({out_.value("tensor.extract_slice {}[{}] [4] [1] : {} to {}", whole(), at, kWhole, kHalf), at});
    }
    Slice half = random_.chance(70) ? scope_.halves.back() : random_.pick(scope_.halves);
    if (random_.chance(60)) {
      half.name = out_.value("tensor.insert {} into {}[%c1] : {}", scope_.hash, half.name, kHalf);
      scope_.halves.push_back(half);
    }
    if (random_.chance(30))
      scope_.hash = out_.mix(scope_.hash, out_.value("tensor.extract {}[%c2] : {}", half.name, kHalf));
    if (random_.chance(30)) return;
    std::string at = random_.chance(60) ? half.offset : offset();
    define(out_.value("tensor.insert_slice {} into {}[{}] [4] [1] : {} into {}", half.name, whole(), at, kHalf, kWhole));
  }

  void structured() {
    std::string input = whole();
    std::string output = whole();
    if (random_.chance(30))
      return define(out_.value("linalg.fill ins({0} : i64) outs({1} : {2}) -> {2}", scope_.hash, output, kWhole));
    std::string result = out_.fresh("t");
    std::string in = out_.fresh("in");
    std::string old = out_.fresh("out");
    out_.line("{0} = linalg.generic {{indexing_maps = [affine_map<(d0) -> ({1})>, affine_map<(d0) -> (d0)>], "
              "iterator_types = [\"parallel\"]}} ins({2} : {4}) outs({3} : {4}) {{",
              result, random_.pick({"d0", "d0", "7 - d0"}), input, output, kWhole);
    out_.line("^bb0({}: i64, {}: i64):", in, old);
    out_.line("linalg.yield {} : i64", out_.mix(in, random_.chance(50) ? old : scope_.hash));
    out_.line("}} -> {}", kWhole);
    define(result);
  }

  void makeTensor() {
    switch (random_.between(0, 3)) {
      case 0: return define(out_.value("arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : {}", kWhole));
      case 1: return define(out_.value("tensor.splat {} : {}", scope_.hash, kWhole));
      case 2: {
        std::string empty = out_.value("tensor.empty() : {}", kWhole);
        return define(out_.value("linalg.copy ins({0} : {2}) outs({1} : {2}) -> {2}", whole(), empty, kWhole));
      }
      default: {
        std::string first = whole();
        return define(out_.value("arith.select %flag, {}, {} : {}", first, whole(), kWhole));
      }
    }
  }

  void call() {
    std::string first = whole();
    if (random_.chance(50))
      return define(out_.value("func.call @update({0}, {1}) : ({2}, i64) -> {2}", first, scope_.hash, kWhole));
    std::string second = whole();
    std::string results = out_.fresh("t");
    out_.line("{0}:2 = func.call @{1}({2}, {3}, {4}) : ({5}, {5}, i64) -> ({5}, {5})", results,
              random_.pick({"cross", "twice"}), first, second, scope_.hash, kWhole);
    define(results + "#0");
    define(results + "#1");
  }

  /// Fills a region that yields two tensors and the hash.
  void writeRegion(Scope inner, int depth) {
    std::swap(scope_, inner);
    std::string first = scope_.wholes.end()[-2];
    writeOps(random_.between(0, 4), depth + 1);
    std::string second = whole();
    if (random_.chance(40)) first = whole();
    out_.line("scf.yield {0}, {1}, {2} : {3}, {3}, i64", first, second, scope_.hash, kWhole);
    std::swap(scope_, inner);
  }

  void takeResults(const std::string& results) {
    out_.line("}}");
    define(results + "#0");
    define(results + "#1");
    scope_.hash = results + "#2";
  }

  void loop(int depth) {
    Scope inner = scope_;
    inner.wholes.push_back(out_.fresh("a"));
    inner.wholes.push_back(out_.fresh("b"));
    inner.indices.push_back(out_.fresh("i"));
    inner.hash = out_.fresh("h");
    std::string results = out_.fresh("t");
    std::string first = whole();
    std::string second = whole();
    out_.line("{0}:3 = scf.for {1} = %c0 to {2} step %c1 iter_args({3} = {4}, {5} = {6}, {7} = {8}) -> ({9}, {9}, i64) {{",
              results, inner.indices.back(), random_.pick({"%n", "%c3"}), inner.wholes.end()[-2], first,
              inner.wholes.back(), second, inner.hash, scope_.hash, kWhole);
    writeRegion(inner, depth);
    takeResults(results);
  }

  void branch(int depth) {
    std::string condition = out_.value("arith.cmpi slt, {}, %c2 : index", index());
    std::string results = out_.fresh("t");
    out_.line("{0}:3 = scf.if {1} -> ({2}, {2}, i64) {{", results, condition, kWhole);
    writeRegion(scope_, depth);
    out_.line("}} else {{");
    writeRegion(scope_, depth);
    takeResults(results);
  }

  void writeMain() {
    out_.line("func.func @main() -> i64 {{");
    out_.line("%k31 = arith.constant 31 : i64");
    std::string first = out_.value("tensor.splat %k31 : {}", kWhole);
    std::string second = out_.value("arith.constant dense<[9, 8, 7, 6, 5, 4, 3, 2]> : {}", kWhole);
    std::string hash = "%k31";
    for (int n : {3, 0, 1}) {
      std::string size = out_.value("arith.constant {} : index", n);
      std::string flag = out_.value("arith.constant {}", n == 3);
      std::string results = out_.fresh("r");
      out_.line("{0}:2 = func.call @kernel({1}, {2}, {3}, {4}) : ({5}, {5}, index, i1) -> ({5}, i64)",
                results, first, random_.chance(20) ? first : second, size, flag, kWhole);
      hash = out_.value("func.call @hash({}#0, {}) : ({}, i64) -> i64", results, out_.mix(hash, results + "#1"), kWhole);
      if (random_.chance(60)) first = results + "#0";
    }
    out_.line("return {} : i64", hash);
    out_.line("}}");
  }

  Random random_;
  ProgramWriter out_;
  Scope scope_;
};

}  // namespace

RandomProgram tensorProgram(uint64_t seed) { return TensorGenerator(seed).generate(); }

}  // namespace minir
