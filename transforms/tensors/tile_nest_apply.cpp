// Building the tile loops of tile_nest.h.
//
// A result that is used after the loop is carried: each iteration inserts its tile. Any other
// exists only tile by tile. Where it can, a tile is computed in the slice that it is inserted into,
// which lets bufferization work in place:
//
//   %old = tensor.extract_slice %all[%i]
//   %zeros = linalg.fill outs(%old)
//   %new = linalg.matmul outs(%zeros)
//   tensor.insert_slice %new into %all[%i]
#include <algorithm>
#include <string>

#include "ir/dialects/affine_compose.h"
#include "ir/dialects/arith.h"
#include "ir/dialects/forall.h"
#include "ir/dialects/linalg.h"
#include "ir/dialects/memref.h"
#include "ir/dialects/scf.h"
#include "ir/dialects/tensor.h"
#include "ir/dialects/tensor_shapes.h"
#include "transforms/support/constant_pool.h"
#include "transforms/tensors/tile_nest.h"

namespace minir {
namespace {

/// The output operand that a result of a linalg op starts from.
Use& initOfResult(Value* result) {
  Operation& op = *result->definingOp();
  return op.use(op.numOperands() - op.numResults() + result->index());
}

class TileLoopWriter {
 public:
  TileLoopWriter(const TileLevel& level, bool isForall, ConstantPool& constants)
      : level_(level), isForall_(isForall), constants_(constants) {
    for (const TiledOp& tiled : level.ops) members_.insert(tiled.nest.op);
  }

  /// Returns the ops in the new loop, in the level's order.
  std::vector<Operation*> run() {
    findCarried();
    Operation& loop = openLoop();
    std::vector<Operation*> copies =
        mapToVector(level_.ops, [&](const TiledOp& tiled) { return copyOntoTile(tiled); });
    closeLoop(loop);
    eraseOriginals(loop);
    return copies;
  }

 private:
  struct Carried {
    Value* result = nullptr;
    Use* firstWriter = nullptr;  ///< The output that gets a slice of the carried tensor; or null.
    Value* argument = nullptr;
    std::optional<Slice> slice = {};  ///< Nothing if each iteration renews all of it.
  };

  bool isMadeInside(Value* value) const {
    return value->definingOp() && members_.contains(value->definingOp());
  }
  /// A tensor of the same shape that exists before the loop.
  Value* shapeBeforeLoop(Value* value) const {
    while (isMadeInside(value)) value = initOfResult(value).get();
    return value;
  }
  MixedIndex sizeOf(Operation& op, OperandDim at) {
    Value* shaped = shapeBeforeLoop(op.operand(at.operand));
    MixedList& sizes = wholeSizes_[shaped];
    sizes.resize(shaped->type().as<ShapedType>().rank());
    if (!sizes[at.dim].value) sizes[at.dim] = getMixedSize(outside_, shaped, at.dim);
    return sizes[at.dim];
  }

  void findCarried() {
    ValueSet isTaken;
    for (const TiledOp& tiled : level_.ops) {
      if (tiled.alsoStaysOutside) continue;
      for (Value* result : tiled.nest.op->results()) {
        bool isCarried = tiled.nest.op == &root_;
        for (Use& use : result->uses()) {
          if (tiled.nest.op == &root_ || members_.contains(use.owner())) continue;
          if (isShapeOnlyUse(use))
            use.set(shapeBeforeLoop(result));
          else
            isCarried = true;
        }
        if (!isCarried) continue;
        isTaken.insert(result);
        Use* first = &initOfResult(result);
        while (isMadeInside(first->get()) && isTaken.insert(first->get()))
          first = &initOfResult(first->get());
        carried_.push_back({result, isMadeInside(first->get()) ? nullptr : first});
      }
    }
  }

  Operation& openLoop() {
    const TiledOp& tiled = level_.ops.back();
    std::vector<MixedIndex> extents = mapToVector(
        tiled.loops, [&](unsigned loop) { return sizeOf(root_, tiled.nest.extent(loop)); });
    std::vector<Value*> inits =
        mapToVector(carried_, [&](const Carried& one) { return shapeBeforeLoop(one.result); });
    Operation& loop = createLoop(extents, inits);
    outside_.setPlaceBefore(loop);
    Block& body = loop.region().front();
    inside_.setPlace(body, body.front());
    for (size_t index = 0; index < extents.size(); ++index) {
      std::string name = loopIndexName(tiled.loops[index]);
      offsets_.push_back(body.argument(index));
      offsets_.back()->setName(name + "_tile");
      sizes_.push_back(tileSize(level_.sizes[index], extents[index], offsets_.back()));
      if (sizes_.back().value) sizes_.back().value->setName(name + "_size");
    }
    for (size_t index = 0; index < carried_.size(); ++index) {
      carried_[index].argument = body.argument(extents.size() + index);
      carried_[index].argument->deriveName(carried_[index].result, "so_far");
    }
    return loop;
  }

  Operation& createLoop(Span<MixedIndex> extents, ValueRange inits) {
    if (isForall_)
      return *ForallOp::create(outside_, MixedList(extents.size(), 0), extents,
                               MixedList(level_.sizes.begin(), level_.sizes.end()), inits);
    Value* zero = constants_.index(root_, 0);
    Value* upper = constants_.valueOf(root_, extents[0]);
    return *ForOp::create(outside_, zero, upper, constants_.index(root_, level_.sizes[0]), inits);
  }

  /// The last tile is shorter, unless the size is known to divide.
  MixedIndex tileSize(int64_t size, MixedIndex extent, Value* offset) {
    if (!extent.value && (extent.number <= size || extent.number % size == 0))
      return std::min(size, extent.number);
    MapBuilder maps(root_.context());
    AffineExpr end = exprOf(maps, extent);
    return createMin(inside_, maps.build({end - maps.dim(offset), maps.constant(size)}));
  }

  static AffineExpr exprOf(MapBuilder& maps, MixedIndex index) {
    return index.value ? maps.dim(index.value) : maps.constant(index.number);
  }
  MixedIndex compute(const MapBuilder& maps, AffineExpr expr) {
    AppliedMap applied = maps.build({expr});
    if (std::optional<int64_t> number = applied.map.singleConstant()) return *number;
    return createApply(inside_, applied);
  }

  /// Which induction variable steps through this loop of the op, if any.
  static std::optional<size_t> variableFor(const TiledOp& tiled, unsigned loop) {
    auto found = std::ranges::find(tiled.loops, loop);
    if (found == tiled.loops.end()) return std::nullopt;
    return found - tiled.loops.begin();
  }

  /// What a tile touches of an operand; nothing if it is not cut.
  std::optional<Slice> sliceOf(const TiledOp& tiled, unsigned operand) {
    Span<AffineExpr> subscripts = tiled.nest.maps[operand].results();
    auto isCut = [&](AffineExpr subscript) {
      return std::ranges::any_of(tiled.loops,
                                 [&](unsigned loop) { return mentionsLoop(subscript, loop); });
    };
    if (std::ranges::none_of(subscripts, isCut)) return std::nullopt;
    Slice slice{.strides = MixedList(subscripts.size(), 1)};
    for (unsigned dim = 0; dim < subscripts.size(); ++dim) {
      if (!isCut(subscripts[dim])) {
        slice.offsets.push_back(0);
        slice.sizes.push_back(sizeOf(*tiled.nest.op, {operand, dim}));
      } else if (subscripts[dim].kind() == NodeKind::Dim) {
        size_t variable = *variableFor(tiled, subscripts[dim].position());
        slice.offsets.push_back(offsets_[variable]);
        slice.sizes.push_back(sizes_[variable]);
      } else {
        appendWindow(tiled, {operand, dim}, slice);
      }
    }
    return slice;
  }

  /// For a subscript such as `2 * i + k`. The op will apply it again, to indices that count from
  /// the corner of the tile; so its constant term is no part of the offset.
  void appendWindow(const TiledOp& tiled, OperandDim at, Slice& slice) {
    const StructuredNest& nest = tiled.nest;
    AffineExpr subscript = nest.maps[at.operand].result(at.dim);
    MapBuilder maps(root_.context());
    std::vector<AffineExpr> origin(nest.numLoops(), maps.constant(0)), first = origin,
                                                                       last = origin;
    bool mayBeEmpty = false;
    for (unsigned loop = 0; loop < nest.numLoops(); ++loop) {
      if (std::optional<size_t> variable = variableFor(tiled, loop)) {
        first[loop] = maps.dim(offsets_[*variable]);
        last[loop] = exprOf(maps, sizes_[*variable]) - 1;
        continue;
      }
      mayBeEmpty |= nest.staticExtent(loop) == kDynamic;
      if (mentionsLoop(subscript, loop))
        last[loop] = exprOf(maps, sizeOf(*nest.op, nest.extent(loop))) - 1;
    }
    AffineExpr offset = substitute(subscript, first) - substitute(subscript, origin);
    AffineExpr size = substitute(subscript, last) + 1;
    if (!mayBeEmpty) {
      slice.offsets.push_back(compute(maps, offset));
      slice.sizes.push_back(compute(maps, size));
      return;
    }
    // An op with an empty loop touches nothing, so the window need not lie in the operand then.
    AffineExpr end = exprOf(maps, sizeOf(*nest.op, at));
    Value* start = createMin(inside_, maps.build({offset, end}));
    Value* length = createMin(inside_, maps.build({size, end - maps.dim(start)}));
    slice.offsets.push_back(start);
    slice.sizes.push_back(createMax(inside_, maps.build({maps.dim(length), maps.constant(0)})));
  }

  Value* tileOfOperand(const TiledOp& tiled, Use& use) {
    Value* whole = use.get();
    auto completed = carried_.end();
    if (tiled.nest.isOutput(use.index()) && !tiled.nest.isOnBuffers())
      completed = std::ranges::find(
          carried_, tiled.nest.op->result(use.index() - tiled.nest.numInputs), &Carried::result);
    if (isMadeInside(whole) && completed == carried_.end()) return tiles_.lookup(whole);
    std::optional<Slice> slice = sliceOf(tiled, use.index());
    if (completed != carried_.end()) completed->slice = slice;
    if (isMadeInside(whole)) return tiles_.lookup(whole);

    auto started = std::ranges::find(carried_, &use, &Carried::firstWriter);
    if (started != carried_.end()) whole = started->argument;
    if (!slice) return whole;
    if (whole->type().is<MemRefType>()) return subViewOf(whole, *slice);
    Type type = whole->type().as<TensorType>().withShape(sliceShape(*slice));
    bool needsNoElements = whole->definedBy<EmptyOp>() || tiled.nest.overwrites(use.index());
    if (started != carried_.end() || !needsNoElements)
      return ExtractSliceOp::create(inside_, type, whole, *slice)->result();
    // A tile that does not outlive its iteration needs only the room of one tile.
    std::vector<Value*> dynamicSizes;
    for (MixedIndex size : slice->sizes)
      if (size.value) dynamicSizes.push_back(size.value);
    return createEmptyTensor(inside_, type, dynamicSizes);
  }

  /// Ops that share a buffer share its tile too, by which a later step finds their producers.
  Value* subViewOf(Value* buffer, const Slice& slice) {
    for (SubViewOp view : subViews_)
      if (view.source() == buffer && view.slice() == slice) return view->result();
    MemRefType type = inferSubViewType(buffer->type().as<MemRefType>(), slice);
    return subViews_.emplace_back(SubViewOp::create(inside_, type, buffer, slice))->result();
  }

  Operation* copyOntoTile(const TiledOp& tiled) {
    Operation& op = *tiled.nest.op;
    inside_.setLoc(op.loc());
    std::vector<Value*> operands =
        mapToVector(op.uses(), [&](Use& use) { return tileOfOperand(tiled, use); });
    CloneMap fresh;
    Operation* copy = inside_.clone(op, fresh);
    copy->setOperands(operands);
    for (Value* result : copy->results()) {
      result->setType(initOfResult(result).get()->type());
      result->setName(Name());
      tiles_.map(op.result(result->index()), result);
    }
    if (copy->numRegions() > 0) shiftIndices(tiled, copy->region().front());
    return copy;
  }

  /// `linalg.index` now counts from the corner of the tile.
  void shiftIndices(const TiledOp& tiled, Block& body) {
    for (Operation& op : body.ops()) {
      auto index = op.as<LinalgIndexOp>();
      std::optional<size_t> variable = index ? variableFor(tiled, index.loop()) : std::nullopt;
      if (!variable) continue;
      Builder builder = Builder::after(op);
      Value* shifted = createBinary(builder, Opcode::AddI, op.result(), offsets_[*variable]);
      op.result()->replaceUsesIf(shifted,
                                 [&](Use& use) { return use.owner() != shifted->definingOp(); });
    }
  }

  void closeLoop(Operation& loop) {
    inside_.setLoc(root_.loc());
    std::vector<Value*> renewed;
    for (const Carried& one : carried_) {
      Value* tile = tiles_.lookup(one.result);
      if (isForall_) {
        Builder last = Builder::atEnd(loop.as<ForallOp>().terminator().body());
        ParallelInsertSliceOp::create(last, tile, one.argument,
                                      one.slice ? *one.slice : allOf(tile));
      } else if (one.slice) {
        renewed.push_back(InsertSliceOp::create(inside_, tile, one.argument, *one.slice)->result());
      } else {
        renewed.push_back(tile);
      }
    }
    if (!renewed.empty()) YieldOp::create(inside_, renewed);
  }

  Slice allOf(Value* tensor) {
    MixedList sizes = getMixedSizes(inside_, tensor);
    return {MixedList(sizes.size(), 0), sizes, MixedList(sizes.size(), 1)};
  }

  void eraseOriginals(Operation& loop) {
    for (Value* result : loop.results()) {
      result->setName(carried_[result->index()].result->name());
      carried_[result->index()].result->replaceAllUsesWith(result);
    }
    for (size_t index = level_.ops.size(); index-- > 0;)
      if (Operation& op = *level_.ops[index].nest.op; !op.hasUses()) eraseWithEmptyTensors(op);
  }

  const TileLevel& level_;
  bool isForall_;
  ConstantPool& constants_;
  Operation& root_ = *level_.ops.back().nest.op;
  Builder outside_ = Builder::before(root_);
  Builder inside_ = outside_;
  OpSet members_;
  ValueMap<MixedList> wholeSizes_;  // Those that have been asked for.
  std::vector<Carried> carried_;
  std::vector<SubViewOp> subViews_;
  std::vector<Value*> offsets_;  // The induction variables,
  MixedList sizes_;              // and how far the tile reaches from each.
  CloneMap tiles_;               // For each result of the ops in the loop.
};

}  // namespace

void applyNestTiling(const NestTilePlan& plan) {
  for (Operation* op : plan.regrouped) dropPoisonFlags(*op);
  // Each original is erased along the way, so what is known of it is kept by its id.
  struct Copy {
    Operation* op = nullptr;
    std::vector<Name> names;
  };
  HashMap<uint32_t, Copy> latest;
  std::vector<std::vector<uint32_t>> ids = mapToVector(plan.levels, [](const TileLevel& level) {
    return mapToVector(level.ops, [](const TiledOp& tiled) { return tiled.nest.op->id(); });
  });
  for (const TiledOp& tiled : plan.levels.front().ops)
    latest[tiled.nest.op->id()] = {
        tiled.nest.op,
        mapToVector(tiled.nest.op->results(), [](Value* one) { return one->name(); })};

  ConstantPool constants;
  for (size_t depth = 0; depth < plan.levels.size(); ++depth) {
    TileLevel level = plan.levels[depth];
    for (size_t index = 0; index < level.ops.size(); ++index)
      level.ops[index].nest.op = latest[ids[depth][index]].op;
    std::vector<Operation*> copies = TileLoopWriter(level, plan.isForall, constants).run();
    for (size_t index = 0; index < copies.size(); ++index)
      latest[ids[depth][index]].op = copies[index];
  }
  for (uint32_t id : ids.front())
    for (Value* result : latest[id].op->results())
      if (Name name = latest[id].names[result->index()]) {
        result->setName(name);
        result->deriveName(result, "tile");
      }
}

}  // namespace minir
