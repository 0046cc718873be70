#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "analysis/bufferization/one_shot_analysis.h"
#include "tests/support/test_module.h"
#include "transforms/bufferize/one_shot_bufferize.h"

namespace minir {
namespace {

/// A function around `body`, which may use `!T` and `!H` for a tensor and half of one.
std::string inTensorFunction(std::string_view body, std::string_view others = "") {
  return fmt::format(R"(!T = tensor<8xf32>
    !H = tensor<4xf32>
    func.func @f(%t: !T, %h: !H, %x: f32, %i: index, %n: index, %c: i1) {{
      {}
      return
    }}
    func.func private @use(!T {{bufferization.access = "read"}})
    {})",
                     body, others);
}

/// The operands that are not in place, as "tensor.insert %t", and "(new)" where nothing is copied.
std::string outOfPlace(std::string_view body, std::string_view others = "",
                       BufferizationOptions options = {}) {
  TestModule module(inTensorFunction(body, others));
  options.bufferizeFunctionBoundaries = true;
  OrError<BufferizationPlan> plan = analyzeOp(module.root(), options);
  if (!plan) return plan.failure().message;
  std::vector<std::string> found;
  for (const BufferizationPlan::Operand& operand : plan->operands)
    if (!plan->state->isInPlace(*operand.use))
      found.push_back(
          fmt::format("{} {}{}", operand.use->owner()->name(), operand.use->get()->label(),
                      plan->state->copyAt(*operand.use)->copiesContents ? "" : " (new)"));
  return joined(found);
}

std::string helpForFirstCopy(std::string_view body) {
  TestModule module(inTensorFunction(body));
  OrError<BufferizationPlan> plan = analyzeOp(module.root(), {.bufferizeFunctionBoundaries = true});
  return explainCopies(*plan).at(0).explanation.help;
}

}  // namespace

TEST_CASE("a write is copied only if it comes between a definition and a read") {
  CHECK(outOfPlace(R"(
    %y = tensor.extract %t[%i] : !T
    %u = tensor.insert %x into %t[%i] : !T
    %size = tensor.dim %t, %i : !T
    func.call @use(%u) : (!T) -> ())") == "");
  CHECK(outOfPlace(R"(
    %u = tensor.insert %x into %t[%i] : !T
    %y = tensor.extract %t[%i] : !T
    func.call @use(%u) : (!T) -> ())") == "tensor.insert %t");
}

TEST_CASE("contents that nobody reads are not copied") {
  CHECK(outOfPlace(R"(
    %u = tensor.insert %x into %t[%i] : !T
    %v = linalg.fill ins(%x : f32) outs(%u : !T) -> !T
    func.call @use(%v) : (!T) -> ()
    func.call @use(%t) : (!T) -> ())",
                   "", {.heuristic = AnalysisHeuristic::TopDown}) == "tensor.insert %t (new)");
}

TEST_CASE("a slice that takes all of its source lies where the source does") {
  auto withSize = [](std::string_view size) {
    return outOfPlace(fmt::format(R"(
      %s = tensor.extract_slice %t[%i] [%n] [1] : !T to tensor<?xf32>
      %u = linalg.fill ins(%x : f32) outs(%s : tensor<?xf32>) -> tensor<?xf32>
      %v = tensor.extract_slice %u[0] [{0}] [1] : tensor<?xf32> to tensor<?xf32>
      %r = tensor.insert_slice %v into %t[%i] [{0}] [1] : tensor<?xf32> into !T
      func.call @use(%r) : (!T) -> ())",
                                  size));
  };
  CHECK(withSize("%n") == "");
  CHECK(withSize("%i") != "");
}

TEST_CASE("an empty tensor may be the destination of two ops, and an allocated one may not") {
  auto sharing = [](std::string_view op) {
    return outOfPlace(fmt::format(R"(
      %e = {}() : !T
      %s = tensor.splat %x : !T
      %a = bufferization.materialize_in_destination %t in %e : (!T, !T) -> !T
      %b = bufferization.materialize_in_destination %s in %e : (!T, !T) -> !T
      func.call @use(%a) : (!T) -> ()
      func.call @use(%b) : (!T) -> ())",
                                  op));
  };
  CHECK(sharing("tensor.empty") == "bufferization.materialize_in_destination %e (new)");
  CHECK(sharing("bufferization.alloc_tensor").ends_with("promises to write to the buffer of %e"));
}

TEST_CASE("a slice that may repeat an element is not written in place") {
  auto withStride = [](std::string_view stride) {
    return outOfPlace(fmt::format(R"(
      %s = tensor.extract_slice %t[1] [4] [{}] : !T to !H
      %u = tensor.insert %x into %s[%i] : !H
      %y = tensor.extract %u[%n] : !H)",
                                  stride));
  };
  CHECK(withStride("2") == "");
  CHECK(withStride("0") == "tensor.insert %s");
  CHECK(withStride("%n") == "tensor.insert %s");
}

TEST_CASE("a memref from an op that cannot be looked into may be a view of its operand") {
  std::string fill = "\n %u = linalg.fill ins(%x : f32) outs(%t : !T) -> !T";
  CHECK(outOfPlace("%m = func.call @view(%t) : (!T) -> memref<8xf32>" + fill,
                   R"(func.func private @view(!T {bufferization.access = "read"})
                          -> memref<8xf32>)") == "linalg.fill %t (new)");
  CHECK(outOfPlace(R"(%m = "other.view"(%t) : (!T) -> memref<8xf32>)" + fill, "",
                   {.allowUnknownOps = true}) == "linalg.fill %t (new)");
}

TEST_CASE("a tensor is not copied to the memref that it lies in") {
  auto copiesWith = [](std::string_view marks) {
    TestModule module(inTensorFunction(fmt::format(R"(
      %m = memref.alloc() : memref<8xf32>
      %a = bufferization.to_tensor %m {} : memref<8xf32> to !T
      %u = linalg.fill ins(%x : f32) outs(%a : !T) -> !T
      bufferization.materialize_in_destination %u in writable %m : (!T, memref<8xf32>) -> ())",
                                                   marks)));
    applyBufferization(module.root(), *planBufferization(module.root(), {}));
    return module.count("memref.copy");
  };
  CHECK(copiesWith("restrict writable") == 0);
  CHECK(copiesWith("restrict") == 1);
}

TEST_CASE("negative padding is an error") {
  CHECK(outOfPlace(R"(%p = tensor.pad %t low[-4] high[0] {
    ^bb0(%k: index):
      tensor.yield %x : f32
    } : !T to !H)") == "cannot bufferize `tensor.pad`: it pads by a negative amount");
}

TEST_CASE("reading undefined contents is no conflict") {
  CHECK(outOfPlace(R"(
    %e = tensor.empty() : !T
    %u = tensor.insert %x into %e[%i] : !T
    %y = tensor.extract %e[%i] : !T)") == "");
}

TEST_CASE(
    "op order says nothing in a loop, of regions or branches, that leaves out the definition") {
  CHECK(outOfPlace(R"(
    scf.for %k = %i to %n step %n {
      %y = tensor.extract %t[%i] : !T
      %u = linalg.fill ins(%x : f32) outs(%t : !T) -> !T
    })") == "linalg.fill %t (new)");
  CHECK(outOfPlace(R"(
    cf.br ^loop
  ^loop:
    %y = tensor.extract %t[%i] : !T
    %u = linalg.fill ins(%x : f32) outs(%t : !T) -> !T
    cf.cond_br %c, ^loop, ^done
  ^done:)") == "linalg.fill %t (new)");
}

TEST_CASE("a cycle of branches repeats a read only if it can get around the definition") {
  auto loopingBackTo = [](std::string_view target) {
    return outOfPlace(fmt::format(R"(
      cf.br ^head(%t : !T)
    ^head(%a: !T):
      cf.cond_br %c, ^body, ^done
    ^body:
      %u = tensor.insert %x into %a[%i] : !T
      cf.cond_br %c, {}, ^head(%u : !T)
    ^done:
      func.call @use(%a) : (!T) -> ())",
                                  target));
  };
  CHECK(loopingBackTo("^head(%u : !T)") == "");
  CHECK(loopingBackTo("^body") == "tensor.insert %a");
  CHECK(loopingBackTo("^done") == "tensor.insert %a");
}

TEST_CASE("the innermost of many nested cycles of branches still repeats its read") {
  for (int depth : {3, 40}) {
    std::string text = "cf.br ^head0\n";
    for (int k = 0; k < depth; ++k) text += fmt::format("^head{}: cf.br ^head{}\n", k, k + 1);
    text += fmt::format(R"(^head{}:
        %s = tensor.splat %x : !T
        cf.br ^read
      ^read:
        %y = tensor.extract %s[%i] : !T
        cf.br ^write
      ^write:
        %u = linalg.fill ins(%x : f32) outs(%s : !T) -> !T
        cf.cond_br %c, ^read, ^latch0
    )",
                        depth);
    for (int k = 0; k <= depth; ++k)
      text += fmt::format("^latch{}: cf.cond_br %c, ^head{}, ^latch{}\n", k, depth - k, k + 1);
    CHECK(outOfPlace(text + fmt::format("^latch{}:", depth + 1)) == "linalg.fill %s (new)");
  }
}

TEST_CASE("mutually exclusive regions do not conflict, unless a loop runs both") {
  std::string branches = R"(
    scf.if %c {
      %u = linalg.fill ins(%x : f32) outs(%t : !T) -> !T
    } else {
      %y = tensor.extract %t[%i] : !T
    })";
  CHECK(outOfPlace(branches) == "");
  CHECK(outOfPlace("scf.for %k = %i to %n step %n {" + branches + "}") == "linalg.fill %t (new)");
}

TEST_CASE("a slice that is put back where it was taken is updated in place") {
  auto puttingBackAt = [](std::string_view offset) {
    return outOfPlace(fmt::format(R"(
      %old = tensor.extract_slice %t[%i] [4] [1] : !T to !H
      %new = tensor.insert %x into %old[%i] : !H
      %u = tensor.insert_slice %new into %t[{}] [4] [1] : !H into !T
      func.call @use(%u) : (!T) -> ())",
                                  offset));
  };
  CHECK(puttingBackAt("%i") == "");
  CHECK(puttingBackAt("%n") == "tensor.extract_slice %t");
}

TEST_CASE("slices at one dynamic offset do not match if a loop changes that offset") {
  CHECK(outOfPlace(R"(
    cf.br ^head(%i : index)
  ^head(%k: index):
    cf.cond_br %c, ^body, ^done
  ^body:
    %old = tensor.extract_slice %t[%k] [4] [1] : !T to !H
    %new = linalg.fill ins(%x : f32) outs(%old : !H) -> !H
    cf.br ^head(%n : index)
  ^done:
    %u = tensor.insert_slice %h into %t[%k] [4] [1] : !H into !T
    func.call @use(%u) : (!T) -> ())") == "tensor.extract_slice %t (new)");
}

TEST_CASE("slices that are side by side or interleaved do not conflict") {
  auto withSlices = [](std::string_view read, std::string_view written) {
    return outOfPlace(fmt::format(R"(
      %part = tensor.extract_slice %t{} : !T to !H
      %u = tensor.insert_slice %h into %t{} : !H into !T
      %y = tensor.extract %part[%i] : !H)",
                                  read, written));
  };
  CHECK(withSlices("[4] [4] [1]", "[0] [4] [1]") == "");
  CHECK(withSlices("[0] [4] [2]", "[1] [4] [2]") == "");
  CHECK(withSlices("[3] [4] [1]", "[0] [4] [1]") == "tensor.extract_slice %t");
  CHECK(withSlices("[%n] [4] [1]", "[0] [4] [1]") == "tensor.extract_slice %t");
}

TEST_CASE("an op may read the buffer that it writes only element by element") {
  auto readingAt = [](std::string_view subscript) {
    return outOfPlace(fmt::format(R"(
      %u = linalg.generic {{indexing_maps = [affine_map<(k) -> ({})>, affine_map<(k) -> (k)>],
                           iterator_types = ["parallel"]}} ins(%t : !T) outs(%t : !T) {{
      ^bb0(%in: f32, %out: f32):
        linalg.yield %in : f32
      }} -> !T)",
                                  subscript));
  };
  CHECK(readingAt("k") == "");
  CHECK(readingAt("7 - k") == "linalg.generic %t (new)");
}

TEST_CASE("two allocations do not conflict just because a select may be either") {
  CHECK(outOfPlace(R"(
    %a = tensor.splat %x : !T
    %b = tensor.splat %x : !T
    %u = tensor.insert %x into %b[%i] : !T
    %s = arith.select %c, %a, %u : !T
    func.call @use(%s) : (!T) -> ())") == "");
}

TEST_CASE("a loop that updates a constant copies it once, before it starts") {
  CHECK(outOfPlace(R"(
    %ones = arith.constant dense<1.0> : !T
    %r = scf.for %k = %i to %n step %n iter_args(%a = %ones) -> !T {
      %u = tensor.insert %x into %a[%k] : !T
      scf.yield %u : !T
    }
    func.call @use(%r) : (!T) -> ())") == "scf.for %ones");
}

TEST_CASE("parallel iterations do not share a scratch tensor, though sequential ones do") {
  std::string body = R"( {
      %u = linalg.fill ins(%x : f32) outs(%t : !T) -> !T
      func.call @use(%u) : (!T) -> ()
    })";
  CHECK(outOfPlace("scf.for %k = %i to %n step %n" + body) == "");
  CHECK(outOfPlace("scf.parallel (%k) = (%i) to (%n) step (%n)" + body) == "linalg.fill %t (new)");
}

TEST_CASE("a buffer that has been handed out is not overwritten afterwards") {
  CHECK(outOfPlace(R"(
    %e = tensor.splat %x : !T
    %m = bufferization.to_buffer %e read_only : !T to memref<8xf32>
    %u = linalg.fill ins(%x : f32) outs(%e : !T) -> !T
    %y = memref.load %m[%i] : memref<8xf32>)") == "linalg.fill %e (new)");
}

TEST_CASE("a buffer that is handed out in a loop is protected if it can reach the next iteration") {
  auto yielding = [](std::string_view buffer) {
    return outOfPlace(fmt::format(R"(
      %first = memref.alloc() : memref<8xf32>
      %e = tensor.splat %x : !T
      %r:2 = scf.for %k = %i to %n step %n iter_args(%a = %e, %old = %first) -> (!T, memref<8xf32>) {{
        %u = tensor.insert %x into %a[%k] : !T
        %new = bufferization.to_buffer %u read_only : !T to memref<8xf32>
        %y = memref.load %old[%k] : memref<8xf32>
        %z = memref.load %new[%k] : memref<8xf32>
        scf.yield %u, {} : !T, memref<8xf32>
      }})",
                                  buffer));
  };
  CHECK(yielding("%old") == "");
  CHECK(yielding("%new") == "tensor.insert %a");
}

TEST_CASE("of one tensor that is passed twice to be written, only one is copied") {
  CHECK(outOfPlace("func.call @both(%t, %t) : (!T, !T) -> ()", "func.func private @both(!T, !T)") ==
        "func.call %t");
}

TEST_CASE("a constant is not written through the result of a call, recursive or not") {
  std::string body = R"(
    %r = func.call @g(%c) : (i1) -> !T
    %u = tensor.insert %x into %r[%i] : !T
    func.call @use(%u) : (!T) -> ())";
  auto callee = [](std::string_view firstOp) {
    return fmt::format(R"(func.func @g(%c: i1) -> !T {{
      {}
      %ones = arith.constant dense<1.0> : !T
      return %ones : !T
    }})",
                       firstOp);
  };
  CHECK(outOfPlace(body, callee("")) == "tensor.insert %r");
  CHECK(outOfPlace(body, callee("%again = func.call @g(%c) : (i1) -> !T")) == "func.return %ones");
}

TEST_CASE("copy-before-write copies at every write") {
  CHECK(outOfPlace(R"(
    %u = tensor.insert %x into %t[%i] : !T
    func.call @use(%u) : (!T) -> ())",
                   "", {.copyBeforeWrite = true}) == "tensor.insert %t");
}

TEST_CASE("moving a read is suggested only where that alone avoids the copy") {
  std::string write = "%u = tensor.insert %x into %t[%i] : !T\n";
  CHECK(helpForFirstCopy(write + "%y = tensor.extract %t[%i] : !T") ==
        "moving the read on line 5 above line 4 would avoid the copy");
  CHECK(helpForFirstCopy(write +
                         "%j = arith.addi %i, %n : index\n %y = tensor.extract %t[%j] : !T") == "");
  CHECK(helpForFirstCopy(
            write + "%y = tensor.extract %t[%i] : !T\n func.call @use(%t) : (!T) -> ()") == "");
}

TEST_CASE("an op that cannot be bufferized is found before anything is changed") {
  TestModule module(inTensorFunction(R"(
    %u = tensor.insert %x into %t[%i] : !T
    "other.op"(%u) : (!T) -> ())"));
  std::string before = module.text();
  OrError<BufferizationPlan> plan =
      planBufferization(module.root(), {.bufferizeFunctionBoundaries = true});
  REQUIRE_FALSE(plan.ok());
  CHECK(module.context().sources().line(plan.failure().loc) == 6);
  CHECK(module.text() == before);
}

TEST_CASE("long chains of updates and of calls are bufferized without recursion") {
  constexpr int kLength = 5000;
  std::string text = "!T = tensor<8xf32>\n func.func @f0(%t0: !T, %x: f32, %i: index) -> !T {\n";
  for (int k = 0; k < kLength; ++k)
    text += fmt::format("%t{} = tensor.insert %x into %t{}[%i] : !T\n", k + 1, k);
  text += fmt::format("return %t{} : !T\n}}\n", kLength);
  for (int k = kLength / 5; k > 0; --k)
    text += fmt::format(
        "func.func @f{}(%t: !T, %x: f32, %i: index) -> !T {{\n"
        "%u = call @f{}(%t, %x, %i) : (!T, f32, index) -> !T\n return %u : !T\n}}\n",
        k, k - 1);
  TestModule module(text);
  OrError<BufferizationPlan> plan =
      planBufferization(module.root(), {.bufferizeFunctionBoundaries = true});
  REQUIRE(plan.ok());
  applyBufferization(module.root(), *plan);
  CHECK(module.count("memref.store") == kLength);
  CHECK(module.count("memref.alloc") == 0);
}

}  // namespace minir
