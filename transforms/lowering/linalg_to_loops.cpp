// Writing out the loop nest that a structured op on buffers stands for.
//
//   linalg.fill ins(%x) outs(%A : memref<4x?xf32>)     =>     %n = memref.dim %A, %c1
//                                                             affine.for %i = 0 to 4 {
//                                                               affine.for %j = 0 to %n {
//                                                                 affine.store %x, %A[%i, %j]
//
// The loops keep the op's own order, and are named `%i`, `%j`, `%k` and so on for later steps.
#include <optional>
#include <string>
#include <string_view>

#include "ir/dialects/arith.h"
#include "ir/dialects/linalg.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/interfaces/decomposable.h"
#include "ir/walk.h"
#include "transforms/lowering/lowering.h"
#include "transforms/support/commit.h"
#include "transforms/support/expand_affine.h"

namespace minir {
namespace {

/// Whether what `getMixedSize` would give before `user` can bound an affine loop there.
bool isSizeSymbol(Value* buffer, unsigned dim, Operation& user) {
  Region* scope = affineScope(user);
  if (std::optional<MixedIndex> size = knownSize(buffer, dim))
    return !size->value || isValidSymbol(size->value, scope);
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
    if (op.is<AffineIfOp>() || op.is<AffineParallelOp>()) uses = op.uses();
    if (op.is<AffineForOp>()) uses = op.uses().first(op.numOperands() - op.numResults());
    for (Use& use : uses)
      if (!found && use.get()->type().isIndex() && structured.encloses(use.get()) &&
          !isValidDim(use.get(), affineScope(op), &symbols, &dims))
        found = &use;
  });
  return found;
}

std::string loopIndexName(size_t depth) {
  constexpr std::string_view kLetters = "ijklmn";
  return depth < kLetters.size() ? std::string(1, kLetters[depth]) : "i" + std::to_string(depth);
}

class LoopNestWriter {
 public:
  LoopNestWriter(Operation& op, LoopDialect dialect, ConstantPool& constants)
      : op_(op),
        model_(*op_.as<Structured>()),
        isAffine_(dialect == LoopDialect::Affine),
        constants_(constants),
        rewriter_(Builder::before(op_)) {}

  std::vector<Operation*> run() {
    // All sizes come before the outermost loop, where they are symbols.
    std::vector<MixedIndex> sizes = mapToVector(*model_.loopExtents(op_), [&](OperandDim extent) {
      return getMixedSize(rewriter_, op_.operand(extent.operand), extent.dim);
    });
    std::vector<Operation*> loops = mapToVector(sizes, [&](MixedIndex size) { return open(size); });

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
  /// Makes a loop, and goes on inside it.
  Operation* open(MixedIndex size) {
    Context& context = op_.context();
    Operation* loop = nullptr;
    if (isAffine_) {
      AppliedMap upper = size.constant() ? AppliedMap::constant(context, *size.constant())
                                         : AppliedMap::ofSymbol(size.value);
      loop = AffineForOp::create(rewriter_, AppliedMap::constant(context, 0), upper).op;
    } else {
      Value* zero = constants_.index(op_, 0);
      Value* upper = size.value ? size.value : constants_.index(op_, size.number);
      loop = ForOp::create(rewriter_, zero, upper, constants_.index(op_, 1)).op;
    }
    Block& body = loop->region().front();
    body.argument(0)->setName(loopIndexName(indices_.size()));
    indices_.push_back(body.argument(0));
    rewriter_.setPlaceBefore(*body.back());
    return loop;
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

std::optional<Refusal> checkHasLoopForm(Operation& op, LoopDialect dialect) {
  const Structured& model = *op.as<Structured>();
  for (Use& use : op.uses()) {
    Type type = use.get()->type();
    if (type.is<TensorType>())
      return unsupported(op.loc(),
                         "{} is still a tensor; bufferize first, with --one-shot-bufferize",
                         use.get()->label());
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
    if (dialect == LoopDialect::Affine && !isSizeSymbol(buffer, extent.dim, op))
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
  ConstantPool constants;
  std::vector<Operation*> loops;
  commit(op, [&] { loops = LoopNestWriter(op, dialect, constants).run(); });
  return loops;
}

void convertLinalgToLoops(Operation& root, LoopDialect dialect, PassContext& context) {
  decomposeOps(root, [](Operation& op) { return op.name().starts_with("linalg."); });
  ConstantPool constants;
  commit(root, [&] {
    walkPostOrder(root, [&](Operation& op) {
      if (&op == &root || !op.is<Structured>()) return;
      if (auto refusal = checkHasLoopForm(op, dialect))
        return context.remarks.refused("convert to loops", *refusal);
      Location loc = op.loc();
      int64_t depth = std::ssize(LoopNestWriter(op, dialect, constants).run());
      context.remarks.done(loc, "converted to {}", counted(depth, "loop"));
    });
  });
}

}  // namespace minir
