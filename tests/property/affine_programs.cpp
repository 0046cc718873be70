// Every index has a range that is known here, so each subscript can be placed inside its buffer.
// Half of the programs are plain, with the rectangles and near neighbours that transforms accept;
// the others use everything at once, and are mostly there to be refused. A quarter also go to the
// edges of arithmetic, with "no limit" bounds and the nests of edge_nests.h.
#include <algorithm>

#include "ir/diagnostic.h"
#include "tests/property/edge_nests.h"
#include "tests/property/programs.h"
#include "tests/support/random.h"

namespace minir {
namespace {

constexpr int kMatrixSide = 14;
constexpr int kRowLength = 40;
constexpr int kLeastSymbol = -2;
constexpr int kMostSymbol = 7;
constexpr std::string_view kMatrixType = "memref<14x14xi64>";
constexpr std::string_view kRowType = "memref<40xi64>";

constexpr std::string_view kAffineHelpers = R"(
memref.global "private" @total : memref<40xi64> = dense<1>
func.func private @bump(%row: memref<40xi64>, %x: i64) {
  %old = affine.load %row[3] : memref<40xi64>
  %twice = arith.addi %old, %old : i64
  %new = arith.xori %twice, %x : i64
  affine.store %new, %row[3] : memref<40xi64>
  return
}
func.func private @square(%x: i64) -> i64 {
  %y = arith.muli %x, %x : i64
  return %y : i64
}
func.func private @fill(%m: memref<?xi64>, %seed: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %m, %c0 : memref<?xi64>
  scf.for %p = %c0 to %size step %c1 {
    %x = arith.index_cast %p : index to i64
    %y = arith.addi %x, %seed : i64
    %z = arith.muli %y, %y : i64
    memref.store %z, %m[%p] : memref<?xi64>
  }
  return
}
func.func private @hash(%m: memref<?xi64>, %start: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k31 = arith.constant 31 : i64
  %size = memref.dim %m, %c0 : memref<?xi64>
  %r = scf.for %p = %c0 to %size step %c1 iter_args(%h = %start) -> (i64) {
    %x = memref.load %m[%p] : memref<?xi64>
    %y = arith.muli %h, %k31 : i64
    %z = arith.addi %x, %y : i64
    scf.yield %z : i64
  }
  return %r : i64
}
)";

class AffineGenerator {
 public:
  explicit AffineGenerator(uint64_t seed)
      : random_(seed),
        isPlain_(random_.chance(50)),
        edges_(seed * 7919 + 1),
        hasEdges_(edges_.chance(25)) {}

  RandomProgram generate() {
    writeKernel();
    writeMain();
    program_.text = out_.text() + std::string(kAffineHelpers);
    return std::move(program_);
  }

 private:
  struct Index {
    std::string text;
    int least = 0;
    int most = 0;
  };
  struct Array {
    std::string name;
    std::string type;
    std::vector<int> shape;
  };
  struct Element {
    Array array;
    std::vector<std::string> subscripts;
  };

  /// As `chance`, but much rarer in a plain program.
  bool oddity(int percent) { return random_.chance(isPlain_ ? percent / 6 : percent); }

  void writeKernel() {
    out_.line(
        "func.func @kernel(%n: index, %m: index, %A: {0}, %B: {0}, %C: {0}, %X: {1}, %Y: {1}, "
        "%largest: index, %smallest: index) -> i64 {{",
        kMatrixType, kRowType);
    out_.line("%k1 = arith.constant 1 : i64");
    out_.line("%k31 = arith.constant 31 : i64");
    for (const char* name : {"%A", "%B", "%C"})
      arrays_.push_back({name, std::string(kMatrixType), {kMatrixSide, kMatrixSide}});
    for (const char* name : {"%X", "%Y"})
      arrays_.push_back({name, std::string(kRowType), {kRowLength}});
    program_.buffers = {"%A", "%B", "%C", "%X", "%Y"};
    scalars_ = {"%k1"};
    addViews();
    bool hasTemporary = random_.chance(35);
    if (hasTemporary) writeProducer();
    for (int nests = random_.between(1, 3); nests > 0; --nests) {
      writeLoop(random_.pick({1, 2, 2, 2, 3}));
      if (oddity(20)) writeStatement();
    }
    if (hasEdges_) scalars_.push_back(writeEdgeNest(out_, edges_, program_));
    if (hasTemporary && random_.chance(50)) out_.line("memref.dealloc %T : {}", kMatrixType);
    std::string hash = "%k1";
    for (const std::string& scalar : scalars_) hash = out_.mix(hash, scalar);
    out_.line("return {} : i64", hash);
    out_.line("}}");
  }

  void addViews() {
    if (oddity(25)) {
      std::string type = "memref<12x6xi64, strided<[14, 2], offset: 15>>";
      out_.line("%V = memref.subview %A[1, 1] [12, 6] [1, 2] : {} to {}", kMatrixType, type);
      arrays_.push_back({"%V", type, {12, 6}});
    }
    if (oddity(15)) {
      out_.line("%F = memref.collapse_shape %B [[0, 1]] : {} into memref<196xi64>", kMatrixType);
      arrays_.push_back({"%F", "memref<196xi64>", {kMatrixSide * kMatrixSide}});
    }
    if (oddity(15)) {
      out_.line("%D = memref.cast %X : {} to memref<?xi64>", kRowType);
      arrays_.push_back({"%D", "memref<?xi64>", {kRowLength}});
    }
    int handles = oddity(15) ? random_.between(1, 2) : 0;
    for (; handles > 0; --handles)
      arrays_.push_back({out_.value("memref.get_global @total : {}", kRowType),
                         std::string(kRowType),
                         {kRowLength}});
  }

  /// A temporary that one nest fills, for later ones to consume.
  void writeProducer() {
    out_.line("%T = memref.alloc() : {}", kMatrixType);
    program_.buffers.emplace_back("%T");
    for (int depth = 0; depth < 2; ++depth) {
      indices_.push_back({out_.fresh("i"), 0, kMatrixSide - 1});
      out_.line("affine.for {} = 0 to {} {{", indices_.back().text, kMatrixSide);
    }
    std::string stored = expression();
    out_.line("affine.store {}, %T[{}, {}] : {}", stored, indices_[0].text, indices_[1].text,
              kMatrixType);
    program_.nests.push_back({indices_[0].text, indices_[1].text});
    for (; !indices_.empty(); indices_.pop_back()) out_.line("}}");
    // It is listed several times, so that it is picked often.
    arrays_.insert(arrays_.end(), 3, {"%T", std::string(kMatrixType), {kMatrixSide, kMatrixSide}});
  }

  Index anySymbol() { return {random_.pick({"%n", "%m"}), kLeastSymbol, kMostSymbol}; }

  /// A result of a bound that never wins: the symbol, or a constant.
  std::string noLimit(const char* symbol, bool isUpper) {
    if (edges_.chance(70)) return symbol;
    return fmt::format("{}{}", isUpper ? "" : "-", INT64_MAX - edges_.between(0, 1));
  }

  /// A loop bound near `typical`, in the form that `affine.for` takes.
  Index bound(int typical, bool isUpper) {
    bool usesOuter = !indices_.empty() && random_.chance(isPlain_ ? 10 : 30);
    if (!usesOuter && !random_.chance(isUpper ? 30 : 8)) {
      if (!hasEdges_ || edges_.chance(isUpper ? 50 : 80))
        return {std::to_string(typical), typical, typical};
      return {fmt::format("{} affine_map<()[s0] -> ({}, {})>()[{}]", isUpper ? "min" : "max",
                          noLimit("s0", isUpper), typical, isUpper ? "%largest" : "%smallest"),
              typical, typical};
    }
    Index base = usesOuter ? random_.pick(indices_) : anySymbol();
    int offset = random_.between(isUpper ? 0 : -1, isUpper ? 3 : 1);
    std::string results = fmt::format("{} + {}", usesOuter ? "d0" : "s0", offset);
    Index range{"", base.least + offset, base.most + offset};
    std::string operands = usesOuter ? "" : base.text;
    if (hasEdges_ && edges_.chance(40)) {
      results += ", " + noLimit(usesOuter ? "s0" : "s1", isUpper);
      range.text = isUpper ? "min " : "max ";
      operands += fmt::format("{}{}", usesOuter ? "" : ", ", isUpper ? "%largest" : "%smallest");
    }
    if (oddity(35)) {
      results += fmt::format(", {}", typical);
      range = isUpper
                  ? Index{"min ", std::min(range.least, typical), std::min(range.most, typical)}
                  : Index{"max ", std::max(range.least, typical), std::max(range.most, typical)};
    }
    if (usesOuter && operands.empty())
      range.text += fmt::format("affine_map<(d0) -> ({})>({})", results, base.text);
    else if (usesOuter)
      range.text +=
          fmt::format("affine_map<(d0)[s0] -> ({})>({})[{}]", results, base.text, operands);
    else
      range.text += fmt::format("affine_map<()[{}] -> ({})>()[{}]",
                                operands == base.text ? "s0" : "s0, s1", results, operands);
    return range;
  }

  void writeLoop(int depth) {
    Index lower = bound(oddity(30) ? random_.between(-3, 4) : random_.pick({0, 0, 1}), false);
    Index upper = bound(oddity(15) ? random_.between(-1, 3) : random_.pick({6, 8, 8, 9}), true);
    int step = oddity(35) ? random_.between(2, 3) : 1;
    Index index{out_.fresh("i"), lower.least, std::max(lower.least, upper.most - 1)};
    std::string header =
        fmt::format("affine.for {} = {} to {} step {}", index.text, lower.text, upper.text, step);
    int carried = random_.chance(depth == 1 ? 20 : 6) ? random_.pick({1, 1, 2}) : 0;

    std::vector<std::string> outerScalars = scalars_;
    std::vector<std::string> arguments;
    std::string result = out_.fresh("r");
    if (carried > 0) {
      std::vector<std::string> inits;
      for (int i = 0; i < carried; ++i) {
        arguments.push_back(out_.fresh("carried"));
        inits.push_back(fmt::format("{} = {}", arguments.back(), random_.pick(scalars_)));
      }
      header = fmt::format("{}:{} = {} iter_args({}) -> (i64{})", result, carried, header,
                           joined(inits), carried == 2 ? ", i64" : "");
    }
    out_.line("{} {{", header);
    indices_.push_back(index);
    if (carried > 0 && oddity(40)) scalars_.push_back(arguments[0]);
    writeBody(depth, carried > 0);
    if (carried > 0) writeYield(arguments);
    indices_.pop_back();
    out_.line("}}");
    scalars_ = outerScalars;
    for (int i = 0; i < carried; ++i) scalars_.push_back(fmt::format("{}#{}", result, i));
    if (carried > 0 && !indices_.empty()) store(scalars_.back(), anyElement());
  }

  void writeBody(int depth, bool mayBeEmpty) {
    if (depth == 1) {
      program_.nests.push_back(
          mapToVector(indices_, [](const Index& index) { return index.text; }));
      for (int count = random_.pick({mayBeEmpty ? 0 : 1, 1, 2}); count > 0; --count)
        writeStatement();
      return;
    }
    if (random_.chance(isPlain_ ? 8 : 20)) writeStatement();
    writeLoop(depth - 1);
    if (oddity(15)) writeLoop(1);
    if (oddity(15)) writeStatement();
  }

  void writeYield(const std::vector<std::string>& arguments) {
    std::vector<std::string> next;
    for (const std::string& argument : arguments) {
      std::string term = expression();
      const char* combiner = random_.pick({"addi", "addi", "muli", "maxsi", "ori", "xori", "subi"});
      next.push_back(oddity(25) ? out_.mix(argument, term)
                                : out_.value("arith.{} {}, {} : i64", combiner, argument, term));
    }
    if (arguments.size() == 2 && oddity(60)) next = {arguments[1], next[0]};
    out_.line("affine.yield {} : i64{}", joined(next), next.size() == 2 ? ", i64" : "");
  }

  void writeStatement() {
    if (!indices_.empty() && oddity(20)) return writeGuard();
    if (oddity(6)) {
      std::string argument = expression();
      return out_.line("func.call @bump({}, {}) : ({}, i64) -> ()", random_.pick({"%X", "%Y"}),
                       argument, kRowType);
    }
    Element target = anyElement();
    std::string value = expression();
    if (oddity(10)) value = throughScratch(value);
    if (random_.chance(35)) value = out_.mix(load(target), value);
    store(value, target);
  }

  void writeGuard() {
    Index first = random_.pick(indices_);
    Index second = random_.pick(indices_);
    const char* condition = random_.pick({"d0 - 3 >= 0", "d0 - d1 == 0", "s0 - d0 >= 0",
                                          "d0 mod 2 == 0", "d0 + d1 - 4 >= 0, 6 - d1 >= 0"});
    out_.line("affine.if affine_set<(d0, d1)[s0] : ({})>({}, {})[%m] {{", condition, first.text,
              second.text);
    writeStatement();
    if (random_.chance(40)) {
      out_.line("}} else {{");
      writeStatement();
    }
    out_.line("}}");
  }

  std::string throughScratch(const std::string& value) {
    Element cell{{out_.value("memref.alloca() : memref<2xi64>"), "memref<2xi64>", {2}}, {"1"}};
    store(value, cell);
    return load(cell);
  }

  std::string expression() {
    std::string value = load(anyElement());
    if (random_.chance(50)) value = out_.mix(value, load(anyElement()));
    if (random_.chance(25)) value = out_.mix(value, random_.pick(scalars_));
    if (!indices_.empty() && random_.chance(25))
      value = out_.mix(
          value, out_.value("arith.index_cast {} : index to i64", random_.pick(indices_).text));
    if (oddity(6)) value = out_.value("func.call @square({}) : (i64) -> i64", value);
    return value;
  }

  Element anyElement() {
    Element element{random_.pick(arrays_), {}};
    // Mostly the last loops, in their order.
    int position = static_cast<int>(indices_.size()) - static_cast<int>(element.array.shape.size());
    for (int size : element.array.shape) {
      Index index{"0", 0, 0};
      if (!indices_.empty())
        index = position < 0 || random_.chance(20) ? random_.pick(indices_) : indices_[position];
      element.subscripts.push_back(placed(varied(index), size));
      ++position;
    }
    return element;
  }

  Index varied(const Index& index) {
    if (!oddity(45)) return index;
    Index other = indices_.empty() || random_.chance(25) ? anySymbol() : random_.pick(indices_);
    if (other.text == "%n" || other.text == "%m")
      other.text = fmt::format("symbol({})", other.text);
    switch (random_.between(0, 5)) {
      case 0: return {fmt::format("{} * 2", index.text), 2 * index.least, 2 * index.most};
      case 1: return {fmt::format("-{}", index.text), -index.most, -index.least};
      case 2:
        return {fmt::format("{} floordiv 2", index.text), std::min(index.least, 0),
                std::max(index.most, 0)};
      case 3:
        return {fmt::format("{} + {}", index.text, other.text), index.least + other.least,
                index.most + other.most};
      case 4:
        return {fmt::format("{} - {}", index.text, other.text), index.least - other.most,
                index.most - other.least};
      default: return {"0", 0, 0};
    }
  }

  std::string placed(const Index& index, int size) {
    int offset = std::max(0, -index.least) + (random_.chance(30) ? random_.between(1, 2) : 0);
    if (index.most + offset >= size) offset = -index.least;
    if (index.most + offset >= size) return fmt::format("({}) mod {}", index.text, size);
    return offset == 0 ? index.text : fmt::format("{} + {}", index.text, offset);
  }

  /// Now and then `memref`, where the subscripts are plain variables.
  const char* dialectFor(const Element& element) {
    auto isVariable = [](const std::string& text) {
      return text.starts_with('%') && text.find(' ') == std::string::npos;
    };
    return std::ranges::all_of(element.subscripts, isVariable) && oddity(15) ? "memref" : "affine";
  }

  std::string load(const Element& element) {
    return out_.value("{}.load {}[{}] : {}", dialectFor(element), element.array.name,
                      joined(element.subscripts), element.array.type);
  }

  void store(const std::string& value, const Element& element) {
    out_.line("{}.store {}, {}[{}] : {}", dialectFor(element), value, element.array.name,
              joined(element.subscripts), element.array.type);
  }

  void writeMain() {
    out_.line("func.func @main() -> i64 {{");
    out_.line("%k31 = arith.constant 31 : i64");
    std::vector<std::string> flat;
    for (std::string_view name : {"%a", "%b", "%c", "%x", "%y"}) {
      bool isMatrix = name < "%x";
      out_.line("{} = memref.alloc() : {}", name, isMatrix ? kMatrixType : kRowType);
      std::string row(name);
      if (isMatrix)
        row = out_.value("memref.collapse_shape {} [[0, 1]] : {} into memref<196xi64>", name,
                         kMatrixType);
      flat.push_back(out_.value("memref.cast {} : memref<{}xi64> to memref<?xi64>", row,
                                isMatrix ? 196 : kRowLength));
      std::string seed = out_.value("arith.constant {} : i64", 1000 * flat.size());
      out_.line("func.call @fill({}, {}) : (memref<?xi64>, i64) -> ()", flat.back(), seed);
    }
    out_.line("%largest = arith.constant {} : index", INT64_MAX);
    out_.line("%smallest = arith.constant {} : index", INT64_MIN);
    std::string hash = "%k31";
    for (int least : {kMostSymbol - 2, kLeastSymbol, 1}) {
      std::string n = out_.value("arith.constant {} : index", random_.between(least, kMostSymbol));
      std::string m = out_.value("arith.constant {} : index", random_.between(least, kMostSymbol));
      const char* buffers = oddity(4) ? "%a, %b, %a, %x, %x" : "%a, %b, %c, %x, %y";
      hash = out_.mix(hash, out_.value("func.call @kernel({0}, {1}, {2}, %largest, %smallest) : "
                                       "(index, index, {3}, {3}, {3}, "
                                       "{4}, {4}, index, index) -> i64",
                                       n, m, buffers, kMatrixType, kRowType));
    }
    std::string global = out_.value("memref.get_global @total : {}", kRowType);
    flat.push_back(out_.value("memref.cast {} : {} to memref<?xi64>", global, kRowType));
    for (const std::string& buffer : flat)
      hash = out_.value("func.call @hash({}, {}) : (memref<?xi64>, i64) -> i64", buffer, hash);
    out_.line("return {} : i64", hash);
    out_.line("}}");
  }

  Random random_;
  bool isPlain_;
  Random edges_;
  bool hasEdges_;
  ProgramWriter out_;
  RandomProgram program_;
  std::vector<Array> arrays_;
  std::vector<Index> indices_;
  std::vector<std::string> scalars_;
};

}  // namespace

RandomProgram affineProgram(uint64_t seed) { return AffineGenerator(seed).generate(); }

}  // namespace minir
