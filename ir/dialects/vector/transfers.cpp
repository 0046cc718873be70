// Transfers: loads and stores that may run along any dimensions of a memref or tensor.
//
//   %column = vector.transfer_read %A[%i, %j], %pad
//       {permutation_map = affine_map<(d0, d1) -> (d0)>} : memref<?x8xf32>, vector<4xf32>
//   %new = vector.transfer_write %column, %t[%k], %mask {in_bounds = [true]}
//       : vector<4xf32>, tensor<8xf32>
//
// Unless `in_bounds` promises that there are none, lanes past the end of their dimension are left
// out, like those that the mask turns off. A read fills them with its padding.
#include "ir/dialects/arith.h"
#include "ir/dialects/shaped/rules.h"
#include "ir/dialects/vector/definitions.h"

namespace minir {
namespace {

/// How many dimensions of the vector belong to one element.
unsigned rankOfElements(ShapedType source) {
  auto element = source.elementType().as<VectorType>();
  return element ? element.rank() : 0;
}

/// The bits in the last dimension of a vector, or in a number; 0 for any other type.
int64_t bitsInLastDim(Type type) {
  auto vector = type.as<VectorType>();
  Type lane = vector ? vector.elementType() : type;
  if (!lane.isIntegerOrIndex() && !lane.isFloat()) return 0;
  return staticProduct(lane.bitWidth(), vector && vector.rank() > 0 ? vector.shape().back() : 1);
}

/// What is wrong with a permutation map; "" if nothing is.
std::string faultOfPermutation(AffineMap map, ShapedType source, VectorType vector) {
  int64_t numAxes = int64_t{vector.rank()} - rankOfElements(source);
  if (numAxes < 0) return fmt::format("cannot make `{}` of `{}`", vector, source.elementType());
  if (map.numDims() != source.rank() || map.numSymbols() > 0 || map.numResults() != numAxes)
    return fmt::format("needs a `permutation_map` from {} to {}",
                       counted(source.rank(), "dimension"), counted(numAxes, "result"));
  for (AffineExpr result : map.results()) {
    bool isBroadcast = result.isConstant() && result.value() == 0;
    if (!isBroadcast &&
        (result.kind() != NodeKind::Dim || std::ranges::count(map.results(), result) > 1))
      return "needs each result of its `permutation_map` to be 0, or a dimension of its own";
  }
  return {};
}

/// The axes alone. `inBounds` has a flag for each, or is empty.
Lanes axesOfPermutation(AffineMap map, VectorType vector, Span<Attr> inBounds = {}) {
  Lanes lanes;
  for (unsigned axis = 0; axis < map.numResults(); ++axis) {
    lanes.axes.push_back({vector.shape()[axis]});
    if (map.result(axis).isConstant()) continue;
    lanes.axes.back().dim = map.result(axis).position();
    lanes.axes.back().isClipped = inBounds.empty() || inBounds[axis].as<IntegerAttr>().value() == 0;
  }
  return lanes;
}

Attr inBoundsAttr(AffineMap map, bool flag) {
  Context& context = map.context();
  return ArrayAttr::get(context,
                        std::vector<Attr>(map.numResults(), IntegerAttr::getBool(context, flag)));
}

/// The lists of operands are the source, subscripts, padding and mask of a read; and the vector,
/// destination, subscripts and mask of a write.
template <class Handle, bool IsWrite>
struct VectorTransferDef : OpDef<Handle>, VectorAccessDef {
  static constexpr unsigned kShaped = IsWrite ? 1 : 0;
  static constexpr unsigned kMask = 3;

  OpSpec spec() const override {
    return {.summary = IsWrite ? "Writes a vector along any dimensions of a buffer or tensor."
                               : "Reads a vector along any dimensions of a buffer or tensor.",
            .operands = atLeast(2),
            .results = IsWrite ? atLeast(0) : Arity(1),
            .properties = {requiredProperty("permutation_map", NodeKind::AffineMap),
                           requiredProperty("in_bounds", NodeKind::ArrayAttr)},
            .segments = 4};
  }

  static Value* movedBy(const Operation& op) { return IsWrite ? op.operand(0) : op.result(); }
  static Span<Attr> inBoundsOf(const Operation& op) {
    return op.property(Handle::kInBounds).template as<ArrayAttr>().elements();
  }

  Lanes lanes(Operation& op) const override {
    VectorType vector = vectorTypeOf(movedBy(op));
    Lanes lanes = axesOfPermutation(this->view(op).permutationMap(), vector, inBoundsOf(op));
    lanes.start = {op.operand(kShaped), {}, op.segment(kShaped + 1), kShaped};
    lanes.vector = movedBy(op);
    lanes.isWrite = IsWrite;
    if (!op.segment(kMask).empty()) lanes.mask = op.operands().back();
    if (!IsWrite) lanes.padding = op.segment(2).front().get();
    Type element = shapedTypeOf(lanes.start.buffer).elementType();
    Span<int64_t> inner = vector.shape().dropFront(lanes.axes.size());
    lanes.isRegular =
        !isScalable(vector) && (element == vector.elementType() ||
                                element == VectorType::get(inner, vector.elementType()));
    return lanes;
  }

  void parse(OpParser& parser, OpState& state) const override {
    OperandName other;  // The vector of a write, or the padding of a read.
    if (IsWrite) {
      other = parser.parseOperand();
      parser.expect(",");
    }
    OperandName shaped = parser.parseOperand();
    SmallVector<OperandName> indices = parser.parseOperandList("[", "]");
    if (!IsWrite) {
      parser.expect(",");
      other = parser.parseOperand();
    }
    std::optional<OperandName> mask;
    if (parser.accept(",")) mask = parser.parseOperand();
    parser.parseOptionalAttrDict(state);
    Type first = parser.parseColonType();
    parser.expect(",");
    Type second = parser.parseType();
    auto source = (IsWrite ? second : first).template as<ShapedType>();
    auto vector = (IsWrite ? first : second).template as<VectorType>();
    if (!vector || !source || !source.hasRank() || source.template is<VectorType>())
      fail(state.loc, "`{}` needs a vector, and a memref or tensor of known rank", Handle::kName);
    AffineMap map = completeProperties(state, source, vector);

    if (IsWrite) parser.resolve(other, vector, state);
    parser.resolve(shaped, source, state);
    parser.resolve(indices, parser.context().indexType(), state);
    if (!IsWrite) parser.resolve(other, source.elementType(), state);
    if (mask)
      parser.resolve(*mask, maskTypeOf(vector, axesOfPermutation(map, vector).maskAxes()), state);
    int64_t numIndices = std::ssize(indices);
    state.segmentSizes = {1, IsWrite ? 1 : numIndices, IsWrite ? numIndices : 1, mask ? 1 : 0};
    if (!IsWrite) state.resultTypes.push_back(vector);
    if (IsWrite && source.template is<TensorType>()) state.resultTypes.push_back(source);
  }

  /// Fills in what the custom syntax may leave out, and returns the permutation map. That is
  /// checked here already, since the type of the mask follows from it.
  static AffineMap completeProperties(OpState& state, ShapedType source, VectorType vector) {
    Attr& written = state.properties[Handle::kPermutationMap];
    unsigned numAxes = vector.rank() - std::min(vector.rank(), rankOfElements(source));
    if (!written)
      written = minorIdentityMap(source.context(), source.rank(), std::min(numAxes, source.rank()));
    auto map = written.as<AffineMap>();
    std::string fault = map ? faultOfPermutation(map, source, vector)
                            : "needs an affine map as its `permutation_map`";
    if (!fault.empty()) fail(state.loc, "`{}` {}", Handle::kName, fault);
    Attr& inBounds = state.properties[Handle::kInBounds];
    if (!inBounds) inBounds = inBoundsAttr(map, false);
    return map;
  }

  void print(Handle transfer, OpPrinter& printer) const override {
    Lanes moved = transfer.lanes();
    if (IsWrite) printer << ' ' << moved.vector << ',';
    printer << ' ' << moved.start.buffer << '[' << moved.start.operands << ']';
    if (!IsWrite) printer << ", " << moved.padding;
    if (moved.mask) printer << ", " << moved.mask;
    AffineMap map = transfer.permutationMap();
    SmallVector<std::string_view> defaults;
    if (map.numResults() <= map.numDims() &&
        map == minorIdentityMap(map.context(), map.numDims(), map.numResults()))
      defaults.push_back("permutation_map");
    if (transfer->property(Handle::kInBounds) == inBoundsAttr(map, false))
      defaults.push_back("in_bounds");
    printer.printAttrDict(*transfer, defaults);
    printer << " : " << (IsWrite ? moved.vector : moved.start.buffer)->type() << ", "
            << (IsWrite ? moved.start.buffer : moved.vector)->type();
  }

  void verify(Handle transfer, OpVerifier& check) const override {
    Operation& op = *transfer;
    check.that(op.segment(0).size() == 1 && op.segment(IsWrite ? 1 : 2).size() == 1 &&
                   op.segment(kMask).size() <= 1,
               "needs one memref or tensor, one {}, and one mask at most",
               IsWrite ? "vector" : "padding");
    Value* shaped = op.operand(kShaped);
    check.that(shaped->type().is<MemRefType>() || shaped->type().is<TensorType>(),
               "needs a memref or tensor, not `{}`", shaped->type());
    verifySubscripts(shaped, op.segment(kShaped + 1), check);
    check.areIndices(op.segment(kShaped + 1));
    ShapedType source = shapedTypeOf(shaped);
    VectorType vector = checkedVectorTypeOf(movedBy(op), check);
    AffineMap map = transfer.permutationMap();
    std::string fault = faultOfPermutation(map, source, vector);
    check.that(fault.empty(), "{}", fault);
    int64_t elementBits = bitsInLastDim(source.elementType());
    check.that(elementBits <= 0 || bitsInLastDim(vector) % elementBits == 0,
               "cannot make the last dimension of `{}` of whole elements of `{}`", vector, source);
    auto isFlag = [](Attr flag) {
      return flag.is<IntegerAttr>() && flag.type().isSignlessInteger(1);
    };
    check.that(
        inBoundsOf(op).size() == map.numResults() && std::ranges::all_of(inBoundsOf(op), isFlag),
        "needs `in_bounds` to be true or false for each result of its `permutation_map`");

    Lanes moved = lanes(op);
    if (moved.mask) {
      check.that(!source.elementType().is<VectorType>(), "cannot mask elements that are vectors");
      verifyType(moved.mask, maskTypeOf(vector, moved.maskAxes()), "mask", check);
    }
    if (!IsWrite) return verifyType(moved.padding, source.elementType(), "padding", check);
    check.that(map.isProjectedPermutation(), "cannot write several lanes to one element");
    std::vector<Type> results(source.is<TensorType>() ? 1 : 0, source);
    check.haveTypes(op.results(), results, "result");
  }
};

struct TransferReadDef final : VectorTransferDef<TransferReadOp, /*IsWrite=*/false> {
  FoldResult fold(TransferReadOp read) const override {
    auto write = read->operand(0)->definedBy<TransferWriteOp>();
    return write && write.lanes().isLike(read.lanes()) ? write->operand(0) : nullptr;
  }
};

struct TransferWriteDef final : VectorTransferDef<TransferWriteOp, /*IsWrite=*/true>, SizedResult {
  FoldResult fold(TransferWriteOp write) const override {
    auto read = write->operand(0)->definedBy<TransferReadOp>();
    bool putsBack = write->numResults() == 1 && read && read->operand(0) == write->operand(1) &&
                    read.lanes().isLike(write.lanes());
    return putsBack ? write->operand(1) : nullptr;
  }
  Value* shapedLike(Operation& op, unsigned) const override { return op.operand(1); }
};

}  // namespace

Value* createPadding(Builder& builder, Type element) {
  Attr zero =
      reductionIdentity(element.isFloat() ? ReductionKind::AddF : ReductionKind::AddI, element);
  if (zero && element.isFloat()) zero = FloatAttr::get(element, 0.0);
  if (zero && (!element.is<IntegerType>() || element.isSignlessInteger()))
    return ConstantOp::create(builder, zero)->result();
  return builder.create("llvm.mlir.undef", {.resultTypes = {element}})->result();
}

AffineMap minorIdentityMap(Context& context, unsigned numDims, unsigned numResults) {
  AffineMap identity = AffineMap::getIdentity(context, numDims);
  return identity.withResults(identity.results().dropFront(numDims - numResults));
}

TransferReadOp TransferReadOp::create(Builder& builder, VectorType type, Value* source,
                                      ValueRange indices, AffineMap permutation, Value* padding,
                                      Value* mask) {
  SmallVector<Value*> operands = concatenate({{source}, indices, {padding}});
  if (mask) operands.push_back(mask);
  return builder.create<TransferReadOp>(
      {.operands = operands,
       .resultTypes = {type},
       .properties = {permutation, inBoundsAttr(permutation, true)},
       .segmentSizes = {1, std::ssize(indices), 1, mask ? 1 : 0}});
}

TransferWriteOp TransferWriteOp::create(Builder& builder, Value* value, Value* dest,
                                        ValueRange indices, AffineMap permutation, Value* mask) {
  SmallVector<Value*> operands = concatenate({{value, dest}, indices});
  if (mask) operands.push_back(mask);
  std::vector<Type> results(dest->type().is<TensorType>() ? 1 : 0, dest->type());
  return builder.create<TransferWriteOp>(
      {.operands = operands,
       .resultTypes = results,
       .properties = {permutation, inBoundsAttr(permutation, true)},
       .segmentSizes = {1, 1, std::ssize(indices), mask ? 1 : 0}});
}

void registerVectorTransferOps(OpRegistry& registry) {
  registry.add<TransferReadDef>();
  registry.add<TransferWriteDef>();
}

}  // namespace minir
