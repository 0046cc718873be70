// A named op is a `linalg.generic` whose maps and body are implied, and so is arithmetic on
// tensors:
//
//   %c = arith.addf %a, %b : tensor<4xf32>    =>    %c = linalg.generic ins(%a, %b) outs(%a) {
//                                                   ^bb0(%x: f32, %y: f32, %old: f32):
//                                                     %sum = arith.addf %x, %y : f32
//                                                     linalg.yield %sum : f32
//
// The output there gives only the shape. It also suggests a buffer that bufferization may reuse.
#include "transforms/lowering/to_generic.h"

#include <algorithm>
#include <vector>

#include "ir/dialects/arith.h"
#include "ir/dialects/shapes.h"
#include "ir/dialects/tensor_shapes.h"
#include "ir/walk.h"
#include "transforms/support/commit.h"

namespace minir {
namespace {

bool isWholeTensor(const Value* value) { return value->type().is<TensorType>(); }

/// An operand of that type, or else an empty tensor.
Value* outputForElementwise(Operation& op, TensorType type, Builder& builder) {
  for (Value* operand : op.operands())
    if (operand->type() == type) return operand;
  ValueRange operands = op.operands();
  Value* model = *std::ranges::find_if(operands, isWholeTensor);
  std::vector<Value*> sizes;
  for (unsigned dim = 0; dim < type.rank(); ++dim)
    if (type.isDynamicDim(dim))
      sizes.push_back(materialize(builder, getMixedSize(builder, model, dim)));
  return createEmptyTensor(builder, type, sizes);
}

void replaceElementwiseByGeneric(Operation& op) {
  Rewriter rewriter = Builder::before(op);
  std::vector<Value*> outputs = mapToVector(op.results(), [&](Value* result) {
    return outputForElementwise(op, result->type().as<TensorType>(), rewriter);
  });
  unsigned rank = outputs.front()->type().as<TensorType>().rank();
  AffineMap identity = AffineMap::getIdentity(op.context(), rank);
  // The condition of a select may be one bit for all elements.
  std::vector<AffineMap> maps = mapToVector(op.operands(), [&](Value* operand) {
    return isWholeTensor(operand) ? identity : identity.withResults({});
  });
  maps.resize(maps.size() + outputs.size(), identity);
  GenericOp generic = GenericOp::create(rewriter, op.operands(), outputs, maps,
                                        std::vector<IteratorType>(rank, IteratorType::Parallel));

  Builder inside = Builder::atEnd(generic.body());
  ValueRange arguments = generic.body().arguments();
  Operation* scalar = inside.rebuild(op, arguments.takeFront(op.numOperands()),
                                     arguments.takeBack(outputs.size()).types());
  for (Value* result : scalar->results()) result->setName(Name());
  LinalgYieldOp::create(inside, scalar->results());
  rewriter.replace(op, generic->results());
}

}  // namespace

GenericOp generalizeNamedOp(Operation& op) {
  if (auto generic = op.as<GenericOp>()) return generic;
  const Structured& model = *op.as<Structured>();
  Rewriter rewriter = Builder::before(op);
  GenericOp generic = GenericOp::create(rewriter, model.inputs(op), model.outputs(op),
                                        model.indexingMaps(op), model.iteratorTypes(op));
  generic->region().clear();
  generic->region().takeBlocks(op.region());
  generic->setAttrs(op.attrs());
  generic->setAttr("linalg.memoized_indexing_maps", {});
  rewriter.replace(op, generic->results());
  return generic;
}

void generalizeNamedOps(Operation& root, PassContext& context) {
  commit(root, [&] {
    walkPostOrder(root, [&](Operation& op) {
      if (op.is<SoftmaxOp>())
        return context.remarks.refused(
            "generalize", unsupported(op.loc(), "`{}` is several loop nests, not one", op.name()));
      if (&op == &root || !op.is<Structured>() || op.is<GenericOp>()) return;
      context.remarks.done(op.loc(), "wrote `{}` as `linalg.generic`", op.name());
      generalizeNamedOp(op);
    });
  });
}

void convertElementwiseToLinalg(Operation& root, PassContext& context) {
  auto isUnranked = [](Value* value) {
    return isWholeTensor(value) && !value->type().as<TensorType>().hasRank();
  };
  commit(root, [&] {
    walkPostOrder(root, [&](Operation& op) {
      if (&op == &root || !op.has(Trait::Elementwise) || op.numResults() == 0 ||
          !std::ranges::all_of(op.results(), isWholeTensor) ||
          std::ranges::none_of(op.operands(), isWholeTensor))
        return;
      if (std::ranges::any_of(op.results(), isUnranked) ||
          std::ranges::any_of(op.operands(), isUnranked))
        return context.remarks.refused(
            "convert to linalg", unsupported(op.loc(), "a tensor without a rank has no loop nest"));
      context.remarks.done(op.loc(), "wrote `{}` as `linalg.generic`", op.name());
      replaceElementwiseByGeneric(op);
    });
  });
}

}  // namespace minir
