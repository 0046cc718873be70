#include "tests/property/kernel_programs.h"

#include <algorithm>
#include <vector>

#include "ir/diagnostic.h"

namespace minir {
namespace {

/// Loops stay between 1 and the last index but one, so a subscript may be off by one.
constexpr int kKernelSide = 14;

class KernelWriter {
 public:
  explicit KernelWriter(uint64_t seed) : random_(seed) {
    isFloat_ = random_.chance(50);
    element_ = isFloat_ ? "f64" : "i64";
    program_.buffers = {"%A", "%B", "%C", "%x", "%y", "%t"};
  }

  RandomProgram write() {
    out_.line(
        "func.func @kernel(%n: index, %count: i32, %A: {0}, %B: {0}, %C: {0}, %x: {1}, %y: {1}) {{",
        typeOf("%A"), typeOf("%x"));
    out_.line("%m = arith.index_cast %count : i32 to index");
    out_.line("%scale = arith.constant {} : {}", isFloat_ ? "0.1875" : "3", element_);
    out_.line("%t = memref.alloca() : {}", typeOf("%t"));
    out_.line("affine.store %scale, %t[0] : {}", typeOf("%t"));
    for (int count = random_.between(1, 3); count > 0; --count) {
      int shape = random_.between(0, 9);
      if (shape < 2)
        writeStencil();
      else if (shape < 6)
        writeContraction();
      else
        writeAnyNest(random_.between(1, 3));
    }
    out_.line("return");
    out_.line("}}");
    writeMain();
    program_.text = out_.text();
    return program_;
  }

 private:
  std::string typeOf(const std::string& buffer) const {
    if (buffer == "%t") return fmt::format("memref<1x{}>", element_);
    bool isRow = buffer == "%x" || buffer == "%y";
    return fmt::format("memref<{}{}x{}>", isRow ? "" : fmt::format("{}x", kKernelSide), kKernelSide,
                       element_);
  }

  struct Element {
    std::string buffer, subscripts;
  };
  std::string load(const Element& element) {
    return out_.value("affine.load {}[{}] : {}", element.buffer, element.subscripts,
                      typeOf(element.buffer));
  }
  void store(const std::string& value, const Element& element) {
    out_.line("affine.store {}, {}[{}] : {}", value, element.buffer, element.subscripts,
              typeOf(element.buffer));
  }
  std::string combine(std::string_view op, const std::string& a, const std::string& b) {
    return out_.value("arith.{}{} {}, {} : {}", op, isFloat_ ? "f" : "i", a, b, element_);
  }

  std::string subscript(int offsetPercent) {
    std::string index = random_.pick(loops_);
    if (random_.chance(offsetPercent / 4)) return random_.pick({"1", "4"});
    return random_.chance(offsetPercent) ? index + random_.pick({" - 1", " + 1"}) : index;
  }
  Element anyElement(int offsetPercent) {
    std::string buffer = random_.pick(program_.buffers);
    if (buffer == "%t") return {buffer, "0"};
    std::string row = subscript(offsetPercent);
    if (buffer == "%x" || buffer == "%y") return {buffer, row};
    return {buffer, row + ", " + subscript(offsetPercent)};
  }
  /// Mostly `usual`, which makes the textbook's kernel.
  Element mostly(Element usual) { return random_.chance(88) ? usual : anyElement(30); }

  std::string open(int triangularPercent, std::string_view carried = "") {
    std::string index = out_.fresh("i"), lower = "1";
    std::string upper = random_.pick({"13", "13", "12", "%n", "%m"});
    if (!loops_.empty() && random_.chance(triangularPercent)) {
      std::string outer = random_.pick(loops_);
      bool isLower = random_.chance(50);
      (isLower ? lower : upper) =
          fmt::format("affine_map<(d0) -> (d0 + {})>({})", random_.between(0, 1), outer);
    }
    std::string step = random_.chance(4) ? " step 2" : "";
    if (carried.empty())
      out_.line("affine.for {} = {} to {}{} {{", index, lower, upper, step);
    else
      out_.line("{0}_sum = affine.for {0} = {1} to {2}{3} iter_args({0}_acc = {4}) -> ({5}) {{",
                index, lower, upper, step, carried, element_);
    loops_.push_back(index);
    program_.nests.push_back(loops_);
    return index;
  }
  void close() {
    out_.line("}}");
    loops_.pop_back();
  }

  void writeContraction() {
    std::string i = open(0), j = open(20);
    Element result = mostly({"%C", i + ", " + j});
    int style = random_.between(0, 9);
    bool usesLocal = style < 2, carries = style == 2;
    Element sum = usesLocal ? Element{"%t", "0"} : result;
    std::string start = combine("mul", load(result), "%scale");
    if (!carries && (usesLocal || random_.chance(60))) store(start, sum);
    std::string k = open(20, carries ? start : "");
    std::string left = load(mostly({"%A", random_.chance(80) ? i + ", " + k : k + ", " + i}));
    std::string right = load(mostly({"%B", random_.chance(70) ? k + ", " + j : j + ", " + k}));
    std::string product = combine("mul", combine("mul", left, "%scale"), right);
    if (carries)
      out_.line("affine.yield {} : {}", combine("add", k + "_acc", product), element_);
    else
      store(combine("add", load(sum), product), sum);
    close();
    if (carries || usesLocal || random_.chance(30)) {
      std::string total = carries ? k + "_sum" : load(sum);
      store(combine("sub", total, random_.chance(50) ? start : "%scale"), result);
    }
    close();
    close();
  }

  void writeStencil() {
    out_.line("affine.for {} = 0 to {} {{", out_.fresh("time"), random_.between(3, 9));
    bool isFlat = random_.chance(40);
    std::vector<std::string> buffers = {isFlat ? "%x" : "%A", isFlat ? "%y" : "%B"};
    int sweeps = random_.between(1, 3);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      std::vector<std::string> point = {open(0)};
      if (!isFlat) point.push_back(open(0));
      std::string total = "%scale";
      for (int terms = random_.between(1, 3); terms > 0; --terms) {
        std::vector<std::string> near = mapToVector(point, [&](const std::string& index) {
          return index + random_.pick({"", " - 1", " + 1"});
        });
        total = combine("add", total, load({buffers[sweep % 2], joined(near)}));
      }
      store(combine("mul", total, "%scale"),
            {buffers[(sweep + 1) % 2 * (sweeps > 1)], joined(point)});
      while (!loops_.empty()) close();
    }
    out_.line("}}");
  }

  void writeAnyNest(int depth) {
    open(20);
    size_t outerScalars = scalars_.size();
    int innerPlace = depth > 1 ? random_.between(0, 1) : -1;
    int parts = std::max(random_.between(1, 3), innerPlace + 1);
    for (int part = 0; part < parts; ++part) {
      if (part == innerPlace || (depth > 1 && random_.chance(20))) {
        writeAnyNest(depth - 1);
        continue;
      }
      Element target = anyElement(15);
      bool sharesScalar = !scalars_.empty() && random_.chance(35);
      std::string term = sharesScalar ? random_.pick(scalars_) : load(anyElement(30));
      scalars_.push_back(term);
      std::string other = load(random_.chance(55) ? target : anyElement(30));
      scalars_.push_back(combine("add", other, combine("mul", term, "%scale")));
      store(scalars_.back(), target);
    }
    scalars_.resize(outerScalars);
    close();
  }

  void writeMain() {
    std::vector<std::string> arrays = {"%A", "%B", "%C", "%x", "%y"};
    out_.line("func.func @main() -> i64 {{");
    out_.line("%k31 = arith.constant 31 : i64");
    out_.line("%seven = arith.constant 7 : i64");
    auto forEachElement = [&](const std::string& array, std::string_view carried, auto visit) {
      bool isRow = array == "%x" || array == "%y";
      std::string p = out_.fresh("p");
      out_.line("{0}_end = affine.for {0} = 0 to {1} iter_args({0}_hash = {2}) -> (i64) {{", p,
                isRow ? kKernelSide : kKernelSide * kKernelSide, carried);
      Element element{array,
                      isRow ? p : fmt::format("{0} floordiv {1}, {0} mod {1}", p, kKernelSide)};
      out_.line("affine.yield {} : i64", visit(element, p + "_hash"));
      out_.line("}}");
      return p + "_end";
    };
    std::string hash = "%seven";
    for (const std::string& array : arrays) {
      out_.line("{} = memref.alloca() : {}", array, typeOf(array));
      hash = forEachElement(array, hash, [&](const Element& element, const std::string& state) {
        std::string next = out_.mix(state, "%seven");
        std::string high = out_.value("arith.shrsi {}, %k31 : i64", next);
        std::string number = out_.value("arith.remsi {}, %seven : i64", high);
        store(isFloat_ ? out_.value("arith.sitofp {} : i64 to f64", number) : number, element);
        return next;
      });
    }
    for (int call = 0; call < 2; ++call) {
      std::string n =
          out_.value("arith.constant {} : index", call == 0 ? 13 : random_.between(-1, 9));
      std::string m = out_.value("arith.constant {} : i32", random_.between(call == 0 ? 9 : 0, 13));
      out_.line("func.call @kernel({}, {}, {}) : (index, i32, {}) -> ()", n, m, joined(arrays),
                joined(mapToVector(arrays, [&](const std::string& each) { return typeOf(each); })));
    }
    for (const std::string& array : arrays)
      hash = forEachElement(array, hash, [&](const Element& element, const std::string& state) {
        std::string value = load(element);
        if (!isFloat_) return out_.mix(state, value);
        // All NaNs count as one, and the high bits are folded in so that a sign is not lost.
        std::string isNan = out_.value("arith.cmpf uno, {0}, {0} : f64", value);
        std::string bits = out_.value("arith.bitcast {} : f64 to i64", value);
        bits = out_.value("arith.select {}, %seven, {} : i64", isNan, bits);
        return out_.mix(out_.mix(state, bits), out_.value("arith.shrui {}, %k31 : i64", bits));
      });
    out_.line("return {} : i64", hash);
    out_.line("}}");
  }

  Random random_;
  ProgramWriter out_;
  RandomProgram program_;
  bool isFloat_ = false;
  std::string element_;
  std::vector<std::string> loops_;
  /// Values of earlier statements that are in scope.
  std::vector<std::string> scalars_;
};

}  // namespace

RandomProgram kernelProgram(uint64_t seed) { return KernelWriter(seed).write(); }

std::string splittingStep(const std::string& loop, const std::string& inner, Random& random) {
  const char* form = random.pick({"fission {0}", "fission {0}", "split {0} {2}", "split {0} %n",
                                  "peel {0} first {2}", "peel {0} last {2}", "reverse {0}",
                                  "carry {0}", "carry {1}", "schedule {0}"});
  if (inner != loop && random.chance(40))
    form = random.pick({"fission {0} {1}", "wavefront {0},{1}", "split {1} {0}",
                        "tile {0},{1} 2,{2}; wavefront {0}_tile,{1}_tile"});
  return fmt::format(fmt::runtime(form), loop, inner, random.between(1, 4));
}

std::string smallMachine(Random& random) {
  std::string cache = random.pick({"64,2,8", "256,2,16", "1K,4,16"});
  std::string cache2 = random.pick({"512,4,8", "2K,4,16"});
  int vectorBytes = random.pick({16, 16, 32, 64});
  return fmt::format("cache={} cache2={} vector-bytes={}{}", cache, cache2, vectorBytes,
                     random.chance(25) ? " parallel" : "");
}

}  // namespace minir
