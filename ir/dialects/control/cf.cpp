// Branches between blocks, and assertions.
//
//   cf.assert %ok, "message"
//   cf.cond_br %condition weights([3, 1]), ^then(%x : i32), ^else
//   cf.switch %n : i32, [default: ^other, 0: ^none, 1: ^one(%x : i32)]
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

struct SwitchDef final : OpDef<SwitchOp>, Branch {
  OpSpec spec() const override {
    return {.summary = "Jumps to the block of the first case that equals an integer.",
            .operands = atLeast(1),
            .successors = atLeast(1),
            .traits = Trait::Terminator | Trait::Pure,
            .properties = {optionalProperty("case_values", NodeKind::DenseElementsAttr),
                           requiredProperty("case_operand_segments", NodeKind::DenseArrayAttr)},
            .segments = 3};
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName selector = parser.parseOperand();
    auto type = parser.parseColonType<IntegerType>("an integer type");
    parser.resolve(selector, type, state);
    state.endSegment();
    for (std::string_view token : {",", "[", "default", ":"}) parser.expect(token);
    parseBranchTarget(parser, state);
    state.endSegment();
    std::vector<Attr> values;
    std::vector<int64_t> counts;
    while (parser.accept(",")) {
      values.push_back(parseCaseValue(parser, type));
      parser.expect(":");
      int64_t before = std::ssize(state.operands);
      parseBranchTarget(parser, state);
      counts.push_back(std::ssize(state.operands) - before);
    }
    state.endSegment();
    parser.expect("]");
    if (!values.empty())
      state.properties[SwitchOp::kCaseValues] =
          DenseElementsAttr::get(VectorType::get({std::ssize(values)}, type), values);
    state.properties[SwitchOp::kCaseOperandSegments] =
        DenseArrayAttr::getI32(parser.context(), counts);
    parser.parseOptionalAttrDict(state);
  }

  /// Signed or unsigned; the bits that the type has count.
  static Attr parseCaseValue(OpParser& parser, IntegerType type) {
    if (!parser.at(OpParser::Start::Integer)) parser.failExpected("an integer");
    if (type.width() > 64)
      fail(parser.location(), "constants wider than 64 bits are not supported");
    Attr number = parser.parseAttr(parser.context().i64Type());
    return IntegerAttr::get(type, number.as<IntegerAttr>().value());
  }

  void print(SwitchOp choice, OpPrinter& printer) const override {
    printer << ' ' << choice.selector() << " : " << choice.selector()->type() << ", [";
    for (unsigned successor = 0; successor <= choice.numCases(); ++successor) {
      if (successor > 0) printer << ',';
      printer.newline();
      printer << "  "
              << (successor == 0 ? "default"
                                 : std::to_string(choice.caseValue(successor - 1).zeroExtended()));
      printBranchTarget(printer << ": ", choice->successors()[successor],
                        choice.arguments(successor));
    }
    if (choice.numCases() > 0) printer.newline();
    printOtherAttrs(printer << ']', *choice);
  }

  void verify(SwitchOp choice, OpVerifier& check) const override {
    check.that(choice->segment(0).size() == 1, "needs exactly one selector");
    auto type = check.typeOf<IntegerType>(choice.selector(), "an integer");
    auto values = choice->property(SwitchOp::kCaseValues).as<DenseElementsAttr>();
    check.that(values ? values.type().numElements() == choice.numCases() &&
                            values.type().elementType() == type && type.width() <= 64
                      : choice.numCases() == 0,
               "needs a value of type `{}` for each of its {}", type,
               counted(choice.numCases(), "case"));
    auto counts = choice->property(SwitchOp::kCaseOperandSegments).as<DenseArrayAttr>();
    bool areCounts = counts.elementType().isSignlessInteger(32);
    int64_t total = 0;
    for (int64_t count : counts.values()) {
      areCounts &= count >= 0;
      total += areCounts ? count : 0;
    }
    check.that(areCounts && counts.values().size() == choice.numCases() &&
                   total == std::ssize(choice->segment(2)),
               "needs `case_operand_segments` to share out the operands of its cases");
  }

  UseRange successorOperands(Operation& op, unsigned successor) const override {
    return view(op).arguments(successor);
  }
  void setSuccessorOperands(Operation& op, unsigned successor, ValueRange values) const override {
    if (successor == 0) return op.setSegment(1, values);
    std::vector<Value*> operands;
    std::vector<int64_t> counts;
    for (unsigned index = 1; index <= view(op).numCases(); ++index) {
      ValueRange part = index == successor ? values : ValueRange(view(op).arguments(index));
      append(operands, part);
      counts.push_back(static_cast<int64_t>(part.size()));
    }
    op.setSegment(2, operands);
    op.setProperty(SwitchOp::kCaseOperandSegments, DenseArrayAttr::getI32(op.context(), counts));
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

UseRange SwitchOp::arguments(unsigned successor) const {
  if (successor == 0) return op->segment(1);
  Span<int64_t> counts = op->property(kCaseOperandSegments).numberParts();
  int64_t first = 0;
  for (int64_t count : counts.takeFront(successor - 1)) first += count;
  return op->segment(2).subspan(first, counts[successor - 1]);
}

void registerCfOps(OpRegistry& registry) {
  registry.add<BranchDef>();
  registry.add<CondBranchDef>();
  registry.add<SwitchDef>();
  addRow<AssertOp, AssertDef>(
      registry, {.summary = "Stops the program with a message unless a condition holds.",
                 .pattern = "op %condition, $msg<attrs>",
                 .properties = {requiredProperty("msg", NodeKind::StringAttr)}});
}

}  // namespace minir
