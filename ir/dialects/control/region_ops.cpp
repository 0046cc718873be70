#include "ir/dialects/control/region_ops.h"

#include "ir/dialects/syntax.h"

namespace minir {

void parseBody(OpParser& parser, OpState& state, std::string_view terminator,
               Span<RegionArgument> arguments) {
  Region& region = state.addRegion();
  parser.parseRegion(region, arguments);
  parser.ensureTerminator(region, terminator, state.loc);
}

void printBody(OpPrinter& printer, const Region& region) {
  printer << ' ';
  printer.printRegion(region, {.entryArguments = false, .terminators = false});
}

void addBody(Builder& builder, Region& region, std::string_view terminator,
             Span<Type> argumentTypes) {
  Block& block = region.addBlock(argumentTypes);
  if (region.parentOp()->numResults() > 0) return;
  Operation::create(builder.context().kind(terminator), builder.loc(), {})->moveTo(block);
}

void verifyYieldsResults(const Region& region, std::string_view terminator, OpVerifier& check) {
  Block& block = check.singleBlock(region, terminator);
  check.that(block.numArguments() == 0, "cannot have block arguments");
  check.haveTypes(block.back()->operands(), region.parentOp()->results().types(), "yielded value");
}

BranchPoints CountedLoop::successors(Operation& op, BranchPoint) const {
  return {BranchPoint::of(op.region()), BranchPoint::parent()};
}

BranchPoints CountedLoop::feasibleSuccessors(Operation& op, BranchPoint from) const {
  std::optional<uint64_t> trips = constantTripCount(op);
  if (!trips) return successors(op, from);
  if (from.isParent()) return {*trips == 0 ? BranchPoint::parent() : BranchPoint::of(op.region())};
  if (*trips <= 1) return {BranchPoint::parent()};
  return successors(op, from);
}

void SequentialLoop::parseCarried(OpParser& parser, OpState& state,
                                  SmallVector<RegionArgument>& arguments) {
  if (!parser.accept("iter_args")) return;
  SmallVector<OperandName> inits = parseAssignments(parser, arguments);
  if (!parser.at("->")) parser.failExpected("`->` and the types of the carried values");
  state.resultTypes = parser.parseOptionalArrowTypes();
  resolveAssignments(parser, state, arguments, inits, state.resultTypes);
}

void SequentialLoop::printCarried(Operation& op, OpPrinter& printer) const {
  if (op.numResults() == 0) return;
  printAssignments(printer << " iter_args", carriedArguments(op), inits(op));
  printResultTypeList(printer, op);
}

void SequentialLoop::verifyCarried(Operation& op, ValueRange inits, Type variable,
                                   std::string_view terminator, OpVerifier& check) {
  Block& body = check.singleBlock(op.region(), terminator);
  check.that(body.numArguments() > 0 && body.argument(0)->type() == variable,
             "needs an induction variable of type `{}` as its first block argument", variable);
  std::vector<Type> types = op.results().types();
  check.haveTypes(inits, types, "initial value");
  check.haveTypes(body.arguments().dropFront(), types, "carried argument");
  check.haveTypes(body.back()->operands(), types, "yielded value");
}

void SequentialLoop::addLoopBody(Builder& builder, Operation& op, Type variable,
                                 std::string_view terminator) {
  std::vector<Type> types = {variable};
  append(types, op.results().types());
  addBody(builder, op.region(), terminator, types);
}

BranchPoints Conditional::successors(Operation& op, BranchPoint from) const {
  if (!from.isParent()) return {BranchPoint::parent()};
  return {BranchPoint::of(op.region(0)),
          op.region(1).empty() ? BranchPoint::parent() : BranchPoint::of(op.region(1))};
}

BranchPoints Conditional::feasibleSuccessors(Operation& op, BranchPoint from) const {
  BranchPoints targets = successors(op, from);
  if (!from.isParent()) return targets;
  if (std::optional<bool> holds = knownCondition(op)) return {targets[*holds ? 0 : 1]};
  return targets;
}

void Conditional::parseBranches(OpParser& parser, OpState& state, std::string_view terminator) {
  state.resultTypes = parser.parseOptionalArrowTypes();
  parseBody(parser, state, terminator);
  if (parser.accept("else"))
    parseBody(parser, state, terminator);
  else
    state.addRegion();
  parser.parseOptionalAttrDict(state);
}

void Conditional::printBranches(Operation& op, OpPrinter& printer) {
  printBody(printer, op.region(0));
  if (!op.region(1).empty()) printBody(printer << " else", op.region(1));
}

void Conditional::verifyBranches(Operation& op, std::string_view terminator, OpVerifier& check) {
  verifyYieldsResults(op.region(0), terminator, check);
  if (op.region(1).empty())
    check.that(op.numResults() == 0, "has results, so it needs an `else` region");
  else
    verifyYieldsResults(op.region(1), terminator, check);
}

void Conditional::addBranches(Builder& builder, Operation& op, std::string_view terminator,
                              bool withElse) {
  addBody(builder, op.region(0), terminator);
  if (withElse || op.numResults() > 0) addBody(builder, op.region(1), terminator);
}

}  // namespace minir
