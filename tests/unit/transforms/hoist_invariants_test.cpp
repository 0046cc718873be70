#include <doctest/doctest.h>

#include "tests/support/test_module.h"
#include "transforms/locality/invariant_code_motion.h"

namespace minir {

TEST_CASE("hoistLoopInvariants moves what is safe to move, out of the one loop that it is given") {
  auto hoisted = [](std::string_view end) {
    TestModule module(fmt::format(R"(
      func.func @f(%A: memref<8xi32>, %B: memref<8xi32>, %x: i32, %n: index) {{
        affine.for %t = 0 to 4 {{
          affine.for %i = 0 to {} {{
            %pure = arith.muli %x, %x : i32
            %unwritten = affine.load %B[2] : memref<8xi32>
            %written = affine.load %A[2] : memref<8xi32>
            %sum = arith.addi %unwritten, %written : i32
            %all = arith.addi %sum, %pure : i32
            affine.store %all, %A[%i] : memref<8xi32>
          }}
        }}
        return
      }})",
                                  end));
    PassContext context{.remarks = Remarks()};
    hoistLoopInvariants(module.loop("%i").as<AffineForOp>(), context);
    std::vector<std::string> names;
    for (const char* name : {"%pure", "%unwritten", "%written", "%sum"})
      if (module.definer(name).parentOp() == &module.loop("%t")) names.emplace_back(name);
    CHECK_NOTHROW(module.text());
    return joined(names);
  };
  CHECK(hoisted("8") == "%pure, %unwritten");
  CHECK(hoisted("%n") == "%pure");  // The loop may not run, and then nothing is read.
}

}  // namespace minir
