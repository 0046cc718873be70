// Compiled code: that it computes what the interpreter does, and how it ends when it cannot.
#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <regex>
#include <string>

#include "analysis/execution/datum.h"
#include "ir/dialects/func.h"
#include "tests/support/compilers.h"
#include "tests/support/test_module.h"
#include "tools/files.h"
#include "tools/native/emit.h"
#include "tools/native/stopwatch.h"
#include "tools/run/arguments.h"
#include "tools/run/report.h"

namespace minir {
namespace {

constexpr const char* kNativePrograms[] = {"tests/native/buffers.mlir", "tests/native/control.mlir",
                                           "tests/native/shifted_views.mlir",
                                           "tests/native/vectors.mlir"};

/// All that `minir run` would print of a run, but for addresses.
std::string outcomeOfRun(FuncOp function, const execution::Execution& run) {
  if (run.stop) return "stopped: " + run.stop->diagnostic.message;
  std::string text = run.output;
  for (size_t at = 0; (at = text.find("base@ = ", at)) != std::string::npos;)
    text.erase(at, text.find(" rank", at) - at);
  for (size_t index = 0; Type type : function.type().results())
    text += formatValue(type, run.results[index++]) + '\n';
  for (size_t index = 0; Type type : function.type().inputs())
    if (const execution::Datum& memref = run.arguments[index++];
        memref.view && memref.view->buffer->wasWritten)
      text += fmt::format("argument {}: {}\n", index - 1, formatValue(type, memref));
  return text;
}

/// Sets a variable of the environment for as long as it lives.
class EnvironmentSetting {
 public:
  EnvironmentSetting(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  EnvironmentSetting(const EnvironmentSetting&) = delete;
  EnvironmentSetting& operator=(const EnvironmentSetting&) = delete;
  ~EnvironmentSetting() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

/// A command that is given an empty directory for its temporary files, and has to leave it so.
CommandResult runLeavingNoFiles(const std::string& line, std::string_view input = {}) {
  std::string folder =
      platform::makePrivateDirectory(std::filesystem::temp_directory_path() / "minir test ")
          .value();
  EnvironmentSetting temporary("TMPDIR", folder);
  CommandResult result = runCommand(shellWords(line), input);
  CHECK(std::filesystem::is_empty(folder));
  std::filesystem::remove_all(folder);
  return result;
}

bool saysOnError(const CommandResult& result, std::string_view text) {
  return result.err.find(text) != std::string::npos;
}

}  // namespace

TEST_CASE("native: each kind of op gives what it does in the interpreter") {
  for (const char* path : kNativePrograms) {
    TestModule module(readFile(path));
    std::vector<Operation*> entries;
    for (FuncOp function : module.all<FuncOp>())
      if (isPublicSymbol(*function)) entries.push_back(function.op);
    for (const native::Compiler& compiler : strictCompilers()) {
      std::string errors;
      native::NativeExecutor executor(
          {.compiler = compiler, .entries = entries, .printError = [&](std::string_view text) {
             errors += text;
           }});
      for (Operation* entry : entries) {
        FuncOp function = entry->as<FuncOp>();
        std::vector<execution::Input> inputs = chooseArguments(*entry, {}, /*seed=*/1).inputs;
        execution::Execution expected = execution::Interpreter().run(*entry, inputs);
        std::string outcome = outcomeOfRun(function, runOrExplain(executor, *entry, inputs));
        INFO(compiler.command[0], " on @", std::string(function.name()), "\n", errors);
        CHECK_FALSE(expected.stop);
        CHECK(outcome == outcomeOfRun(function, expected));
      }
    }
  }
}

TEST_CASE("native: a recurrence over short rows stays in order at the default flags") {
  constexpr const char* kRecurrence = R"(
    func.func @f(%A: memref<7x7xi64>) {
      %three = arith.constant 3 : i64
      affine.for %i = 1 to 6 {
        affine.for %j = 1 to 7 {
          %above = affine.load %A[%i - 1, %j - 1] : memref<7x7xi64>
          %old = affine.load %A[%i, %j] : memref<7x7xi64>
          %scaled = arith.muli %above, %three : i64
          %new = arith.addi %scaled, %old : i64
          affine.store %new, %A[%i, %j] : memref<7x7xi64>
        }
      }
      return
    })";
  std::string expected = runCommand({"run", "-"}, kRecurrence).out;
  REQUIRE(expected.find("%A") != std::string::npos);
  CHECK(runCommand({"run", "-", "--native"}, kRecurrence).out == expected);
  std::string unrolled = runCommand({"opt", "-e", "unroll %j full"}, kRecurrence).out;
  CHECK(runCommand({"run", "-", "--native"}, unrolled).out == expected);
  for (const std::string& program : {std::string(kRecurrence), unrolled})
    CHECK(runCommand({"emit", "-"}, program).out.find("MINIR_KEEP_IN_ORDER;") != std::string::npos);
  std::string independent = kRecurrence;
  independent.replace(independent.find("%i - 1, %j - 1"), 14, "%i, %j");
  CHECK(runCommand({"emit", "-"}, independent).out.find("MINIR_KEEP") == std::string::npos);
}

TEST_CASE("native: what `emit` writes compiles with no warning, with and without extensions") {
  for (const char* path : kNativePrograms) {
    TestModule module(readFile(path));
    std::string source = native::emitC(module.root());
    for (const native::Compiler& compiler : strictCompilers())
      for (const char* standard : {"-std=c11", "-std=gnu17"}) {
        std::string messages;
        platform::ChildEnd end = platform::runChild(
            {.command = {compiler.command[0], standard, "-Wall", "-Wextra", "-Werror", "-S", "-o",
                         "-", "-xc", "-"},
             .input = source,
             .readers = {nullptr, [&](std::string_view text) { messages += text; }}});
        CHECK_MESSAGE(end.kind == platform::ChildEnd::Succeeded, std::string(path), ": ", messages);
      }
  }
}

TEST_CASE("native: `run` prints what it does without the flag, and says once that nothing traps") {
  CommandResult compiled = runLeavingNoFiles("run examples/matmul.mlir --native");
  CHECK(compiled.out == runCommand({"run", "examples/matmul.mlir"}).out);
  CHECK(saysOnError(compiled, "does not trap"));

  CommandResult checked = runLeavingNoFiles(
      "opt examples/stencil.mlir -e 'unroll %j 2; tile %i,%j 4,4' --force --check --native");
  CHECK(checked.status == 1);
  CHECK(saysOnError(checked, "DIFFERENT"));
  CHECK(checked.err.find("does not trap") == checked.err.rfind("does not trap"));
}

TEST_CASE("native: a missing compiler, and one that fails, are errors that leave no files") {
  {
    EnvironmentSetting compiler("CC", "/no/such/compiler; true");
    CommandResult missing = runLeavingNoFiles("run examples/matmul.mlir --native");
    CHECK(missing.status == 1);
    CHECK(saysOnError(missing, "cannot start the C compiler `/no/such/compiler;`"));
  }
  EnvironmentSetting flags("CFLAGS", "--no-such-flag");
  CommandResult failed = runLeavingNoFiles("run examples/matmul.mlir --native");
  CHECK(failed.status == 1);
  CHECK(saysOnError(failed, "the C compiler failed"));
}

TEST_CASE("native: a crash, an assertion and a missing body each end the run at their place") {
  std::string_view program = R"(func.func private @outside()
    func.func @crash(%A: memref<4xi32>, %i: index) -> i32 {
      %x = memref.load %A[%i] : memref<4xi32>
      return %x : i32
    }
    func.func @check(%ok: i1) {
      cf.assert %ok, "100%s"
      func.call @outside() : () -> ()
      return
    })";
  CommandResult crash =
      runLeavingNoFiles("run - -f crash --arg i=1000000000000000 --native", program);
  CHECK(crash.status == 1);
  CHECK(saysOnError(crash, ":2:5: error: the compiled program crashed"));
  CHECK(saysOnError(crash, "help: run it without --native"));
  CHECK(saysOnError(runLeavingNoFiles("run - -f check --arg ok=0 --native", program),
                    ":7:7: error: assertion failed: \"100%s\""));
  CHECK(saysOnError(runLeavingNoFiles("run - -f check --arg ok=1 --native", program),
                    ":1:1: error: @outside has no body"));
}

TEST_CASE("native: `--time` has a line for each stage, and each call gets fresh arguments") {
  // A second call on the same buffer would fail the assertion.
  std::string_view program = R"(func.func @once(%A: memref<i1>) {
      %true = arith.constant true
      %used = memref.load %A[] : memref<i1>
      %fresh = arith.xori %used, %true : i1
      cf.assert %fresh, "stale"
      memref.store %true, %A[] : memref<i1>
      return
    })";
  CommandResult timed = runLeavingNoFiles("opt - --cse --arg A=zeros --time", program);
  CHECK(timed.status == 0);
  // `--cse` changes nothing here, so its line repeats the first measurement, whatever that was.
  std::regex lines(R"(\nat the start +(\S+ .?s) +(\(best of [0-9]+, spread [0-9]+%\)))"
                   R"(\n--cse +\1 +1\.00x +\2\n)");
  CHECK_MESSAGE(std::regex_search(timed.err, lines), timed.err);
}

TEST_CASE("native: a difference within the noise is shown as none") {
  native::KernelTime start = native::KernelTime::of({0.880, 0.800, 0.840});
  CHECK(start.duration() == "800 ms");
  CHECK(start.method() == "best of 3, spread 5%");
  native::SpeedUps speedUps;
  CHECK(speedUps.next(start) == 1);
  CHECK(speedUps.next({.seconds = 0.760, .spread = 0.02}) == 1);
  CHECK(speedUps.next({.seconds = 0.200}) == 4);
  CHECK(speedUps.next({.seconds = 0.197}) == 4);
  CHECK(speedUps.next({.seconds = 1.600}) == 0.5);
  CHECK(native::KernelTime{.seconds = 0.00099996}.duration() == "1.00 ms");
}

}  // namespace minir
