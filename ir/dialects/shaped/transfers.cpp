// Copies that run in the background (direct memory access).
//
//   memref.dma_start %from[%i], %to[%j], %count, %tag[%c0]
//       : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
//   memref.dma_wait %tag[%c0], %count : memref<1xi32>
//
// The operands of a start are one flat list: the rank of each buffer says how many indices follow.
#include <algorithm>
#include <utility>

#include "ir/dialects/memref.h"
#include "ir/dialects/shaped/definitions.h"
#include "ir/interfaces/side_effects.h"

namespace minir {
namespace {

IndexedBuffer indexedBufferAt(const Operation& op, size_t position) {
  Value* buffer = op.operands()[position];
  return {buffer, op.operands().slice(position + 1, shapedTypeOf(buffer).rank())};
}

size_t operandCount(IndexedBuffer access) { return 1 + access.indices.size(); }

void appendIndexedBuffer(std::vector<Value*>& operands, IndexedBuffer access) {
  operands.push_back(access.buffer);
  append(operands, access.indices);
}

/// `%buffer[%i, %j]`. Also returns how many indices there are.
std::pair<UntypedOperand, size_t> parseIndexedBuffer(OpParser& parser, OpState& state) {
  UntypedOperand buffer(parser, state);
  size_t before = state.operands.size();
  parseIndices(parser, state);
  return {buffer, state.operands.size() - before};
}

/// The count is checked here, because the flat list forgets where the brackets were.
void parseIndexedBufferType(OpParser& parser, std::pair<UntypedOperand, size_t> access) {
  Location loc = parser.location();
  auto type = parser.parseTypeAs<MemRefType>("a memref");
  if (type.rank() != access.second)
    fail(loc, "`{}` needs {}, but has {}", type, counted(type.rank(), "index", "indices"),
         access.second);
  access.first.resolve(type);
}

void printIndexedBuffer(OpPrinter& printer, IndexedBuffer access) {
  printer << ' ' << access.buffer << '[' << access.indices << ']';
}

/// Checks the buffer and indices at the front of `operands`, and returns the operands after them.
ValueRange verifyIndexedBuffer(ValueRange operands, std::string_view role,
                               const OpVerifier& check) {
  check.that(!operands.empty(), "has no {} buffer", role);
  ShapedType type = kMemRefs.rankedTypeOf(operands.front(), check);
  size_t count = std::min<size_t>(type.rank(), operands.size() - 1);
  verifySubscripts(type, operands.slice(1, count), check);
  return operands.dropFront(1 + count);
}

struct DmaStartDef final : OpDef<DmaStartOp>, MemoryEffects {
  OpSpec spec() const override {
    return {.summary = "Starts to copy elements in the background.", .operands = atLeast(4)};
  }

  void parse(OpParser& parser, OpState& state) const override {
    Type index = parser.context().indexType();
    auto source = parseIndexedBuffer(parser, state);
    parser.expect(",");
    auto target = parseIndexedBuffer(parser, state);
    parser.expect(",");
    parser.resolve(parser.parseOperand(), index, state);
    parser.expect(",");
    auto tag = parseIndexedBuffer(parser, state);
    while (parser.accept(",")) parser.resolve(parser.parseOperand(), index, state);
    parser.parseOptionalAttrDict(state);
    std::string_view separator = ":";
    for (const auto& access : {source, target, tag}) {
      parser.expect(std::exchange(separator, ","));
      parseIndexedBufferType(parser, access);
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

struct DmaWaitDef final : OpDef<DmaWaitOp>, MemoryEffects {
  OpSpec spec() const override {
    return {.summary = "Waits for a copy to end.", .operands = atLeast(2)};
  }

  void parse(OpParser& parser, OpState& state) const override {
    auto tag = parseIndexedBuffer(parser, state);
    parser.expect(",");
    parser.resolve(parser.parseOperand(), parser.context().indexType(), state);
    parser.parseOptionalAttrDict(state);
    parser.expect(":");
    parseIndexedBufferType(parser, tag);
  }
  void print(DmaWaitOp wait, OpPrinter& printer) const override {
    printIndexedBuffer(printer, wait.tag());
    printer << ", " << wait.numElements();
    printer.printAttrDict(*wait);
    printer << " : " << wait.tag().buffer->type();
  }
  void verify(DmaWaitOp wait, OpVerifier& check) const override {
    verifySubscripts(kMemRefs.rankedTypeOf(wait.tag().buffer, check), wait.tag().indices, check);
    check.areIndices({wait.numElements()});
  }

  // The copy goes on until here, in buffers that this op does not name. No access may cross it.
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    for (Value* buffer : {view(op).tag().buffer, static_cast<Value*>(nullptr)}) {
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
  std::vector<Value*> operands;
  appendIndexedBuffer(operands, source);
  appendIndexedBuffer(operands, target);
  operands.push_back(numElements);
  appendIndexedBuffer(operands, tag);
  append(operands, strides);
  return builder.create<DmaStartOp>({.operands = operands});
}

DmaWaitOp DmaWaitOp::create(Builder& builder, IndexedBuffer tag, Value* numElements) {
  std::vector<Value*> operands;
  appendIndexedBuffer(operands, tag);
  operands.push_back(numElements);
  return builder.create<DmaWaitOp>({.operands = operands});
}

void registerTransferOps(OpRegistry& registry) {
  registry.add<DmaStartDef>();
  registry.add<DmaWaitDef>();
}

}  // namespace minir
