#include "analysis/execution/interpreter.h"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "analysis/execution/executable.h"
#include "ir/interfaces/function_like.h"
#include "ir/interfaces/loop_like.h"
#include "tests/support/test_module.h"

namespace minir::execution {
namespace {

/// `body` with a few constants before it, as the body of a `@main` that returns nothing.
std::string mainOf(const std::string& body) {
  return R"(
    memref.global "private" @cell : memref<i64> = dense<1>
    func.func @main() {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %c4 = arith.constant 4 : index
      %one = arith.constant 1 : i64
      %m = memref.alloc() : memref<4xi64>
  )" + body +
         "\nreturn\n}";
}

/// The message with which it stops, or "".
std::string stopOf(const std::string& body, Limits limits = {}) {
  TestModule module(mainOf(body));
  Execution run = Interpreter().run(module.function("main"), {}, {.limits = limits});
  return run.stop ? run.stop->diagnostic.message : "";
}

/// What `op`, on constants `%a` and `%b` of `type`, gives as `resultType`; or why it stops.
std::string computed(const std::string& op, const std::string& a, const std::string& b,
                     const std::string& type, std::string resultType = "") {
  if (resultType.empty()) resultType = type;
  TestModule module(fmt::format(R"(
    func.func @main() -> {3} {{
      %a = arith.constant {0} : {2}
      %b = arith.constant {1} : {2}
      %r = {4}
      return %r : {3}
    }})",
                                a, b, type, resultType, op));
  Execution run = Interpreter().run(module.function("main"));
  return run.stop ? run.stop->diagnostic.message
                  : formatNumber(module.value("%r")->type(), run.results[0]);
}

std::string binary(const std::string& name, const std::string& a, const std::string& b,
                   const std::string& type, const std::string& flags = "") {
  return computed(fmt::format("arith.{} %a, %b {} : {}", name, flags, type), a, b, type);
}

TEST_CASE("integers of odd widths wrap, and are read as signed or unsigned by the op") {
  CHECK(binary("addi", "15", "1", "i5") == "-16");
  CHECK(binary("divui", "-1", "2", "i5") == "15");
  CHECK(binary("shrui", "-16", "3", "i5") == "2");
  CHECK(binary("shrsi", "-16", "3", "i5") == "-2");
  CHECK(binary("minui", "-1", "3", "i33") == "3");
  CHECK(binary("ceildivsi", "-7", "2", "i8") == "-3");
  CHECK(binary("floordivsi", "7", "-2", "i8") == "-4");
  CHECK(binary("ceildivui", "-1", "2", "i64") == "-9223372036854775808");
}

TEST_CASE("division by zero and division that overflows trap") {
  CHECK(binary("remui", "1", "0", "i8") == "division by zero");
  CHECK(binary("divsi", "-128", "-1", "i8") == "the division of -128 by -1 overflows");
}

TEST_CASE("poison is an uninitialised value") {
  CHECK(binary("shli", "1", "8", "i8") == "?");
  CHECK(binary("addi", "127", "1", "i8", "overflow<nsw>") == "?");
  CHECK(binary("addi", "127", "1", "i8", "overflow<nuw>") == "-128");
  CHECK(binary("subi", "0", "1", "i64", "overflow<nuw>") == "?");
  CHECK(computed("arith.fptosi %a : f32 to i8", "128.0", "0.0", "f32", "i8") == "?");
  CHECK(computed("arith.fptosi %a : f32 to i8", "-128.9", "0.0", "f32", "i8") == "-128");
}

TEST_CASE("the remainder of the most negative number by -1 is 0") {
  CHECK(binary("remsi", "-128", "-1", "i8") == "0");
  CHECK(binary("remsi", "-9223372036854775808", "-1", "i64") == "0");
}

TEST_CASE("a fused multiply-add rounds once in the narrow formats too") {
  auto fused = [](const char* a, const char* b, const char* c, const char* type) {
    TestModule module(fmt::format(R"(func.func @main() -> {3} {{
      %a = arith.constant {0} : {3}
      %b = arith.constant {1} : {3}
      %c = arith.constant {2} : {3}
      %r = math.fma %a, %b, %c : {3}
      return %r : {3}
    }})",
                                  a, b, c, type));
    return Interpreter().run(module.function("main")).results[0].bits;
  };
  CHECK(fused("0x3FE0", "0x3DE0", "0x0001", "f16") == 16841);
  // 7 * 37 lies midway between 258 and 260, so the smallest addend decides.
  CHECK(fused("7.0", "37.0", "0x8001", "bf16") == 0x4381);
  CHECK(fused("7.0", "37.0", "0x0001", "bf16") == 0x4382);
}

TEST_CASE("what is computed from an uninitialised value traps only where it comes to matter") {
  std::string start = R"(%x = memref.load %m[%c0] : memref<4xi64>
                         %y = arith.addi %x, %one : i64
                         memref.store %y, %m[%c1] : memref<4xi64>
                         %again = memref.load %m[%c1] : memref<4xi64>
                         %z = arith.muli %again, %again : i64
                         )";
  std::string blame = "`arith.addi` needs %x, which is uninitialised or poison";
  CHECK(stopOf(start) == "");
  CHECK(stopOf(start + "%q = arith.divsi %z, %one : i64") == "");
  CHECK(stopOf(start + "%q = arith.divsi %one, %z : i64") == blame);
  CHECK(stopOf(start + "%b = arith.trunci %z : i64 to i1\n scf.if %b {}") == blame);
  CHECK(stopOf(start + R"(%i = arith.index_cast %z : i64 to index
                          %v = memref.load %m[%i] : memref<4xi64>)") == blame);
}

TEST_CASE("each element of a tensor is initialised or not on its own") {
  TestModule module(R"(func.func @f(%i: index) -> i8 {
    %c0 = arith.constant 0 : index
    %v = arith.constant 21 : i8
    %e = tensor.empty() : tensor<4xi8>
    %t = tensor.insert %v into %e[%c0] : tensor<4xi8>
    %d = arith.addi %t, %t : tensor<4xi8>
    %r = tensor.extract %d[%i] : tensor<4xi8>
    return %r : i8
  })");
  CHECK(Interpreter().run(module.function("f"), {Input::ofInteger(0)}).results[0].bits == 42);
  Diagnostic trap = Interpreter().run(module.function("f"), {Input::ofInteger(2)}).stop->diagnostic;
  CHECK(trap.loc == module.value("%d")->definingOp()->loc());
  CHECK(trap.notes[1].message == "in the iteration d0 = 2");
  CHECK(trap.notes.back().message == "what is computed from it is returned here");
}

TEST_CASE("each float format rounds to its own precision") {
  CHECK(binary("addf", "2048.0", "1.0", "f16") == "2048");
  CHECK(binary("addf", "256.0", "3.0", "bf16") == "260");
  CHECK(binary("addf", "16777216.0", "1.0", "f32") == "16777216");
  CHECK(binary("addf", "16777216.0", "1.0", "f64") == "16777217");
  CHECK(binary("minimumf", "0.0", "-0.0", "f32") == "-0");
  CHECK(computed("arith.truncf %a upward : f32 to f16", "2048.5", "0.0", "f32", "f16") == "2050");
  CHECK(computed("arith.truncf %a upward : f32 to f16", "-2049.5", "0.0", "f32", "f16") == "-2048");
}

TEST_CASE("the rules of memory hold beyond the plain cases") {
  CHECK(stopOf(R"(%g = memref.get_global @cell : memref<i64>
                  memref.dealloc %g : memref<i64>)") == "free of @cell, which is a global");
  CHECK(stopOf(R"(%s = memref.alloca_scope -> memref<i64> {
                    %t = memref.alloca() : memref<i64>
                    memref.alloca_scope.return %t : memref<i64>
                  }
                  memref.store %one, %s[] : memref<i64>)") ==
        "use of the alloca %t after its release");
  CHECK(stopOf("scf.for %i = %c0 to %c4 step %c0 {}") == "the loop's step is 0, which is below 1");
  CHECK(stopOf("memref.copy %m, %m : memref<4xi64> to memref<4xi64>") == "");
  CHECK(
      stopOf(R"(%even = memref.subview %m[0] [2] [2] : memref<4xi64> to memref<2xi64, strided<[2]>>
                  %odd = memref.subview %m[1] [2] [2] : memref<4xi64> to memref<2xi64, strided<[2], offset: 1>>
                  memref.copy %even, %odd : memref<2xi64, strided<[2]>> to memref<2xi64, strided<[2], offset: 1>>)") ==
      "");
  CHECK(
      stopOf(
          R"(%v = memref.subview %m[%c1] [2] [1] : memref<4xi64> to memref<2xi64, strided<[1], offset: ?>>
                  %w = memref.cast %v : memref<2xi64, strided<[1], offset: ?>> to memref<2xi64>)")
          .starts_with("failed cast: the strides are [1] and the offset 1"));
}

TEST_CASE("a race is found across nested parallel loops, and only where iterations meet") {
  CHECK(stopOf(R"(affine.parallel (%i) = (0) to (2) {
                    affine.parallel (%j) = (0) to (2) { affine.store %one, %m[%i * 2 + %j] : memref<4xi64> }
                    affine.parallel (%k) = (0) to (2) { %v = affine.load %m[%i * 2] : memref<4xi64> }
                  })") == "");
  CHECK(stopOf(R"(affine.parallel (%i) = (0) to (2) {
                    affine.parallel (%j) = (0) to (2) { affine.store %one, %m[%i + %j] : memref<4xi64> }
                  })") ==
        "race: element 1 of %m is written here, and written by another iteration");
  // The last iteration's own read must not hide those of the others.
  CHECK(stopOf(R"(affine.parallel (%i) = (0) to (3) {
                    %v = affine.load %m[0] : memref<4xi64>
                    affine.if affine_set<(i) : (i - 2 == 0)>(%i) { affine.store %one, %m[0] : memref<4xi64> }
                  })") == "race: element 0 of %m is written here, and read by another iteration");
}

TEST_CASE("a reduction hands its own buffers from one iteration to the next without a race") {
  auto reducing = [](std::string_view part) {
    return stopOf(fmt::format(R"(
      memref.store %one, %m[%c0] : memref<4xi64>
      %all = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init(%m) -> memref<4xi64> {{
        %own = memref.alloc() : memref<4xi64>
        memref.store %one, {0}[%c0] : memref<4xi64>
        scf.reduce({0} : memref<4xi64>) {{
        ^bb0(%a: memref<4xi64>, %b: memref<4xi64>):
          %v = memref.load %a[%c0] : memref<4xi64>
          scf.reduce.return %b : memref<4xi64>
        }}
      }})",
                              part));
  };
  CHECK(reducing("%own") == "");
  CHECK(reducing("%m").starts_with("race: element 0 of %m"));
}

TEST_CASE("allocas pile up in a loop, unless a scope releases them") {
  Limits small{.stackBytes = 100};
  CHECK(stopOf("affine.for %i = 0 to 13 { %t = memref.alloca() : memref<i64> }", small)
            .starts_with("stack overflow"));
  CHECK(
      stopOf(
          "affine.for %i = 0 to 13 { memref.alloca_scope { %t = memref.alloca() : memref<i64> } }",
          small) == "");
}

TEST_CASE("each limit ends a runaway program") {
  CHECK(stopOf("cf.br ^loop\n^loop: cf.br ^loop\n^end:", {.steps = 1000}) ==
        "the run needs more than 1000 steps, the limit");
  CHECK(stopOf("func.call @main() : () -> ()") == "calls nest more than 10000 deep, the limit");
  CHECK(stopOf("%huge = memref.alloc() : memref<4611686018427387904x8xf64>")
            .starts_with("the heap needs more than"));
}

TEST_CASE("a tensor that has no other use is updated in place, through loops, branches and calls") {
  std::string program = R"(
    func.func @put(%t: tensor<100xindex>, %i: index) -> tensor<100xindex> {
      %u = tensor.insert %i into %t[%i] : tensor<100xindex>
      return %u : tensor<100xindex>
    }
    func.func @main(%keep: i1) -> tensor<100xindex> {
      %empty = tensor.empty() : tensor<100xindex>
      %r = affine.for %i = 0 to 100 iter_args(%t = %empty) -> tensor<100xindex> {
        %u = affine.if affine_set<(i) : (i mod 2 == 0)>(%i) -> tensor<100xindex> {
          %v = func.call @put(%t, %i) : (tensor<100xindex>, index) -> tensor<100xindex>
          affine.yield %v : tensor<100xindex>
        } else {
          affine.yield %t : tensor<100xindex>
        }
        affine.yield %u : tensor<100xindex>
      }
      return %r : tensor<100xindex>
    })";
  TestModule module(program);
  Execution run = Interpreter().run(module.function("main"), {Input()});
  CHECK(run.statistics.copiedBytes == 0);
  CHECK(run.results[0].element(98).bits == 98);

  program.replace(program.rfind("%r :"), 2, "%empty");
  TestModule shared(program);
  run = Interpreter().run(shared.function("main"), {Input()});
  CHECK(run.statistics.copiedBytes == 800);
  CHECK(!run.results[0].element(98).isDefined);
}

TEST_CASE("a buffer leaks unless it is freed, or a result leads to it") {
  TestModule module(R"(
    func.func @main() -> memref<memref<2xi32>> {
      %lost = memref.alloc() : memref<3xi32>
      %inner = memref.alloc() : memref<2xi32>
      %outer = memref.alloc() : memref<memref<2xi32>>
      memref.store %inner, %outer[] : memref<memref<2xi32>>
      return %outer : memref<memref<2xi32>>
    })");
  Statistics statistics = Interpreter().run(module.function("main")).statistics;
  CHECK(statistics.leaks == 1);
  CHECK(statistics.leakedBytes == 12);
  CHECK(statistics.ops == 5);
}

TEST_CASE("random integers may come from the whole range") {
  TestModule module("func.func @f(%x: i64) -> i64 { return %x : i64 }");
  Input any{.least = INT64_MIN, .most = INT64_MAX};
  int64_t drawn = Interpreter().run(module.function("f"), {any}).results[0].bits;
  CHECK((drawn < INT32_MIN || drawn > INT32_MAX));
}

TEST_CASE("the elements of a freed buffer are uninitialised to the caller") {
  TestModule module(R"(func.func @f(%A: memref<2xi32>) {
    memref.dealloc %A : memref<2xi32>
    return
  })");
  Datum freed = Interpreter().run(module.function("f"), {Input()}).arguments[0];
  CHECK(freed.sizes()[0] == 2);
  CHECK(!freed.element(1).isDefined);
}

TEST_CASE("an observer sees each access with its loop indices, and each value") {
  struct Recorder final : Observer {
    void accessed(const ObservedBuffer& buffer, int64_t position, bool isWrite,
                  const RunState& state) override {
      seen.push_back(fmt::format("{} {}[{}] at {}", isWrite ? "write" : "read", buffer.name(),
                                 position, state.loopIndices()[0].value));
    }
    bool wantsValues() const override { return true; }
    void defined(Value* value, const Datum& datum, const RunState&) override {
      if (value->label() == "%j") seen.push_back(fmt::format("j = {}", datum.bits));
    }
    std::vector<std::string> seen;
  } recorder;
  TestModule module(mainOf(R"(affine.for %i = 1 to 4 step 2 {
                                %j = affine.apply affine_map<(i) -> (3 - i)>(%i)
                                affine.store %one, %m[%j] : memref<4xi64>
                              })"));
  Interpreter().run(module.function("main"), {}, {.observers = {&recorder}});
  CHECK(joined(recorder.seen) == "j = 2, write %m[2] at 1, j = 0, write %m[0] at 3");
}

struct OwnOpDef : OpDefinition {
  OwnOpDef(std::string_view opName, OpSpec opSpec) : opName(opName), opSpec(opSpec) {}
  std::string_view name() const override { return opName; }
  OpSpec spec() const override { return opSpec; }
  std::string_view opName;
  OpSpec opSpec;
};

struct OwnTwiceDef final : OwnOpDef, Executable {
  OwnTwiceDef() : OwnOpDef("own.twice", {.operands = 1, .results = 1}) {}
  void decode(Operation&, Decoder& decoder) const override {
    decoder.compute([](RunningOp& op) { op.setInteger(0, 2 * op.integer(0)); });
  }
};

struct OwnRepeatDef final : OwnOpDef, Executable {
  OwnRepeatDef() : OwnOpDef("own.repeat", {.operands = 2, .results = 1, .regions = 1}) {}
  void decode(Operation& op, Decoder& decoder) const override {
    Range times{decoder.constant(0), decoder.of(op.operand(0)), decoder.constant(1)};
    decoder.carryingLoop(times, op.region(), op.operands().dropFront());
  }
};

/// The tensor `[0, 1, ...]` of a given length.
struct OwnCountDef final : OwnOpDef, Executable {
  OwnCountDef() : OwnOpDef("own.count", {.operands = 1, .results = 1}) {}
  void decode(Operation& op, Decoder& decoder) const override {
    decoder.compute([](RunningOp& running) {
      if (running.integer(0) == 0) running.trap("there is nothing to count");
      running.setShaped(0, {running.integer(0)});
    });
    Register index = decoder.temporary(op.operand(0)->type());
    Range all{decoder.constant(0), decoder.of(op.operand(0)), decoder.constant(1)};
    decoder.loops({all}, {index}, [&] { decoder.store(index, decoder.of(op.result()), {index}); });
  }
};

TEST_CASE("a user's own op can make a tensor, and can trap") {
  Registry registry = builtinRegistry();
  registry.ops.add<OwnCountDef>();
  const char* program = R"(func.func @f(%n: index) -> tensor<?xindex> {
      %t = "own.count"(%n) : (index) -> tensor<?xindex>
      return %t : tensor<?xindex>
    })";
  CHECK(runCommand({"run", "-", "--arg", "n=3"}, program, registry).out == "[0, 1, 2]\n");
  CHECK(runCommand({"run", "-", "--arg", "n=0"}, program, registry)
            .err.starts_with("<stdin>:2:12: error: there is nothing to count"));
}

struct OwnNegateDef final : OwnOpDef, Executable {
  OwnNegateDef()
      : OwnOpDef("own.negate",
                 {.operands = 1, .results = 1, .traits = Trait::Pure | Trait::Elementwise}) {}
  void decode(Operation&, Decoder& decoder) const override {
    decoder.compute([](RunningOp& op) { op.setInteger(0, -op.integer(0)); });
  }
};

/// Has no model: it runs because it says what its bounds are.
struct OwnTimesDef final : OwnOpDef, LoopLike {
  OwnTimesDef() : OwnOpDef("own.times", {.operands = 1, .regions = 1}) {}
  ValueRange inductionVariables(Operation& op) const override { return op.region().arguments(); }
  std::optional<LoopRange> range(Operation& op, unsigned) const override {
    return LoopRange{0, op.operand(0), 1};
  }
};

TEST_CASE("a user's elementwise op runs on tensors, and a counted loop needs no model") {
  Registry registry = builtinRegistry();
  registry.ops.add<OwnNegateDef>();
  registry.ops.add<OwnTimesDef>();
  registry.ops.add<OwnOpDef>("own.end", OpSpec{.traits = Trait::Terminator});
  CommandResult result = runCommand({"run", "-", "--arg", "n=3"}, R"(
    func.func @f(%n: index) -> index {
      %m = memref.alloca() : memref<4xindex>
      "own.times"(%n) ({
      ^bb0(%i: index):
        memref.store %i, %m[%i] : memref<4xindex>
        "own.end"() : () -> ()
      }) : (index) -> ()
      %t = bufferization.to_tensor %m : memref<4xindex> to tensor<4xindex>
      %u = "own.negate"(%t) : (tensor<4xindex>) -> tensor<4xindex>
      %c2 = arith.constant 2 : index
      %r = tensor.extract %u[%c2] : tensor<4xindex>
      return %r : index
    })",
                                    registry);
  CHECK(result.err == "");
  CHECK(result.out == "-2\n");
}

struct OwnFunctionDef final : OwnOpDef, FunctionLike {
  OwnFunctionDef() : OwnOpDef("own.function", {.regions = 1, .traits = Trait::IsolatedFromAbove}) {}
  FunctionType functionType(Operation& op) const override {
    return op.attr("type").as<TypeAttr>().value().as<FunctionType>();
  }
  void setFunctionType(Operation&, FunctionType) const override {}
};

TEST_CASE("a user's own op, loop and function can be run") {
  Registry registry = builtinRegistry();
  registry.ops.add<OwnTwiceDef>();
  registry.ops.add<OwnRepeatDef>();
  registry.ops.add<OwnFunctionDef>();
  registry.ops.add<OwnOpDef>("own.yield", OpSpec{.operands = 1, .traits = Trait::Terminator});
  CommandResult result = runCommand({"run", "-", "--arg", "n=10", "--arg", "x=3"}, R"(
    "own.function"() ({
    ^bb0(%n: index, %x: i32):
      %r = "own.repeat"(%n, %x) ({
      ^bb0(%carried: i32):
        %next = "own.twice"(%carried) : (i32) -> i32
        "own.yield"(%next) : (i32) -> ()
      }) : (index, i32) -> i32
      "own.yield"(%r) : (i32) -> ()
    }) {sym_name = "scale", type = (index, i32) -> i32} : () -> ())",
                                    registry);
  CHECK(result.err == "");
  CHECK(result.out == "3072\n");
}

}  // namespace
TEST_CASE("a long integer is rounded once on its way to a narrow float") {
  // Just above the middle between two values of `bf16`, by less than a double can tell.
  for (const char* sign : {"", "-"}) {
    auto converted = [&](const char* digits) {
      return computed("arith.sitofp %a : i64 to bf16", std::string(sign) + digits, "0", "i64",
                      "bf16");
    };
    CHECK(converted("1157425104234217473") == converted("1161928703861587968"));
    CHECK(converted("1157425104234217472") == converted("1152921504606846976"));
  }
}

}  // namespace minir::execution
