// What committing a plan writes down: `llvm.noalias` on the arguments that it took to be distinct.
#include <doctest/doctest.h>

#include <string>

#include "ir/interfaces/function_like.h"
#include "tests/support/test_module.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

/// The first loop is parallel if %A and %B are distinct. The second is not, whatever %C and %D are.
std::string kernelWith(std::string_view callers, std::string_view attrsOfA = "") {
  return fmt::format(R"(
    !row = memref<9xi32>
    memref.global @table : !row = uninitialized
    func.func @kernel(%A: !row {}, %B: !row, %C: !row, %D: !row) {{
      affine.for %i = 0 to 8 {{
        %a = affine.load %A[%i + 1] : !row
        affine.store %a, %B[%i] : !row
      }}
      affine.for %j = 0 to 8 {{
        %c = affine.load %C[%j] : !row
        affine.store %c, %D[0] : !row
      }}
      return
    }}
    {})",
                     attrsOfA, callers);
}

std::string callerPassing(std::string_view operands) {
  return fmt::format(R"(
    func.func @caller(%w: !row, %x: !row, %y: !row, %z: !row) {{
      %g = memref.get_global @table : !row
      func.call @kernel({}) : (!row, !row, !row, !row) -> ()
      return
    }})",
                     operands);
}

/// The arguments that are marked afterwards, and then whether the first loop became parallel.
std::string marksAfter(const std::string& program, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"opt", "-", "--affine-parallelize"});
  TestModule module(runCommand(flags, program).out);
  std::string marked;
  walk(module.root(), [&](Operation& op) {
    for (Value* argument : op.is<FunctionLike>() ? op.region().arguments() : ValueRange())
      if (op.as<FunctionLike>()
              ->argumentAttrs(op, argument->index())
              .lookup(FunctionLike::kNoAlias))
        marked += argument->label() + " ";
  });
  return marked + (module.count("affine.parallel") > 0 ? "parallel" : "kept");
}

}  // namespace

TEST_CASE("only the arguments that an accepted plan relied on are marked") {
  CHECK(marksAfter(kernelWith("")) == "%A %B parallel");
}

TEST_CASE("a caller that passes its own arguments on states the same of them") {
  CHECK(marksAfter(kernelWith(callerPassing("%w, %x, %y, %z"))) == "%A %B %w %x parallel");
}

TEST_CASE("an argument that some call shares is not marked, and the other one is enough") {
  CHECK(marksAfter(kernelWith(callerPassing("%w, %x, %w, %z"))) == "%B %w %x parallel");
}

TEST_CASE("nothing is assumed of two arguments of which neither can be marked") {
  CHECK(marksAfter(kernelWith(callerPassing("%w, %x, %w, %x"))) == "kept");
  CHECK(marksAfter(kernelWith(callerPassing("%w, %w, %y, %z"))) == "kept");
}

TEST_CASE("a global that the function does not name may be passed as a distinct argument") {
  CHECK(marksAfter(kernelWith(callerPassing("%g, %x, %y, %z"))).starts_with("%A %B "));
}

TEST_CASE("llvm.noalias is believed on input, also when arguments may alias") {
  CHECK(marksAfter(kernelWith(""), {"--arguments-may-alias"}) == "kept");
  CHECK(marksAfter(kernelWith("", "{llvm.noalias}"), {"--arguments-may-alias"}) == "%A parallel");
}

TEST_CASE("a trial writes nothing, and a limit that is hit while planning is a refusal") {
  TestModule module(kernelWith(""));
  PassContext context;
  context.isTrial = true;
  CHECK(!context.memory().mayAlias(module.value("%A"), module.value("%B")));
  commit(module.loop("%i"), context, [] {});
  CHECK(module.text().find("noalias") == std::string::npos);

  module.context().limitNewOps(3);
  OrRefusal<int> plan = tryPlan(context, [&]() -> OrRefusal<int> {
    module.context().checkRoomForOps(4, Location());
    return 4;
  });
  REQUIRE(!plan);
  CHECK(plan.failure().reason.ends_with("may create, 3"));
}

}  // namespace minir
