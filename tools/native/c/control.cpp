// Choices, jumps and calls. The results of an op with regions are variables that are declared
// before it, and assigned where a region yields.
//
//   %r = scf.if %c -> (f32) {            float r;
//     scf.yield %x                =>     if (c) {
//   } else { ... }                         r = x;
#include <set>

#include "ir/dialects/affine.h"
#include "ir/dialects/cf.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/function_like.h"
#include "tools/native/c/function.h"
#include "tools/native/c/numbers.h"

namespace minir::native {
namespace {

void declareResults(Operation& op, Function& function) {
  for (Value* result : op.results()) function.variableFor(result);
}

void writeYielding(Region& region, Function& function) {
  function.writeRegion(region, [&](Operation& yield) {
    function.assignAll(region.parentOp()->results(), yield.operands());
  });
}

void writeIf(Operation& op, const Expr& condition, Function& function) {
  declareResults(op, function);
  function.open(fmt::format("if ({})", condition));
  writeYielding(op.region(0), function);
  if (!op.region(1).empty()) function.reopen("else");
  writeYielding(op.region(1), function);
  function.close();
}

Expr conditionOf(AffineIfOp guard, Function& function) {
  std::vector<Expr> tests = function.apply(guard.constraints());
  for (unsigned index = 0; index < tests.size(); ++index)
    tests[index] = infix(tests[index], guard.condition().isEquality(index) ? "==" : ">=", 0);
  return allOf(tests);
}

void writeIndexSwitch(IndexSwitchOp choice, Function& function) {
  declareResults(*choice, function);
  function.open(fmt::format("switch ({})", castTo("int64_t", function.of(choice.selector()))));
  for (unsigned index = 0; index <= choice.cases().size(); ++index) {
    bool isDefault = index == choice.cases().size();
    function.open(isDefault ? "default:" : fmt::format("case {}:", Expr(choice.cases()[index])));
    writeYielding(isDefault ? choice.defaultRegion() : choice.caseRegion(index), function);
    function.line("break;");
    function.close();
  }
  function.close();
}

void writeWhile(WhileOp loop, Function& function) {
  ValueRange carried = loop.before().arguments(), passed = loop.condition().arguments();
  for (Value* argument : carried)
    function.variableFor(argument, function.of(loop.inits()[argument->index()]));
  declareResults(*loop, function);
  function.open("while (true)");
  function.writeOps(loop.before());
  function.open(fmt::format("if ({})", prefix("!", function.of(loop.condition().condition()))));
  function.assignAll(loop->results(), passed);
  function.line("break;");
  function.close();
  for (Value* argument : loop.after().arguments())
    function.alias(argument, function.of(passed[argument->index()]));
  function.writeOps(loop.after());
  function.assignAll(carried, loop.yield().operands());
  function.close();
}

/// `scf.execute_region` and `memref.alloca_scope`.
void writeScope(Operation& op, Function& function) {
  declareResults(op, function);
  std::string end;
  function.open("");
  function.writeRegion(op.region(), [&](Operation& yield) {
    function.assignAll(op.results(), yield.operands());
    if (op.region().hasOneBlock()) return;
    if (end.empty()) end = function.newLabel("done");
    function.line(fmt::format("goto {};", end));
  });
  function.close();
  if (!end.empty()) function.line(end + ":;");
}

void writeAssert(AssertOp check, Function& function) {
  Program& program = function.program;
  Expr failure = program.options.isHarnessed
                     ? program.stopWith(error(check.loc(), "assertion failed: {}",
                                              check->property(AssertOp::kMessage)))
                     : function.file.call("assertion_failed", {stringLiteral(check.message())});
  function.line(fmt::format("if ({}) {};", prefix("!", function.of(check.condition())), failure));
}

void writeCall(Operation& op, Function& function) {
  Program& program = function.program;
  const CallLike& call = *op.as<CallLike>();
  Operation* callee = program.lookup(op, call.callee(op));
  if (!callee || !callee->is<FunctionLike>())
    function.file.refuse(fmt::format("a call of {}, which is no function,", call.callee(op)));
  // Asked first, so that a callee whose signature cannot be written is not.
  std::string type = program.resultDeclaration(*callee);
  Expr made =
      program.callOf(*callee, program.nameOf(*callee), function.of(ValueRange(call.arguments(op))));
  if (!op.hasUses()) return function.statement(made);
  if (op.numResults() == 1) return function.define(op.result(), made);
  std::string all = function.newName("results");
  function.line(fmt::format("{} {} = {};", type, all, made));
  for (Value* result : op.results())
    function.define(result, member(Expr(all), fmt::format("r{}", result->index())));
}

void writeSwitch(SwitchOp choice, Function& function) {
  Typed selector = function.typed(choice.selector());
  function.open(fmt::format("switch ({})", castTo("int64_t", asSigned(selector))));
  std::set<int64_t> seen;
  for (unsigned index = 0; index < choice.numCases(); ++index) {
    unsigned unused = 64 - selector.type.bitWidth();
    int64_t value =
        static_cast<int64_t>(choice.caseValue(index).zeroExtended() << unused) >> unused;
    if (!seen.insert(value).second) continue;
    function.open(fmt::format("case {}:", Expr(value)));
    function.jump(*choice->successors()[index + 1], choice.arguments(index + 1));
    function.close();
  }
  function.open("default:");
  function.jump(*choice->successors()[0], choice.arguments(0));
  function.close();
  function.close();
}

}  // namespace

bool writeControlOp(Operation& op, Function& function) {
  if (auto branch = op.as<IfOp>())
    writeIf(op, function.of(branch.condition()), function);
  else if (auto guard = op.as<AffineIfOp>())
    writeIf(op, conditionOf(guard, function), function);
  else if (auto choice = op.as<IndexSwitchOp>())
    writeIndexSwitch(choice, function);
  else if (auto loop = op.as<WhileOp>())
    writeWhile(loop, function);
  else if (op.is<ExecuteRegionOp>() || op.is<AllocaScopeOp>())
    writeScope(op, function);
  else if (auto check = op.as<AssertOp>())
    writeAssert(check, function);
  else if (op.is<CallLike>())
    writeCall(op, function);
  else
    return false;
  return true;
}

void writeBranch(Operation& branch, Function& function) {
  if (auto jump = branch.as<BranchOp>()) return function.jump(*jump.target(), jump.arguments());
  if (auto choice = branch.as<SwitchOp>()) return writeSwitch(choice, function);
  auto fork = branch.as<CondBranchOp>();
  if (!fork) function.file.refuse(fmt::format("`{}`", branch.name()));
  function.open(fmt::format("if ({})", function.of(fork.condition())));
  function.jump(*fork.trueTarget(), fork.trueArguments());
  function.close();
  function.jump(*fork.falseTarget(), fork.falseArguments());
}

}  // namespace minir::native
