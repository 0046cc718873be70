// What is known about a long chain of memrefs is shared between plans, and stays true.
#include <doctest/doctest.h>

#include <string>

#include "ir/builder.h"
#include "ir/dialects/memref.h"
#include "tests/support/test_module.h"
#include "transforms/buffers/hoist.h"
#include "transforms/buffers/to_stack.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

constexpr int kLinks = 40;

/// Conditionals that each give a new buffer or the one before, from %m0 to %last.
std::string chainOfBuffers() {
  std::string text;
  for (int k = 1; k <= kLinks; ++k)
    text += fmt::format(R"(
      %{} = scf.if %c -> !m {{
        %new{} = memref.alloc() : !m
        scf.yield %new{} : !m
      }} else {{
        scf.yield %m{} : !m
      }})",
                        k == kLinks ? "last" : fmt::format("m{}", k), k, k, k - 1);
  return text;
}

std::string functionAround(const std::string& body) {
  return "!m = memref<i32>\nfunc.func private @keep(!m)\n"
         "func.func @f(%m0: !m, %other: !m, %c: i1, %n: index) {" +
         body + "\nreturn }";
}

/// How many allocations leave a loop whose body is the chain and then `end`.
int countHoistedFromLoop(const std::string& end) {
  TestModule module(
      functionAround("%r = scf.for %i = %n to %n step %n iter_args(%it = %m0) -> !m {" +
                     chainOfBuffers() + end + "}"));
  PassContext context;
  hoistBuffersFromLoops(module.root(), context);
  int count = 0;
  for (AllocOp alloc : module.all<AllocOp>()) count += module.loop("%i").contains(alloc.op) ? 0 : 1;
  return count;
}

}  // namespace

TEST_CASE("what happens at the far end of a chain keeps all its buffers in their loop") {
  CHECK(countHoistedFromLoop("scf.yield %it : !m") == kLinks);
  CHECK(countHoistedFromLoop("scf.yield %last : !m") == 0);
  CHECK(countHoistedFromLoop("memref.dealloc %last : !m scf.yield %it : !m") == 0);
  CHECK(countHoistedFromLoop("func.call @keep(%last) : (!m) -> () scf.yield %it : !m") == 0);
}

TEST_CASE("buffers rise to the block that dominates the far end of their chain") {
  TestModule module(functionAround("%r = scf.if %c -> !m {" + chainOfBuffers() +
                                   "scf.yield %last : !m } else { scf.yield %m0 : !m }"));
  PassContext context;
  hoistBuffers(module.root(), context);
  for (AllocOp alloc : module.all<AllocOp>()) CHECK(alloc->parentOp() == &module.function("@f"));
}

TEST_CASE("buffers stay off the stack if the far end of their chain leaves the scope") {
  TestModule module(functionAround("%r = memref.alloca_scope -> !m {" + chainOfBuffers() +
                                   "memref.alloca_scope.return %last : !m }"));
  PassContext context;
  promoteBuffersToStack(module.root(), {}, context);
  CHECK(module.count("memref.alloc") == kLinks);
}

TEST_CASE("a commit renews what is known of the memrefs in its loop, after a long chain too") {
  TestModule module(functionAround(chainOfBuffers() + R"(
    scf.for %i = %n to %n step %n { %view = memref.cast %last : !m to !m })"));
  PassContext context;
  MemoryModel& memory = context.memory();
  Value* view = module.value("%view");
  CHECK(memory.buffersOf(view).size() == kLinks + 1);
  commit(module.loop("%i"), context, [&] {
    CHECK(memory.buffersOf(view).size() == kLinks + 1);
    view->definingOp()->setOperand(0, module.value("%other"));
  });
  CHECK(memory.buffersOf(view) == Buffer::argument(module.value("%other")));
  CHECK(memory.buffersOf(module.value("%last")).size() == kLinks + 1);
}

}  // namespace minir
