// All vector loads, stores and transfers, by what `VectorAccess` says of their lanes. Neighbours in
// memory move at once, and otherwise each lane has a test of its own:
//
//   vector.transfer_read %A[%i], %pad        if (i <= A.size[0] - 8) {
//       : memref<?xf32>, vector<8xf32>         v = load_f32x8(&A.data[i]);
//                                            } else {
//                                              for (int64_t k = 0; k < 8; ++k)
//                                                v[k] = i < A.size[0] - k ? A.data[i + k] : pad;
#include <optional>

#include "ir/interfaces/vector_access.h"
#include "tools/native/c/function.h"

namespace minir::native {
namespace {

class LaneWriter {
 public:
  LaneWriter(Operation& op, Function& function)
      : function_(function),
        file_(function.file),
        lanes_(op.as<VectorAccess>()->lanes(op)),
        memref_(function.typed(lanes_.start.buffer)),
        start_(function.apply(lanes_.start.map, lanes_.start.operands)) {
    if (!lanes_.isRegular) file_.refuse(fmt::format("`{}` of these types", op.name()));
    declaration(file_, lanes_.vector->type());
    // In another block, the sizes that made the mask may have no variables.
    if (lanes_.mask && lanes_.mask->parentBlock()->isEntry())
      maskSizes_ = op.as<VectorAccess>()->maskSizes(op);
  }

  void write() {
    std::optional<std::vector<Expr>> tests = testsForWhole();
    if (tests && tests->empty() && !lanes_.isWrite)
      return function_.define(lanes_.vector, loadWhole());
    if (!lanes_.isWrite) function_.variableFor(lanes_.vector);
    if (!tests) return moveEachLane();
    if (tests->empty()) return moveWhole();
    function_.open(fmt::format("if ({})", allOf(*tests)));
    moveWhole();
    function_.reopen("else");
    moveEachLane();
    function_.close();
  }

 private:
  /// What has to hold for all lanes to be neighbours that are moved; nothing if that cannot be
  /// told.
  std::optional<std::vector<Expr>> testsForWhole() {
    auto type = memref_.type.as<MemRefType>();
    std::optional<StridedLayout> layout = type.stridedLayout();
    if (!isMachineVector(lanes_.vector->type()) || lanes_.axes.size() != 1 ||
        type.elementType().is<VectorType>() || (lanes_.mask && !maskSizes_))
      return std::nullopt;
    const Lanes::Axis& axis = lanes_.axes[0];
    if (!axis.dim || !layout || layout->strides[*axis.dim] != 1) return std::nullopt;
    std::vector<Expr> tests;
    if (axis.isClipped)
      tests.push_back(infix(start_[*axis.dim], "<=", sizesOf(memref_)[*axis.dim] - axis.size));
    if (lanes_.mask) tests.push_back(infix(function_.of(maskSizes_->front()), ">=", axis.size));
    return tests;
  }

  Expr firstAddress() { return prefix("&", elementOf(file_, memref_, start_)); }

  /// Through a function, whose type also tells Clang that the widest registers are wanted.
  Expr loadWhole() {
    Type type = lanes_.vector->type();
    std::string vector = declaration(file_, type), name = "load_" + vector;
    file_.define(name, [&] {
      return fmt::format("static inline {0} {1}({2}) {{ return *({0} *)at; }}", vector, name,
                         elementDeclaration(file_, type.elementTypeOrSelf(), "*at"));
    });
    return callOf(name, {firstAddress()});
  }

  void moveWhole() {
    Expr vector = function_.of(lanes_.vector);
    if (!lanes_.isWrite) return function_.assign(vector, loadWhole());
    function_.assign(
        prefix("*", castTo(declaration(file_, lanes_.vector->type(), "*"), firstAddress())),
        vector);
  }

  std::vector<Expr> maskTests(Span<Expr> at) {
    std::vector<Expr> sizes, subscripts;
    for (unsigned axis : lanes_.maskAxes()) {
      sizes.emplace_back(lanes_.axes[axis].size);
      subscripts.push_back(at[axis]);
    }
    if (!maskSizes_ || maskSizes_->size() != subscripts.size())
      return {laneOf(function_.typed(lanes_.mask), ordinalOf(sizes, subscripts)).expr};
    for (size_t dim = 0; dim < subscripts.size(); ++dim)
      subscripts[dim] = infix(subscripts[dim], "<", function_.of((*maskSizes_)[dim]));
    return subscripts;
  }

  void moveEachLane() {
    // The lanes of an element that is a vector come last, as one more loop.
    auto inner = memref_.type.elementTypeOrSelf().as<VectorType>();
    std::vector<Expr> sizes =
        mapToVector(lanes_.axes, [](const Lanes::Axis& axis) { return Expr(axis.size); });
    if (inner) sizes.emplace_back(*inner.numElements());
    function_.loops(sizes, [&](Span<Expr> at) {
      std::vector<Expr> subscripts = start_,
                        tests = lanes_.mask ? maskTests(at) : std::vector<Expr>();
      for (size_t index = 0; index < lanes_.axes.size(); ++index) {
        const Lanes::Axis& axis = lanes_.axes[index];
        if (!axis.dim) continue;
        subscripts[*axis.dim] = start_[*axis.dim] + at[index];
        if (axis.isClipped)
          tests.push_back(infix(start_[*axis.dim], "<", sizesOf(memref_)[*axis.dim] - at[index]));
      }
      Expr ordinal = ordinalOf(sizes, at), within = inner ? at.back() : 0;
      Expr lane = laneOf(function_.typed(lanes_.vector), ordinal).expr;
      Expr element =
          laneOf({elementOf(file_, memref_, subscripts), memref_.type.elementTypeOrSelf()}, within)
              .expr;
      if (!lanes_.isWrite) {
        if (!tests.empty())
          element = choose(allOf(tests), element,
                           laneOf(function_.typed(lanes_.padding), inner ? within : ordinal).expr);
        return function_.assign(lane, element);
      }
      if (!tests.empty()) function_.open(fmt::format("if ({})", allOf(tests)));
      function_.assign(element, lane);
      if (!tests.empty()) function_.close();
    });
  }

  Function& function_;
  File& file_;
  Lanes lanes_;
  Typed memref_;
  std::vector<Expr> start_;
  std::optional<MixedList> maskSizes_;
};

}  // namespace

bool writeVectorAccess(Operation& op, Function& function) {
  if (!op.is<VectorAccess>()) return false;
  LaneWriter(op, function).write();
  return true;
}

}  // namespace minir::native
