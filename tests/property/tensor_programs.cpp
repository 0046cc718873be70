// Any tensor that is in scope may be updated or read next, however old it is, so that conflicts are
// common. What is read goes into a running hash, which region ops carry along with their tensors.
//
// A program is a few functions of one signature. Each may call those before it, and itself.
#include <string_view>

#include "ir/diagnostic.h"
#include "tests/property/programs.h"
#include "tests/support/random.h"

namespace minir {
namespace {

constexpr std::string_view kWhole = "tensor<8xi64>";
constexpr std::string_view kHalf = "tensor<4xi64>";
constexpr std::string_view kQuarter = "tensor<2xi64>";
/// What functions, regions and blocks pass on.
constexpr std::string_view kCarried = "tensor<8xi64>, tensor<8xi64>, i64";

constexpr std::string_view kTensorHelpers = R"(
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
func.func private @tensorOf(%m: memref<8xi64>) -> tensor<8xi64> {
  %t = bufferization.to_tensor %m restrict : memref<8xi64> to tensor<8xi64>
  return %t : tensor<8xi64>
}
func.func private @setFirst(%u: tensor<*xi64>, %x: i64) -> tensor<8xi64> {
  %c0 = arith.constant 0 : index
  %t = tensor.cast %u : tensor<*xi64> to tensor<8xi64>
  %r = tensor.insert %x into %t[%c0] : tensor<8xi64>
  return %r : tensor<8xi64>
}
)";

class TensorGenerator {
 public:
  explicit TensorGenerator(uint64_t seed) : random_(seed) {}

  RandomProgram generate() {
    for (int index = random_.between(0, 2); index > 0; --index)
      writeFunction(fmt::format("@helper{}", index), random_.between(0, 4));
    writeFunction("@kernel", random_.between(3, 12));
    writeMain();
    return {out_.text() + std::string(kTensorHelpers)};
  }

 private:
  struct Slice {
    std::string name;
    std::string position;  // Its offsets, sizes and strides.
  };
  struct Scope {
    std::vector<std::string> wholes;
    std::vector<Slice> halves;
    std::vector<std::string> indices;  // All from 0 to 4.
    std::vector<std::string> memrefs;  // Each has been made a tensor, and may be written.
    std::string hash;
  };

  std::string whole() {
    if (random_.chance(40)) return scope_.wholes.back();
    return random_.chance(30) ? scope_.wholes.end()[-2] : random_.pick(scope_.wholes);
  }
  std::string index() {
    return random_.chance(40) ? scope_.indices.back() : random_.pick(scope_.indices);
  }
  std::string condition() { return out_.value("arith.cmpi slt, {}, %c2 : index", index()); }
  std::string tripCount() { return random_.pick({"%n", "%c3"}); }
  std::string position() {
    if (random_.chance(15)) return fmt::format("[{}] [4] [2]", random_.between(0, 1));
    return fmt::format("[{}] [4] [1]",
                       random_.chance(60) ? random_.pick({"0", "4", "2"}) : index());
  }
  /// Two tensors and the hash.
  std::string carried() {
    std::string first = random_.chance(50) ? scope_.wholes.end()[-2] : whole();
    return fmt::format("{}, {}, {}", first, whole(), scope_.hash);
  }
  void define(std::string tensor) { scope_.wholes.push_back(std::move(tensor)); }
  void mix(const std::string& term) { scope_.hash = out_.mix(scope_.hash, term); }

  void writeOps(int count, int depth) {
    for (; count > 0; --count) {
      int dice = random_.between(-4, depth < 2 ? 25 : 18);
      if (dice < -2)
        throughMemRef();
      else if (dice < -1)
        tileLoop();
      else if (dice < 0)
        throughUnranked();
      else if (dice < 3)
        insert();
      else if (dice < 5)
        readElement();
      else if (dice < 6)
        readWhole();
      else if (dice < 11)
        slice();
      else if (dice < 14)
        structured();
      else if (dice < 17)
        makeTensor();
      else if (dice < 18)
        reshape();
      else if (dice < 19)
        call(depth);
      else if (dice < 21)
        forLoop(depth);
      else if (dice < 22)
        whileLoop(depth);
      else if (dice < 24)
        conditional(depth);
      else
        blocks(depth);
    }
  }

  // Ops without control flow.

  void insert() {
    std::string into = whole();
    define(out_.value("tensor.insert {} into {}[{}] : {}", scope_.hash, into, index(), kWhole));
  }

  void readElement() {
    std::string from = random_.pick(scope_.wholes);
    mix(out_.value("tensor.extract {}[{}] : {}", from, index(), kWhole));
  }

  void readWhole() {
    scope_.hash = out_.value("func.call @hash({}, {}) : ({}, i64) -> i64",
                             random_.pick(scope_.wholes), scope_.hash, kWhole);
  }

  std::string update(const std::string& tensor, std::string_view type) {
    if (random_.chance(40))
      return out_.value("linalg.fill ins({0} : i64) outs({1} : {2}) -> {2}", scope_.hash, tensor,
                        type);
    return out_.value("tensor.insert {} into {}[%c1] : {}", scope_.hash, tensor, type);
  }

  std::string updateQuarter(const std::string& half) {
    int from = random_.between(0, 2);
    std::string quarter = update(
        out_.value("tensor.extract_slice {}[{}] [2] [1] : {} to {}", half, from, kHalf, kQuarter),
        kQuarter);
    return out_.value("tensor.insert_slice {} into {}[{}] [2] [1] : {} into {}", quarter, half,
                      random_.chance(70) ? from : 1, kQuarter, kHalf);
  }

  void slice() {
    if (scope_.halves.empty() || random_.chance(40)) {
      std::string at = position();
      scope_.halves.push_back(
          {out_.value("tensor.extract_slice {}{} : {} to {}", whole(), at, kWhole, kHalf), at});
    }
    Slice half = random_.chance(70) ? scope_.halves.back() : random_.pick(scope_.halves);
    if (random_.chance(60)) {
      half.name = random_.chance(25) ? updateQuarter(half.name) : update(half.name, kHalf);
      scope_.halves.push_back(half);
    }
    if (random_.chance(30)) mix(out_.value("tensor.extract {}[%c1] : {}", half.name, kHalf));
    if (random_.chance(30)) return;
    std::string at = random_.chance(60) ? half.position : position();
    define(out_.value("tensor.insert_slice {} into {}{} : {} into {}", half.name, whole(), at,
                      kHalf, kWhole));
  }

  void structured() {
    std::string input = whole();
    std::string output = whole();
    if (random_.chance(30)) return define(update(output, kWhole));
    bool hasTwoOutputs = random_.chance(25);
    std::string outputs = hasTwoOutputs ? fmt::format("{}, {}", output, whole()) : output;
    std::string types = hasTwoOutputs ? fmt::format("{0}, {0}", kWhole) : std::string(kWhole);
    std::string result = out_.fresh("t");
    std::string in = out_.fresh("in");
    std::string old = out_.fresh("out");
    out_.line(
        "{}{} = linalg.generic {{indexing_maps = [affine_map<(d0) -> ({})>, #same{}], "
        "iterator_types = [\"parallel\"]}} ins({} : {}) outs({} : {}) {{",
        result, hasTwoOutputs ? ":2" : "", random_.pick({"d0", "d0", "7 - d0"}),
        hasTwoOutputs ? ", #same" : "", input, kWhole, outputs, types);
    out_.line("^bb0({}: i64, {}: i64{}):", in, old,
              hasTwoOutputs ? ", " + out_.fresh("out") + ": i64" : "");
    std::string term = random_.chance(50) ? old : scope_.hash;
    if (random_.chance(20)) term = out_.value("tensor.extract {}[%c0] : {}", whole(), kWhole);
    out_.line("linalg.yield {}{}", out_.mix(in, term),
              hasTwoOutputs ? ", " + in + " : i64, i64" : " : i64");
    out_.line("}} -> ({})", types);
    if (hasTwoOutputs) define(result + "#1");
    define(hasTwoOutputs ? result + "#0" : result);
  }

  void makeTensor() {
    std::string first = whole();
    switch (random_.between(0, 8)) {
      case 0:
        return define(out_.value("arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : {}", kWhole));
      case 1: return define(out_.value("tensor.splat {} : {}", scope_.hash, kWhole));
      case 2:
        return define(
            out_.value("linalg.copy ins({0} : {1}) outs(%empty : {1}) -> {1}", first, kWhole));
      case 3:
        return define(out_.value("bufferization.alloc_tensor() copy({}) : {}", first, kWhole));
      case 4: return define(out_.value("arith.addi {}, {} : {}", first, whole(), kWhole));
      case 5: return pad();
      case 6: {
        // `--cse` merges the destinations that are alike.
        std::string dest =
            out_.value("{} : {}", random_.pick({"tensor.empty()", "tensor.splat %k31"}), kWhole);
        return define(
            out_.value("bufferization.materialize_in_destination {0} in {1} : ({2}, {2}) -> {2}",
                       first, dest, kWhole));
      }
      default: {
        std::string flag = condition();
        return define(out_.value("arith.select {}, {}, {} : {}", flag, first, whole(), kWhole));
      }
    }
  }

  void pad() {
    if (scope_.halves.empty()) return slice();
    std::string result = out_.fresh("t");
    out_.line("{} = tensor.pad {} low[1] high[3] {{", result, random_.pick(scope_.halves).name);
    std::string at = out_.fresh("p");
    out_.line("^bb0({}: index):", at);
    out_.line("tensor.yield {} : i64",
              out_.value("tensor.extract {}[{}] : {}", whole(), at, kWhole));
    out_.line("}} : {} to {}", kHalf, kWhole);
    define(result);
  }

  void reshape() {
    if (random_.chance(40)) {
      std::string dynamic = out_.value("tensor.cast {} : {} to tensor<?xi64>", whole(), kWhole);
      return define(out_.value("tensor.cast {} : tensor<?xi64> to {}",
                               update(dynamic, "tensor<?xi64>"), kWhole));
    }
    std::string rows =
        out_.value("tensor.expand_shape {} [[0, 1]] output_shape [2, 4] : {} into tensor<2x4xi64>",
                   whole(), kWhole);
    int from = random_.between(0, 1);
    std::string row = out_.value(
        "tensor.extract_slice {}[{}, 0] [1, 4] [1, 1] : tensor<2x4xi64> to {}", rows, from, kHalf);
    scope_.halves.push_back({update(row, kHalf), fmt::format("[{}] [4] [1]", 4 * from)});
    rows =
        out_.value("tensor.insert_slice {} into {}[{}, 0] [1, 4] [1, 1] : {} into tensor<2x4xi64>",
                   scope_.halves.back().name, rows, random_.chance(70) ? from : 1 - from, kHalf);
    define(out_.value("tensor.collapse_shape {} [[0, 1]] : tensor<2x4xi64> into {}", rows, kWhole));
  }

  void throughUnranked() {
    std::string first = whole();
    if (random_.chance(30))
      return define(out_.value("tensor.insert_slice {0} into {1}[0] [8] [1] : {2} into {2}", first,
                               whole(), kWhole));
    std::string unranked = out_.value("tensor.cast {} : {} to tensor<*xi64>", first, kWhole);
    for (int calls = random_.between(1, 2); calls > 0; --calls)
      define(out_.value("func.call @setFirst({}, {}) : (tensor<*xi64>, i64) -> {}", unranked,
                        calls == 1 ? scope_.hash : "%k31", kWhole));
  }

  // Tensors that are made from memrefs, which are then written, freed or left behind.

  void throughMemRef() {
    if (scope_.memrefs.empty() || random_.chance(40)) return makeTensorOfMemRef();
    std::string memref = random_.pick(scope_.memrefs);
    if (random_.chance(40))
      return out_.line("memref.store {}, {}[{}] : memref<8xi64>", scope_.hash, memref, index());
    if (scope_.halves.empty() || random_.chance(50)) return materializeIn(memref);
    int offset = random_.between(0, 4);
    std::string type = fmt::format("memref<4xi64, strided<[1], offset: {}>>", offset);
    std::string view =
        out_.value("memref.subview {}[{}] [4] [1] : memref<8xi64> to {}", memref, offset, type);
    out_.line("bufferization.materialize_in_destination {} in writable {} : ({}, {}) -> ()",
              random_.pick(scope_.halves).name, view, kHalf, type);
    mix(out_.value("memref.load {}[%c1] : {}", view, type));
  }

  void materializeIn(const std::string& memref) {
    out_.line(
        "bufferization.materialize_in_destination {} in writable {} : ({}, memref<8xi64>) -> ()",
        whole(), memref, kWhole);
    mix(out_.value("memref.load {}[{}] : memref<8xi64>", memref, index()));
  }

  void makeTensorOfMemRef() {
    bool isOnStack = random_.chance(40);
    std::string memref = out_.value("memref.{}() : memref<8xi64>", isOnStack ? "alloca" : "alloc");
    materializeIn(memref);
    if (random_.chance(25))
      define(out_.value("func.call @tensorOf({}) : (memref<8xi64>) -> {}", memref, kWhole));
    else
      define(out_.value("bufferization.to_tensor {} restrict{} : memref<8xi64> to {}", memref,
                        random_.pick({"", " writable"}), kWhole));
    if (!isOnStack && random_.chance(30))
      out_.line("memref.dealloc {} : memref<8xi64>", memref);
    else
      scope_.memrefs.push_back(memref);
  }

  // Control flow.

  /// A loop that reads pairs, or elements, of an old tensor and writes them to the carried one.
  /// Earlier iterations may or may not have written where a later one reads.
  void tileLoop() {
    std::string init = whole();
    std::string source = random_.chance(80) ? init : whole();
    std::string result = out_.fresh("t");
    std::string i = out_.fresh("i");
    std::string carried = out_.fresh("a");
    out_.line("{} = scf.for {} = %c0 to %c4 step {} iter_args({} = {}) -> ({}) {{", result, i,
              random_.pick({"%c1", "%c2", "%c2"}), carried, init, kWhole);
    auto offset = [&] {
      return out_.value("affine.apply affine_map<(d0) -> ({})>({})",
                        random_.pick({"d0", "d0", "d0 + 1", "d0 + 2", "d0 * 2", "6 - d0"}), i);
    };
    std::string from = offset();
    std::string to = random_.chance(50) ? from : offset();
    std::string next;
    if (random_.chance(30)) {
      std::string element = out_.value("tensor.extract {}[{}] : {}", source, from, kWhole);
      next = out_.value("tensor.insert {} into {}[{}] : {}", out_.mix(element, scope_.hash),
                        carried, to, kWhole);
    } else {
      std::string tile = out_.value("tensor.extract_slice {}[{}] [2] [1] : {} to {}", source, from,
                                    kWhole, kQuarter);
      std::string element = out_.value("tensor.extract {}[%c0] : {}", tile, kQuarter);
      tile = out_.value("tensor.insert {} into {}[%c1] : {}", out_.mix(element, scope_.hash), tile,
                        kQuarter);
      next = out_.value("tensor.insert_slice {} into {}[{}] [2] [1] : {} into {}", tile, carried,
                        to, kQuarter, kWhole);
    }
    out_.line("scf.yield {} : {}", next, kWhole);
    out_.line("}}");
    define(result);
  }

  void takeResults(const std::string& results) {
    define(results + "#0");
    define(results + "#1");
    scope_.hash = results + "#2";
  }

  /// Names two new tensors and a new hash, and returns them as a list of block arguments.
  std::string takeArguments() {
    define(out_.fresh("a"));
    define(out_.fresh("b"));
    scope_.hash = out_.fresh("h");
    return fmt::format("{0}: {3}, {1}: {3}, {2}: i64", scope_.wholes.end()[-2],
                       scope_.wholes.back(), scope_.hash, kWhole);
  }

  /// The same, with the initial values of a loop: `%a = %t, ...`.
  std::string takeArgumentsFromInits() {
    std::string first = whole();
    std::string second = whole();
    std::string hash = scope_.hash;
    takeArguments();
    return fmt::format("{} = {}, {} = {}, {} = {}", scope_.wholes.end()[-2], first,
                       scope_.wholes.back(), second, scope_.hash, hash);
  }

  /// Writes a few ops, and returns what they pass on. Half of the time that is in the order in
  /// which it came in.
  std::string writeBody(int depth) {
    std::string first = scope_.wholes.end()[-2];
    writeOps(random_.between(0, 4), depth + 1);
    return random_.chance(50) ? carried() : fmt::format("{}, {}, {}", first, whole(), scope_.hash);
  }

  void writeRegion(int depth) {
    Scope outer = scope_;
    out_.line("scf.yield {} : {}", writeBody(depth), kCarried);
    scope_ = outer;
  }

  void callFunction(const std::string& callee, const std::string& size) {
    std::string results = out_.fresh("t");
    out_.line("{0}:3 = func.call {1}({2}, {3}) : ({4}, index) -> ({4})", results, callee, carried(),
              size, kCarried);
    takeResults(results);
  }

  void call(int depth) {
    bool recurses = depth == 0 && !hasRecursed_ && (functions_.empty() || random_.chance(25));
    if (!recurses)
      return functions_.empty() ? insert() : callFunction(random_.pick(functions_), "%c1");
    hasRecursed_ = true;
    Scope outer = scope_;
    std::string results = out_.fresh("t");
    out_.line("{}:3 = scf.if {} -> ({}) {{", results, out_.value("arith.cmpi sgt, %n, %c0 : index"),
              kCarried);
    callFunction(function_, out_.value("arith.subi %n, %c1 : index"));
    writeRegion(2);
    scope_ = outer;
    out_.line("}} else {{");
    writeRegion(2);
    out_.line("}}");
    takeResults(results);
  }

  void forLoop(int depth) {
    Scope outer = scope_;
    std::string results = out_.fresh("t");
    std::string inits = takeArgumentsFromInits();
    scope_.indices.push_back(out_.fresh("i"));
    out_.line("{}:3 = scf.for {} = %c0 to {} step %c1 iter_args({}) -> ({}) {{", results,
              scope_.indices.back(), tripCount(), inits, kCarried);
    writeRegion(depth);
    out_.line("}}");
    scope_ = outer;
    takeResults(results);
  }

  std::string goesOn(const std::string& counter) {
    return out_.value("arith.cmpi slt, {}, {} : index", counter, tripCount());
  }

  void whileLoop(int depth) {
    Scope outer = scope_;
    std::string results = out_.fresh("t");
    std::string counter = out_.fresh("i");
    out_.line("{0}:4 = scf.while ({1}, {2} = %c0) : ({3}, index) -> ({3}, index) {{", results,
              takeArgumentsFromInits(), counter, kCarried);
    scope_.indices.push_back(counter);
    std::string passed = writeBody(depth);
    out_.line("scf.condition({}) {}, {} : {}, index", goesOn(counter), passed, counter, kCarried);
    out_.line("}} do {{");
    scope_ = outer;
    scope_.indices.push_back(counter);
    out_.line("^bb0({}, {}: index):", takeArguments(), counter);
    passed = writeBody(depth);
    out_.line("scf.yield {}, {} : {}, index", passed,
              out_.value("arith.addi {}, %c1 : index", counter), kCarried);
    out_.line("}}");
    scope_ = outer;
    takeResults(results);
  }

  void conditional(int depth) {
    std::string results = out_.fresh("t");
    if (random_.chance(75)) {
      out_.line("{}:3 = scf.if {} -> ({}) {{", results, condition(), kCarried);
      writeRegion(depth);
      out_.line("}} else {{");
    } else {
      out_.line("{}:3 = scf.index_switch {} -> {} case 0 {{", results, index(), kCarried);
      writeRegion(depth);
      out_.line("}} case 1 {{");
      writeRegion(depth);
      out_.line("}} default {{");
    }
    writeRegion(depth);
    out_.line("}}");
    takeResults(results);
  }

  void blocks(int depth) {
    Scope outer = scope_;
    std::string results = out_.fresh("t");
    out_.line("{}:3 = scf.execute_region -> ({}) {{", results, kCarried);
    writeBlocks(depth, 0);
    writeRegion(depth);
    out_.line("}}");
    scope_ = outer;
    takeResults(results);
  }

  std::string label() { return "^" + out_.fresh("bb").substr(1); }

  /// Ends the current block with a diamond or a loop, and starts the block that follows that.
  void writeBlocks(int depth, int nesting) {
    std::string first = label();
    std::string second = label();
    std::string exit = label();
    auto writeArm = [&](const std::string& name) {
      out_.line("{}:", name);
      if (nesting == 0 && random_.chance(30)) writeBlocks(depth + 1, 1);
      return writeBody(depth);
    };
    if (random_.chance(40)) {
      out_.line("cf.cond_br {}, {}, {}", condition(), first, second);
      Scope before = scope_;
      for (const std::string& arm : {first, second}) {
        out_.line("cf.br {}({} : {})", exit, writeArm(arm), kCarried);
        scope_ = before;
      }
      return out_.line("{}({}):", exit, takeArguments());
    }
    if (random_.chance(30)) return writeTwoEntryCycle({first, second}, exit, depth);
    std::string counter = out_.fresh("i");
    out_.line("cf.br {}({}, %c0 : {}, index)", first, carried(), kCarried);
    out_.line("{}({}, {}: index):", first, takeArguments(), counter);
    scope_.indices.push_back(counter);
    writeOps(random_.between(0, 2), 2);
    out_.line("cf.cond_br {}, {}, {}", goesOn(counter), second, exit);
    Scope inHeader = scope_;
    std::string passed = writeArm(second);
    out_.line("cf.br {}({}, {} : {}, index)", first, passed,
              out_.value("arith.addi {}, %c1 : index", counter), kCarried);
    scope_ = inHeader;
    out_.line("{}:", exit);
  }

  /// Two blocks that branch to each other, of which either may run first.
  void writeTwoEntryCycle(const std::vector<std::string>& blocks, const std::string& exit,
                          int depth) {
    std::string flag = condition();
    std::string toFirst = carried();
    out_.line("cf.cond_br {0}, {1}({2}, %c0 : {5}, index), {3}({4}, %c0 : {5}, index)", flag,
              blocks[0], toFirst, blocks[1], carried(), kCarried);
    Scope before = scope_;
    for (int side : {0, 1}) {
      std::string counter = out_.fresh("i");
      out_.line("{}({}, {}: index):", blocks[side], takeArguments(), counter);
      scope_.indices.push_back(counter);
      std::string passed = writeBody(depth);
      std::string next = out_.value("arith.addi {}, %c1 : index", counter);
      std::string again = goesOn(counter);
      out_.line("cf.cond_br {0}, {1}({2}, {3} : {6}, index), {4}({5} : {6})", again,
                blocks[1 - side], passed, next, exit, carried(), kCarried);
      scope_ = before;
    }
    out_.line("{}({}):", exit, takeArguments());
  }

  // Functions.

  void writeFunction(const std::string& name, int size) {
    if (functions_.empty()) out_.line("#same = affine_map<(d0) -> (d0)>");
    function_ = name;
    hasRecursed_ = false;
    out_.line("func.func {0}(%s: {1}{2}, %t: {1}, %h: i64, %n: index) -> ({3}) {{", name, kWhole,
              random_.chance(15) ? " {bufferization.writable = false}" : "", kCarried);
    for (int i = 0; i <= 4; ++i) out_.line("%c{0} = arith.constant {0} : index", i);
    out_.line("%k31 = arith.constant 31 : i64");
    out_.line("%empty = tensor.empty() : {}", kWhole);
    scope_ = {{"%s", "%t"}, {}, {"%c0", "%c1", "%c2", "%c4", "%n"}, {}, "%h"};
    writeOps(size, 0);
    for (int reads = random_.between(0, 1); reads > 0; --reads) readWhole();
    if (random_.chance(15)) {
      std::string early = label();
      std::string late = label();
      out_.line("cf.cond_br {}, {}, {}", condition(), early, late);
      out_.line("{}:", early);
      out_.line("return {} : {}", carried(), kCarried);
      out_.line("{}:", late);
      writeOps(2, 2);
    }
    out_.line("return {} : {}", carried(), kCarried);
    out_.line("}}");
    functions_.push_back(name);
  }

  void writeMain() {
    out_.line("func.func @main() -> i64 {{");
    out_.line("%k31 = arith.constant 31 : i64");
    scope_ = {.hash = "%k31"};
    define(out_.value("tensor.splat %k31 : {}", kWhole));
    define(out_.value("arith.constant dense<[9, 8, 7, 6, 5, 4, 3, 2]> : {}", kWhole));
    for (int n : {3, 0, 1}) {
      callFunction("@kernel", out_.value("arith.constant {} : index", n));
      for (const std::string& result : {scope_.wholes.end()[-2], scope_.wholes.back()})
        scope_.hash =
            out_.value("func.call @hash({}, {}) : ({}, i64) -> i64", result, scope_.hash, kWhole);
    }
    out_.line("return {} : i64", scope_.hash);
    out_.line("}}");
  }

  Random random_;
  ProgramWriter out_;
  Scope scope_;
  std::vector<std::string> functions_;
  std::string function_;
  bool hasRecursed_ = false;
};

}  // namespace

RandomProgram tensorProgram(uint64_t seed) { return TensorGenerator(seed).generate(); }

}  // namespace minir
