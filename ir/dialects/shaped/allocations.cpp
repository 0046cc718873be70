// Where buffers begin and end.
//
//   %heap = memref.alloc(%n) : memref<?xf32>       lives until `memref.dealloc %heap`
//   memref.alloca_scope {
//     %stack = memref.alloca() : memref<4xf32>     lives until the scope, or function, ends
//   }
#include <string>

#include "ir/dialects/memref.h"
#include "ir/dialects/shaped/definitions.h"
#include "ir/interfaces/buffer_origin.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/shaped.h"
#include "ir/interfaces/side_effects.h"

namespace minir {
namespace {

/// An unknown op may be another dialect's function.
bool mayBeInAllocationScope(const Operation& op) {
  for (Operation* parent = op.parentOp(); parent; parent = parent->parentOp())
    if (parent->has(Trait::AllocationScope) || !parent->isKnown()) return true;
  return false;
}

struct AllocDef : OpDefinition, Allocation, MemoryEffects, SizedResult {
  explicit AllocDef(bool onStack) : onStack(onStack) {}
  bool onStack;

  OpSpec spec() const override {
    return {.summary = onStack ? "A new buffer on the stack." : "A new buffer on the heap.",
            .operands = atLeast(0),
            .results = 1,
            .properties = {optionalProperty("alignment", NodeKind::IntegerAttr)},
            .segments = 2};
  }
  std::string suggestName(Operation&, const Value&) const override {
    return onStack ? "alloca" : "alloc";
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseIndices(parser, state, "(", ")");
    state.endSegment();
    if (parser.at("[")) parseIndices(parser, state);
    state.endSegment();
    parser.parseOptionalAttrDict(state);
    state.resultTypes.push_back(kMemRefs.parseColonType(parser));
  }
  void printOp(Operation& op, OpPrinter& printer) const override {
    AllocHandle alloc{{&op}};
    printer << '(' << alloc.dynamicSizes() << ')';
    if (!alloc.symbols().empty()) printer << '[' << alloc.symbols() << ']';
    printer.printAttrDict(op);
    printer << " : " << alloc.type();
  }
  void verifyOp(Operation& op, OpVerifier& check) const override {
    AllocHandle alloc{{&op}};
    verifyDynamicSizes(kMemRefs.rankedTypeOf(op.result(), check), alloc.dynamicSizes(), check);
    if (unsigned needed = alloc.type().numLayoutSymbols(); alloc.symbols().size() != needed)
      check.fail("needs {} for the layout of `{}`, but has {}", counted(needed, "symbol"),
                 alloc.type(), alloc.symbols().size());
    check.areIndices(alloc.symbols());
    verifyAlignment(alloc.alignment(), check);
    check.that(!onStack || mayBeInAllocationScope(op),
               "needs a function or `memref.alloca_scope` around it, to release the buffer");
  }

  bool isOnStack(Operation&) const override { return onStack; }
  ValueRange dynamicSizes(Operation& op) const override { return op.segment(0); }
  std::optional<MixedIndex> dynamicSize(Operation& op, unsigned dim) const override {
    return op.operand(shapedTypeOf(op.result()).dynamicDimIndex(dim));
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Allocate, op.result()});
  }
};

struct DeallocDef final : OpDef<DeallocOp>, MemoryEffects {
  OpSpec spec() const override { return {.summary = "Frees a buffer on the heap.", .operands = 1}; }

  void parse(OpParser& parser, OpState& state) const override {
    UntypedOperand buffer(parser, state);
    parser.parseOptionalAttrDict(state);
    buffer.resolve(kMemRefs.parseColonType(parser));
  }
  void print(DeallocOp dealloc, OpPrinter& printer) const override {
    printer << ' ' << dealloc.buffer();
    printer.printAttrDict(*dealloc);
    printer << " : " << dealloc.buffer()->type();
  }
  void verify(DeallocOp dealloc, OpVerifier& check) const override {
    kMemRefs.typeOf(dealloc.buffer(), check);
  }
  void appendEffects(Operation& op, std::vector<Effect>& effects) const override {
    effects.push_back({EffectKind::Free, view(op).buffer()});
  }
};

struct AllocaScopeDef final : OpDef<AllocaScopeOp>, RegionBranch {
  OpSpec spec() const override {
    return {.summary = "Runs its body once, then releases the stack buffers made in it.",
            .results = atLeast(0),
            .regions = 1,
            .traits = Trait::AllocationScope | Trait::SingleBlock | Trait::RecursiveEffects |
                      Trait::Pure};
  }

  void parse(OpParser& parser, OpState& state) const override {
    state.resultTypes = parser.parseOptionalArrowTypes();
    Region& body = state.addRegion();
    parser.parseRegion(body);
    parser.ensureTerminator(body, AllocaScopeReturnOp::kName, state.loc);
    parser.parseOptionalAttrDict(state);
  }
  void print(AllocaScopeOp scope, OpPrinter& printer) const override {
    printer << ' ';
    if (scope->numResults() > 0) {
      printer << " -> (";
      printer.printTypesOf(scope->results());
      printer << ')';
    }
    printer << ' ';
    printer.printRegion(scope->region(), {.entryArguments = false, .terminators = false});
    printer.printAttrDict(*scope);
  }
  void verify(AllocaScopeOp scope, OpVerifier& check) const override {
    check.singleBlock(scope->region(), AllocaScopeReturnOp::kName);
  }

  std::vector<BranchPoint> successors(Operation& op, BranchPoint from) const override {
    return {from.isParent() ? BranchPoint::of(op.region()) : BranchPoint::parent()};
  }
};

struct AllocaScopeReturnDef final : OpDef<AllocaScopeReturnOp> {
  OpSpec spec() const override {
    return {.summary = "Ends a `memref.alloca_scope`, and gives it its results.",
            .operands = atLeast(0),
            .traits = Trait::Terminator | Trait::Pure,
            .parents = {AllocaScopeOp::kName}};
  }

  void parse(OpParser& parser, OpState& state) const override {
    parser.parseOptionalAttrDict(state);
    parser.parseOptionalTypedOperands(state);
  }
  void print(AllocaScopeReturnOp exit, OpPrinter& printer) const override {
    printer.printAttrDict(*exit);
    printer.printOptionalTypedOperands(exit->operands());
  }
};

template <class Handle>
Handle createAllocation(Builder& builder, MemRefType type, ValueRange dynamicSizes,
                        ValueRange symbols, Attr alignment) {
  std::vector<Value*> operands = toVector(dynamicSizes);
  append(operands, symbols);
  return builder.create<Handle>({.operands = operands,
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
  registry.add<Twin<AllocOp, AllocDef>>(/*onStack=*/false);
  registry.add<Twin<AllocaOp, AllocDef>>(/*onStack=*/true);
  registry.add<DeallocDef>();
  registry.add<AllocaScopeDef>();
  registry.add<AllocaScopeReturnDef>();
}

}  // namespace minir
