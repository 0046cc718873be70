#include "analysis/dependence/dependences.h"

#include <doctest/doctest.h>

#include <string>

#include "analysis/dependence/memref_region.h"
#include "tests/support/test_module.h"
#include "transforms/loops/band.h"

namespace minir {
namespace {

/// A function around `body`, and questions about its loops by name.
struct AnalysedKernel {
  explicit AnalysedKernel(const std::string& body, bool argumentsMayAlias = false)
      : module(R"(
        memref.global @g : memref<64xf32> = uninitialized
        func.func @kernel(%A: memref<64x64xf32>, %B: memref<64xf32>, %C: memref<64xf32>,
                          %I: memref<64xindex>, %n: index, %x: f32) {)" +
               body + "\nreturn }"),
        memory(argumentsMayAlias) {}

  Dependences of(std::string_view loop) { return Dependences(memory, module.loop(loop)); }
  /// "parallel", "carried" or "unknown".
  std::string verdict(std::string_view loop) {
    std::optional<Conflict> conflict = of(loop).findCarried(module.loop(loop));
    return !conflict ? "parallel" : conflict->doubt ? "unknown" : "carried";
  }
  std::vector<Operation*> band() { return {&module.loop("%i"), &module.loop("%j")}; }
  /// Of the first buffer that the loop touches.
  MemRefRegion region(std::string_view name) {
    Operation& loop = module.loop(name);
    return computeFootprints(collectAccesses(memory, loop, loop), loop).front().touched;
  }

  TestModule module;
  MemoryModel memory;
};

const std::string kUpRightStencil = R"(
  affine.for %i = 1 to 9 { affine.for %j = 0 to 8 {
    %v = affine.load %A[%i - 1, %j + 1] : memref<64x64xf32>
    affine.store %v, %A[%i, %j] : memref<64x64xf32>
  } })";

TEST_CASE("the search for a skew ends wherever its work runs out") {
  AnalysedKernel kernel(kUpRightStencil);
  Dependences dependences = kernel.of("%i");
  auto band = mapToVector(kernel.band(), [](Operation* loop) { return loop->as<AffineForOp>(); });
  auto adviceWith = [&](int64_t work) {
    dependences.budget = Budget(work);
    return adviseSkew(
        band, dependences, [](Span<LoopBounds>) { return true; },
        [](Span<std::string>) { return std::string("tile"); });
  };
  const std::string advice = "-e 'skew %j %i 1; tile' is legal";
  CHECK(adviceWith(Budget::kOnePlan) == advice);
  int64_t needed = Budget::kOnePlan - dependences.budget.left();
  for (int64_t work = 0; work < needed; work += needed / 50 + 1) {
    std::string given = adviceWith(work);
    CHECK_MESSAGE((given.empty() || given == advice), given);
  }
}

TEST_CASE("a question that runs out of work is a doubt, and never a no") {
  AnalysedKernel kernel(kUpRightStencil);
  Dependences dependences = kernel.of("%i");
  for (int64_t work = 0; work < 5'000; work += 50) {
    dependences.budget = Budget(work);
    std::optional<Conflict> conflict = dependences.findUnpermutable(kernel.band());
    REQUIRE(conflict);
    CHECK(conflict->doubt.has_value() == dependences.budget.isSpent());
    if (conflict->doubt) CHECK(conflict->toRefusal({}).reason == Budget::kReason);
  }
  dependences.budget = Budget(-1);
  dependences.budget.topUp();
  CHECK(!dependences.findUnpermutable(kernel.band())->doubt);
}

TEST_CASE("a band with distance (1, -1) is not permutable, and the witness shows why") {
  AnalysedKernel kernel(kUpRightStencil);
  std::optional<Conflict> conflict = kernel.of("%i").findUnpermutable(kernel.band());
  REQUIRE(conflict);
  Refusal refusal = conflict->toRefusal({});
  CHECK(refusal.kind == RefusalKind::Illegal);
  CHECK(refusal.reason == "it would reverse a flow dependence on %A, distance (1, -1)");
  CHECK(refusal.notes.at(0).message == "%A[1, 1] is written here at i=1, j=1");
  CHECK(refusal.notes.at(1).message == "and read here at i=2, j=0, which would run first");
}

TEST_CASE("a skew makes that band permutable, and its loops swappable") {
  AnalysedKernel kernel(kUpRightStencil);
  LinearExpr i = LinearExpr::of(0), j = LinearExpr::of(1);
  CHECK(!kernel.of("%i").findUnpermutable(kernel.band(), {i, i + j}));
  auto swapped = [&](int64_t skew) {
    return kernel.of("%i").findReversedInMemory([&](Operation&, Domain& domain) {
      return std::vector{domain.loopVariable(1) + domain.loopVariable(0) * skew,
                         domain.loopVariable(0)};
    });
  };
  CHECK(swapped(0));
  CHECK(!swapped(1));
}

TEST_CASE("a new order that tiles gives a witness with both tiles") {
  AnalysedKernel kernel(kUpRightStencil);
  std::optional<Conflict> conflict =
      kernel.of("%i").findReversedInMemory([](Operation&, Domain& domain) {
        Polyhedron& set = domain.system.set;
        return std::vector{set.floorDiv(domain.loopVariable(0) - 1, 4),
                           set.floorDiv(domain.loopVariable(1), 4)};
      });
  REQUIRE(conflict);
  CHECK(conflict->toRefusal({}, "tile").notes.at(0).message ==
        "%A[1, 4] is written here at i=1, j=4, in tile (0, 1)");
}

TEST_CASE("a bounded question counts iterations, not units of the induction variable") {
  AnalysedKernel kernel(R"(
    affine.for %i = 6 to 60 step 2 {
      %v = affine.load %B[%i - 6] : memref<64xf32>
      affine.store %v, %B[%i] : memref<64xf32>
    })");
  CHECK(!kernel.of("%i").findCarriedInMemory(kernel.module.loop("%i"), 2));
  CHECK(kernel.of("%i").findCarriedInMemory(kernel.module.loop("%i"), 3));
}

TEST_CASE("views and handles to one global are seen through") {
  auto verdict = [](const std::string& offset) {
    return AnalysedKernel(R"(
      %g = memref.get_global @g : memref<64xf32>
      affine.for %i = 0 to 8 {
        %h = memref.get_global @g : memref<64xf32>
        %rows = memref.expand_shape %h [[0, 1]] output_shape [8, 8] : memref<64xf32> into memref<8x8xf32>
        %row = memref.subview %rows[%i, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: ?>>
        %v = affine.load %row[2] : memref<8xf32, strided<[1], offset: ?>>
        affine.store %v, %g[%i * 8 + )" +
                          offset + "] : memref<64xf32> }")
        .verdict("%i");
  };
  CHECK(verdict("2") == "parallel");
  CHECK(verdict("3") == "parallel");
  CHECK(verdict("-6") == "carried");
}

TEST_CASE("a loaded subscript blocks only the loops that the others do not settle") {
  AnalysedKernel kernel(R"(
    affine.for %i = 0 to 8 { affine.for %j = 0 to 8 {
      %k = affine.load %I[%j] : memref<64xindex>
      memref.store %x, %A[%i, %k] : memref<64x64xf32>
    } })");
  CHECK(kernel.verdict("%i") == "parallel");
  CHECK(kernel.verdict("%j") == "unknown");
}

TEST_CASE("a value loaded in the loop is not taken to be the same in two iterations") {
  CHECK(AnalysedKernel(R"(
    affine.for %i = 0 to 8 {
      %k = affine.load %I[%i] : memref<64xindex>
      %s = arith.addi %i, %k : index
      memref.store %x, %B[%s] : memref<64xf32>
    })")
            .verdict("%i") == "unknown");
}

TEST_CASE("a buffer allocated in a loop carries nothing around it, unless it is passed on") {
  AnalysedKernel kernel(R"(
    affine.for %i = 0 to 8 {
      %t = memref.alloc() : memref<f32>
      affine.for %j = 0 to 8 { affine.store %x, %t[] : memref<f32> }
      memref.dealloc %t : memref<f32>
    }
    affine.for %k = 0 to 8 iter_args(%old = %B) -> memref<64xf32> {
      %new = memref.alloc() : memref<64xf32>
      memref.copy %old, %new : memref<64xf32> to memref<64xf32>
      affine.yield %new : memref<64xf32>
    })");
  CHECK(kernel.verdict("%i") == "parallel");
  CHECK(kernel.verdict("%j") == "carried");
  CHECK(kernel.of("%k").findCarried(kernel.module.loop("%k"))->carriedValue);
  CHECK(kernel.of("%k").findCarriedInMemory(kernel.module.loop("%k")));
}

TEST_CASE("arguments conflict only when they may alias") {
  std::string body = R"(
    affine.for %i = 0 to 8 {
      %v = affine.load %B[%i] : memref<64xf32>
      affine.store %v, %C[%i] : memref<64xf32>
    })";
  CHECK(AnalysedKernel(body).verdict("%i") == "parallel");
  CHECK(AnalysedKernel(body, /*argumentsMayAlias=*/true).verdict("%i") == "unknown");
}

TEST_CASE("a layout that gives two elements one address is not trusted") {
  TestModule module(R"(
    func.func @f(%W: memref<8x8xf32, strided<[1, 1]>>, %x: f32) {
      affine.for %i = 0 to 8 { affine.for %j = 0 to 8 {
        affine.store %x, %W[%i, %j] : memref<8x8xf32, strided<[1, 1]>>
      } }
      return
    })");
  MemoryModel memory;
  CHECK(Dependences(memory, module.loop("%i")).findCarried(module.loop("%i")));
}

TEST_CASE("a transfer touches as many elements as it moves") {
  auto verdict = [](const std::string& count) {
    return AnalysedKernel("%count = arith.constant " + count + R"( : index
      affine.for %i = 0 to 4 {
        %tag = memref.alloca() : memref<1xi32>
        affine.dma_start %B[0], %C[%i * 8], %tag[0], %count : memref<64xf32>, memref<64xf32>, memref<1xi32>
        affine.dma_wait %tag[0], %count : memref<1xi32>
      })")
        .verdict("%i");
  };
  CHECK(verdict("8") == "parallel");
  CHECK(verdict("9") == "carried");
}

TEST_CASE("a strided transfer skips the rest of each row") {
  auto verdict = [](const std::string& step) {
    return AnalysedKernel(R"(
      %c4 = arith.constant 4 : index
      %c12 = arith.constant 12 : index
      %c64 = arith.constant 64 : index
      %tile = memref.alloc() : memref<3x4xf32, 1>
      affine.for %i = 0 to 32 step )" +
                          step + R"( {
        %tag = memref.alloca() : memref<1xi32>
        affine.dma_start %tile[0, 0], %A[0, %i], %tag[0], %c12, %c64, %c4 : memref<3x4xf32, 1>, memref<64x64xf32>, memref<1xi32>
        affine.dma_wait %tag[0], %c12 : memref<1xi32>
      })")
        .verdict("%i");
  };
  CHECK(verdict("4") == "parallel");
  CHECK(verdict("3") == "carried");
}

TEST_CASE("a write later in a loop lies between an earlier store and a load in that loop") {
  AnalysedKernel kernel(R"(
    affine.for %i = 0 to 8 {
      affine.store %x, %B[%i] : memref<64xf32>
      affine.store %x, %B[%i + 1] : memref<64xf32>
      %u = affine.load %B[%i] : memref<64xf32>
      affine.for %j = 0 to 8 {
        %v = affine.load %B[%i] : memref<64xf32>
        affine.store %v, %B[%j] : memref<64xf32>
      }
    })");
  Dependences dependences = kernel.of("%i");
  Span<Access> accesses = dependences.accesses();
  CHECK(touchSameElement(accesses[0], accesses[3]));
  CHECK(!touchSameElement(accesses[0], accesses[4]));
  CHECK(!dependences.findWriteBetween(accesses[0], accesses[2]));
  CHECK(dependences.findWriteBetween(accesses[0], accesses[3]));
  CHECK(dependences.findInterference(accesses[2]));
}

TEST_CASE("among many accesses, the one conflict is found") {
  auto verdict = [](int last) {
    std::string body = "affine.for %i = 0 to 4000 step 100 {\n";
    for (int offset = 0; offset <= last; ++offset)
      body += fmt::format("affine.store %x, %B[%i + {}] : memref<64xf32>\n", offset);
    return AnalysedKernel(body + "}").verdict("%i");
  };
  CHECK(verdict(99) == "parallel");
  CHECK(verdict(100) == "carried");
}

TEST_CASE("a nest that is too deep is unknown") {
  std::string body;
  for (unsigned depth = 0; depth <= Domain::kDeepestNest; ++depth)
    body += fmt::format("affine.for %i{} = 0 to 2 {{\n", depth);
  body += "affine.store %x, %B[%i0] : memref<64xf32>" + std::string(Domain::kDeepestNest + 1, '}');
  AnalysedKernel kernel(body);
  Operation& innermost = kernel.module.loop(fmt::format("%i{}", Domain::kDeepestNest));
  CHECK(kernel.of("%i0").findCarried(innermost)->doubt);
}

TEST_CASE("the footprint of a partial tile has a window of a whole one, and bounds as maps") {
  AnalysedKernel kernel(R"(
    affine.for %i = 1 to 60 step 8 {
      affine.for %j = affine_map<(d) -> (d)>(%i) to min affine_map<(d) -> (d + 8, 60)>(%i) {
        %u = affine.load %B[%j - 1] : memref<64xf32>
        %v = affine.load %B[%j] : memref<64xf32>
      }
    })");
  BoundingBox box = kernel.region("%j").boundingBox();
  CHECK(box.isExact);
  CHECK(box.sizeInBytes == 36);
  Operation& place = kernel.module.loop("%j");
  CHECK(box.space.toLowerBound(box.dimensions[0].bounds, place)->map.str() ==
        "affine_map<(d0) -> (d0 - 1)>");
  CHECK(box.space.toUpperBound(box.dimensions[0].bounds, place)->map.str() ==
        "affine_map<(d0) -> (60, d0 + 8)>");
}

TEST_CASE("the box of a guarded access is not exact, and stays inside the buffer") {
  AnalysedKernel kernel(R"(
    affine.for %i = 0 to 8 { affine.for %j = 0 to 8 {
      affine.if affine_set<(d) : (d - 1 >= 0)>(%i) { %v = affine.load %B[%i - 1] : memref<64xf32> }
    } })");
  BoundingBox box = kernel.region("%j").boundingBox();
  CHECK(!box.isExact);
  CHECK(contains(box.dimensions[0].bounds.lower, LinearBound{0}));
}

TEST_CASE("even and odd elements together cover a range, and neither does alone") {
  AnalysedKernel kernel(R"(
    affine.for %even = 0 to %n { affine.store %x, %B[%even * 2] : memref<64xf32> }
    affine.for %both = 0 to %n {
      affine.store %x, %B[%both * 2] : memref<64xf32>
      affine.store %x, %B[%both * 2 + 1] : memref<64xf32>
    }
    affine.for %all = 0 to affine_map<()[s] -> (s * 2)>()[%n] { %v = affine.load %B[%all] : memref<64xf32> })");
  CHECK(kernel.region("%both").covers(kernel.region("%all")));
  CHECK(!kernel.region("%even").covers(kernel.region("%all")));
}

}  // namespace
}  // namespace minir
