// The two prefetches, which differ only in their subscripts.
//
//   memref.prefetch %A[%i], read, locality<3>, data : memref<64xf32>
//   affine.prefetch %A[%i + 16], write, locality<0>, data : memref<64xf32>
//
// A prefetch touches no element, so it takes part in no dependence and lets no buffer escape.
#include "ir/dialects/prefetch.h"

#include <type_traits>

#include "ir/dialects/affine/operands.h"

namespace minir {
namespace {

template <class Handle>
struct PrefetchDef final : OpDef<Handle>, ShapeQuery {
  static constexpr bool kIsAffine = std::is_same_v<Handle, AffinePrefetchOp>;

  OpSpec spec() const override {
    OpSpec spec = {.summary = "Hints that an element will be needed soon.",
                   .operands = atLeast(1),
                   .traits = Trait::NoMemoryEffects,
                   .properties = {requiredProperty("isWrite", NodeKind::IntegerAttr),
                                  requiredProperty("localityHint", NodeKind::IntegerAttr),
                                  requiredProperty("isDataCache", NodeKind::IntegerAttr)}};
    if (kIsAffine) spec.properties.push_back(requiredProperty("map", NodeKind::AffineMap));
    return spec;
  }

  static Attr parseEither(OpParser& parser, std::string_view yes, std::string_view no) {
    parser.expect(",");
    bool isYes = parser.accept(yes);
    if (!isYes && !parser.accept(no)) parser.failExpected(fmt::format("`{}` or `{}`", yes, no));
    return IntegerAttr::getBool(parser.context(), isYes);
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName buffer = parser.parseOperand();
    SmallVector<OperandName> operands;
    if (kIsAffine)
      state.properties[Handle::kMap] = parser.parseAffineMapOfOperands("[", "]", operands);
    else
      operands = parser.parseOperandList("[", "]");
    state.properties[Handle::kIsWrite] = parseEither(parser, "write", "read");
    for (std::string_view token : {",", "locality", "<"}) parser.expect(token);
    state.properties[Handle::kLocalityHint] = parser.parseAttr(parser.context().i32Type());
    parser.expect(">");
    state.properties[Handle::kIsDataCache] = parseEither(parser, "data", "instr");
    parser.parseOptionalAttrDict(state);
    parser.resolve(buffer, parser.parseColonType<MemRefType>("a memref"), state);
    parser.resolve(operands, parser.context().indexType(), state);
  }

  void print(Handle hint, OpPrinter& printer) const override {
    printer << ' ' << hint.buffer() << '[';
    printer.printAffineMapOfOperands(hint.subscripts().map, hint->operands().dropFront());
    printer << "], " << (hint.isWrite() ? "write" : "read") << ", locality<" << hint.locality()
            << ">, " << (hint.isDataCache() ? "data" : "instr");
    printOtherAttrs(printer, *hint);
    printer << " : " << hint.buffer()->type();
  }

  void verify(Handle hint, OpVerifier& check) const override {
    auto type = check.typeOf<MemRefType>(hint.buffer(), "a memref");
    AppliedMap subscripts = hint.subscripts();
    check.that(type.hasRank() && subscripts.map.numResults() == type.rank(), "has {} for `{}`",
               counted(subscripts.map.numResults(), "subscript"), type);
    check.areIndices(subscripts.operands);
    if (kIsAffine) verifyMapOperands(*hint, subscripts.map, subscripts.operands, check);
    for (unsigned slot : {Handle::kIsWrite, Handle::kIsDataCache})
      check.that(hint->property(slot).type().isSignlessInteger(1), "needs true or false, not `{}`",
                 hint->property(slot));
    check.that(hint->property(Handle::kLocalityHint).type().isSignlessInteger(32) &&
                   hint.locality() >= 0 && hint.locality() <= 3,
               "needs a locality that is an `i32` from 0 to 3, not {}", hint.locality());
  }
};

}  // namespace

AppliedMap PrefetchHandle::subscripts() const {
  ValueRange operands = op->operands().dropFront();
  if (op->is<PrefetchOp>()) return AppliedMap::ofDims(op->context(), operands);
  return {op->property(kMap).as<AffineMap>(), toVector(operands)};
}

PrefetchOp PrefetchOp::create(Builder& builder, PrefetchHandle like, ValueRange indices) {
  return builder.create<PrefetchOp>({.operands = concatenate({{like.buffer()}, indices}),
                                     .properties = {like->properties().data(), size_t{kMap}}});
}

void registerPrefetchOps(OpRegistry& registry) {
  registry.add<PrefetchDef<PrefetchOp>>();
  registry.add<PrefetchDef<AffinePrefetchOp>>();
}

}  // namespace minir
