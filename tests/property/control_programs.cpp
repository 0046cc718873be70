// Every function is `(%x: i64, %n: index, %big: index) -> i64`, where %n is at most 3 and %big is
// the largest index. Each statement turns a hash into a new one.
#include "tests/property/control_programs.h"

#include <string>

#include "tests/support/random.h"

namespace minir {
namespace {

class ControlProgramWriter : ProgramWriter {
 public:
  explicit ControlProgramWriter(uint64_t seed) : random_(seed) {}

  RandomProgram write() {
    for (int count = random_.between(1, 3); numFunctions_ < count; ++numFunctions_)
      function(fmt::format("private @f{}", numFunctions_));
    function("@kernel");
    line("func.func @main() -> i64 {{");
    line("%big = arith.constant 9223372036854775807 : index");
    line("%called0 = arith.constant 5 : i64");
    line("%n0 = arith.constant 0 : index");
    line("%n3 = arith.constant 3 : index");
    line("%called = func.call @kernel(%called0, %n3, %big) : {}", kSignature);
    line("%again = func.call @kernel(%called, %n0, %big) : {}", kSignature);
    line("return %again : i64");
    line("}}");
    return {.text = text()};
  }

 private:
  static constexpr std::string_view kSignature = "(i64, index, index) -> i64";

  /// Where a statement stands.
  struct Place {
    int depth = 0;
    bool takesBlocks = true;
    std::string index = "%n";  ///< An index of at most 3, which need not be an affine symbol.
  };

  void function(const std::string& name) {
    line("func.func {}(%x: i64, %n: index, %big: index) -> i64 {{", name);
    for (int number = 0; number < 4; ++number) {
      line("%c{0} = arith.constant {0} : index", number);
      line("%k{0} = arith.constant {0} : i64", number);
    }
    line("%k31 = arith.constant 31 : i64");
    line("%true = arith.constant true");
    line("%false = arith.constant false");
    line("%m = arith.addi %n, %c1 : index");
    line("return {} : i64", statements("%x", {}));
    line("}}");
  }

  std::string statements(std::string hash, Place place) {
    ++place.depth;
    for (int count = random_.between(1, place.depth == 1 ? 4 : 2); count > 0; --count)
      hash = statement(hash, place);
    return hash;
  }

  std::string statement(const std::string& hash, const Place& place) {
    switch (random_.between(0, place.depth > 2 ? 5 : 11)) {
      case 0:
      case 1: return call(hash, place);
      case 2: return scratch(hash);
      case 3: return symbolFromLoop(hash);
      case 4: return noLimitLoop(hash);
      case 5: return equalRegions(hash);
      case 6:
      case 7: return countedLoop(hash, place);
      case 8: return conditional(hash, place);
      default: return place.takesBlocks ? branches(hash, place) : executeRegion(hash, place);
    }
  }

  std::string number() { return fmt::format("%k{}", random_.between(0, 3)); }
  std::string asNumber(const std::string& index) {
    return value("arith.index_cast {} : index to i64", index);
  }

  std::string condition(const std::string& hash) {
    if (random_.chance(60)) return random_.pick({"%true", "%false"});
    return value("arith.trunci {} : i64 to i1", hash);
  }

  std::string call(const std::string& hash, const Place& place) {
    if (numFunctions_ == 0) return mix(hash, number());
    int callee = random_.between(0, numFunctions_ - 1);
    return value("func.call @f{}({}, {}, %big) : {}", callee, hash, place.index, kSignature);
  }

  std::string scratch(const std::string& hash) {
    bool isDynamic = random_.chance(25);
    const char* type = isDynamic ? "memref<?xi64>" : "memref<4xi64>";
    std::string buffer = value("memref.alloca({}) : {}", isDynamic ? "%m" : "", type);
    line("affine.store {}, {}[symbol(%n)] : {}", hash, buffer, type);
    return mix(value("memref.load {}[%n] : {}", buffer, type), "%k1");
  }

  /// `affine.for` from 0 to `bound`, which mixes its index into the hash.
  std::string affineLoop(const std::string& hash, const std::string& bound) {
    std::string result = fresh("r"), index = fresh("i"), carried = fresh("h");
    line("{} = affine.for {} = 0 to {} iter_args({} = {}) -> i64 {{", result, index, bound, carried,
         hash);
    line("affine.yield {} : i64", mix(carried, asNumber(index)));
    line("}}");
    return result;
  }

  /// Below the top of a function, the result of a loop is a symbol only while the loop is pure.
  std::string symbolFromLoop(const std::string& hash) {
    std::string bound = "affine_map<()[s0, s1] -> (s0 ceildiv s1 + 2)>()[%n, %m]";
    if (random_.chance(50)) bound = value("affine.apply {}", bound);
    std::string count = fresh("r"), index = fresh("i"), carried = fresh("a");
    line("{} = affine.for {} = 0 to {} iter_args({} = %c0) -> index {{", count, index, bound,
         carried);
    line("affine.yield {} : index", value("arith.addi {}, {} : index", carried, index));
    line("}}");
    return affineLoop(hash, count);
  }

  std::string noLimitLoop(const std::string& hash) {
    std::string result = fresh("r"), index = fresh("t"), carried = fresh("h");
    line("{} = affine.for {} = 0 to %m iter_args({} = {}) -> i64 {{", result, index, carried, hash);
    std::string left = value("affine.apply affine_map<(d0)[s0] -> (s0 - d0)>({})[%m]", index);
    std::string bound = fmt::format("min affine_map<(d0)[s0] -> ({}, s0 - d0, 2)>({})[%big]",
                                    random_.pick({"s0", "3"}), left);
    line("affine.yield {} : i64", affineLoop(carried, bound));
    line("}}");
    return result;
  }

  /// Two conditionals that are alike, or differ in one operand.
  std::string equalRegions(std::string hash) {
    std::string test = value("arith.trunci {} : i64 to i1", hash), start = hash, factor = number();
    for (int count = 0; count < 2; ++count) {
      std::string result = fresh("r");
      line("{} = scf.if {} -> i64 {{", result, test);
      line("scf.yield {} : i64", mix(start, random_.chance(70) ? factor : number()));
      line("}} else {{");
      line("scf.yield {} : i64", factor);
      line("}}");
      hash = mix(hash, result);
    }
    return hash;
  }

  /// It also carries a number that stays what it is, unless an iteration changes it.
  std::string countedLoop(const std::string& hash, const Place& place) {
    std::string result = fresh("r"), index = fresh("i"), carried = fresh("h"), same = fresh("s");
    std::string end = random_.pick({"%c0", "%c1", "%c3", "%n"});
    line("{}:2 = scf.for {} = %c0 to {} step %c1 iter_args({} = {}, {} = %k1) -> (i64, i64) {{",
         result, index, end, carried, hash, same);
    std::string next = statements(mix(carried, same), {place.depth, false, index});
    line("scf.yield {}, {} : i64, i64", next, value("arith.muli {}, {} : i64", same, number()));
    line("}}");
    return mix(result + "#0", result + "#1");
  }

  std::string conditional(const std::string& hash, const Place& place) {
    std::string test = condition(hash), result = fresh("r");
    line("{} = scf.if {} -> i64 {{", result, test);
    line("scf.yield {} : i64", statements(hash, {place.depth, false, place.index}));
    line("}} else {{");
    line("scf.yield {} : i64", mix(hash, number()));
    line("}}");
    return result;
  }

  std::string executeRegion(const std::string& hash, const Place& place) {
    std::string result = fresh("r");
    line("{} = scf.execute_region -> i64 {{", result);
    line("scf.yield {} : i64", branches(hash, {place.depth, true, place.index}));
    line("}}");
    return result;
  }

  /// A guarded do-while. Its guard and its test may each be constant, so it may be dead.
  std::string branches(const std::string& hash, const Place& place) {
    std::string loop = "^" + fresh("loop").substr(1), exit = "^" + fresh("exit").substr(1);
    std::string carried = fresh("h"), trips = fresh("t"), result = fresh("h"), last = fresh("t");
    if (random_.chance(25))
      line("cf.switch {0} : i64, [default: {1}({2}, %k0 : i64, i64), 1: {3}({2}, %k1 : i64, i64)]",
           number(), loop, hash, exit);
    else
      line("cf.cond_br {0}, {1}({2}, %k0 : i64, i64), {3}({2}, %k1 : i64, i64)", condition(hash),
           loop, hash, exit);
    line("{}({}: i64, {}: i64):", loop, carried, trips);
    std::string next = statements(carried, place);
    std::string more = value("arith.addi {}, %k1 : i64", trips);
    std::string test = "%false";
    if (random_.chance(60)) test = value("arith.cmpi slt, {}, {} : i64", more, number());
    line("cf.cond_br {0}, {1}({2}, {3} : i64, i64), {4}({2}, {3} : i64, i64)", test, loop, next,
         more, exit);
    line("{}({}: i64, {}: i64):", exit, result, last);
    return mix(result, last);
  }

  Random random_;
  int numFunctions_ = 0;  // Those that may be called.
};

}  // namespace

RandomProgram controlProgram(uint64_t seed) { return ControlProgramWriter(seed).write(); }

}  // namespace minir
