// The ops of `scf` that run at most one of their regions, once.
//
//   %r = scf.if %condition -> (i32) { scf.yield %a : i32 } else { scf.yield %b : i32 }
//   scf.index_switch %selector case 2 { ... } default { ... }
//   %r = scf.execute_region -> i32 { ... }
#include "ir/dialects/control/region_ops.h"
#include "ir/dialects/definitions.h"
#include "ir/dialects/scf.h"

namespace minir {
namespace {

struct YieldDef final : YieldLikeDef<YieldOp> {
  OpSpec spec() const override {
    return yieldSpec(
        "Ends a region, and passes values to the op around it.",
        {ForOp::kName, IfOp::kName, WhileOp::kName, ExecuteRegionOp::kName, IndexSwitchOp::kName});
  }
};

struct IfDef final : OpDef<IfOp>, Conditional {
  OpSpec spec() const override {
    return {.summary = "Runs one of two regions, as a condition says.",
            .operands = 1,
            .results = atLeast(0),
            .regions = 2,
            .traits = kRunsRegions | Trait::NeverTraps | Trait::SingleBlock};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseCondition(parser, state);
    parseBranches(parser, state, YieldOp::kName);
  }

  void print(IfOp branch, OpPrinter& printer) const override {
    printResultTypeList(printer << ' ' << branch.condition(), *branch);
    printBranches(*branch, printer);
    printer.printAttrDict(*branch);
  }

  void verify(IfOp branch, OpVerifier& check) const override {
    verifyCondition(branch.condition(), check);
    verifyBranches(*branch, YieldOp::kName, check);
  }

  std::optional<bool> knownCondition(Operation& op) const override {
    std::optional<int64_t> value = constantInteger(view(op).condition());
    return value ? std::optional(*value != 0) : std::nullopt;
  }
};

struct IndexSwitchDef final : OpDef<IndexSwitchOp>, RegionBranch {
  OpSpec spec() const override {
    return {.summary = "Runs the region whose case equals an index, or else its default region.",
            .operands = 1,
            .results = atLeast(0),
            .regions = atLeast(1),
            .traits = kRunsRegions | Trait::NeverTraps | Trait::SingleBlock,
            .properties = {requiredProperty("cases", NodeKind::DenseArrayAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseIndex(parser, state);
    parser.parseOptionalAttrDict(state);
    if (parser.accept("->")) state.resultTypes = parser.parseTypeList();
    std::vector<int64_t> cases;
    while (parser.accept("case")) {
      cases.push_back(parser.parseInteger());
      parser.parseRegion(state.addRegion());
    }
    state.properties[IndexSwitchOp::kCases] = DenseArrayAttr::getI64(parser.context(), cases);
    parser.expect("default");
    parseBody(parser, state, YieldOp::kName);
    // The default is written last, but is the op's first region.
    std::ranges::rotate(state.regions, state.regions.end() - 1);
  }

  void print(IndexSwitchOp branch, OpPrinter& printer) const override {
    printer << ' ' << branch.selector();
    printer.printAttrDict(*branch, {"cases"});
    if (branch->numResults() > 0) (printer << " -> ").printTypesOf(branch->results());
    printer << ' ';
    for (unsigned i = 0; i < branch.cases().size(); ++i) {
      printer.newline();
      printer << "case " << branch.cases()[i] << ' ';
      printer.printRegion(branch.caseRegion(i));
    }
    printer.newline();
    printBody(printer << "default", branch.defaultRegion());
  }

  void verify(IndexSwitchOp branch, OpVerifier& check) const override {
    check.areIndices(branch->operands());
    Type caseType = branch->property(IndexSwitchOp::kCases).as<DenseArrayAttr>().elementType();
    check.that(caseType.isSignlessInteger(64), "needs cases of type `i64`, not `{}`", caseType);
    std::vector<int64_t> cases = toVector(branch.cases());
    if (cases.size() + 1 != branch->numRegions())
      check.fail("has {} but {} for them", counted(std::ssize(cases), "case"),
                 counted(branch->numRegions() - 1, "region"));
    std::ranges::sort(cases);
    if (auto twice = std::ranges::adjacent_find(cases); twice != cases.end())
      check.fail("has the case {} twice", *twice);
    for (Region& region : branch->regions()) verifyYieldsResults(region, YieldOp::kName, check);
  }

  BranchPoints successors(Operation& op, BranchPoint from) const override {
    if (!from.isParent()) return {BranchPoint::parent()};
    BranchPoints targets;
    for (Region& region : op.regions()) targets.push_back(BranchPoint::of(region));
    return targets;
  }
  BranchPoints feasibleSuccessors(Operation& op, BranchPoint from) const override {
    std::optional<int64_t> selector = constantInteger(view(op).selector());
    if (from.isParent() && selector) return {BranchPoint::of(view(op).regionFor(*selector))};
    return successors(op, from);
  }
};

struct ExecuteRegionDef final : OpDef<ExecuteRegionOp>, RunsOnce, MayTrap {
  OpSpec spec() const override {
    return {.summary = "Runs a region, which may have several blocks, once.",
            .results = atLeast(0),
            .regions = 1,
            .traits = kRunsRegions,
            .properties = {optionalProperty("no_inline", NodeKind::UnitAttr)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    state.resultTypes = parser.parseOptionalArrowTypes();
    state.properties[ExecuteRegionOp::kNoInline] =
        flagAttr(parser.context(), parser.accept("no_inline"));
    parser.parseRegion(state.addRegion());
    parser.parseOptionalAttrDict(state);
  }

  void print(ExecuteRegionOp execute, OpPrinter& printer) const override {
    printer.printOptionalArrowTypes(execute->results().types());
    printer << (execute.isNoInline() ? " no_inline " : " ");
    printer.printRegion(execute.body());
    printer.printAttrDict(*execute, {"no_inline"});
  }

  void verify(ExecuteRegionOp execute, OpVerifier& check) const override {
    check.that(!execute.body().empty(), "needs at least one block");
    check.that(execute.body().arguments().empty(), "cannot have block arguments");
  }

  // Several blocks may form a loop that never ends.
  bool isAlwaysDefined(Operation& op) const override { return op.region().hasOneBlock(); }
};

}  // namespace

YieldOp YieldOp::create(Builder& builder, ValueRange values) {
  return builder.create<YieldOp>({.operands = values});
}

IfOp IfOp::create(Builder& builder, Value* condition, Span<Type> resultTypes, bool withElse) {
  auto branch =
      builder.create<IfOp>({.operands = {condition}, .resultTypes = resultTypes, .numRegions = 2});
  Conditional::addBranches(builder, *branch, YieldOp::kName, withElse);
  return branch;
}

Region& IndexSwitchOp::regionFor(int64_t value) const {
  for (unsigned i = 0; i < cases().size(); ++i)
    if (cases()[i] == value) return caseRegion(i);
  return defaultRegion();
}

void registerScfBranches(OpRegistry& registry) {
  registry.add<YieldDef>();
  registry.add<IfDef>();
  registry.add<IndexSwitchDef>();
  registry.add<ExecuteRegionDef>();
}

}  // namespace minir
