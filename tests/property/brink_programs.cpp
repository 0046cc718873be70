// Programs that are well defined only just, so that any work which a transform adds shows.
#include <string>
#include <vector>

#include "tests/property/memory_programs.h"
#include "tests/support/random.h"

namespace minir {
namespace {

class BrinkWriter : ProgramWriter {
 public:
  explicit BrinkWriter(uint64_t seed) : random_(seed) {}

  RandomProgram write() {
    int kind = random_.between(0, 6);
    kind < 2    ? scratchInLoop()
    : kind == 2 ? allocaAfterBranches()
    : kind == 3 ? chainOfCalls()
                : loopsThatMayNotRun();
    program_.text = text();
    return program_;
  }

 private:
  void open(std::string_view signature) {
    line("func.func {} -> i64 {{", signature);
    line("%k31 = arith.constant 31 : i64");
    for (int number : {0, 1, 8}) line("%c{0} = arith.constant {0} : index", number);
  }
  void close(const std::string& result) {
    line("return {} : i64", result);
    line("}}");
  }
  std::string index(int64_t number) { return value("arith.constant {} : index", number); }
  /// Writes an element and reads it back.
  std::string touch(std::string_view buffer, std::string_view at, std::string_view type,
                    const std::string& hash) {
    line("memref.store {}, {}[{}] : {}", hash, buffer, at, type);
    return mix(value("memref.load {}[{}] : {}", buffer, at, type), "%k31");
  }

  /// The size comes from a hash, is large just once, or grows until the stack is nearly full.
  void scratchInLoop() {
    int kind = random_.between(0, 3);
    int trips = kind == 1 ? 3000 : kind == 2 ? 1200 : 20;
    open("@kernel(%n: index, %limit: index)");
    std::string end = random_.chance(50) ? std::to_string(trips) : "%n";
    if (kind == 3) end = "min affine_map<()[s0, s1] -> (s0, s1)>()[%limit, %n]";
    line("%r = affine.for %i = 0 to {} iter_args(%sum = %k31) -> i64 {{", end);
    if (kind == 0) {
      std::string factor = index(random_.pick({1103515245, 2147483647, 1664525})), hash = "%i";
      for (int round = random_.between(2, 4); round > 0; --round)
        hash = value("arith.muli {}, {} : index", hash, factor);
      line("%size = arith.subi %c8, {} : index", value("arith.remsi {}, %c8 : index", hash));
    } else {
      line("%size = affine.max affine_map<(d0) -> ({}, 1)>(%i)",
           kind == 1 ? "1000 - d0 * 1000" : "d0 + 2");
    }
    line("%buf = memref.alloca(%size) : memref<?xi64>");
    line("affine.yield {} : i64",
         touch("%buf", value("arith.subi %size, %c1 : index"), "memref<?xi64>", "%sum"));
    line("}}");
    close("%r");
    open("@main()");
    std::string hash = "%k31", none = index(INT64_MAX);
    for (int64_t n : {int64_t{trips}, INT64_MIN})
      hash = mix(hash, value("func.call @kernel({}, {}) : (index, index) -> i64", index(n), none));
    close(hash);
    program_.nests = {{"%i"}};
    program_.buffers = {"%buf"};
  }

  /// The alloca runs once, but the block that dominates its aliases is in a loop.
  void allocaAfterBranches() {
    std::string type = fmt::format("memref<{}xi64>", random_.pick({4096, 20000}));
    open("@kernel(%goes_on: i1)");
    line("%spare = memref.alloca() : {}", type);
    line("%end = arith.constant 400 : index");
    line("cf.br ^head(%c0 : index)");
    line("^head(%i: index):");
    line("%next = arith.addi %i, %c1 : index");
    line("cf.cond_br {}, ^found, ^latch", value("arith.cmpi eq, %next, %end : index"));
    line("^latch:");
    line("cf.cond_br %goes_on, ^head(%next : index), ^done(%spare : {})", type);
    line("^found:");
    line("%buf = memref.alloca() : {}", type);
    line("cf.br ^done(%buf : {})", type);
    line("^done(%either: {}):", type);
    close(touch("%either", "%c0", type, "%k31"));
    open("@main()");
    close(value("func.call @kernel({}) : (i1) -> i64", value("arith.constant true")));
    program_.buffers = {"%buf"};
  }

  /// Each function has buffers that would fit on the stack, if it were not for the others.
  void chainOfCalls() {
    bool isCallerLarge = random_.chance(50);
    int depth = isCallerLarge ? 1 : 10;
    for (int level = 0; level < depth; ++level) {
      open(level == 0 ? "@kernel()" : fmt::format("@level{}()", level));
      std::string hash = "%k31";
      for (int count = 0; count < 15; ++count) {
        std::string buffer = value("memref.alloc() : memref<8192xi64>");
        if (level == 0) program_.buffers.push_back(buffer);
        hash = touch(buffer, "%c0", "memref<8192xi64>", hash);
        line("memref.dealloc {} : memref<8192xi64>", buffer);
      }
      if (level + 1 < depth) hash = mix(hash, value("func.call @level{}() : () -> i64", level + 1));
      close(hash);
    }
    open("@main()");
    if (isCallerLarge) line("%large = memref.alloca() : memref<1000000xi64>");
    std::string hash = value("func.call @kernel() : () -> i64");
    close(isCallerLarge ? touch("%large", "%c0", "memref<1000000xi64>", hash) : hash);
  }

  /// Two nests, called with no limit, and with no rows and anything at all for the rest.
  void loopsThatMayNotRun() {
    std::string_view type = random_.pick({"memref<8x8xi64>", "memref<?x?xi64>"});
    std::string columns = random_.pick({"%m", "min affine_map<()[s0] -> (s0, 6)>()[%limit]"});
    std::string rows = random_.pick({"%n", "min affine_map<()[s0, s1] -> (s0, s1)>()[%limit, %n]"});
    open(fmt::format(
        "@kernel(%A: {0}, %B: {0}, %n: index, %m: index, %limit: index, %offset: index)", type));
    program_.buffers = {"%A", "%B"};
    for (int nest = 0; nest < 2; ++nest) {
      std::string i = fresh("i"), j = fresh("j");
      program_.nests.push_back({i, j});
      line("affine.for {} = {} to {} {{", i, random_.between(0, 1), rows);
      line("affine.for {} = 0 to {} {{", j, columns);
      const char* element = random_.pick(
          {"{0}, {1}", "{0} + 1, {1} + 1", "{1}, {0}", "1, 2", "{0}, {1} + symbol(%offset)"});
      std::string term = value("affine.load {}[{}] : {}", program_.buffers[nest],
                               fmt::format(fmt::runtime(element), i, j), type);
      line("affine.store {}, {}[{}, {}] : {}", mix(term, "%k31"), program_.buffers[1 - nest], i, j,
           type);
      line("}}");
      line("}}");
    }
    close("%k31");
    callWithoutRows(type);
  }

  void callWithoutRows(std::string_view type) {
    open("@main()");
    const char* sizes = type.find('?') == std::string_view::npos ? "" : "%c8, %c8";
    for (const char* buffer : {"%a", "%b", "%gone"}) {
      line("{} = memref.alloc({}) : {}", buffer, sizes, type);
      line("linalg.fill ins(%k31 : i64) outs({} : {})", buffer, type);
    }
    line("memref.dealloc %gone : {}", type);
    auto call = [&](const char* first, const std::string& n, const std::string& m,
                    const std::string& offset) {
      value(
          "func.call @kernel({0}, %b, {1}, {2}, {3}, {4}) : ({5}, {5}, index, index, index, index) "
          "-> i64",
          first, n, m, index(INT64_MAX), offset, type);
    };
    std::string five = index(5), wild = index(random_.pick<int64_t>({3, INT64_MAX, INT64_MIN}));
    call("%a", five, five, "%c1");
    if (random_.chance(25)) {
      line("%header = memref.alloca() : memref<index>");
      wild = value("memref.load %header[] : memref<index>");
    }
    std::string noRows = index(random_.pick<int64_t>({0, -3, INT64_MIN}));
    call(random_.chance(30) ? "%gone" : "%a", noRows, wild, wild);
    line("%hash = affine.for %p = 0 to 64 iter_args(%sum = %k31) -> i64 {{");
    std::string hash = "%sum";
    for (const char* buffer : {"%a", "%b"})
      hash = mix(hash, value("affine.load {}[%p floordiv 8, %p mod 8] : {}", buffer, type));
    line("affine.yield {} : i64", hash);
    line("}}");
    close("%hash");
  }

  Random random_;
  RandomProgram program_;
};

}  // namespace

RandomProgram brinkProgram(uint64_t seed) { return BrinkWriter(seed).write(); }

}  // namespace minir
