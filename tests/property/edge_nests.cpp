#include "tests/property/edge_nests.h"

#include <cstdint>
#include <string_view>

namespace minir {
namespace {

class EdgeNestWriter {
 public:
  EdgeNestWriter(ProgramWriter& out, Random& random, RandomProgram& program)
      : out_(out), random_(random), program_(program) {}

  /// An empty loop whose bounds are as far apart as can be.
  std::string emptyByFar() {
    const char* range = random_.pick({"1 to %smallest", "%largest to -2", "%largest to %smallest",
                                      "3 to %smallest step 2", "%largest to 5"});
    return countTrips(range, random_.pick({"0 to 4", "-1 to %n"}));
  }

  /// A few trips just below the largest index, or just above the smallest.
  std::string nearTheLimit() {
    bool isHigh = random_.chance(60);
    std::string near = out_.value("affine.apply affine_map<()[s0] -> (s0 + {})>()[{}]",
                                  isHigh ? -6 : 7, isHigh ? "%largest" : "%smallest");
    return countTrips(isHigh ? near + " to %largest" : "%smallest to " + near, "0 to 3");
  }

  /// With no rows, the number of columns is never looked at.
  std::string unsetInnerBound() {
    std::string header = out_.value("memref.alloca() : memref<2xindex>");
    std::string zero = out_.value("arith.constant 0 : index");
    out_.line("memref.store {0}, {1}[{0}] : memref<2xindex>", zero, header);
    std::string rows = out_.value("affine.load {}[0] : memref<2xindex>", header);
    std::string columns = out_.value("affine.load {}[1] : memref<2xindex>", header);
    return countTrips("0 to " + rows, "0 to " + columns);
  }

  /// A store under a test for overflow, which does happen.
  std::string overflowCheck() {
    std::string index = out_.fresh("i");
    program_.nests.push_back({index});
    out_.line("affine.for {} = 1 to 5 {{", index);
    out_.line("affine.store %k1, %X[0] : memref<40xi64>");
    std::string sum = out_.value("arith.addi %largest, {} : index", index);
    out_.line("scf.if {} {{", out_.value("arith.cmpi slt, {}, %largest : index", sum));
    out_.line("affine.store %k31, %X[0] : memref<40xi64>");
    out_.line("}}");
    std::string seen = out_.value("affine.load %X[0] : memref<40xi64>");
    out_.line("affine.store {}, %Y[{}] : memref<40xi64>", seen, index);
    out_.line("}}");
    return "%k1";
  }

  /// Every iteration updates one element, since the product that should tell them apart wraps to 0.
  std::string wrappingSubscript() {
    std::string outer = out_.fresh("i"), inner = out_.fresh("i");
    program_.nests.push_back({outer, inner});
    std::string factor = out_.value("arith.constant {} : index", 1 << 16);
    out_.line("affine.for {} = 0 to {} step {} {{", outer, int64_t{3} << 48, int64_t{1} << 48);
    out_.line("affine.for {} = 0 to 3 {{", inner);
    std::string at = out_.value("arith.muli {}, {} : index", outer, factor);
    std::string old = out_.value("memref.load %X[{}] : memref<40xi64>", at);
    std::string term = out_.value("arith.index_cast {} : index to i64", inner);
    out_.line("memref.store {}, %X[{}] : memref<40xi64>", out_.mix(old, term), at);
    out_.line("}}");
    out_.line("}}");
    return "%k1";
  }

  /// A reduction of floats whose result is exact in any order, so that its bits can be compared.
  std::string floatReduction() {
    bool isSum = random_.chance(40);
    std::string start = out_.value("arith.constant {} : f64", isSum ? "-0.0" : "-3.0");
    std::string index = out_.fresh("i"), result = out_.fresh("r"), carried = out_.fresh("carried");
    program_.nests.push_back({index});
    out_.line("{} = affine.for {} = 0 to %n iter_args({} = {}) -> (f64) {{", result, index, carried,
              start);
    std::string term = start;
    if (!isSum)
      term = out_.value("arith.sitofp {} : i64 to f64",
                        out_.value("arith.index_cast {} : index to i64", index));
    const char* combiner =
        isSum ? "addf" : random_.pick({"maxnumf", "minnumf", "maximumf", "minimumf"});
    const char* flags =
        isSum ? "reassoc" : random_.pick({"reassoc,nnan", "reassoc,ninf", "reassoc,nnan,ninf"});
    out_.line("affine.yield {} : f64",
              out_.value("arith.{} {}, {} fastmath<{}> : f64", combiner, carried, term, flags));
    out_.line("}}");
    return out_.value("arith.bitcast {} : f64 to i64", result);
  }

 private:
  /// A nest over two ranges that counts its trips in `%Y`.
  std::string countTrips(std::string_view outerRange, std::string_view innerRange) {
    std::string outer = out_.fresh("i"), inner = out_.fresh("i");
    program_.nests.push_back({outer, inner});
    out_.line("affine.for {} = {} {{", outer, outerRange);
    out_.line("affine.for {} = {} {{", inner, innerRange);
    std::string old = out_.value("affine.load %Y[{} + 1] : memref<40xi64>", inner);
    std::string next = out_.mix(old, out_.value("arith.index_cast {} : index to i64", outer));
    out_.line("affine.store {}, %Y[{} + 1] : memref<40xi64>", next, inner);
    out_.line("}}");
    out_.line("}}");
    return "%k1";
  }

  ProgramWriter& out_;
  Random& random_;
  RandomProgram& program_;
};

}  // namespace

std::string writeEdgeNest(ProgramWriter& out, Random& random, RandomProgram& program) {
  out.line("{}", kEdgeNestMark);
  EdgeNestWriter writer(out, random, program);
  switch (random.between(0, 5)) {
    case 0: return writer.emptyByFar();
    case 1: return writer.nearTheLimit();
    case 2: return writer.unsetInnerBound();
    case 3: return writer.overflowCheck();
    case 4: return writer.wrappingSubscript();
    default: return writer.floatReduction();
  }
}

}  // namespace minir
