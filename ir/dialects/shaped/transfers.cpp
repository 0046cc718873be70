// Copies that run in the background (direct memory access).
//
//   memref.dma_start %from[%i], %to[%j], %count, %tag[%c0]
//       : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
//   memref.dma_wait %tag[%c0], %count : memref<1xi32>
//
// The operands of a start are one flat list: the rank of each buffer says how many indices follow.
#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

IndexedBuffer indexedBufferAt(const Operation& op, size_t position) {
  Value* buffer = op.operands()[position];
  return {buffer, op.operands().slice(position + 1, shapedTypeOf(buffer).rank())};
}

size_t operandCount(IndexedBuffer access) { return 1 + access.indices.size(); }

/// `%buffer[%i, %j]` as it is read. It holds a place among the operands until its type is known.
struct WrittenIndexedBuffer {
  WrittenIndexedBuffer(OpParser& parser, OpState& state)
      : name(parser.parseOperand()), position(state.operands.size()) {
    state.operands.push_back(nullptr);
    numIndices = parseIndices(parser, state, "[", "]");
  }

  /// The count is checked here, because the flat list forgets where the brackets were.
  void parseType(OpParser& parser, OpState& state) const {
    Location loc = parser.location();
    auto type = parser.parseTypeAs<MemRefType>("a memref");
    if (type.rank() != numIndices)
      fail(loc, "`{}` needs {}, but has {}", type, counted(type.rank(), "index", "indices"),
           numIndices);
    state.operands[position] = parser.resolve(name, type);
  }

  OperandName name;
  size_t position;
  unsigned numIndices = 0;
};

void printIndexedBuffer(OpPrinter& printer, IndexedBuffer access) {
  printer << ' ' << access.buffer << '[' << access.indices << ']';
}

/// Checks the buffer and indices at the front of `operands`, and returns the operands after them.
ValueRange verifyIndexedBuffer(ValueRange operands, std::string_view role,
                               const OpVerifier& check) {
  check.that(!operands.empty(), "has no {} buffer", role);
  auto type = check.typeOf<MemRefType>(operands.front(), "a memref");
  size_t count = std::min<size_t>(type.rank(), operands.size() - 1);
  verifySubscripts(operands.front(), operands.slice(1, count), check);
  check.areIndices(operands.slice(1, count));
  return operands.dropFront(1 + count);
}

struct DmaStartDef final : OpDef<DmaStartOp>, MemoryEffects {
  OpSpec spec() const override {
    return {.summary = "Starts to copy elements in the background.", .operands = atLeast(4)};
  }

  void parse(OpParser& parser, OpState& state) const override {
    WrittenIndexedBuffer source(parser, state);
    parser.expect(",");
    WrittenIndexedBuffer target(parser, state);
    parser.expect(",");
    parseIndex(parser, state);
    parser.expect(",");
    WrittenIndexedBuffer tag(parser, state);
    while (parser.accept(",")) parseIndex(parser, state);
    parser.parseOptionalAttrDict(state);
    std::string_view separator = ":";
    for (const auto& access : {source, target, tag}) {
      parser.expect(std::exchange(separator, ","));
      access.parseType(parser, state);
    }
  }
  void print(DmaStartOp start, OpPrinter& printer) const override {
    printIndexedBuffer(printer, start.source());
    printIndexedBuffer(printer << ',', start.target());
    printIndexedBuffer(printer << ", " << start.numElements() << ',', start.tag());
    if (!start.strides().empty()) printer << ", " << start.strides();
    printer.printAttrDict(*start);
    printer << " : ";
    printer.printTypesOf({start.source().buffer, start.target().buffer, start.tag().buffer});
  }
  void verify(DmaStartOp start, OpVerifier& check) const override {
    ValueRange rest = verifyIndexedBuffer(start->operands(), "source", check);
    rest = verifyIndexedBuffer(rest, "target", check);
    check.that(!rest.empty(), "has no number of elements");
    check.areIndices(rest.takeFront(1));
    rest = verifyIndexedBuffer(rest.dropFront(), "tag", check);
    check.that(rest.empty() || rest.size() == 2,
               "needs a stride and a number of elements for each, or neither, after its tag");
    check.areIndices(rest);
  }

  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Read, view(op).source().buffer});
    effects.push_back({EffectKind::Write, view(op).target().buffer});
    effects.push_back({EffectKind::Write, view(op).tag().buffer});
  }
};

struct DmaWaitDef final : RowDef, MemoryEffects {
  void verify(Operation& op, OpVerifier& check) const override {
    verifySubscripts(op.operand(0), op.as<DmaWaitOp>().tag().indices, check);
  }

  // The copy goes on until here, in buffers that this op does not name. No access may cross it.
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    for (Value* buffer : {op.operand(0), static_cast<Value*>(nullptr)}) {
      effects.push_back({EffectKind::Read, buffer});
      effects.push_back({EffectKind::Write, buffer});
    }
  }
};

size_t numElementsPosition(DmaStartOp start) {
  return operandCount(start.source()) + operandCount(start.target());
}

}  // namespace

IndexedBuffer DmaStartOp::source() const { return indexedBufferAt(*op, 0); }
IndexedBuffer DmaStartOp::target() const { return indexedBufferAt(*op, operandCount(source())); }
Value* DmaStartOp::numElements() const { return op->operands()[numElementsPosition(*this)]; }
IndexedBuffer DmaStartOp::tag() const {
  return indexedBufferAt(*op, numElementsPosition(*this) + 1);
}
ValueRange DmaStartOp::strides() const {
  return op->operands().dropFront(numElementsPosition(*this) + 1 + operandCount(tag()));
}

DmaStartOp DmaStartOp::create(Builder& builder, IndexedBuffer source, IndexedBuffer target,
                              Value* numElements, IndexedBuffer tag, ValueRange strides) {
  auto flat = [](IndexedBuffer access) { return concatenate({{access.buffer}, access.indices}); };
  return builder.create<DmaStartOp>(
      {.operands = concatenate({flat(source), flat(target), {numElements}, flat(tag), strides})});
}

DmaWaitOp DmaWaitOp::create(Builder& builder, IndexedBuffer tag, Value* numElements) {
  return builder.create<DmaWaitOp>(
      {.operands = concatenate({{tag.buffer}, tag.indices, {numElements}})});
}

void registerTransferOps(OpRegistry& registry) {
  registry.add<DmaStartDef>();
  addRow<DmaWaitOp, DmaWaitDef>(registry,
                                {.summary = "Waits for a copy to end.",
                                 .pattern = "op %memref[%indices], %index<attrs> : <type>"});
}

}  // namespace minir
