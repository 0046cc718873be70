// Branches between blocks, and assertions.
//
//   cf.assert %ok, "message"
//   cf.cond_br %condition weights([3, 1]), ^then(%x : i32), ^else
#include "ir/dialects/cf.h"

#include "ir/dialects/definitions.h"

namespace minir {
namespace {

/// `^block` or `^block(%a, %b : t, u)`
void parseBranchTarget(OpParser& parser, OpState& state) {
  state.successors.push_back(parser.parseSuccessor());
  parseParenthesizedOperands(parser, state);
}

void printBranchTarget(OpPrinter& printer, const Block* target, ValueRange arguments) {
  printer << target;
  printParenthesizedOperands(printer, arguments);
}

struct BranchDef final : OpDef<BranchOp>, Branch {
  OpSpec spec() const override {
    return {.summary = "Jumps to a block, with values for its arguments.",
            .operands = atLeast(0),
            .successors = 1,
            .traits = Trait::Terminator | Trait::Pure};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseBranchTarget(parser, state);
    parser.parseOptionalAttrDict(state);
  }

  void print(BranchOp branch, OpPrinter& printer) const override {
    printBranchTarget(printer << ' ', branch.target(), branch.arguments());
    printer.printAttrDict(*branch);
  }

  UseRange successorOperands(Operation& op, unsigned) const override { return op.uses(); }
  void setSuccessorOperands(Operation& op, unsigned, ValueRange values) const override {
    op.setOperands(values);
  }
};

struct CondBranchDef final : OpDef<CondBranchOp>, Branch {
  OpSpec spec() const override {
    return {.summary = "Jumps to one of two blocks, as a condition says.",
            .operands = atLeast(1),
            .successors = 2,
            .traits = Trait::Terminator | Trait::Pure,
            .properties = {optionalProperty("branch_weights", NodeKind::DenseArrayAttr)},
            .segments = 3};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseCondition(parser, state);
    state.endSegment();
    if (parser.accept("weights")) state.properties[CondBranchOp::kBranchWeights] = weights(parser);
    for (int target = 0; target < 2; ++target) {
      parser.expect(",");
      parseBranchTarget(parser, state);
      state.endSegment();
    }
    parser.parseOptionalAttrDict(state);
  }

  static Attr weights(OpParser& parser) {
    std::vector<int64_t> weights;
    parser.expect("(");
    parser.parseList("[", "]", [&] {
      Location loc = parser.location();
      weights.push_back(parser.parseInteger());
      if (!std::in_range<int32_t>(weights.back())) fail(loc, "a weight has to fit in 32 bits");
    });
    parser.expect(")");
    return DenseArrayAttr::getI32(parser.context(), weights);
  }

  void print(CondBranchOp branch, OpPrinter& printer) const override {
    printer << ' ' << branch.condition();
    if (auto weights = branch->property(CondBranchOp::kBranchWeights).as<DenseArrayAttr>())
      printer << " weights([" << joined(weights.values()) << "])";
    printBranchTarget(printer << ", ", branch.trueTarget(), branch.trueArguments());
    printBranchTarget(printer << ", ", branch.falseTarget(), branch.falseArguments());
    printer.printAttrDict(*branch, {"branch_weights"});
  }

  void verify(CondBranchOp branch, OpVerifier& check) const override {
    check.that(branch->segment(0).size() == 1, "needs exactly one condition");
    verifyCondition(branch.condition(), check);
    auto weights = branch->property(CondBranchOp::kBranchWeights).as<DenseArrayAttr>();
    if (!weights) return;
    check.that(weights.elementType().isSignlessInteger(32), "needs weights of type `i32`");
    Span<int64_t> values = weights.values();
    if (values.empty()) return;
    check.that(values.size() == 2, "needs 2 weights, not {}", values.size());
    check.that(values[0] != 0 || values[1] != 0, "needs a weight that is not 0");
  }

  UseRange successorOperands(Operation& op, unsigned successor) const override {
    return op.segment(successor + 1);
  }
  void setSuccessorOperands(Operation& op, unsigned successor, ValueRange values) const override {
    op.setSegment(successor + 1, values);
  }
};

struct AssertDef final : RowDef, MemoryEffects {
  // Stopping is defined behaviour, and may guard any access. Counting it as a write to all memory
  // keeps the op alive, and keeps accesses on their side of it.
  void appendEffects(Operation&, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Write, nullptr});
  }
};

}  // namespace

BranchOp BranchOp::create(Builder& builder, Block* target, ValueRange arguments) {
  return builder.create<BranchOp>({.operands = arguments, .successors = {target}});
}

void registerCfOps(OpRegistry& registry) {
  registry.add<BranchDef>();
  registry.add<CondBranchDef>();
  addRow<AssertOp, AssertDef>(
      registry, {.summary = "Stops the program with a message unless a condition holds.",
                 .pattern = "op %condition, $msg<attrs>",
                 .properties = {requiredProperty("msg", NodeKind::StringAttr)}});
}

}  // namespace minir
