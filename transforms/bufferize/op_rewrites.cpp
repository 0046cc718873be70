// What each of minir's own ops becomes once its operands are buffers.
#include <string_view>
#include <vector>

#include "analysis/bufferization/buffer_types.h"
#include "analysis/bufferization/function_summary.h"
#include "analysis/bufferization/models.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/func.h"
#include "ir/dialects/linalg.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/memref_views.h"
#include "ir/dialects/scf.h"
#include "ir/dialects/tensor.h"
#include "ir/dialects/tensor_shapes.h"
#include "ir/interfaces/structured.h"
#include "ir/op_registry.h"
#include "transforms/bufferize/buffer_rewrite.h"

namespace minir {
namespace {

MemRefType plannedResultType(Operation& op, BufferRewriter& rewriter) {
  return rewriter.state().bufferType(op.result());
}

MemRefType memRefTypeOfBuffer(Value* buffer) { return buffer->type().as<MemRefType>(); }

/// Builds loops over all elements of `buffer`, leaves the rewriter in them, and returns the
/// indices.
std::vector<Value*> loopOverElements(Value* buffer, BufferRewriter& rewriter) {
  std::vector<Value*> sizes = mapToVector(getMixedSizes(rewriter, buffer), [&](MixedIndex size) {
    return materialize(rewriter, size);
  });
  if (sizes.empty()) return {};
  Value* zero = indexConstant(rewriter, 0);
  Value* one = indexConstant(rewriter, 1);
  std::vector<Value*> indices;
  for (Value* size : sizes) {
    ForOp loop = ForOp::create(rewriter, zero, size, one);
    indices.push_back(loop.inductionVariable());
    rewriter.setPlaceBefore(loop.yield());
  }
  return indices;
}

/// Moves the body of a `tensor.generate` or `tensor.pad` here, and stores what it yields.
void storeYieldedElement(Block& body, Value* buffer, ValueRange indices, BufferRewriter& rewriter) {
  StoreOp::create(rewriter, rewriter.inlineBlock(body, indices)[0], buffer, indices);
}

// Ops that keep their form.

void bufferizeByRetyping(Operation& op, BufferRewriter& rewriter) { rewriter.retypeResults(op); }

void bufferizeFunction(Operation& op, BufferRewriter& rewriter) {
  auto function = op.as<FuncOp>();
  const FunctionSummary& summary = summaryOf(op, rewriter.state());
  std::vector<Type> inputs = toVector(function.type().inputs());
  std::vector<Type> results = toVector(function.type().results());
  std::vector<DictionaryAttr> attrs;
  for (unsigned index = 0; index < inputs.size(); ++index) {
    if (MemRefType type = summary.arguments[index].type) inputs[index] = type;
    attrs.push_back(function.argumentAttrs(index));
    for (std::string_view name : {"bufferization.writable", "bufferization.buffer_layout"})
      if (attrs.back().lookup(name)) attrs.back() = attrs.back().with(op.context(), name, {});
  }
  for (unsigned index = 0; index < results.size(); ++index)
    if (MemRefType type = summary.results[index].type) results[index] = type;
  function.setType(FunctionType::get(op.context(), inputs, results));
  function.setArgumentAttrs(attrs);
}

/// Whether all that the op does is to store each element of a buffer back where it was read.
bool copiesBufferOntoItself(Operation& op) {
  const Structured* nest = op.as<Structured>();
  if (!nest || op.numOperands() != 2 || nest->inputs(op).size() != 1) return false;
  Block& body = nest->body(op);
  std::vector<AffineMap> maps = nest->indexingMaps(op);
  return body.front() == body.back() && body.back()->operand(0) == body.argument(0) &&
         maps[0] == maps[1] && isSameView(op.operand(0), op.operand(1));
}

/// For an op whose last operands are the destinations of its results.
void bufferizeStructured(Operation& op, BufferRewriter& rewriter) {
  if (!op.is<Structured>() || !copiesBufferOntoItself(op)) rewriter.rebuild(op, op.operands(), {});
  rewriter.replaceWithBuffers(op, op.operands().takeBack(op.numResults()));
}

// Ops that make a new buffer.

void bufferizeEmpty(Operation& op, BufferRewriter& rewriter) {
  Value* buffer = rewriter.allocate(plannedResultType(op, rewriter), op.operands());
  rewriter.replaceWithBuffers(op, {buffer});
}

void bufferizeAllocTensor(Operation& op, BufferRewriter& rewriter) {
  Value* source = op.as<AllocTensorOp>().copy();
  std::vector<Value*> sizes =
      source ? getDynamicSizes(rewriter, source) : toVector(op.as<AllocTensorOp>().dynamicSizes());
  Value* buffer = rewriter.allocate(plannedResultType(op, rewriter), sizes);
  if (source) rewriter.copyOperand(op.use(0), buffer);
  rewriter.replaceWithBuffers(op, {buffer});
}

void bufferizeFromElements(Operation& op, BufferRewriter& rewriter) {
  MemRefType type = plannedResultType(op, rewriter);
  Value* buffer = rewriter.allocate(type, {});
  std::vector<Value*> constants;
  std::vector<Value*> indices(type.rank());
  for (Use& element : op.uses()) {
    size_t position = element.index();
    for (unsigned dim = type.rank(); dim-- > 0; position /= type.shape()[dim]) {
      size_t index = position % type.shape()[dim];
      if (index == constants.size()) constants.push_back(indexConstant(rewriter, index));
      indices[dim] = constants[index];
    }
    StoreOp::create(rewriter, element.get(), buffer, indices);
  }
  rewriter.replaceWithBuffers(op, {buffer});
}

void bufferizeSplat(Operation& op, BufferRewriter& rewriter) {
  auto splat = op.as<SplatOp>();
  Value* buffer = rewriter.allocate(plannedResultType(op, rewriter), splat.dynamicSizes());
  std::vector<Value*> indices = loopOverElements(buffer, rewriter);
  StoreOp::create(rewriter, splat.element(), buffer, indices);
  rewriter.replaceWithBuffers(op, {buffer});
}

void bufferizeGenerate(Operation& op, BufferRewriter& rewriter) {
  Value* buffer = rewriter.allocate(plannedResultType(op, rewriter), op.operands());
  std::vector<Value*> indices = loopOverElements(buffer, rewriter);
  storeYieldedElement(op.as<GenerateOp>().body(), buffer, indices, rewriter);
  rewriter.replaceWithBuffers(op, {buffer});
}

Value* addIndices(MixedIndex a, MixedIndex b, Builder& builder) {
  if (a.constant() == 0 || b.constant() == 0)
    return materialize(builder, a.constant() == 0 ? b : a);
  Value* left = materialize(builder, a);
  return createBinary(builder, Opcode::AddI, left, materialize(builder, b));
}

/// Whether `indices` are outside the box that starts at `lows` and has these sizes.
Value* isOutsideBox(ValueRange indices, Span<Value*> lows, Span<Value*> sizes, Builder& builder) {
  Value* outside = nullptr;
  for (size_t dim = 0; dim < indices.size(); ++dim) {
    // Before the box the difference is negative, and so is large as an unsigned number.
    Value* within = createBinary(builder, Opcode::SubI, indices[dim], lows[dim]);
    Value* beyond = createCmpI(builder, IntPredicate::Uge, within, sizes[dim]);
    outside = outside ? createBinary(builder, Opcode::OrI, outside, beyond) : beyond;
  }
  return outside ? outside : integerConstant(builder, builder.context().boolType(), 0);
}

void bufferizePad(Operation& op, BufferRewriter& rewriter) {
  auto pad = op.as<PadOp>();
  MemRefType type = plannedResultType(op, rewriter);
  Slice inner = {pad.low(), getMixedSizes(rewriter, pad.source()), MixedList(type.rank(), 1)};
  auto asValue = [&](MixedIndex index) { return materialize(rewriter, index); };
  std::vector<Value*> lows = mapToVector(inner.offsets, asValue);
  std::vector<Value*> innerSizes = mapToVector(inner.sizes, asValue);
  std::vector<Value*> sizes;
  for (unsigned dim = 0; dim < type.rank(); ++dim)
    if (type.isDynamicDim(dim))
      sizes.push_back(
          addIndices(addIndices(lows[dim], innerSizes[dim], rewriter), pad.high()[dim], rewriter));
  Value* buffer = rewriter.allocate(type, sizes);
  if (rewriter.needsCopy(op.use(0))) {
    SubViewOp view = SubViewOp::create(rewriter, inferSubViewType(type, inner), buffer, inner);
    rewriter.copyOperand(op.use(0), view->result());
  }

  // The body runs only for the new elements: for the others it might trap.
  std::vector<Value*> indices = loopOverElements(buffer, rewriter);
  IfOp guard = IfOp::create(rewriter, isOutsideBox(indices, lows, innerSizes, rewriter));
  rewriter.setPlaceBefore(*guard.thenBlock().back());
  storeYieldedElement(pad.body(), buffer, indices, rewriter);
  rewriter.replaceWithBuffers(op, {buffer});
}

void bufferizeElementwise(Operation& op, BufferRewriter& rewriter) {
  // A select with one condition for all elements picks a buffer.
  if (!op.operand(0)->type().is<MemRefType>()) return rewriter.retypeResults(op);
  std::vector<Value*> sizes = getDynamicSizes(rewriter, op.operand(0));
  std::vector<Value*> buffers = mapToVector(op.results(), [&](Value* result) {
    return rewriter.allocate(rewriter.state().bufferType(result), sizes);
  });
  std::vector<Value*> indices = loopOverElements(buffers[0], rewriter);
  std::vector<Value*> elements = mapToVector(op.operands(), [&](Value* operand) {
    return operand->type().is<MemRefType>() ? LoadOp::create(rewriter, operand, indices)->result()
                                            : operand;
  });
  auto elementTypeOf = [](Value* buffer) { return memRefTypeOfBuffer(buffer).elementType(); };
  for (Value* element :
       rewriter.rebuild(op, elements, mapToVector(buffers, elementTypeOf))->results()) {
    element->setName(Name());
    StoreOp::create(rewriter, element, buffers[element->index()], indices);
  }
  rewriter.replaceWithBuffers(op, buffers);
}

void bufferizeConstant(Operation& op, BufferRewriter& rewriter) {
  Attr elements = op.as<ConstantOp>().value();
  Value* buffer = rewriter.constantBuffer(plannedResultType(op, rewriter), elements);
  rewriter.replaceWithBuffers(op, {buffer});
}

// Ops that access or view a buffer.

void bufferizeExtract(Operation& op, BufferRewriter& rewriter) {
  auto extract = op.as<ExtractOp>();
  rewriter.replace(op, LoadOp::create(rewriter, extract.tensor(), extract.indices())->results());
}

void bufferizeInsert(Operation& op, BufferRewriter& rewriter) {
  auto insert = op.as<InsertOp>();
  StoreOp::create(rewriter, insert.value(), insert.dest(), insert.indices());
  rewriter.replaceWithBuffers(op, {insert.dest()});
}

void bufferizeDim(Operation& op, BufferRewriter& rewriter) {
  auto dim = op.as<TensorDimOp>();
  rewriter.replace(op, MemRefDimOp::create(rewriter, dim.source(), dim.index())->results());
}

void bufferizeRank(Operation& op, BufferRewriter& rewriter) {
  rewriter.replace(op,
                   rewriter.create<MemRefRankOp>({op.operands(), op.results().types()})->results());
}

Value* subViewLike(SliceHandle slicer, Value* whole, BufferRewriter& rewriter) {
  MemRefType type = subViewTypeFor(*slicer, memRefTypeOfBuffer(whole));
  return SubViewOp::create(rewriter, type, whole, slicer.slice())->result();
}

void bufferizeExtractSlice(Operation& op, BufferRewriter& rewriter) {
  Value* part = subViewLike({{&op}}, op.operand(0), rewriter);
  const BufferCopy* copy = rewriter.state().copyAt(op.use(0));
  rewriter.replaceWithBuffers(op,
                              {copy && copy->isOfSlice ? rewriter.makeCopy(part, *copy) : part});
}

void bufferizeInsertSlice(Operation& op, BufferRewriter& rewriter) {
  Value* whole = op.operand(1);
  if (rewriter.needsCopy(op.use(0)))
    rewriter.copyOperand(op.use(0), subViewLike({{&op}}, whole, rewriter));
  rewriter.replaceWithBuffers(op, {whole});
}

void bufferizeReshape(Operation& op, BufferRewriter& rewriter) {
  ReshapeHandle reshape = {{&op}};
  Value* source = reshape.source();
  Reassociation groups = reshape.groups();
  OpHandle view;
  if (op.as<Reshape>()->isExpanding(op)) {
    MemRefType type = inferExpandedType(memRefTypeOfBuffer(source),
                                        plannedResultType(op, rewriter).shape(), groups);
    view = MemRefExpandShapeOp::create(rewriter, type, source, groups, reshape.outputSizes());
  } else {
    MemRefType type = inferCollapsedType(memRefTypeOfBuffer(source), groups);
    view = MemRefCollapseShapeOp::create(rewriter, type, source, groups);
  }
  rewriter.replaceWithBuffers(op, view->results());
}

void bufferizeMaterialize(Operation& op, BufferRewriter& rewriter) {
  rewriter.copyOperand(op.use(0), op.operand(1));
  rewriter.replaceWithBuffers(op, op.operands().takeBack(op.numResults()));
}

/// A cast, or a step between tensors and buffers: the result is the operand's buffer.
void bufferizeAsOperand(Operation& op, BufferRewriter& rewriter) {
  rewriter.replaceWithBuffers(op, {rewriter.snapshotIfNeeded(op.result(), op.operand(0))});
}

class RewriteByFunction final : public BufferRewrite {
 public:
  using Function = void (*)(Operation&, BufferRewriter&);
  explicit RewriteByFunction(Function function) : function_(function) {}
  void bufferize(Operation& op, BufferRewriter& rewriter) const override {
    function_(op, rewriter);
  }

 private:
  Function function_;
};

}  // namespace

const BufferRewrite* findBufferRewrite(Operation& op) {
  static const RewriteByFunction retype(bufferizeByRetyping), structured(bufferizeStructured),
      elementwise(bufferizeElementwise), extractSlice(bufferizeExtractSlice),
      insertSlice(bufferizeInsertSlice), reshape(bufferizeReshape);
  if (const BufferRewrite* own = op.as<BufferRewrite>()) return own;
  switch (bufferizationFamilyOf(op)) {
    case BufferizationFamily::Forwarding:
    case BufferizationFamily::Reducing: return &retype;
    case BufferizationFamily::Structured: return &structured;
    case BufferizationFamily::Elementwise: return &elementwise;
    case BufferizationFamily::ExtractSlice: return &extractSlice;
    case BufferizationFamily::InsertSlice: return &insertSlice;
    case BufferizationFamily::Reshape: return &reshape;
    case BufferizationFamily::None: break;
  }
  return nullptr;
}

void registerBufferization(OpRegistry& registry) {
  registerBufferizableModels(registry);
  registry.declare<BufferRewrite>();
  auto attach = [&](Span<std::string_view> names, RewriteByFunction::Function function) {
    for (std::string_view name : names)
      registry.attach<BufferRewrite, RewriteByFunction>(name, function);
  };
  attach({CallOp::kName, ReturnOp::kName}, bufferizeByRetyping);
  attach({FuncOp::kName}, bufferizeFunction);
  attach({ConstantOp::kName}, bufferizeConstant);
  attach({EmptyOp::kName}, bufferizeEmpty);
  attach({AllocTensorOp::kName}, bufferizeAllocTensor);
  attach({FromElementsOp::kName}, bufferizeFromElements);
  attach({SplatOp::kName}, bufferizeSplat);
  attach({GenerateOp::kName}, bufferizeGenerate);
  attach({PadOp::kName}, bufferizePad);
  attach({ExtractOp::kName}, bufferizeExtract);
  attach({InsertOp::kName}, bufferizeInsert);
  attach({TensorDimOp::kName}, bufferizeDim);
  attach({TensorRankOp::kName}, bufferizeRank);
  attach({SoftmaxOp::kName}, bufferizeStructured);
  attach({MaterializeInDestinationOp::kName}, bufferizeMaterialize);
  attach({TensorCastOp::kName, ToBufferOp::kName, ToTensorOp::kName}, bufferizeAsOperand);
}

}  // namespace minir
