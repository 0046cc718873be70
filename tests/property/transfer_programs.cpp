// Transfers between two slow buffers and three fast ones. The writer keeps track of those in
// flight, so that nothing touches their targets or writes their sources.
#include <algorithm>
#include <string>
#include <vector>

#include "tests/property/memory_programs.h"
#include "tests/support/random.h"

namespace minir {
namespace {

constexpr std::string_view kSlowRow = "memref<4xi64>", kFastRow = "memref<4xi64, 1>";
constexpr std::string_view kTagRow = "memref<2xi32>";

class TransferWriter : ProgramWriter {
 public:
  explicit TransferWriter(uint64_t seed) : random_(seed) {}

  RandomProgram write() {
    line("func.func private @fetch(%from: {}, %to: {}, %tag: {}) {{", kSlowRow, kFastRow, kTagRow);
    line("%c4 = arith.constant 4 : index");
    line("affine.dma_start %from[0], %to[0], %tag[0], %c4 : {}, {}, {}", kSlowRow, kFastRow,
         kTagRow);
    line("return");
    line("}}");
    line("func.func @kernel(%S0: {0}, %S1: {0}, %n: index) -> i64 {{", kSlowRow);
    line("%k31 = arith.constant 31 : i64");
    line("%c4 = arith.constant 4 : index");
    line("%always = arith.cmpi slt, %n, %c4 : index");
    line("%tag = memref.alloca() : {}", kTagRow);
    for (const char* buffer : {"%F0", "%F1", "%F2"}) {
      line("{} = memref.alloca() : {}", buffer, kFastRow);
      line("linalg.fill ins(%k31 : i64) outs({} : {})", buffer, kFastRow);
    }
    if (random_.chance(25)) producerBetweenTransfers();
    for (int count = random_.between(8, 14); count > 0; --count) {
      int kind = random_.between(0, 9);
      kind < 4 ? start() : kind < 6 ? wait(random_.pick({0, 0, 1})) : loop();
    }
    wait(0);
    wait(1);
    if (random_.chance(50)) fetchingLoop();
    program_.buffers = {"%S0", "%S1", "%F0", "%F1", "%F2"};
    program_.nests.push_back({"%last"});
    line("%hash = affine.for %last = 0 to 4 iter_args(%sum = %k31) -> i64 {{");
    std::string hash = "%sum";
    for (const std::string& buffer : program_.buffers)
      hash = mix(hash, value("affine.load {}[%last] : {}", buffer, typeOf(buffer)));
    line("affine.yield {} : i64", hash);
    line("}}");
    line("return %hash : i64");
    line("}}");
    writeMain();
    program_.text = text();
    return program_;
  }

 private:
  struct InFlight {
    std::string source, target;
    int tag = 0;
  };

  static std::string_view typeOf(const std::string& buffer) {
    return buffer.starts_with("%S") ? kSlowRow : kFastRow;
  }
  bool mayRead(const std::string& buffer) const {
    return std::ranges::count(inFlight_, buffer, &InFlight::target) == 0;
  }
  bool mayWrite(const std::string& buffer) const {
    return mayRead(buffer) && std::ranges::count(inFlight_, buffer, &InFlight::source) == 0;
  }

  void start() {
    std::string source = random_.pick({"%S0", "%S1"}), target = random_.pick({"%F0", "%F1", "%F2"});
    bool isOutgoing = random_.chance(40);
    if (isOutgoing) std::swap(source, target);
    if (!mayRead(source) || !mayWrite(target)) return;
    int tag = random_.pick({0, 0, 0, 1}), place = random_.between(0, 9);
    inFlight_.push_back({source, target, tag});
    if (place == 0 && !isOutgoing && tag == 0)
      return line("func.call @fetch({}, {}, %tag) : ({}, {}, {}) -> ()", source, target, kSlowRow,
                  kFastRow, kTagRow);
    if (place == 1) line("scf.if %always {{");
    line("affine.dma_start {}[0], {}[0], %tag[{}], %c4 : {}, {}, {}", source, target, tag,
         typeOf(source), typeOf(target), kTagRow);
    if (place == 1) line("}}");
  }

  void wait(int tag) {
    line("affine.dma_wait %tag[{}], %c4 : {}", tag, kTagRow);
    std::erase_if(inFlight_, [&](const InFlight& each) { return each.tag == tag; });
  }

  void loop() {
    std::string source = random_.pick({"%S0", "%S1", "%F0", "%F1", "%F2"});
    std::string target = random_.pick({"%S0", "%F0", "%F1", "%F2"}), i = fresh("i");
    if (!mayWrite(target)) return;
    program_.nests.push_back({i});
    line("affine.for {} = 0 to 4 {{", i);
    std::string term = value("arith.index_cast {} : index to i64", i);
    if (mayRead(source))
      term = mix(value("affine.load {}[{}] : {}", source, i, typeOf(source)), term);
    line("affine.store {}, {}[{}] : {}", term, target, i, typeOf(target));
    line("}}");
  }

  /// A producer and a consumer, which also reads what an earlier transfer with the same tag
  /// fetched.
  void producerBetweenTransfers() {
    line("affine.dma_start %S0[0], %F0[0], %tag[0], %c4 : {}, {}, {}", kSlowRow, kFastRow, kTagRow);
    for (const char* index : {"%produce", "%consume"}) program_.nests.push_back({index});
    line("affine.for %produce = 0 to 4 {{");
    line("affine.store {}, %F1[%produce] : {}", value("arith.index_cast %produce : index to i64"),
         kFastRow);
    line("}}");
    line("affine.dma_start %F1[0], %S1[0], %tag[0], %c4 : {}, {}, {}", kFastRow, kSlowRow, kTagRow);
    wait(0);
    line("affine.for %consume = 0 to 4 {{");
    std::string fetched = value("affine.load %F0[%consume] : {}", kFastRow);
    line("affine.store {}, %F2[%consume] : {}",
         mix(fetched, value("affine.load %F1[%consume] : {}", kFastRow)), kFastRow);
    line("}}");
  }

  /// A loop to pipeline. Its buffer may have a size that is valid only if it runs, and its tag
  /// buffer may hold a counter.
  void fetchingLoop() {
    bool isSizedByTrips = random_.chance(30), countsInTag = random_.chance(30);
    std::string_view type = isSizedByTrips ? "memref<?xi64, 1>" : kFastRow;
    program_.nests.push_back({"%fetching"});
    line("%own_tag = memref.alloc() : {}", kTagRow);
    line("affine.for %fetching = 0 to %n {{");
    line("%own = memref.alloc({}) : {}", isSizedByTrips ? "%n" : "", type);
    line("affine.dma_start %S0[0], %own[0], %own_tag[0], %n : {}, {}, {}", kSlowRow, type, kTagRow);
    line("affine.dma_wait %own_tag[0], %n : {}", kTagRow);
    std::string term = value("affine.load %own[%fetching] : {}", type);
    if (countsInTag) {
      line("%one = arith.constant 1 : i32");
      line("affine.if affine_set<(d0) : (d0 == 0)>(%fetching) {{");
      line("affine.store %one, %own_tag[1] : {}", kTagRow);
      line("}}");
      std::string next =
          value("arith.addi %one, {} : i32", value("affine.load %own_tag[1] : {}", kTagRow));
      line("affine.store {}, %own_tag[1] : {}", next, kTagRow);
      term = mix(term, value("arith.extsi {} : i32 to i64", next));
    }
    line("affine.store {}, %S1[%fetching] : {}", term, kSlowRow);
    line("memref.dealloc %own : {}", type);
    line("}}");
    line("memref.dealloc %own_tag : {}", kTagRow);
  }

  void writeMain() {
    line("func.func @main() -> i64 {{");
    line("%k31 = arith.constant 31 : i64");
    for (int start = 4; const char* buffer : {"%a", "%b"}) {
      line("{} = memref.alloca() : {}", buffer, kSlowRow);
      line("linalg.fill ins({} : i64) outs({} : {})", value("arith.constant {} : i64", ++start),
           buffer, kSlowRow);
    }
    std::string hash = "%k31";
    for (int trips : {3, -1})
      hash = mix(hash, value("func.call @kernel(%a, %b, {0}) : ({1}, {1}, index) -> i64",
                             value("arith.constant {} : index", trips), kSlowRow));
    line("return {} : i64", hash);
    line("}}");
  }

  Random random_;
  RandomProgram program_;
  std::vector<InFlight> inFlight_;
};

}  // namespace

RandomProgram transferProgram(uint64_t seed) { return TransferWriter(seed).write(); }

}  // namespace minir
