// The recipes of docs/extending.md, which quotes this file.
#include <doctest/doctest.h>

#include "analysis/execution/executable.h"
#include "ir/dialects/arith.h"
#include "ir/op_parser.h"
#include "ir/op_printer.h"
#include "ir/verifier.h"
#include "tests/support/test_module.h"

namespace minir::recipes {
namespace {

struct SquareOp : OpHandle {
  static constexpr std::string_view kName = "toy.square";
  Value* input() const { return op->operand(0); }
};

struct SquareDef final : OpDef<SquareOp>, Executable {
  OpSpec spec() const override {
    return {.summary = "Squares an index.", .operands = 1, .results = 1, .traits = Trait::Pure};
  }
  void parse(OpParser& parser, OpState& state) const override {
    state.resultTypes = {parser.context().indexType()};
    parser.resolve(parser.parseOperand(), state.resultTypes[0], state);
    parser.parseOptionalAttrDict(state);
  }
  void print(SquareOp square, OpPrinter& printer) const override {
    printer << ' ' << square.input();
    printer.printAttrDict(*square);
  }
  void verify(SquareOp square, OpVerifier& check) const override {
    check.areIndices({square.input(), square->result()});
  }
  void decode(Operation&, execution::Decoder& decoder) const override {
    decoder.compute([](execution::RunningOp& op) {
      auto bits = static_cast<uint64_t>(op.integer(0));
      op.setInteger(0, static_cast<int64_t>(bits * bits));
    });
  }
};

struct Latency {
  static constexpr unsigned kSlot = kFirstUserInterfaceSlot;
  virtual ~Latency() = default;
  virtual int64_t cycles(Operation& op) const = 0;
};

struct MultiplierLatency final : Latency {
  int64_t cycles(Operation& op) const override { return op.result()->type().isIndex() ? 4 : 3; }
};

void reportSlowOps(Operation& root, const OptionValues& options, PassContext& context) {
  walk(root, [&](Operation& op) {
    const Latency* latency = op.as<Latency>();
    if (latency && latency->cycles(op) > options.integer("over"))
      context.remarks.done(op.loc(), "takes {} cycles", latency->cycles(op));
  });
}

std::optional<Refusal> expandSquare(StepArguments& arguments, PassContext&) {
  Value* value = arguments.value();
  SquareOp square = value->definedBy<SquareOp>();
  if (!square) return unsupported(value->loc(), "{} is not a square", value->label());
  Rewriter rewriter = Builder::before(*square);
  rewriter.replace(*square, {createBinary(rewriter, Opcode::MulI, square.input(), square.input())});
  return std::nullopt;
}

CommandResult runWithRecipes(std::string_view line, std::string_view input = R"(
func.func @f(%x: index, %n: i32) -> (index, i32) {
  %y = toy.square %x
  %m = arith.muli %n, %n : i32
  return %y, %m : index, i32
})") {
  Registry registry = builtinRegistry();
  registry.ops.add<SquareDef>();
  registry.ops.declare<Latency>();
  registry.ops.attach<Latency, MultiplierLatency>("arith.muli");
  registry.passes.push_back({.name = "report-slow-ops",
                             .summary = "remark on each op that takes long",
                             .options = {integerOption("over", "cycles that are not long", "1")},
                             .run = reportSlowOps});
  registry.steps.push_back(
      {.name = "expand", .usage = "%v", .summary = "multiply instead", .run = expandSquare});
  return runCommand(shellWords(line), input, registry);
}

TEST_CASE("the recipe's op is read, printed, verified and run") {
  CHECK(runWithRecipes("opt -").out.find("%y = toy.square %x\n") != std::string::npos);
  CHECK(runWithRecipes("run - --arg x=-7 --arg n=2").out == "49\n4\n");
  CommandResult wrong = runWithRecipes("opt -", R"(
    %x = arith.constant 1 : index
    %y = "toy.square"(%x) : (index) -> f32)");
  CHECK(wrong.status == 1);
  CHECK(wrong.err.find("error: `toy.square`") != std::string::npos);
}

TEST_CASE("the recipe's pass finds its interface on a built-in op") {
  CHECK(runWithRecipes("opt - --report-slow-ops --remarks=all")
            .err.starts_with("<stdin>:4:8: remark: takes 3 cycles"));
  CHECK(runWithRecipes("opt - --report-slow-ops=over=3 --remarks=all").err.empty());
}

TEST_CASE("the recipe's step keeps the result, or refuses") {
  CommandResult expanded = runWithRecipes("opt - -e 'expand %y' --check");
  CHECK(expanded.status == 0);
  CHECK(expanded.out.find("%y = arith.muli %x, %x : index") != std::string::npos);
  CHECK(runWithRecipes("opt - -e 'expand %m'").err.find("(unsupported): %m is not a square") !=
        std::string::npos);
}

}  // namespace
}  // namespace minir::recipes
