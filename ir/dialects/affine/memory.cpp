// Loads, stores and DMAs whose subscripts are affine.
//
//   %x = affine.load %A[%i + 1, symbol(%n)] : memref<8x8xf32>
//   affine.store %x, %B[%i] : memref<8xf32>
//   affine.dma_start %A[%i, 0], %B[0], %tag[0], %count
//       : memref<8x8xf32>, memref<8xf32>, memref<1xi32>
//   affine.dma_wait %tag[0], %count : memref<1xi32>
//
// Among the operands, each buffer is followed by the operands of its map.
#include <array>

#include "ir/dialects/affine/operands.h"

namespace minir {
namespace {

/// `%buffer[subscripts]` as it is read, ahead of the buffer's type.
struct WrittenAffineAccess {
  explicit WrittenAffineAccess(OpParser& parser)
      : buffer(parser.parseOperand()), map(parser.parseAffineMapOfOperands("[", "]", operands)) {}

  void resolve(OpParser& parser, MemRefType type, OpState& state) const {
    parser.resolve(buffer, type, state);
    parser.resolve(operands, parser.context().indexType(), state);
  }

  OperandName buffer;
  SmallVector<OperandName> operands;
  AffineMap map;
};

Subscripted subscriptedAt(const Operation& op, unsigned position, AffineMap map) {
  return {op.operand(position), map, op.operands().slice(position + 1, map.numInputs()), position};
}

void printSubscripted(OpPrinter& printer, const Subscripted& access) {
  printer << access.buffer << '[';
  printer.printAffineMapOfOperands(access.map, access.operands);
  printer << ']';
}

/// Returns the type of the elements.
Type verifySubscriptCount(Value* buffer, AffineMap map, OpVerifier& check) {
  auto type = check.typeOf<MemRefType>(buffer, "a memref");
  check.that(type.hasRank(), "needs a memref with a rank, not `{}`", type);
  if (map.numResults() != type.rank())
    check.fail("has {} for `{}`", counted(map.numResults(), "subscript"), type);
  return type.elementType();
}

/// A load, whose buffer is its first operand, or a store, which has the stored value before that.
template <class Handle, EffectKind Kind>
struct AffineElementDef final : OpDef<Handle>, AffineAccess, MemoryEffects {
  static constexpr bool kIsStore = Kind == EffectKind::Write;

  OpSpec spec() const override {
    return {.summary = kIsStore ? "Writes the element at affine subscripts."
                                : "Reads the element at affine subscripts.",
            .operands = atLeast(kIsStore ? 2 : 1),
            .results = kIsStore ? 0 : 1,
            .properties = {requiredProperty("map", NodeKind::AffineMap)}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName stored;
    if (kIsStore) {
      stored = parser.parseOperand();
      parser.expect(",");
    }
    WrittenAffineAccess written(parser);
    state.properties[Handle::kMap] = written.map;
    parser.parseOptionalAttrDict(state);
    auto type = parser.parseColonType<MemRefType>("a memref");
    if (kIsStore)
      parser.resolve(stored, type.elementType(), state);
    else
      state.resultTypes.push_back(type.elementType());
    written.resolve(parser, type, state);
  }

  void print(Handle handle, OpPrinter& printer) const override {
    if (kIsStore) printer << ' ' << handle->operand(0) << ',';
    printSubscripted(printer << ' ', access(*handle, 0));
    printOtherAttrs(printer, *handle);
    printer << " : " << handle.buffer()->type();
  }

  void verify(Handle handle, OpVerifier& check) const override {
    Type element = verifySubscriptCount(handle.buffer(), handle.map(), check);
    Type moved = kIsStore ? handle->operand(0)->type() : handle->result()->type();
    check.that(moved == element, "moves `{}`, but the elements are `{}`", moved, element);
    verifyMapOperands(*handle, handle.map(), handle.mapOperands(), check);
  }

  Subscripted access(Operation& op, unsigned) const override {
    return subscriptedAt(op, kIsStore ? 1 : 0, this->view(op).map());
  }
  std::string_view mapName(unsigned) const override { return "map"; }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({Kind, this->view(op).buffer()});
  }
};

constexpr std::array<std::string_view, 3> kDmaMapNames = {"src_map", "dst_map", "tag_map"};

/// The start of a DMA, with three accesses, or the wait for one, with only the last of them. As in
/// MLIR, their maps are plain attributes and not properties.
template <class Handle, unsigned NumAccesses>
struct AffineDmaDef final : OpDef<Handle>, AffineAccess, MemoryEffects {
  static constexpr bool kIsStart = NumAccesses > 1;

  OpSpec spec() const override {
    return {.summary = kIsStart ? "Starts to copy elements between buffers, at affine subscripts."
                                : "Waits for the copy that has a tag, at affine subscripts.",
            .operands = atLeast(NumAccesses + 1)};
  }

  void parse(OpParser& parser, OpState& state) const override {
    std::vector<WrittenAffineAccess> accesses;
    for (unsigned i = 0; i < NumAccesses; ++i) {
      AffineMap map = accesses.emplace_back(parser).map;
      state.attrs.push_back({StringAttr::get(parser.context(), mapName(i)), map});
      parser.expect(",");
    }
    SmallVector<OperandName> amounts = {parser.parseOperand()};
    if (kIsStart && parser.accept(",")) append(amounts, parser.parseOperandList());
    for (unsigned i = 0; i < NumAccesses; ++i) {
      parser.expect(i == 0 ? ":" : ",");
      accesses[i].resolve(parser, parser.parseTypeAs<MemRefType>("a memref"), state);
    }
    parser.resolve(amounts, parser.context().indexType(), state);
  }

  void print(Handle dma, OpPrinter& printer) const override {
    for (unsigned i = 0; i < NumAccesses; ++i) {
      printSubscripted(printer << ' ', access(*dma, i));
      printer << ',';
    }
    printer << ' ' << dma->operands().dropFront(operandsBefore(*dma, NumAccesses));
    for (unsigned i = 0; i < NumAccesses; ++i)
      printer << (i == 0 ? " : " : ", ") << access(*dma, i).buffer->type();
  }

  void verify(Handle dma, OpVerifier& check) const override {
    for (unsigned i = 0; i < NumAccesses; ++i)
      check.that(static_cast<bool>(mapOf(*dma, i)), "needs the affine map `{}`", mapName(i));
    int64_t amounts = int64_t{dma->numOperands()} - operandsBefore(*dma, NumAccesses);
    check.that(amounts == 1 || (kIsStart && amounts == 3), "needs a count after its tag{}",
               kIsStart ? ", and then no operands or two that give a stride" : ", and no more");
    check.areIndices(dma->operands().takeBack(amounts));
    for (unsigned i = 0; i < NumAccesses; ++i) {
      Subscripted subscripted = access(*dma, i);
      verifySubscriptCount(subscripted.buffer, subscripted.map, check);
      // Unlike a load, a DMA may have a dimension in the place of a symbol.
      verifyDims(*dma, subscripted.operands, check);
    }
  }

  AffineMap mapOf(const Operation& op, unsigned index) const {
    return op.attr(mapName(index)).template as<AffineMap>();
  }
  unsigned operandsBefore(const Operation& op, unsigned index) const {
    unsigned count = 0;
    for (unsigned i = 0; i < index; ++i) count += 1 + mapOf(op, i).numInputs();
    return count;
  }

  unsigned numAccesses() const override { return NumAccesses; }
  Subscripted access(Operation& op, unsigned index) const override {
    return subscriptedAt(op, operandsBefore(op, index), mapOf(op, index));
  }
  std::string_view mapName(unsigned index) const override {
    return kDmaMapNames[kDmaMapNames.size() - NumAccesses + index];
  }

  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    if (kIsStart) {
      effects.push_back({EffectKind::Read, access(op, 0).buffer});
      effects.push_back({EffectKind::Write, access(op, 1).buffer});
    }
    Value* tag = access(op, NumAccesses - 1).buffer;
    effects.push_back({EffectKind::Read, tag});
    effects.push_back({EffectKind::Write, tag});
    if (kIsStart) return;
    // The copy may happen as late as the wait, which does not say between which buffers.
    effects.push_back({EffectKind::Read, nullptr});
    effects.push_back({EffectKind::Write, nullptr});
  }
};

}  // namespace

AffineLoadOp AffineLoadOp::create(Builder& builder, Value* buffer, const AppliedMap& subscripts) {
  return builder.create<AffineLoadOp>({.operands = concatenate({{buffer}, subscripts.operands}),
                                       .resultTypes = {buffer->type().elementTypeOrSelf()},
                                       .properties = {subscripts.map}});
}

AffineStoreOp AffineStoreOp::create(Builder& builder, Value* value, Value* buffer,
                                    const AppliedMap& subscripts) {
  return builder.create<AffineStoreOp>(
      {.operands = concatenate({{value, buffer}, subscripts.operands}),
       .properties = {subscripts.map}});
}

AffineDmaStartOp AffineDmaStartOp::create(Builder& builder, Value* source,
                                          const AppliedMap& sourceStart, Value* destination,
                                          const AppliedMap& destinationStart, Value* tag,
                                          const AppliedMap& tagElement, Value* count,
                                          ValueRange stride) {
  SmallVector<Value*> operands =
      concatenate({{source}, sourceStart.operands, {destination}, destinationStart.operands});
  append(operands, concatenate({{tag}, tagElement.operands, {count}, stride}));
  auto dma = builder.create<AffineDmaStartOp>({.operands = operands});
  dma->setAttr(kDmaMapNames[0], sourceStart.map);
  dma->setAttr(kDmaMapNames[1], destinationStart.map);
  dma->setAttr(kDmaMapNames[2], tagElement.map);
  return dma;
}

AffineDmaWaitOp AffineDmaWaitOp::create(Builder& builder, Value* tag, const AppliedMap& tagElement,
                                        Value* count) {
  auto wait = builder.create<AffineDmaWaitOp>(
      {.operands = concatenate({{tag}, tagElement.operands, {count}})});
  wait->setAttr(kDmaMapNames[2], tagElement.map);
  return wait;
}

void registerAffineMemoryOps(OpRegistry& registry) {
  registry.add<AffineElementDef<AffineLoadOp, EffectKind::Read>>();
  registry.add<AffineElementDef<AffineStoreOp, EffectKind::Write>>();
  registry.add<AffineDmaDef<AffineDmaStartOp, 3>>();
  registry.add<AffineDmaDef<AffineDmaWaitOp, 1>>();
}

}  // namespace minir
