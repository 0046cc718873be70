// Every memref has one element, which is read into a running hash and then overwritten. So a copy
// that parts two aliases shows, as does a buffer that is freed too early.
#include "tests/property/ownership_programs.h"

#include <string_view>
#include <utility>

#include "ir/containers/span.h"
#include "tests/support/random.h"

namespace minir {
namespace {

constexpr std::string_view kCell = "memref<1xi64>";
/// What functions, regions and blocks pass on.
constexpr std::string_view kCells = "memref<1xi64>, memref<1xi64>, i64";

class OwnershipGenerator {
 public:
  explicit OwnershipGenerator(uint64_t seed) : random_(seed) {}

  RandomProgram generate() {
    out_.line("memref.global \"private\" @shared : {} = dense<7>", kCell);
    for (int index = random_.between(0, 2); index > 0; --index)
      writeFunction(fmt::format("@helper{}", index), random_.between(1, 3));
    writeFunction("@kernel", random_.between(2, 6));
    startFunction("func.func @main() -> i64");
    scope_ = {.hash = "%k31"};
    allocate();
    allocate();
    for (const char* count : {"%c3", "%c0", "%c1"}) {
      call("@kernel", count);
      touch(scope_.cells.back());
      touch(scope_.cells.end()[-2]);
    }
    out_.line("return {} : i64", scope_.hash);
    out_.line("}}");
    return {out_.text()};
  }

 private:
  struct Scope {
    std::vector<std::string> cells;
    std::string hash;
  };

  std::string cell() {
    return random_.chance(60) ? scope_.cells.end()[-random_.between(1, 2)]
                              : random_.pick(scope_.cells);
  }
  std::string condition() {
    std::string bit =
        out_.value("arith.andi {}, {} : i64", scope_.hash, random_.pick({"%k2", "%k8"}));
    return out_.value("arith.cmpi ult, {}, %k2 : i64", bit);
  }
  std::string passed() {
    std::string first = cell();
    return fmt::format("{}, {}, {}", first, cell(), scope_.hash);
  }

  void allocate() {
    scope_.cells.push_back(out_.value("memref.alloc() : {}", kCell));
    out_.line("memref.store {}, {}[%c0] : {}", scope_.hash, scope_.cells.back(), kCell);
  }
  void touch(const std::string& cell) {
    scope_.hash = out_.mix(scope_.hash, out_.value("memref.load {}[%c0] : {}", cell, kCell));
    out_.line("memref.store {}, {}[%c0] : {}", scope_.hash, cell, kCell);
  }

  void writeOps(int count, int depth) {
    for (; count > 0; --count) {
      switch (random_.between(0, depth < 2 ? 15 : 8)) {
        case 0:
        case 1:
        case 2: allocate(); break;
        case 3:
        case 4: touch(cell()); break;
        case 5: select(); break;
        case 6: view(); break;
        case 7: functions_.empty() ? allocate() : call(random_.pick(functions_), "%c1"); break;
        case 8: freedByHand(); break;
        case 9:
        case 10: conditional(depth); break;
        case 11:
        case 12: forLoop(depth); break;
        case 13: whileLoop(depth); break;
        default: blocks(depth);
      }
    }
  }

  void select() {
    std::string flag = condition();
    std::string first = cell();
    scope_.cells.push_back(out_.value("arith.select {}, {}, {} : {}", flag, first, cell(), kCell));
  }
  void view() {
    if (random_.chance(25))
      return scope_.cells.push_back(out_.value("memref.get_global @shared : {}", kCell));
    std::string dynamic = out_.value("memref.cast {} : {} to memref<?xi64>", cell(), kCell);
    scope_.cells.push_back(out_.value("memref.cast {} : memref<?xi64> to {}", dynamic, kCell));
  }

  /// A buffer that the program frees itself, on all paths or on some.
  void freedByHand() {
    std::vector<std::string> cells = scope_.cells;
    allocate();
    if (random_.chance(30)) {
      allocate();
      std::string flag = condition();
      scope_.cells.push_back(out_.value("arith.select {}, {}, {} : {}", flag,
                                        scope_.cells.end()[-2], scope_.cells.back(), kCell));
    }
    touch(scope_.cells.back());
    bool isGuarded = random_.chance(50);
    if (isGuarded) out_.line("scf.if {} {{", condition());
    out_.line("memref.dealloc {} : {}", scope_.cells.back(), kCell);
    if (isGuarded) out_.line("}}");
    scope_.cells = cells;
  }

  void takeResults(const std::string& results) {
    append(scope_.cells, std::vector{results + "#0", results + "#1"});
    scope_.hash = results + "#2";
  }
  /// Names two new memrefs and a new hash. `form` is how one is written, given its name, its type
  /// and its initial value.
  std::string takeArguments(std::string_view form = "{0}: {1}") {
    std::vector<std::string> inits = {cell(), cell(), scope_.hash};
    std::vector<std::string> names = {out_.fresh("a"), out_.fresh("b"), out_.fresh("h")};
    append(scope_.cells, std::vector{names[0], names[1]});
    scope_.hash = names[2];
    std::string text;
    for (size_t index = 0; index < names.size(); ++index)
      text += (index > 0 ? ", " : "") + fmt::format(fmt::runtime(form), names[index],
                                                    index < 2 ? kCell : "i64", inits[index]);
    return text;
  }
  std::string writeBody(int depth) {
    writeOps(random_.between(0, 3), depth + 1);
    return passed();
  }

  void call(const std::string& callee, const std::string& count) {
    std::string results = out_.fresh("r");
    out_.line("{0}:3 = func.call {1}({2}, {3}) : ({4}, index) -> ({4})", results, callee, passed(),
              count, kCells);
    takeResults(results);
  }

  void conditional(int depth) {
    Scope outer = scope_;
    std::string results = out_.fresh("r");
    bool recurses = depth == 0 && !std::exchange(hasRecursed_, true) && random_.chance(40);
    out_.line("{}:3 = scf.if {} -> ({}) {{", results,
              recurses ? out_.value("arith.cmpi sgt, %n, %c0 : index") : condition(), kCells);
    if (recurses) call(function_, out_.value("arith.subi %n, %c1 : index"));
    out_.line("scf.yield {} : {}", writeBody(depth), kCells);
    scope_ = outer;
    out_.line("}} else {{");
    out_.line("scf.yield {} : {}", writeBody(depth), kCells);
    out_.line("}}");
    scope_ = outer;
    takeResults(results);
  }

  void forLoop(int depth) {
    Scope outer = scope_;
    std::string results = out_.fresh("r");
    std::string index = out_.fresh("i");
    bool isAffine = random_.chance(30);
    out_.line("{}:3 = {}.for {} = {} iter_args({}) -> ({}) {{", results,
              isAffine ? "affine" : "scf", index, isAffine ? "0 to 3" : "%c0 to %n step %c1",
              takeArguments("{0} = {2}"), kCells);
    out_.line("{}.yield {} : {}", isAffine ? "affine" : "scf", writeBody(depth), kCells);
    out_.line("}}");
    scope_ = outer;
    takeResults(results);
  }

  void whileLoop(int depth) {
    Scope outer = scope_;
    std::string results = out_.fresh("r");
    std::string counter = out_.fresh("i");
    out_.line("{0}:4 = scf.while ({1}, {2} = %c0) : ({3}, index) -> ({3}, index) {{", results,
              takeArguments("{0} = {2}"), counter, kCells);
    std::string values = writeBody(depth);
    out_.line("scf.condition({}) {}, {} : {}, index",
              out_.value("arith.cmpi slt, {}, %n : index", counter), values, counter, kCells);
    out_.line("}} do {{");
    scope_ = outer;
    out_.line("^bb0({}, {}: index):", takeArguments(), counter);
    values = writeBody(depth);
    out_.line("scf.yield {}, {} : {}, index", values,
              out_.value("arith.addi {}, %c1 : index", counter), kCells);
    out_.line("}}");
    scope_ = outer;
    takeResults(results);
  }

  /// Blocks in a row, each of which branches to two later ones, or to one and an earlier one. Only
  /// what the first block defines is in scope in all of them.
  void blocks(int depth) {
    Scope outer = scope_;
    std::string results = out_.fresh("r");
    out_.line("{}:3 = scf.execute_region -> ({}) {{", results, kCells);
    writeOps(random_.between(0, 2), 2);
    int count = random_.between(2, 4);
    std::string stem = "^" + out_.fresh("bb").substr(1);
    auto target = [&](int block, const std::string& counter) {
      return fmt::format("{}_{}({}, {} : {}, index)", stem, block, passed(), counter, kCells);
    };
    std::string first = target(0, "%c0");
    std::string second = target(random_.between(0, count - 1), "%c0");
    out_.line("cf.cond_br {}, {}, {}", condition(), first, second);
    Scope common = scope_;
    for (int block = 0; block < count; ++block) {
      scope_ = common;
      std::string counter = out_.fresh("i");
      out_.line("{}_{}({}, {}: index):", stem, block, takeArguments(), counter);
      writeOps(random_.between(0, 3), depth + 1);
      if (block == count - 1) break;
      std::string next = out_.value("arith.addi {}, %c1 : index", counter);
      int other = random_.between(0, count - 1);
      std::string flag =
          other > block ? condition() : out_.value("arith.cmpi slt, {}, %c3 : index", counter);
      first = target(other, next);
      out_.line("cf.cond_br {}, {}, {}", flag, first, target(block + 1, next));
    }
    out_.line("scf.yield {} : {}", passed(), kCells);
    out_.line("}}");
    scope_ = outer;
    takeResults(results);
  }

  void startFunction(const std::string& signature) {
    out_.line("{} {{", signature);
    for (int number : {0, 1, 3}) out_.line("%c{0} = arith.constant {0} : index", number);
    for (int number : {2, 8, 31}) out_.line("%k{0} = arith.constant {0} : i64", number);
  }

  void writeFunction(const std::string& name, int size) {
    function_ = name;
    hasRecursed_ = false;
    startFunction(
        fmt::format("func.func private {0}(%s: {1}, %t: {1}, %h: i64, %n: index) -> ({2})", name,
                    kCell, kCells));
    scope_ = {{"%s", "%t"}, "%h"};
    writeOps(size, 0);
    out_.line("return {} : {}", passed(), kCells);
    out_.line("}}");
    functions_.push_back(name);
  }

  Random random_;
  ProgramWriter out_;
  Scope scope_;
  std::vector<std::string> functions_;
  std::string function_;
  bool hasRecursed_ = false;
};

}  // namespace

RandomProgram ownershipProgram(uint64_t seed) { return OwnershipGenerator(seed).generate(); }

}  // namespace minir
