// All vector loads, stores and transfers run by what `VectorAccess` says of their lanes. Each lane
// is an access of its own, so bounds, races and the cache see exactly the elements that it touches.
#include <string>
#include <utility>
#include <vector>

#include "analysis/execution/models/vector.h"
#include "ir/interfaces/vector_access.h"

namespace minir::execution {
namespace {

/// The inputs are the memref or tensor; the stored vector, or the padding; the mask; and the
/// subscripts of the first lane. What the op does not have is some constant.
class LaneMover {
 public:
  enum : size_t { kShaped, kLanesOrPadding, kMask, kFirstSubscript };

  explicit LaneMover(const Lanes& lanes)
      : axes_(lanes.axes),
        maskAxes_(lanes.maskAxes()),
        isWrite_(lanes.isWrite),
        hasMask_(lanes.mask != nullptr),
        label_(lanes.start.buffer->label()),
        element_(lanes.start.buffer->type().elementTypeOrSelf().as<VectorType>()) {
    for (const Lanes::Axis& axis : axes_) sizes_.push_back(axis.size);
  }

  void operator()(MachineOp& op) const {
    if (!isWrite_) return read(op);
    if (op.op().numResults() == 0) return write(op, op.view(kShaped));
    Datum tensor = op.takeUnshared(kShaped);
    write(op, *tensor.view);
    op.set(0, std::move(tensor));
  }

 private:
  static constexpr int64_t kLeftOut = -1;

  /// How many lanes of the vector one element fills.
  int64_t lanesInElement() const { return element_ ? *element_.numElements() : 1; }

  bool isMaskedOff(MachineOp& op, Span<int64_t> lane) const {
    if (!hasMask_) return false;
    int64_t ordinal = 0;
    for (unsigned axis : maskAxes_) ordinal = ordinal * sizes_[axis] + lane[axis];
    op.view(kMask);
    Datum flag = op.input(kMask).element(ordinal);
    op.machine.requireNoCulprit(flag, "is needed here, as a mask");
    if (!flag.isDefined) trap("lane {} of the mask is uninitialised or poison", ordinal);
    return flag.bits == 0;
  }

  /// Visits the lanes in row-major order, each with its place in the buffer or `kLeftOut`.
  void forEachLane(MachineOp& op, const View& shaped,
                   FunctionRef<void(int64_t ordinal, int64_t position)> visit) const {
    const std::vector<int64_t> start = op.integersFrom(kFirstSubscript);
    std::vector<int64_t> lane(axes_.size()), subscripts;
    int64_t ordinal = 0;
    do {
      subscripts = start;
      bool isLeftOut = isMaskedOff(op, lane);
      for (size_t index = 0; index < axes_.size(); ++index) {
        const Lanes::Axis& axis = axes_[index];
        if (!axis.dim) continue;
        subscripts[*axis.dim] = (CheckedInt(start[*axis.dim]) + lane[index]).orMax();
        isLeftOut |= axis.isClipped && subscripts[*axis.dim] >= shaped.sizes[*axis.dim];
      }
      visit(ordinal++, isLeftOut ? kLeftOut : positionAt(shaped, subscripts));
    } while (nextSubscripts(lane, sizes_));
  }

  int64_t positionAt(const View& shaped, Span<int64_t> subscripts) const {
    requireInBounds(shaped, subscripts, [&] { return label_; });
    int64_t place = shaped.offset;
    for (unsigned dim = 0; dim < shaped.rank(); ++dim)
      place += subscripts[dim] * shaped.strides[dim];
    return shaped.resolve(place);
  }

  void read(MachineOp& op) const {
    const View& shaped = op.view(kShaped);
    Buffer& lanes = newLanes(op);
    const Datum& padding = op.input(kLanesOrPadding);
    int64_t width = lanesInElement();
    forEachLane(op, shaped, [&](int64_t ordinal, int64_t position) {
      Datum element;
      if (position != kLeftOut)
        op.memory.load(*shaped.buffer, position, element);
      else
        element = padding.view && !element_ ? padding.element(ordinal) : padding;
      for (int64_t inner = 0; inner < width; ++inner)
        lanes.set(ordinal * width + inner, element.view ? element.element(inner) : element);
    });
  }

  void write(MachineOp& op, const View& shaped) const {
    op.memory.meter().countElements(op.view(kLanesOrPadding).numElements());
    const Datum& lanes = op.input(kLanesOrPadding);
    forEachLane(op, shaped, [&](int64_t ordinal, int64_t position) {
      if (position == kLeftOut) return;
      op.memory.store(*shaped.buffer, position,
                      element_ ? packElement(op, lanes, ordinal) : lanes.element(ordinal));
    });
  }

  /// For a memref of vectors: the one that these lanes make up.
  Datum packElement(MachineOp& op, const Datum& lanes, int64_t ordinal) const {
    View packed = op.memory.allocate(element_, toVector(element_.shape()), Storage::Value, nullptr);
    int64_t width = lanesInElement();
    for (int64_t inner = 0; inner < width; ++inner)
      packed.buffer->set(inner, lanes.element(ordinal * width + inner));
    return toDatum(std::move(packed));
  }

  SmallVector<Lanes::Axis, 2> axes_;
  SmallVector<unsigned> maskAxes_;
  std::vector<int64_t> sizes_;
  bool isWrite_;
  bool hasMask_;
  std::string label_;
  VectorType element_;  // Null unless the elements are vectors.
};

void decodeVectorAccess(Operation& op, CodeBuilder& code) {
  Lanes lanes = op.as<VectorAccess>()->lanes(op);
  if (!lanes.isRegular) return code.refuse();
  Registers start = code.of(lanes.start.operands);
  if (lanes.start.map) start = appendMap(code, lanes.start.map, start);
  auto orConstant = [&](Value* value) { return value ? code.of(value) : code.constant(0); };
  Registers inputs = {code.of(lanes.start.buffer),
                      orConstant(lanes.isWrite ? lanes.vector : lanes.padding),
                      orConstant(lanes.mask)};
  code.perform(code.list(inputs, start), LaneMover(lanes));
}

}  // namespace

void addVectorAccessModels(ModelTable models) {
  for (const OpKind& kind : models.registry.kinds())
    if (kind.interfaces[VectorAccess::kSlot]) models.attach({kind.name}, decodeVectorAccess);
}

}  // namespace minir::execution
