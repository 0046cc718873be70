// Every name that minir prints can be used in the next step.
#include <doctest/doctest.h>

#include <string>

#include "ir/dialects/affine.h"
#include "tests/support/test_module.h"
#include "tools/step_runner.h"

namespace minir {
namespace {

constexpr std::string_view kNestTwice = R"(
  func.func @f(%A: memref<?x?xindex>, %n: index) {
    affine.for %i = 0 to %n {
      affine.for %k = 0 to %n {
        %x = affine.load %A[%i, %k] : memref<?x?xindex>
        affine.store %x, %A[%k, %i] : memref<?x?xindex>
      }
    }
    return
  }
  func.func @g(%n: index) {
    affine.for %k = 0 to %n {
    }
    return
  })";

std::string textAfterSteps(const std::string& steps) {
  CommandResult result = runCommand({"opt", "-e", steps}, kNestTwice);
  CHECK(result.err == "");
  return result.out;
}

}  // namespace

TEST_CASE("each value that is printed after a step is found by that name") {
  Registry registry = builtinRegistry();
  std::string found;
  registry.steps.push_back({.name = "find", .run = [&](StepArguments& arguments, PassContext&) {
                              found = arguments.value()->label();
                              return std::nullopt;
                            }});
  std::string text = textAfterSteps("@f: unroll %k 3");
  int numRenamed = 0;
  text.resize(text.find("@g"));
  for (std::string_view word : split(text, " \n")) {
    if (!word.starts_with("%x_") && !word.starts_with("%k_")) continue;
    std::string name(word.substr(0, word.find_first_of(",])")));
    CHECK(runCommand({"opt", "-e", "@f: unroll %k 3; find " + name}, kNestTwice, registry).err ==
          "");
    CHECK(found == name);
    ++numRenamed;
  }
  CHECK(numRenamed > 4);
}

TEST_CASE("the later part of a loop has a name of its own, and its number still finds it") {
  CHECK(textAfterSteps("@f: unroll %k 2; unroll %k_2 2") ==
        textAfterSteps("unroll %k@4 2; unroll %k@4.2 2"));
  CHECK(textAfterSteps("unroll 4 2") == textAfterSteps("unroll %k@4 2"));
}

TEST_CASE("a user's step hides a built-in one, and what a pass applies is a script") {
  Registry registry = builtinRegistry();
  registry.steps.push_back({.name = "promote", .run = [](StepArguments& arguments, PassContext&) {
                              return unprofitable(arguments.loop()->loc(), "mine");
                            }});
  registry.passes.push_back(
      {.name = "cse",
       .runWithSteps = [](Operation& root, const OptionValues&, PassContext&, StepRunner& steps) {
         Value* inner = collect<AffineForOp>(root)[1].inductionVariable();
         CHECK(steps.apply("promote %0", {inner}, "").value().reason == "mine");
         CHECK_FALSE(steps.apply("unroll %0 2", {inner}, "it is short"));
       }});
  CommandResult result = runCommand({"opt", "--cse", "--save-script", "-"}, kNestTwice, registry);
  std::string script = "@f: unroll %k 2  // it is short\n";
  CHECK(result.out == script + textAfterSteps(script));
}

TEST_CASE("a pass of MLIR's that minir lacks is named as such") {
  for (const char* flag : {"--convert-scf-to-cf", "-p=builtin.module(convert-scf-to-cf)"})
    CHECK(runCommand({"opt", flag}).err.find("a pass of MLIR's that minir lacks") !=
          std::string::npos);
}

TEST_CASE("a number among a step's values is not taken for the value of that name") {
  CommandResult result = runCommand({"opt", "-e", "tile %i,%j %n,2"}, R"(
    func.func @f(%n: index) {
      %2 = arith.constant 5 : index
      affine.for %i = 0 to 9 { affine.for %j = 0 to 9 {} }
      return
    })");
  CHECK(result.status == 2);
  CHECK(result.err.find("the number `2` stands among values") != std::string::npos);
}

}  // namespace minir
