// Where buffers begin and end.
//
//   %heap = memref.alloc(%n) : memref<?xf32>       lives until `memref.dealloc %heap`
//   memref.alloca_scope {
//     %stack = memref.alloca() : memref<4xf32>     lives until the scope, or function, ends
//   }
#include "ir/dialects/control/region_ops.h"
#include "ir/dialects/shaped/rules.h"

namespace minir {
namespace {

/// An unknown op may be another dialect's function.
bool mayBeInAllocationScope(const Operation& op) {
  for (Operation* parent = op.parentOp(); parent; parent = parent->parentOp())
    if (parent->has(Trait::AllocationScope) || !parent->isKnown()) return true;
  return false;
}

struct AllocDef final : RowDef, Allocation, MemoryEffects, SizedResult {
  void verify(Operation& op, OpVerifier& check) const override {
    AllocHandle alloc{{&op}};
    verifyDynamicSizes(op, alloc.dynamicSizes(), check);
    if (unsigned needed = alloc.type().numLayoutSymbols(); alloc.symbols().size() != needed)
      check.fail("needs {} for the layout of `{}`, but has {}", counted(needed, "symbol"),
                 alloc.type(), alloc.symbols().size());
    verifyAlignment(alloc.alignment(), check);
    check.that(!isOnStack(op) || mayBeInAllocationScope(op),
               "needs a function or `memref.alloca_scope` around it, to release the buffer");
  }

  bool isOnStack(Operation& op) const override { return op.is<AllocaOp>(); }
  ValueRange dynamicSizes(Operation& op) const override { return op.segment(0); }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    return op.operand(shapedTypeOf(op.result()).dynamicDimIndex(dim));
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Allocate, op.result()});
  }
};

struct DeallocDef final : RowDef, MemoryEffects {
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Free, op.operand(0)});
  }
};

struct AllocaScopeDef final : OpDef<AllocaScopeOp>, RunsOnce {
  OpSpec spec() const override {
    return {.summary = "Runs its body once, then releases the stack buffers made in it.",
            .results = atLeast(0),
            .regions = 1,
            .traits = Trait::AllocationScope | Trait::SingleBlock | Trait::RecursiveEffects |
                      Trait::Pure};
  }

  void parse(OpParser& parser, OpState& state) const override {
    state.resultTypes = parser.parseOptionalArrowTypes();
    parseBody(parser, state, AllocaScopeReturnOp::kName);
    parser.parseOptionalAttrDict(state);
  }
  void print(AllocaScopeOp scope, OpPrinter& printer) const override {
    printResultTypeList(printer << ' ', *scope);
    printBody(printer, scope->region());
    printer.printAttrDict(*scope);
  }
  void verify(AllocaScopeOp scope, OpVerifier& check) const override {
    check.singleBlock(scope->region(), AllocaScopeReturnOp::kName);
  }
};

struct AllocaScopeReturnDef final : YieldLikeDef<AllocaScopeReturnOp> {
  OpSpec spec() const override {
    return yieldSpec("Ends a `memref.alloca_scope`, and gives it its results.",
                     {AllocaScopeOp::kName});
  }
};

template <class Handle>
Handle createAllocation(Builder& builder, MemRefType type, ValueRange dynamicSizes,
                        ValueRange symbols, Attr alignment) {
  return builder.create<Handle>({.operands = concatenate({dynamicSizes, symbols}),
                                 .resultTypes = {type},
                                 .properties = {alignment},
                                 .segmentSizes = {std::ssize(dynamicSizes), std::ssize(symbols)}});
}

}  // namespace

AllocOp AllocOp::create(Builder& builder, MemRefType type, ValueRange dynamicSizes,
                        ValueRange symbols, Attr alignment) {
  return createAllocation<AllocOp>(builder, type, dynamicSizes, symbols, alignment);
}

AllocaOp AllocaOp::create(Builder& builder, MemRefType type, ValueRange dynamicSizes,
                          ValueRange symbols, Attr alignment) {
  return createAllocation<AllocaOp>(builder, type, dynamicSizes, symbols, alignment);
}

DeallocOp DeallocOp::create(Builder& builder, Value* buffer) {
  return builder.create<DeallocOp>({.operands = {buffer}});
}

void registerAllocationOps(OpRegistry& registry) {
  auto allocation = [](std::string_view summary, std::string_view resultName) {
    return OpRow{.summary = summary,
                 .pattern = "%memref = op(%indices){[%indices]}<attrs> : <type>",
                 .resultName = resultName,
                 .properties = {optionalProperty("alignment", NodeKind::IntegerAttr)}};
  };
  addRow<AllocOp, AllocDef>(registry, allocation("A new buffer on the heap.", "alloc"));
  addRow<AllocaOp, AllocDef>(registry, allocation("A new buffer on the stack.", "alloca"));
  addRow<DeallocOp, DeallocDef>(registry, {.summary = "Frees a buffer on the heap.",
                                           .pattern = "op %memref<attrs> : <type>"});
  registry.add<AllocaScopeDef>();
  registry.add<AllocaScopeReturnDef>();
}

}  // namespace minir
