// Writing out the loop nest that a structured op on buffers stands for.
//
//   linalg.fill ins(%x) outs(%A : memref<4x?xf32>)     =>     %n = memref.dim %A, %c1
//                                                             affine.for %i = 0 to 4 {
//                                                               affine.for %j = 0 to %n {
//                                                                 affine.store %x, %A[%i, %j]
//
// The loops keep the op's own order, and are named `%i`, `%j`, `%k` and so on for later steps.
#include <optional>
#include <vector>

#include "analysis/bounds/equal_sizes.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/linalg.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/decomposable.h"
#include "ir/walk.h"
#include "transforms/lowering/lower_vector_access.h"
#include "transforms/lowering/lowering.h"
#include "transforms/support/commit.h"
#include "transforms/support/expand_affine.h"
#include "transforms/support/structured_nest.h"

namespace minir {
namespace {

/// Whether what `getMixedSize` would give before `user` can bound an affine loop there.
bool isSizeSymbol(Value* buffer, unsigned dim, Operation& user, ValueMap<bool>* symbols) {
  Region* scope = affineScope(user);
  if (std::optional<MixedIndex> size = knownSize(buffer, dim))
    return !size->value || isValidSymbol(size->value, scope, symbols);
  return user.parentRegion() == scope || buffer->parentBlock()->parentOp()->has(Trait::AffineScope);
}

/// An operand of an affine op in the body that is valid only as long as `linalg.index` counts as a
/// symbol, which the index of a loop does not; or null.
Use* findIndexAsSymbol(Operation& structured) {
  Use* found = nullptr;
  ValueMap<bool> symbols;
  ValueMap<bool> dims;
  walk(structured, [&](Operation& op) {
    UseRange uses;
    if (op.is<AffineAccess>()) uses = op.uses().subspan(op.is<AffineStoreOp>() ? 1 : 0);
    if (op.is<AffineIfOp>() || op.is<AffineParallelOp>() || isAffineVectorAccess(op))
      uses = op.uses();
    if (op.is<AffineForOp>()) uses = op.uses().first(op.numOperands() - op.numResults());
    for (Use& use : uses)
      if (!found && use.get()->type().isIndex() && structured.encloses(use.get()) &&
          !isValidDim(use.get(), affineScope(op), &symbols, &dims))
        found = &use;
  });
  return found;
}

/// For each loop, whether it may be an `scf.parallel`. One that is declared parallel, but is not
/// known to be, gets a remark.
std::vector<bool> findParallelLoops(Operation& op, PassContext& context) {
  StructuredNest nest = *StructuredNest::of(op);
  std::vector<bool> isParallel(nest.numLoops());
  for (unsigned loop = 0; loop < nest.numLoops(); ++loop) {
    if (nest.iterators[loop] != IteratorType::Parallel) continue;
    isParallel[loop] = context.force || nest.separatesOutputs(loop) || nest.staticExtent(loop) == 1;
    if (!isParallel[loop])
      context.remarks.refused(
          fmt::format("make %{} parallel", loopIndexName(loop)),
          unknown(op.loc(), "it is declared parallel, but is not a subscript of every output"));
  }
  if (context.force || !contains(isParallel, true)) return isParallel;
  auto refusal = tryCheck(context, [&] { return nest.checkOnlyOutputsCarry(context.memory()); });
  if (!refusal) return isParallel;
  context.remarks.refused("make the loops parallel", *refusal);
  return {};
}

class LoopNestWriter {
 public:
  LoopNestWriter(Operation& op, LoopDialect dialect, ConstantPool& constants)
      : op_(op),
        model_(*op_.as<Structured>()),
        isAffine_(dialect == LoopDialect::Affine),
        constants_(constants),
        rewriter_(Builder::before(op_)) {}

  /// `isParallel` and `commonSizes` each have an entry for each loop, or are empty. A null size is
  /// left to the op's own operands.
  std::vector<Operation*> run(std::vector<bool> isParallel = {}, ValueRange commonSizes = {}) {
    // All sizes come before the outermost loop, where they are symbols.
    std::vector<OperandDim> extents = *model_.loopExtents(op_);
    std::vector<MixedIndex> sizes;
    for (OperandDim extent : extents) {
      Value* common = commonSizes.empty() ? nullptr : commonSizes[sizes.size()];
      sizes.push_back(common ? MixedIndex(common)
                             : getMixedSize(rewriter_, op_.operand(extent.operand), extent.dim));
    }
    isParallel.resize(sizes.size());
    std::vector<Operation*> loops;
    while (indices_.size() < sizes.size()) {
      size_t first = indices_.size(), end = first;
      while (end < sizes.size() && isParallel[end]) ++end;
      loops.push_back(end == first ? createLoop(sizes[first])
                                   : createParallel({sizes.data() + first, end - first}));
      enter(loops.back()->region().front());
    }

    Block& body = model_.body(op_);
    std::vector<Value*> elements = mapToVector(body.arguments(), [&](Value* argument) {
      Value* operand = op_.operand(argument->index());
      return argument->hasUses() && operand->type().is<MemRefType>() ? load(argument) : operand;
    });
    for (Operation& op : body.ops())
      if (auto index = op.as<LinalgIndexOp>()) rewriter_.replace(op, {indices_[index.loop()]});
    auto output = static_cast<unsigned>(model_.inputs(op_).size());
    for (Value* element : rewriter_.inlineBlock(body, elements)) store(element, output++);
    rewriter_.erase(op_);
    return loops;
  }

 private:
  Operation* createLoop(MixedIndex size) {
    Context& context = op_.context();
    if (!isAffine_) {
      Value* zero = constants_.index(op_, 0);
      Value* upper = constants_.valueOf(op_, size);
      return ForOp::create(rewriter_, zero, upper, constants_.index(op_, 1)).op;
    }
    AppliedMap upper = size.constant() ? AppliedMap::constant(context, *size.constant())
                                       : AppliedMap::ofSymbol(size.value);
    return AffineForOp::create(rewriter_, AppliedMap::constant(context, 0), upper).op;
  }

  Operation* createParallel(Span<MixedIndex> sizes) {
    std::vector<Value*> zeros(sizes.size(), constants_.index(op_, 0));
    std::vector<Value*> uppers =
        mapToVector(sizes, [&](MixedIndex size) { return constants_.valueOf(op_, size); });
    std::vector<Value*> ones(sizes.size(), constants_.index(op_, 1));
    return ParallelOp::create(rewriter_, zeros, uppers, ones).op;
  }

  /// Goes on inside a new loop.
  void enter(Block& body) {
    for (Value* index : body.arguments()) {
      index->setName(loopIndexName(indices_.size()));
      indices_.push_back(index);
    }
    rewriter_.setPlaceBefore(*body.back());
  }

  Value* load(Value* argument) {
    Value* buffer = op_.operand(argument->index());
    AppliedMap at{maps_[argument->index()], indices_};
    Value* element = isAffine_ ? AffineLoadOp::create(rewriter_, buffer, at)->result()
                               : LoadOp::create(rewriter_, buffer, expand(at))->result();
    element->setName(argument->name());
    return element;
  }

  void store(Value* element, unsigned operand) {
    AppliedMap at{maps_[operand], indices_};
    if (isAffine_)
      AffineStoreOp::create(rewriter_, element, op_.operand(operand), at);
    else
      StoreOp::create(rewriter_, element, op_.operand(operand), expand(at));
  }

  std::vector<Value*> expand(const AppliedMap& at) {
    return expandAffineMap(rewriter_, constants_, at);
  }

  Operation& op_;
  const Structured& model_;
  bool isAffine_;
  ConstantPool& constants_;
  Rewriter rewriter_;
  std::vector<AffineMap> maps_ = model_.indexingMaps(op_);
  std::vector<Value*> indices_;
};

/// The value of each common size, asked for once in each block.
class SizeValues {
 public:
  std::vector<Value*> before(Operation& op, const LoopSizes& sizes) {
    return mapToVector(sizes, [&](std::optional<Quantity> size) -> Value* {
      if (!size || !size->dim) return size ? size->value : nullptr;
      Value*& value = values_[op.block()][uint64_t{size->value->id()} << 32 | *size->dim];
      Builder builder = Builder::before(op);
      if (!value) value = materialize(builder, getMixedSize(builder, size->value, *size->dim));
      return value;
    });
  }

 private:
  BlockMap<HashMap<uint64_t, Value*>> values_;
};

std::optional<Refusal> checkIsOnBuffers(Operation& op) {
  for (Value* operand : op.operands())
    if (operand->type().is<TensorType>())
      return unsupported(op.loc(),
                         "{} is still a tensor; bufferize first, with --one-shot-bufferize",
                         operand->label());
  return std::nullopt;
}

/// A pass keeps `symbols`, so that a chain of sizes is followed once.
std::optional<Refusal> checkHasLoopForm(Operation& op, LoopDialect dialect,
                                        ValueMap<bool>* symbols = nullptr) {
  if (auto refusal = checkIsOnBuffers(op)) return refusal;
  const Structured& model = *op.as<Structured>();
  for (Use& use : op.uses()) {
    Type type = use.get()->type();
    bool isPassedWhole = use.index() < model.inputs(op).size() &&
                         model.body(op).argument(use.index())->type() == type;
    if (!type.is<MemRefType>() && !isPassedWhole)
      return unsupported(op.loc(), "{} is not a memref, so its elements cannot be loaded or stored",
                         use.get()->label());
  }
  if (Use* use = findIndexAsSymbol(op))
    return unsupported(use->owner()->loc(),
                       "{} would not be an affine symbol inside loops; run --lower-affine first",
                       use->get()->label());
  std::optional<std::vector<OperandDim>> extents = model.loopExtents(op);
  if (!extents) return unsupported(op.loc(), "no operand gives the size of one of its loops");
  for (OperandDim extent : *extents) {
    Value* buffer = op.operand(extent.operand);
    if (dialect == LoopDialect::Affine && !isSizeSymbol(buffer, extent.dim, op, symbols))
      return unsupported(op.loc(),
                         "size {} of {} is not an affine symbol; --convert-linalg-to-loops "
                         "takes any size",
                         extent.dim, buffer->label());
  }
  return std::nullopt;
}

}  // namespace

OrRefusal<std::vector<Operation*>> linalgOpToLoops(Operation& op, LoopDialect dialect) {
  if (!op.is<Structured>()) return unsupported(op.loc(), "`{}` is not a structured op", op.name());
  if (auto refusal = checkHasLoopForm(op, dialect)) return *refusal;
  PassContext context;
  ConstantPool constants;
  std::vector<Operation*> loops;
  std::vector<bool> isParallel;
  if (dialect == LoopDialect::Parallel) isParallel = findParallelLoops(op, context);
  commit(op, context, [&] { loops = LoopNestWriter(op, dialect, constants).run(isParallel); });
  return loops;
}

void convertLinalgToLoops(Operation& root, LoopDialect dialect, PassContext& context) {
  // A shorthand op on tensors is left whole, since its parts could not be converted either.
  decomposeOps(root, [&](Operation& op) {
    if (!op.name().starts_with("linalg.")) return false;
    std::optional<Refusal> refusal = checkIsOnBuffers(op);
    if (refusal) context.remarks.refused("convert to loops", *refusal);
    return !refusal;
  });
  // All questions about memory come first, because each new op makes the model start afresh.
  OpMap<std::vector<bool>> parallelLoops;
  if (dialect == LoopDialect::Parallel)
    walk(root, [&](Operation& op) {
      if (&op != &root && op.is<Structured>() && !checkHasLoopForm(op, dialect))
        parallelLoops[&op] = findParallelLoops(op, context);
    });
  OpMap<LoopSizes> commonSizes = findCommonLoopSizes(root);
  SizeValues values;
  ValueMap<bool> symbols;
  ConstantPool constants;
  commit(root, context, [&] {
    walkPostOrder(root, [&](Operation& op) {
      if (&op == &root || !op.is<Structured>()) return;
      if (auto refusal = checkHasLoopForm(op, dialect, &symbols))
        return context.remarks.refused("convert to loops", *refusal);
      Location loc = op.loc();
      std::vector<Value*> sizes = values.before(op, commonSizes[&op]);
      int64_t depth =
          std::ssize(LoopNestWriter(op, dialect, constants).run(parallelLoops[&op], sizes));
      context.remarks.done(loc, "converted to {}", counted(depth, "loop"));
    });
  });
}

}  // namespace minir
