#include "transforms/locality/fusion.h"

#include <doctest/doctest.h>

#include "tests/support/test_module.h"
#include "tests/support/user_function.h"
#include "transforms/locality/fusion_target.h"
#include "transforms/locality/invariant_code_motion.h"
#include "transforms/locality/scalar_replacement.h"

namespace minir {
namespace {

/// A user's own function, so that every test here also shows that nothing needs `func.func`.
/// In `body`, `$` stands for the type of the three buffers.
struct LocalityKernel : TestModule {
  explicit LocalityKernel(std::string_view body)
      : TestModule(withTypes(inUserFunction("%A: $, %B: $, %C: $, %x: f32, %n: index", body)),
                   userFunctionRegistry()) {}

  static std::string withTypes(std::string text) {
    for (size_t at; (at = text.find('$')) != std::string::npos;)
      text.replace(at, 1, "memref<16xf32>");
    return text;
  }
  /// Fusing %p into %c.
  OrRefusal<FusionPlan> plan(std::optional<unsigned> depth = {}) {
    return canFuseLoops(loop("%p").as<AffineForOp>(), loop("%c").as<AffineForOp>(), pass, depth);
  }
  void fuseAll(FusionOptions options = {.mode = FusionMode::Greedy, .computeTolerance = 0.3}) {
    fuseAffineLoops(root(), options, pass);
  }
  bool has(std::string_view piece) const { return text().find(piece) != std::string::npos; }
  bool isInLoop(std::string_view name) const { return definer(name).parentOp()->is<AffineForOp>(); }

  PassContext pass;
};

constexpr std::string_view kLookAhead = R"(
  %T = memref.alloc() : $
  affine.for %p = 0 to 16 {
    %a = affine.load %A[%p] : $
    affine.store %a, %T[%p] : $
  }
  affine.for %c = 0 to 15 {
    %u = affine.load %T[%c] : $
    %v = affine.load %T[%c + 1] : $
    %w = arith.addf %u, %v : f32
    affine.store %w, %B[%c] : $
  })";

}  // namespace

TEST_CASE("overlapping slices are recomputed, into a buffer as large as one slice") {
  LocalityKernel kernel(kLookAhead);
  OrRefusal<FusionPlan> plan = kernel.plan();
  REQUIRE(plan.ok());
  CHECK(plan->slice.mayRepeat());
  CHECK(plan->slice.isComplete());
  CHECK(plan->slice.mostTrips(1) == 2);
  CHECK(plan->addedWork() == doctest::Approx((60.0 - 32) / (32 + 60)));
  fuseLoops(*plan, kernel.pass);
  CHECK(kernel.has("memref<2xf32>"));
  CHECK(kernel.count("memref.alloc") == 1);
}

TEST_CASE("the tolerance decides whether work may be repeated") {
  for (double tolerance : {0.30, 0.31}) {
    LocalityKernel kernel(kLookAhead);
    kernel.fuseAll({.mode = FusionMode::Producer, .computeTolerance = tolerance});
    CHECK(kernel.has("memref<2xf32>") == (tolerance > 0.305));
  }
}

TEST_CASE("a private buffer goes to fast memory only if it is within the threshold") {
  for (int64_t bytes : {7, 8}) {
    LocalityKernel kernel(kLookAhead);
    kernel.fuseAll({.mode = FusionMode::Greedy, .fastMemorySpace = 3, .fastBufferBytes = bytes});
    CHECK(kernel.has("memref<2xf32, 3>") == (bytes == 8));
  }
}

TEST_CASE("a slice of a tiled nest visits only the tile that it needs") {
  LocalityKernel kernel(R"(
    affine.for %p = 0 to 16 step 4 {
      affine.for %q = affine_map<(d0) -> (d0)>(%p) to affine_map<(d0) -> (d0 + 4)>(%p) {
        affine.store %x, %A[%q] : $
      }
    }
    affine.for %c = 0 to 16 { %u = affine.load %A[15 - %c] : $ })");
  OrRefusal<FusionPlan> plan = kernel.plan();
  REQUIRE(plan.ok());
  CHECK(plan->isReordering);
  CHECK(plan->slice.mostTrips(1) == 1);
}

TEST_CASE("an update in place is never repeated") {
  LocalityKernel kernel(R"(
    affine.for %p = 0 to 16 {
      %a = affine.load %A[%p] : $
      %s = arith.addf %a, %x : f32
      affine.store %s, %A[%p] : $
    }
    affine.for %c = 0 to 15 {
      %u = affine.load %A[%c] : $
      %v = affine.load %A[%c + 1] : $
    })");
  CHECK(kernel.plan().failure().kind == RefusalKind::Illegal);
  CHECK(kernel.plan(2).failure().kind == RefusalKind::Unsupported);
}

TEST_CASE("a recurrence is fused in step with a consumer that looks back, but is not reversed") {
  for (std::string_view subscript : {"%c - 1", "16 - %c"}) {
    LocalityKernel kernel(fmt::format(R"(
      affine.for %p = 1 to 16 {{
        %a = affine.load %A[%p - 1] : $
        affine.store %a, %A[%p] : $
      }}
      affine.for %c = 1 to 16 {{
        %u = affine.load %A[{}] : $
      }})",
                                      subscript));
    CHECK(kernel.plan().ok() == (subscript == "%c - 1"));
  }
}

TEST_CASE("a producer stays if the caller can see what the slices leave out") {
  LocalityKernel kernel(R"(
    affine.for %p = 0 to 16 { affine.store %x, %A[%p] : $ }
    affine.for %c = 0 to 2 {
      %u = affine.load %A[%c] : $
      affine.store %u, %B[%c] : $
    })");
  REQUIRE(kernel.plan()->keepsSource);
  kernel.fuseAll();
  CHECK(kernel.count("affine.for") == 2);
  CHECK(kernel.has("affine.store %x, %A[%p]"));
  CHECK(kernel.has("affine.load %A_private[0]"));
}

TEST_CASE("an op between the nests moves below them, unless the second depends on it") {
  for (std::string_view buffer : {"%B", "%C"}) {
    LocalityKernel kernel(fmt::format(R"(
      affine.for %p = 0 to %n {{ affine.store %x, %A[%p] : $ }}
      %first = affine.load %A[0] : $
      affine.store %first, {}[0] : $
      affine.for %c = 0 to %n {{
        %u = affine.load %A[%c] : $
        affine.store %u, %B[%c] : $
      }})",
                                      buffer));
    OrRefusal<FusionPlan> plan = kernel.plan();
    REQUIRE(plan.ok() == (buffer == "%C"));
    if (plan) CHECK(plan->followers.size() == 2);
  }
}

TEST_CASE("an unknown op between the nests makes the answer unknown") {
  LocalityKernel kernel(R"(
    affine.for %p = 0 to 16 { affine.store %x, %A[%p] : $ }
    "test.op"() : () -> ()
    affine.for %c = 0 to 16 { %u = affine.load %A[%c] : $ })");
  CHECK(kernel.plan().failure().kind == RefusalKind::Unknown);
}

TEST_CASE("the mode chooses between siblings and producers") {
  for (FusionMode mode : {FusionMode::Sibling, FusionMode::Producer}) {
    LocalityKernel kernel(R"(
      affine.for %p = 0 to 16 { %a = affine.load %A[%p] : $ }
      affine.for %c = 0 to 16 { %u = affine.load %A[%c] : $ })");
    kernel.fuseAll({.mode = mode});
    CHECK(kernel.count("affine.for") == (mode == FusionMode::Sibling ? 1 : 2));
  }
}

TEST_CASE("a long chain that frees each temporary early becomes one loop, and then scalars") {
  std::string body = "%t0 = memref.alloc() : $\nmemref.copy %A, %t0 : $ to $\n";
  for (int stage = 1; stage <= 200; ++stage)
    body += fmt::format(R"(
      %t{1} = memref.alloc() : $
      affine.for %i = 0 to 16 {{
        %v = affine.load %t{0}[%i] : $
        affine.store %v, %t{1}[%i] : $
      }}
      memref.dealloc %t{0} : $)",
                        stage - 1, stage);
  LocalityKernel kernel(body + "\nmemref.copy %t200, %B : $ to $");
  kernel.fuseAll();
  CHECK(kernel.count("affine.for") == 1);
  affineScalarReplace(kernel.root(), kernel.pass);
  CHECK(kernel.count("affine.load") == 1);
  CHECK(kernel.count("memref.alloc") == 2);
}

TEST_CASE("a store is forwarded past a write to another element, but not past one that may be it") {
  for (std::string_view subscript : {"%i + 1", "%n"}) {
    LocalityKernel kernel(fmt::format(R"(
      affine.for %i = 0 to 15 {{
        affine.store %x, %A[%i] : $
        %b = affine.load %B[%i] : $
        affine.store %b, %A[{}] : $
        %a = affine.load %A[%i] : $
        affine.store %a, %C[%i] : $
      }})",
                                      subscript));
    affineScalarReplace(kernel.root(), kernel.pass);
    CHECK(kernel.has("affine.store %x, %C[%i]") == (subscript == "%i + 1"));
  }
}

TEST_CASE("a store is dead only if it is certainly overwritten before any read") {
  LocalityKernel kernel(R"(
    affine.store %x, %A[0] : $
    affine.store %x, %A[0] : $
    affine.store %x, %B[0] : $
    affine.for %i = 0 to %n { affine.store %x, %B[0] : $ }
    affine.store %x, %C[0] : $
    %any = affine.load %C[%n] : $
    affine.store %any, %C[0] : $)");
  affineScalarReplace(kernel.root(), kernel.pass);
  CHECK(kernel.count("affine.store") == 5);
}

TEST_CASE("what may trap leaves only a loop that certainly runs and reaches it") {
  LocalityKernel kernel(R"(
    affine.for %i = 0 to %n {
      %pure = arith.addi %n, %n : index
      %inEmpty = arith.divsi %pure, %n : index
      affine.for %j = 0 to %n { %inSame = arith.remsi %n, %n : index }
    }
    affine.for %k = 0 to 4 {
      %before = arith.divsi %n, %n : index
      "test.exit"() : () -> ()
      %after = arith.divui %n, %n : index
    })");
  hoistAllLoopInvariants(kernel.root(), kernel.pass);
  CHECK(!kernel.isInLoop("%pure"));
  CHECK(kernel.isInLoop("%inEmpty"));
  CHECK(kernel.definer("%inSame").parentOp() == &kernel.loop("%i"));
  CHECK(!kernel.isInLoop("%before"));
  CHECK(kernel.isInLoop("%after"));
}

TEST_CASE("an access is hoisted if nothing else in the loop meets its element") {
  LocalityKernel kernel(R"(
    affine.for %i = 1 to 16 {
      %apart = affine.load %A[0] : $
      %written = affine.load %A[5] : $
      affine.store %x, %A[%i] : $
      affine.store %apart, %B[0] : $
    })");
  hoistAllLoopInvariants(kernel.root(), kernel.pass);
  CHECK(!kernel.isInLoop("%apart"));
  CHECK(kernel.isInLoop("%written"));
  CHECK(kernel.loop("%i").previous()->is<AffineStoreOp>());
}

TEST_CASE("wherever a plan runs out of work, it is refused with that reason") {
  LocalityKernel kernel(kLookAhead);
  FusionTarget target(kernel.pass.memory(), kernel.loop("%c").as<AffineForOp>());
  for (int64_t work = 0;; work += 200) {
    Budget budget(work);
    OrRefusal<FusionPlan> plan =
        *planFusion(kernel.loop("%p").as<AffineForOp>(), target, {}, kernel.pass, budget);
    REQUIRE(plan.ok() == !budget.isSpent());
    if (plan) break;
    CHECK(plan.failure().kind == RefusalKind::Unknown);
    CHECK(plan.failure().reason == Budget::kReason);
  }
}

TEST_CASE("the budget is enough to fuse small nests that were tiled twice") {
  CommandResult result = runCommand({"opt", "-", "--affine-loop-tile=tile-size=4",
                                     "--affine-loop-tile=tile-size=2", "--affine-loop-fusion"},
                                    R"(
    func.func @kernel(%A: memref<24x24xi32>, %B: memref<24x24xi32>, %C: memref<24x24xi32>) {
      affine.for %i = 0 to 8 { affine.for %j = 0 to 8 {
        affine.if affine_set<(a, b) : (a - b >= 0, (a + b) mod 2 == 0)>(%i, %j) {
          %x = affine.load %A[%i, %j] : memref<24x24xi32>
          %y = affine.load %B[%i, %j] : memref<24x24xi32>
          %z = arith.addi %x, %y : i32
          affine.store %z, %B[%i, %j] : memref<24x24xi32>
        } else {
          %x = affine.load %B[%i, %j + 1] : memref<24x24xi32>
          %y = affine.load %A[%j, %i] : memref<24x24xi32>
          %z = arith.addi %x, %y : i32
          affine.store %z, %A[%j, %i] : memref<24x24xi32>
        }
      } }
      affine.for %k = 0 to 8 { affine.for %l = 0 to 8 {
        %x = affine.load %B[%k, %l] : memref<24x24xi32>
        %y = affine.load %C[%k, %l] : memref<24x24xi32>
        %z = arith.addi %x, %y : i32
        affine.store %z, %C[%k, %l] : memref<24x24xi32>
      } }
      return
    })");
  CHECK(result.status == 0);
  CHECK(result.err.find(Budget::kReason) == std::string::npos);
  // One outermost loop is left.
  CHECK(result.out.find("\n    affine.for") == result.out.rfind("\n    affine.for"));
}

}  // namespace minir
