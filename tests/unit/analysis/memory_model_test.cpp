#include "analysis/memory/memory_model.h"

#include <doctest/doctest.h>

#include "analysis/memory/effects.h"
#include "ir/builder.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

/// A program in which `!m` is a memref type, with a model of it.
struct ModelledModule : TestModule {
  explicit ModelledModule(std::string_view text, bool argumentsMayAlias = false)
      : TestModule("!m = memref<i32>\n" + std::string(text)), memory(argumentsMayAlias) {}
  bool mayAlias(std::string_view a, std::string_view b) {
    return memory.mayAlias(value(a), value(b));
  }
  MemoryModel memory;
};

TEST_CASE("effects, speculation and deadness of single ops and of nests") {
  TestModule module(R"(
    func.func @f(%m: memref<i32>, %x: i32, %c: i1) {
      %four = arith.constant 4 : i32
      %safe = arith.divsi %x, %four : i32
      %unsafe = arith.divsi %four, %x : i32
      %load = memref.load %m[] : memref<i32>
      %private = scf.execute_region -> i32 {
        %t = memref.alloca() : memref<i32>
        memref.store %x, %t[] : memref<i32>
        scf.yield %x : i32
      }
      %writes = scf.execute_region -> i32 {
        memref.store %x, %m[] : memref<i32>
        scf.yield %x : i32
      }
      %unknown = "test.op"() : () -> i32
      cf.assert %c, "holds"
      return
    })");
  CHECK(isPure(module.definer("%safe")));
  CHECK(isMemoryEffectFree(module.definer("%unsafe")));
  CHECK(!isSpeculatable(module.definer("%unsafe")));
  CHECK(!isMemoryEffectFree(module.definer("%load")));
  CHECK(isOpTriviallyDead(module.definer("%load")));
  CHECK(isOpTriviallyDead(module.definer("%private")));
  CHECK(!isOpTriviallyDead(module.definer("%writes")));
  CHECK(getEffects(module.definer("%writes"))->empty());
  CHECK(getEffectsRecursively(module.definer("%writes"))->size() == 1);
  CHECK(!mayHaveEffect(module.definer("%writes"), EffectKind::Read));
  CHECK(!getEffects(module.definer("%unknown")));
  CHECK(!isOpTriviallyDead(module.definer("%unknown")));
  CHECK(!isOpTriviallyDead(*module.definer("%unknown").next()));
}

constexpr std::string_view kKernelAndCallers = R"(
  memref.global @g : !m
  memref.global @h : !m
  func.func private @kernel(%a: !m, %b: !m, %c: !m) {
    %g = memref.get_global @g : !m
    %h = memref.get_global @h : !m
    return
  }
  func.func @middle(%x: !m, %y: !m) {
    func.call @kernel(%x, %y, %x) : (!m, !m, !m) -> ()
    func.call @kernel(%y, %x, %y) : (!m, !m, !m) -> ()
    return
  }
  func.func @main() {
    %local = memref.alloc() : !m
    %global = memref.get_global @g : !m
    func.call @middle(%local, %global) : (!m, !m) -> ()
    return
  })";

TEST_CASE("arguments overlap just where a chain of calls makes them") {
  ModelledModule module(kKernelAndCallers);
  CHECK(module.mayAlias("%a", "%c"));
  CHECK(!module.mayAlias("%a", "%b"));
  CHECK(module.mayAlias("%a", "%g"));
  CHECK(!module.mayAlias("%a", "%h"));
  CHECK(!module.mayAlias("%g", "%h"));
}

TEST_CASE("nothing is assumed of outside callers about an argument that cannot be marked") {
  std::string program(kKernelAndCallers);
  ModelledModule module(program.erase(program.find("private "), 8));
  CHECK(!module.mayAlias("%a", "%b"));
  CHECK(module.mayAlias("%a", "%h"));
}

TEST_CASE("argumentsMayAlias drops the assumption about outside callers") {
  ModelledModule module(kKernelAndCallers, /*argumentsMayAlias=*/true);
  CHECK(module.mayAlias("%a", "%b"));
  CHECK(module.mayAlias("%a", "%h"));
  CHECK(!module.mayAlias("%local", "%global"));
}

TEST_CASE("a function that an unknown op names may be called with anything") {
  ModelledModule module(R"(
    func.func @inner(%x: !m, %y: !m) { return }
    func.func @f(%a: !m, %b: !m) {
      func.call @inner(%a, %b) : (!m, !m) -> ()
      return
    }
    "test.launch"() {targets = [@f]} : () -> ())");
  CHECK(module.mayAlias("%a", "%b"));
  CHECK(module.mayAlias("%x", "%y"));
}

TEST_CASE("recursion that rotates its arguments spreads effects and overlaps") {
  ModelledModule module(R"(
    func.func @rotate(%a: !m, %b: !m, %c: !m, %d: !m, %v: i32) {
      memref.store %v, %a[] : !m
      func.call @rotate(%b, %c, %a, %d, %v) : (!m, !m, !m, !m, i32) -> ()
      return
    }
    func.func @main(%x: !m, %y: !m, %z: !m, %w: i32) {
      func.call @rotate(%x, %x, %y, %z, %w) : (!m, !m, !m, !m, i32) -> ()
      return
    })");
  CHECK(module.mayAlias("%b", "%c"));
  CHECK(!module.mayAlias("%c", "%d"));
  Operation& main = module.function("@main");
  CHECK(module.memory.findWriter(main, module.value("%y")));
  CHECK(!module.memory.findWriter(main, module.value("%z")));
}

TEST_CASE("an external function touches what has escaped, and an unknown op anything") {
  ModelledModule module(R"(
    func.func private @external(!m) -> !m
    func.func @f(%argument: !m) {
      %passed = memref.alloc() : !m
      %private = memref.alloc() : !m
      %result = func.call @external(%passed) : (!m) -> !m
      %opaque = "test.op"() : () -> i32
      return
    })");
  Operation& call = module.definer("%result");
  CHECK(module.memory.findWriter(call, module.value("%passed")));
  CHECK(module.memory.findWriter(call, module.value("%argument")));
  CHECK(!module.memory.findWriter(call, module.value("%private")));
  CHECK(module.memory.findWriter(module.definer("%opaque"), module.value("%private")));
  CHECK(module.mayAlias("%result", "%passed"));
  CHECK(!module.mayAlias("%result", "%private"));
}

TEST_CASE("a buffer is followed through a tensor") {
  ModelledModule module(R"(
    func.func @f(%argument: tensor<i32>, %v: i32) {
      %a = memref.alloc() : !m
      %t = bufferization.to_tensor %a restrict writable : !m to tensor<i32>
      %u = tensor.insert %v into %t[] : tensor<i32>
      %same = bufferization.to_buffer %t : tensor<i32> to !m
      %maybe = bufferization.to_buffer %u : tensor<i32> to !m
      %other = bufferization.to_buffer %argument : tensor<i32> to !m
      return
    })");
  CHECK(module.mayAlias("%a", "%same"));
  CHECK(module.mayAlias("%a", "%maybe"));
  CHECK(!module.mayAlias("%a", "%other"));
}

TEST_CASE("a write through to_buffer is not to a private buffer") {
  ModelledModule module(R"(
    func.func @f(%t: tensor<i32>, %v: i32) {
      %r = scf.execute_region -> i32 {
        %b = bufferization.to_buffer %t : tensor<i32> to !m
        memref.store %v, %b[] : !m
        scf.yield %v : i32
      }
      return
    })");
  CHECK(!isOpTriviallyDead(module.definer("%r")));
  for (const BufferEffect& effect : module.memory.effectsWithin(module.definer("%r")))
    CHECK(effect.kind != EffectKind::Allocate);
}

TEST_CASE("an escape is found through regions, and names the op that lets it happen") {
  ModelledModule module(R"(
    func.func @frees(%p: !m) {
      memref.dealloc %p : !m
      return
    }
    func.func @f(%init: !m, %c: i1) -> !m {
      %r = affine.for %i = 0 to 8 iter_args(%carried = %init) -> !m {
        %yielded = memref.alloc() : !m
        %stays = memref.alloc() : !m
        %freed = memref.alloc() : !m
        %either = scf.if %c -> !m { scf.yield %stays : !m } else { scf.yield %carried : !m }
        memref.dealloc %either : !m
        func.call @frees(%freed) : (!m) -> ()
        affine.yield %yielded : !m
      }
      return %r : !m
    })");
  auto escape = [&](const char* name) { return module.memory.findEscape(module.value(name)); };
  CHECK(!escape("%stays"));
  CHECK(escape("%yielded")->kind == EscapeKind::Return);
  CHECK(escape("%yielded")->op().name() == "func.return");
  CHECK(escape("%freed")->describe() == "is passed to @frees, which may keep or free it");
  Aliases aliases = module.memory.aliasesOf(module.value("%stays"));
  CHECK(toVector(aliases.values) == std::vector{module.value("%stays"), module.value("%either")});
  REQUIRE(aliases.frees.size() == 1);
  CHECK(aliases.frees[0]->get() == module.value("%either"));
}

TEST_CASE("answers stay right while the IR changes") {
  ModelledModule module(R"(
    %old = memref.alloc() : !m
    %view = memref.cast %old : !m to memref<*xi32>)");
  Operation& old = module.definer("%old");
  Value* view = module.value("%view");
  CHECK(module.memory.buffersOf(view).front().value() == old.result());

  CloneMap map;
  Rewriter rewriter = Builder::before(old);
  Operation* copy = rewriter.clone(old, map);
  CHECK(!module.memory.mayAlias(view, copy->result()));
  rewriter.replace(old, copy->results());
  CHECK(module.memory.mayAlias(view, copy->result()));
}

TEST_CASE("a memref that may be too many buffers may be any") {
  std::string text = "%c = arith.constant true\n%s0 = memref.alloc() : !m\n";
  for (size_t i = 1; i <= BufferSet::kLimit; ++i)
    text += fmt::format("%a{0} = memref.alloc() : !m\n%s{0} = arith.select %c, %a{0}, %s{1} : !m\n",
                        i, i - 1);
  ModelledModule module(text);
  CHECK(!module.mayAlias("%s63", "%a64"));
  CHECK(module.memory.buffersOf(module.value("%s64")).front() == Buffer::anything());
  CHECK(module.mayAlias("%s64", "%s0"));
}

TEST_CASE("effects and overlaps cross a chain of 10,000 calls") {
  constexpr int kDepth = 10000;
  std::string text = R"(
    func.func @main(%x: !m, %y: !m) {
      func.call @f0(%x, %x, %y) : (!m, !m, !m) -> ()
      return
    })";
  for (int i = 0; i < kDepth; ++i)
    text += fmt::format(
        "func.func @f{}(%p: !m, %q: !m, %r: !m) {{\n"
        "func.call @f{}(%p, %q, %r) : (!m, !m, !m) -> ()\nreturn }}\n",
        i, i + 1);
  text += fmt::format(
      "func.func @f{}(%a: !m, %b: !m, %c: !m) {{\n"
      "memref.copy %a, %c : !m to !m\nreturn }}",
      kDepth);
  ModelledModule module(text);
  CHECK(module.mayAlias("%a", "%b"));
  CHECK(!module.mayAlias("%a", "%c"));
  CHECK(module.memory.findWriter(module.function("@main"), module.value("%y")));
  CHECK(!module.memory.findWriter(module.function("@main"), module.value("%x")));
}

}  // namespace
}  // namespace minir
