#include "ir/dialects/control/region_ops.h"

namespace minir {

std::vector<Value*> concatenate(std::initializer_list<ValueRange> lists) {
  std::vector<Value*> values;
  for (ValueRange list : lists) append(values, list);
  return values;
}

void parseCondition(OpParser& parser, OpState& state) {
  parser.resolve(parser.parseOperand(), parser.context().boolType(), state);
}

void verifyCondition(const Value* condition, OpVerifier& check) {
  check.that(condition->type().isSignlessInteger(1), "needs a condition of type `i1`, not `{}`",
             condition->type());
}

void printParenthesizedOperands(OpPrinter& printer, ValueRange values) {
  if (values.empty()) return;
  printer << '(' << values << " : ";
  printer.printTypesOf(values);
  printer << ')';
}

void printResultTypeList(OpPrinter& printer, const Operation& op) {
  if (op.numResults() == 0) return;
  printer << " -> (";
  printer.printTypesOf(op.results());
  printer << ')';
}

std::vector<RegionArgument> parseInductionVariables(OpParser& parser) {
  std::vector<RegionArgument> variables;
  parser.parseList("(", ")", [&] {
    OperandName name = parser.parseOperand();
    variables.push_back(
        {name, parser.context().indexType(), parser.parseOptionalLocation(name.loc)});
  });
  return variables;
}

std::vector<OperandName> parseAssignments(OpParser& parser,
                                          std::vector<RegionArgument>& arguments) {
  std::vector<OperandName> inits;
  parser.parseList("(", ")", [&] {
    OperandName name = parser.parseOperand();
    arguments.push_back({name, Type(), parser.parseOptionalLocation(name.loc)});
    parser.expect("=");
    inits.push_back(parser.parseOperand());
  });
  return inits;
}

void resolveAssignments(OpParser& parser, OpState& state, std::vector<RegionArgument>& arguments,
                        Span<OperandName> inits, Span<Type> types) {
  if (inits.size() != types.size())
    fail(state.loc, "`{}` carries {} but lists {}", state.kind->name,
         counted(std::ssize(inits), "value"), counted(std::ssize(types), "type"));
  parser.resolve(inits, types, state);
  size_t first = arguments.size() - types.size();
  for (size_t i = 0; i < types.size(); ++i) arguments[first + i].type = types[i];
}

void printAssignments(OpPrinter& printer, ValueRange arguments, ValueRange inits) {
  printer << '(';
  printer.printList(arguments, [&](Value* argument) {
    printer << argument << " = " << inits[argument->index() - arguments.front()->index()];
  });
  printer << ')';
}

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

std::vector<BranchPoint> CountedLoop::successors(Operation& op, BranchPoint) const {
  return {BranchPoint::of(op.region()), BranchPoint::parent()};
}

std::vector<BranchPoint> CountedLoop::feasibleSuccessors(Operation& op, BranchPoint from) const {
  std::optional<uint64_t> trips = constantTripCount(op);
  if (!trips) return successors(op, from);
  if (from.isParent()) return {*trips == 0 ? BranchPoint::parent() : BranchPoint::of(op.region())};
  if (*trips <= 1) return {BranchPoint::parent()};
  return successors(op, from);
}

void SequentialLoop::parseCarried(OpParser& parser, OpState& state,
                                  std::vector<RegionArgument>& arguments) {
  if (!parser.accept("iter_args")) return;
  std::vector<OperandName> inits = parseAssignments(parser, arguments);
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

std::vector<BranchPoint> Conditional::successors(Operation& op, BranchPoint from) const {
  if (!from.isParent()) return {BranchPoint::parent()};
  return {BranchPoint::of(op.region(0)),
          op.region(1).empty() ? BranchPoint::parent() : BranchPoint::of(op.region(1))};
}

std::vector<BranchPoint> Conditional::feasibleSuccessors(Operation& op, BranchPoint from) const {
  std::vector<BranchPoint> targets = successors(op, from);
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
