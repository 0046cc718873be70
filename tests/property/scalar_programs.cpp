// Random arithmetic. Each op takes earlier values of its type, or constants from the edges of it,
// and each result goes into the hash. An operand that could make an op undefined is mended first:
// a divisor becomes 1, and a shift is cut to the width.
#include <map>
#include <string>
#include <vector>

#include "tests/property/op_programs.h"
#include "tests/support/random.h"

namespace minir {
namespace {

class ScalarGenerator {
 public:
  explicit ScalarGenerator(uint64_t seed) : random_(seed) {}

  RandomProgram generate() {
    for (int count = 0; count < 2; ++count)
      widths_.push_back(random_.pick({1, 2, 7, 8, 13, 16, 24, 32, 32, 33, 63, 64, 64}));
    for (int count = 0; count < 2; ++count)
      floats_.emplace_back(random_.pick({"f16", "bf16", "f32", "f32", "f64"}));
    out_.line("func.func @kernel(%seed: i64) -> i64 {{");
    out_.line("%k31 = arith.constant 31 : i64");
    for (int count = random_.between(20, 40); count > 0; --count) {
      int kind = random_.between(0, 19);
      if (kind == 0)
        switchOnValue();
      else if (kind < 9)
        integerOp();
      else if (kind < 15)
        floatOp();
      else
        castOp();
    }
    out_.line("return {} : i64", hash_);
    out_.line("}}");
    out_.line("func.func @main() -> i64 {{");
    std::string hash = out_.value("arith.constant {} : i64", random_.between(-9, 9));
    for (int call = 0; call < 3; ++call)
      hash = out_.value("func.call @kernel({}) : (i64) -> i64", hash);
    out_.line("return {} : i64", hash);
    out_.line("}}");
    return {out_.text()};
  }

 private:
  static std::string integerType(int width) { return fmt::format("i{}", width); }
  static int widthOf(const std::string& real) { return std::stoi(real.substr(real.find('f') + 1)); }

  std::string constant(int64_t value, int width) {
    int64_t wrapped =
        static_cast<int64_t>(static_cast<uint64_t>(value) << (64 - width)) >> (64 - width);
    return out_.value("arith.constant {} : i{}", wrapped, width);
  }

  std::string resize(const std::string& value, int from, int to) {
    if (from == to) return value;
    const char* op = from > to ? "trunci" : random_.pick({"extsi", "extui"});
    return out_.value("arith.{} {} : i{} to i{}", op, value, from, to);
  }

  std::string anyInteger(int width) {
    std::vector<std::string>& known = values_[integerType(width)];
    if (!known.empty() && random_.chance(50)) return random_.pick(known);
    if (random_.chance(50)) return resize(hash_, 64, width);
    int64_t least = INT64_MIN >> (64 - width);
    return constant(random_.pick<int64_t>({0, 1, -1, 2, 3, -5, least, ~least}), width);
  }

  std::string anyFloat(const std::string& type) {
    std::vector<std::string>& known = values_[type];
    int kind = random_.between(0, 9);
    if (kind < 4 && !known.empty()) return random_.pick(known);
    if (kind < 6) {
      std::string bits = anyInteger(widthOf(type));
      return withoutNaNBits(out_.value("arith.bitcast {} : i{} to {}", bits, widthOf(type), type),
                            type);
    }
    if (kind < 8) return out_.value("arith.sitofp {} : i7 to {}", anyInteger(7), type);
    return out_.value("arith.constant {} : {}",
                      random_.pick({"0.0", "-0.0", "0.5", "2.5", "-1.5", "0.1", "3.0e4", "1.0e-7"}),
                      type);
  }

  /// The sign and payload of a NaN that an op has made are open, so every NaN becomes one.
  std::string withoutNaNBits(const std::string& value, const std::string& type) {
    const char* bits = type == "f16"    ? "7E00"
                       : type == "bf16" ? "7FC0"
                       : type == "f32"  ? "7FC00000"
                                        : "7FF8000000000000";
    std::string isNaN = out_.value("math.isnan {} : {}", value, type);
    return out_.value("arith.select {}, {}, {} : {}", isNaN,
                      out_.value("arith.constant 0x{} : {}", bits, type), value, type);
  }

  void keepInteger(const std::string& value, int width) {
    values_[integerType(width)].push_back(value);
    hash_ = out_.mix(hash_, resize(value, width, 64));
  }

  void keepFloat(const std::string& made, const std::string& type) {
    std::string value = values_[type].emplace_back(withoutNaNBits(made, type));
    keepInteger(out_.value("arith.bitcast {} : {} to i{}", value, type, widthOf(type)),
                widthOf(type));
  }

  /// `value`, or `instead` where it equals `bad`.
  std::string avoiding(const std::string& value, int64_t bad, int64_t instead, int width) {
    std::string isBad =
        out_.value("arith.cmpi eq, {}, {} : i{}", value, constant(bad, width), width);
    return out_.value("arith.select {}, {}, {} : i{}", isBad, constant(instead, width), value,
                      width);
  }

  void integerOp() {
    int width = random_.pick(widths_), kind = random_.between(0, 9);
    std::string a = anyInteger(width), b = anyInteger(width);
    const char* op =
        random_.pick({"arith.addi", "arith.subi", "arith.muli", "arith.andi", "arith.ori",
                      "arith.xori", "arith.maxsi", "arith.maxui", "arith.minsi", "arith.minui"});
    if (kind == 0) {
      op = random_.pick({"math.absi", "math.ctlz", "math.cttz", "math.ctpop"});
      return keepInteger(out_.value("{} {} : i{}", op, a, width), width);
    }
    if (kind == 1) {
      op = random_.pick({"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"});
      return keepInteger(out_.value("arith.cmpi {}, {}, {} : i{}", op, a, b, width), 1);
    }
    if (kind == 2) {
      std::string name = random_.pick({"addui", "mulsi", "mului"}), pair = out_.fresh("pair");
      out_.line("{}:2 = arith.{}_extended {}, {} : i{}{}", pair, name, a, b, width,
                name == "addui" ? ", i1" : "");
      keepInteger(pair + "#0", width);
      if (random_.chance(80)) keepInteger(pair + "#1", name == "addui" ? 1 : width);
      return;
    }
    if (kind == 3) {
      op = "math.ipowi";
      a = avoiding(a, 0, -1, width);
    } else if (kind == 4 && width > 1) {
      op = random_.pick({"arith.shli", "arith.shrsi", "arith.shrui"});
      b = out_.value("arith.remui {}, {} : i{}", b, constant(width, width), width);
    } else if (kind < 7 && width > 1) {
      op = random_.pick({"arith.divsi", "arith.divui", "arith.ceildivsi", "arith.ceildivui",
                         "arith.floordivsi", "arith.remsi", "arith.remui"});
      if (std::string_view(op).ends_with("divsi"))
        a = avoiding(a, INT64_MIN >> (64 - width), 1, width);
      b = avoiding(b, 0, 1, width);
    }
    keepInteger(out_.value("{} {}, {} : i{}", op, a, b, width), width);
  }

  void floatOp() {
    std::string type = random_.pick(floats_), a = anyFloat(type), b = anyFloat(type);
    int kind = random_.between(0, 11);
    if (kind < 4) {
      const char* op =
          random_.pick({"arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.remf",
                        "arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf",
                        "math.powf", "math.atan2", "math.copysign"});
      keepFloat(out_.value("{} {}, {} : {}", op, a, b, type), type);
    } else if (kind < 7) {
      const char* op =
          random_.pick({"absf",  "ceil",  "floor", "round", "roundeven", "trunc", "exp",   "exp2",
                        "expm1", "log",   "log2",  "log10", "log1p",     "sqrt",  "rsqrt", "cbrt",
                        "sin",   "cos",   "tan",   "asin",  "acos",      "atan",  "sinh",  "cosh",
                        "tanh",  "asinh", "acosh", "atanh", "erf",       "erfc"});
      keepFloat(out_.value("math.{} {} : {}", op, a, type), type);
    } else if (kind == 7) {
      const char* test = random_.pick({"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                       "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"});
      keepInteger(out_.value("arith.cmpf {}, {}, {} : {}", test, a, b, type), 1);
    } else if (kind == 8) {
      keepInteger(out_.value("math.{} {} : {}",
                             random_.pick({"isnan", "isinf", "isfinite", "isnormal"}), a, type),
                  1);
    } else if (kind == 9) {
      keepFloat(out_.value("math.fpowi {}, {} : {}, i7", a, anyInteger(7), type), type);
    } else if (kind == 10) {
      keepFloat(out_.value("math.fma {}, {}, {} : {}", a, b, anyFloat(type), type), type);
    } else {
      keepFloat(out_.value("arith.negf {} : {}", a, type), type);
    }
  }

  void castOp() {
    std::string type = random_.pick(floats_), other = random_.pick({"f16", "bf16", "f32", "f64"});
    int width = random_.pick(widths_), kind = random_.between(0, 5);
    if (kind == 0) {
      const char* op = random_.pick({"sitofp", "uitofp"});
      keepFloat(out_.value("arith.{} {} : i{} to {}", op, anyInteger(width), width, type), type);
    } else if (kind == 1) {
      const char* op = random_.pick({"index_cast", "index_castui"});
      std::string index = out_.value("arith.{} {} : i{} to index", op, anyInteger(width), width);
      keepInteger(out_.value("arith.{} {} : index to i13", op, index), 13);
    } else if (kind == 2) {
      bool isSigned = random_.chance(50);
      std::string small =
          out_.value("arith.{}itofp {} : i7 to {}", isSigned ? 's' : 'u', anyInteger(7), type);
      std::string part = out_.value("arith.mulf {}, {} : {}", small,
                                    out_.value("arith.constant 0.7 : {}", type), type);
      keepInteger(out_.value("arith.fpto{}i {} : {} to i7", isSigned ? 's' : 'u', part, type), 7);
    } else if (widthOf(other) > widthOf(type)) {
      keepFloat(out_.value("arith.extf {} : {} to {}", anyFloat(type), type, other), other);
    } else if (widthOf(other) < widthOf(type)) {
      const char* mode =
          random_.pick({"", "", "downward", "upward", "toward_zero", "to_nearest_away"});
      keepFloat(out_.value("arith.truncf {} {} : {} to {}", anyFloat(type), mode, type, other),
                other);
    }
  }

  /// One way carries poison, which the block behind it does not look at.
  void switchOnValue() {
    std::string selector = anyInteger(2), a = anyInteger(64), b = anyInteger(64);
    std::string poison = out_.value("{} : i64", random_.pick({"ub.poison", "llvm.mlir.undef"}));
    std::string side = out_.fresh("side").substr(1), join = out_.fresh("join").substr(1);
    out_.line(
        "cf.switch {0} : i2, [default: ^{1}({3} : i64), 1: ^{2}({5} : i64), -2: ^{1}({4} : i64)]",
        selector, join, side, a, b, poison);
    out_.line("^{0}(%{0}: i64):", side);
    out_.line("cf.br ^{}({} : i64)", join, hash_);
    out_.line("^{0}(%{0}: i64):", join);
    keepInteger('%' + join, 64);
  }

  Random random_;
  ProgramWriter out_;
  std::vector<int> widths_;
  std::vector<std::string> floats_;
  std::map<std::string, std::vector<std::string>> values_;  // By type.
  std::string hash_ = "%seed";
};

}  // namespace

RandomProgram scalarProgram(uint64_t seed) { return ScalarGenerator(seed).generate(); }

}  // namespace minir
