// The rules that all structured ops obey. The loops have no bounds of their own: each takes its
// trip count from an operand, so the operands' shapes have to agree through the indexing maps.
//
//   ins(%a : memref<4xf32>)  with (i) -> (i)          the loop runs 4 times, so
//   outs(%b : memref<6xf32>) with (i) -> (i + 3)      this reaches index 6, and does not verify
#include "ir/dialects/shaped/structured_def.h"

namespace minir {
namespace {

bool hasElements(const Value* operand) {
  return operand->type().is<TensorType>() || operand->type().is<MemRefType>();
}

void verifyStructuredOperands(StructuredHandle op, const OpVerifier& check) {
  for (Value* output : op.outputs())
    check.that(hasElements(output), "needs tensors or memrefs as outputs, not `{}`",
               output->type());
  Type first;
  for (Value* operand : op->operands()) {
    if (!hasElements(operand)) continue;
    ShapedType type = shapedTypeOf(operand);
    check.that(type.hasRank(), "needs operands of known rank, not `{}`", type);
    if (!first) first = type;
    check.that(type.kind() == first.kind(), "cannot mix `{}` with `{}`", first, type);
  }
  // Each output is a tensor, and has a result, or none is.
  ValueRange updated = first.is<TensorType>() ? op.outputs() : ValueRange();
  check.haveTypes(op->results(), updated.types(), "result");
}

void verifyIndexingMaps(Operation& op, Span<AffineMap> maps, size_t numLoops,
                        const OpVerifier& check) {
  if (maps.size() != op.numOperands())
    check.fail("needs {}, one for each operand, but has {}",
               counted(op.numOperands(), "indexing map"), maps.size());
  for (unsigned operand = 0; operand < maps.size(); ++operand) {
    AffineMap map = maps[operand];
    check.that(map.numSymbols() == 0, "cannot have symbols in the indexing map `{}`", map);
    check.that(map.numDims() == numLoops,
               "needs one dimension in `{}` for each loop, and has {} of those", map, numLoops);
    check.that(map.numResults() == structuredShape(op.operand(operand)).size(),
               "needs one result in `{}` for each dimension of `{}`", map,
               op.operand(operand)->type());
  }
}

/// If all trip counts are static, tries each subscript at the first and the last point of the nest.
void verifyStaticSubscripts(Operation& op, Span<AffineMap> maps, Span<OperandDim> extents,
                            const OpVerifier& check) {
  std::vector<int64_t> firstPoint(extents.size(), 0);
  std::vector<int64_t> lastPoint;
  for (OperandDim extent : extents) {
    int64_t tripCount = structuredShape(op.operand(extent.operand))[extent.dim];
    if (tripCount == kDynamic) return;
    lastPoint.push_back(tripCount - 1);
  }
  for (unsigned operand = 0; operand < maps.size(); ++operand) {
    Span<int64_t> shape = structuredShape(op.operand(operand));
    for (unsigned dim = 0; dim < shape.size(); ++dim) {
      AffineExpr subscript = maps[operand].result(dim);
      std::optional<int64_t> first = evaluate(subscript, firstPoint);
      std::optional<int64_t> last = evaluate(subscript, lastPoint);
      if (shape[dim] == kDynamic || shape[dim] == 0 || !first || !last) continue;
      auto [lowest, highest] = std::minmax(*first, *last);
      bool fits =
          subscript.kind() == NodeKind::Dim ? highest == shape[dim] - 1 : highest < shape[dim];
      check.that(lowest >= 0 && fits,
                 "visits indices {} to {} in dimension {} of operand {}, which has size {}", *first,
                 *last, dim, operand, shape[dim]);
    }
  }
}

}  // namespace

std::optional<std::vector<OperandDim>> Structured::loopExtents(Operation& op) const {
  std::vector<AffineMap> maps = indexingMaps(op);
  std::vector<OperandDim> extents(iteratorTypes(op).size());
  std::vector<bool> isFound(extents.size());
  for (unsigned operand = 0; operand < maps.size(); ++operand) {
    for (unsigned dim = 0; dim < maps[operand].numResults(); ++dim) {
      AffineExpr subscript = maps[operand].result(dim);
      if (subscript.kind() != NodeKind::Dim || isFound[subscript.position()]) continue;
      isFound[subscript.position()] = true;
      extents[subscript.position()] = {operand, dim};
    }
  }
  return contains(isFound, false) ? std::nullopt : std::optional(extents);
}

Span<int64_t> structuredShape(const Value* operand) {
  return hasElements(operand) ? shapedTypeOf(operand).shape() : Span<int64_t>();
}

Type structuredElementType(const Value* operand) {
  return hasElements(operand) ? shapedTypeOf(operand).elementType() : operand->type();
}

unsigned rankOfLastOutput(Operation& op) { return shapedTypeOf(op.operands().back()).rank(); }

Operation* createStructured(Builder& builder, std::string_view name, ValueRange inputs,
                            ValueRange outputs, Span<Attr> properties) {
  std::vector<Type> resultTypes = outputs.types();
  std::erase_if(resultTypes, [](Type type) { return !type.is<TensorType>(); });
  Operation* op = builder.create(name, {.operands = concatenate({inputs, outputs}),
                                        .resultTypes = resultTypes,
                                        .properties = properties,
                                        .numRegions = 1,
                                        .segmentSizes = {static_cast<int64_t>(inputs.size()),
                                                         static_cast<int64_t>(outputs.size())}});
  op->region().addBlock(mapToVector(op->operands(), structuredElementType));
  return op;
}

Builder addStructuredBody(OpState& state) {
  Context& context = *state.kind->context;
  Block& block = *Block::create(context);
  block.moveTo(state.addRegion());
  for (Value* operand : state.operands)
    block.addArgument(structuredElementType(operand), state.loc);
  Builder builder(context, state.loc);
  builder.setPlace(block, nullptr);
  return builder;
}

Attr storeIndexingMaps(Context& context, Span<AffineMap> maps) {
  return ArrayAttr::get(context, std::vector<Attr>(maps.begin(), maps.end()));
}

std::vector<AffineMap> loadIndexingMaps(Attr property) {
  return mapToVector(property.as<ArrayAttr>().elements(),
                     [](Attr map) { return map.as<AffineMap>(); });
}

void verifyIndexingMapList(Attr property, const OpVerifier& check) {
  for (Attr map : property.as<ArrayAttr>().elements())
    check.that(map.is<AffineMap>(), "needs affine maps in `indexing_maps`, not `{}`", map);
}

OpSpec StructuredDef::structuredSpec(std::string_view summary, std::vector<Property> properties) {
  return {.summary = summary,
          .operands = atLeast(0),
          .results = atLeast(0),
          .regions = 1,
          .traits = Trait::SingleBlock | Trait::RecursiveEffects,
          .properties = std::move(properties),
          .segments = 2};
}

void StructuredDef::parseOperandLists(OpParser& parser, OpState& state) {
  for (std::string_view keyword : {"ins", "outs"}) {
    if (parser.accept(keyword)) {
      if (!parser.at("(")) parser.failExpected("`(`");
      parseParenthesizedOperands(parser, state);
    }
    state.endSegment();
  }
}

void StructuredDef::printOperandLists(Operation& op, OpPrinter& printer) {
  StructuredHandle handle{{&op}};
  if (!handle.inputs().empty()) printParenthesizedOperands(printer << " ins", handle.inputs());
  if (!handle.outputs().empty()) printParenthesizedOperands(printer << " outs", handle.outputs());
}

void StructuredDef::verifyOp(Operation& op, OpVerifier& check) const {
  StructuredHandle handle{{&op}};
  verifyStructuredOperands(handle, check);
  verifyForm(op, check);
  std::vector<AffineMap> maps = indexingMaps(op);
  verifyIndexingMaps(op, maps, iteratorTypes(op).size(), check);
  std::optional<std::vector<OperandDim>> extents = loopExtents(op);
  if (!extents) check.fail("needs each loop to be a whole subscript somewhere, for its trip count");
  verifyStaticSubscripts(op, maps, *extents, check);

  Block& block = check.singleBlock(op.region(), LinalgYieldOp::kName);
  check.haveTypes(block.arguments(), mapToVector(op.operands(), structuredElementType),
                  "body argument");
  check.haveTypes(block.back()->operands(), mapToVector(handle.outputs(), structuredElementType),
                  "yielded value");
}

void StructuredDef::appendEffects(Operation& op, std::vector<Effect>& effects) const {
  size_t numInputs = inputs(op).size();
  for (unsigned index = 0; index < op.numOperands(); ++index) {
    Value* operand = op.operand(index);
    if (!operand->type().is<MemRefType>()) continue;
    if (index < numInputs || readsElements(op, index))
      effects.push_back({EffectKind::Read, operand});
    if (index >= numInputs) effects.push_back({EffectKind::Write, operand});
  }
}

// The verifier has compared static sizes, but its test of two points is exact only for plain
// subscripts. A buffer may also have been freed.
bool StructuredDef::isAlwaysDefined(Operation& op) const {
  auto isSafe = [](Value* operand) {
    return !operand->type().is<MemRefType>() &&
           std::ranges::all_of(structuredShape(operand), [](int64_t size) { return size > 0; });
  };
  return std::ranges::all_of(op.operands(), isSafe) &&
         std::ranges::all_of(indexingMaps(op), &AffineMap::isProjectedPermutation);
}

Value* StructuredDef::shapedLike(Operation& op, unsigned result) const {
  return outputs(op)[result].get();
}

}  // namespace minir
