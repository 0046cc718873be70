// The ops that rearrange and combine lanes. Each is a loop nest over the lanes, in the order in
// which the interpreter goes; compilers unroll it and find the instructions.
//
//   %s = vector.reduction <add>, %v        float s = v[0];
//       : vector<8xf32> into f32           for (int64_t k = 0; k < 7; ++k) s = s + v[k + 1];
#include "ir/dialects/vector.h"
#include "tools/native/c/function.h"
#include "tools/native/c/numbers.h"

namespace minir::native {
namespace {

constexpr int64_t kMostListedLanes = 16;

/// Empty for a scalar.
std::vector<Expr> shapeOf(const Value* value) {
  return value->type().is<VectorType>() ? literalsOf(value->type().as<VectorType>().shape())
                                        : std::vector<Expr>();
}

int64_t lanesOf(const Value* value) {
  return value->type().is<VectorType>() ? *value->type().as<VectorType>().numElements() : 1;
}

class VectorWriter {
 public:
  VectorWriter(Operation& op, Function& function)
      : op_(op), function_(function), file_(function.file) {}

  bool write() {
    if (auto broadcast = op_.as<VectorBroadcastOp>())
      writeBroadcast(broadcast.source());
    else if (auto transpose = op_.as<VectorTransposeOp>())
      writeTranspose(transpose);
    else if (op_.is<VectorShapeCastOp>())
      fillInOrder([&](const Expr& at) { return laneOf(function_.typed(op_.operand(0)), at).expr; });
    else if (op_.is<VectorStepOp>())
      fillInOrder([](const Expr& at) { return at; });
    else if (op_.is<VectorFromElementsOp>())
      writeList(function_.of(op_.operands()));
    else if (op_.is<CreateMaskOp>())
      writeMask(function_.of(op_.operands()));
    else if (auto mask = op_.as<ConstantMaskOp>())
      writeMask(literalsOf(mask.sizes()));
    else if (auto extract = op_.as<VectorExtractOp>())
      writeExtract(extract);
    else if (auto insert = op_.as<VectorInsertOp>())
      writeInsert(insert);
    else if (auto reduce = op_.as<VectorReductionOp>())
      writeReduction(reduce);
    else if (auto multi = op_.as<MultiReductionOp>(); multi && multi.combiner())
      writeMultiReduction(multi);
    else if (auto contract = op_.as<VectorContractOp>())
      writeContract(contract);
    else if (auto product = op_.as<OuterProductOp>())
      writeOuterProduct(product);
    else
      return false;
    return true;
  }

 private:
  /// A scalar is its own lane at any subscripts.
  Typed lane(Value* vector, Span<Expr> at) {
    return laneOf(function_.typed(vector),
                  vector->type().is<VectorType>() ? ordinalOf(shapeOf(vector), at) : 0);
  }
  Typed combine(Opcode opcode, Span<Typed> operands) {
    return {compute(file_, opcode, operands, operands[0].type), operands[0].type};
  }
  Typed multiply(const Typed& a, const Typed& b) {
    return combine(a.type.isFloat() ? Opcode::MulF : Opcode::MulI, {a, b});
  }
  void accumulate(const Typed& total, const Typed& part) {
    function_.assign(total.expr, combine(*CombiningHandle{{&op_}}.combiner(), {total, part}).expr);
  }

  void fill(FunctionRef<Expr(Span<Expr>)> laneAt) {
    function_.variableFor(op_.result());
    function_.loops(shapeOf(op_.result()), [&](Span<Expr> at) {
      function_.assign(lane(op_.result(), at).expr, laneAt(at));
    });
  }
  void fillInOrder(FunctionRef<Expr(const Expr&)> laneAt) {
    Typed result = {function_.variableFor(op_.result()), op_.result()->type()};
    function_.loops({lanesOf(op_.result())}, [&](Span<Expr> at) {
      function_.assign(laneOf(result, at[0]).expr, laneAt(at[0]));
    });
  }

  void writeList(Span<Expr> lanes) {
    std::string list = fmt::format("{{{}}}", joined(lanes));
    function_.define(op_.result(), vectorLiteral(file_, op_.result()->type(), list));
  }

  void writeBroadcast(Value* source) {
    if (!source->type().is<VectorType>() && lanesOf(op_.result()) <= kMostListedLanes)
      return writeList(std::vector<Expr>(lanesOf(op_.result()), function_.of(source)));
    fill([&](Span<Expr> at) {
      std::vector<Expr> from = shapeOf(source);
      for (size_t dim = 0; dim < from.size(); ++dim)
        from[dim] = from[dim].number == 1 ? 0 : at[at.size() - from.size() + dim];
      return lane(source, from).expr;
    });
  }

  void writeTranspose(VectorTransposeOp transpose) {
    fill([&](Span<Expr> at) {
      std::vector<Expr> from(at.size());
      for (size_t dim = 0; dim < at.size(); ++dim) from[transpose.permutation()[dim]] = at[dim];
      return lane(transpose.source(), from).expr;
    });
  }

  void writeMask(Span<Expr> limits) {
    fill([&](Span<Expr> at) {
      std::vector<Expr> tests;
      for (size_t dim = 0; dim < limits.size(); ++dim)
        tests.push_back(infix(at.empty() ? 0 : at[dim], "<", limits[dim]));
      return allOf(tests);
    });
  }

  /// Visits the lanes of `part` with those of `whole` at `position`. Out of bounds, where the
  /// result is poison, nothing is touched.
  void pairLanes(Value* whole, Value* part, const MixedList& position,
                 FunctionRef<void(Expr, Expr)> visit) {
    std::vector<Expr> shape = shapeOf(whole), at = function_.of(position), tests;
    for (size_t dim = 0; dim < at.size(); ++dim) {
      if (at[dim].number && (*at[dim].number < 0 || at[dim].number >= shape[dim].number)) return;
      if (!at[dim].number) tests.push_back(infix(castTo("uint64_t", at[dim]), "<", shape[dim]));
    }
    if (!tests.empty()) function_.open(fmt::format("if ({})", allOf(tests)));
    function_.loops({lanesOf(part)}, [&](Span<Expr> inner) {
      visit(laneOf(function_.typed(whole), ordinalOf(shape, at) + inner[0]).expr,
            laneOf(function_.typed(part), inner[0]).expr);
    });
    if (!tests.empty()) function_.close();
  }

  void writeExtract(VectorExtractOp extract) {
    function_.variableFor(op_.result(), zeroOf(file_, op_.result()->type()));
    pairLanes(extract.source(), op_.result(), extract.position(),
              [&](const Expr& whole, const Expr& part) { function_.assign(part, whole); });
  }

  void writeInsert(VectorInsertOp insert) {
    function_.variableFor(op_.result(), function_.of(insert.dest()));
    pairLanes(op_.result(), insert.value(), insert.position(),
              [&](const Expr& whole, const Expr& part) { function_.assign(whole, part); });
  }

  void writeReduction(VectorReductionOp reduce) {
    Typed source = function_.typed(reduce.source());
    function_.variableFor(op_.result(),
                          reduce.acc() ? function_.of(reduce.acc()) : laneOf(source, 0).expr);
    int64_t first = reduce.acc() ? 0 : 1;
    if (lanesOf(reduce.source()) == first) return;
    function_.loops({lanesOf(reduce.source()) - first}, [&](Span<Expr> at) {
      accumulate(function_.typed(op_.result()), laneOf(source, at[0] + first));
    });
  }

  void writeMultiReduction(MultiReductionOp reduce) {
    function_.variableFor(op_.result(), function_.of(reduce.acc()));
    function_.loops(shapeOf(reduce.source()), [&](Span<Expr> at) {
      std::vector<Expr> kept;
      for (size_t dim = 0; dim < at.size(); ++dim)
        if (!contains(reduce.dims(), static_cast<int64_t>(dim))) kept.push_back(at[dim]);
      accumulate(lane(op_.result(), kept), lane(reduce.source(), at));
    });
  }

  Typed widened(const Typed& number, Type type) {
    if (number.type == type) return number;
    if ((number.type.isFloat() && !type.isFloat()) ||
        (number.type.isFloat() == type.isFloat() && number.type.bitWidth() >= type.bitWidth()))
      file_.refuse(fmt::format("a contraction of `{}` into `{}`", number.type, type));
    Opcode opcode = number.type.isFloat() ? Opcode::ExtF
                    : type.isFloat()      ? Opcode::SIToFP
                                          : Opcode::ExtSI;
    return {compute(file_, opcode, {number}, type), type};
  }

  void writeContract(VectorContractOp contract) {
    std::vector<Expr> trips(contract.indexingMap(0).numDims());
    for (unsigned factor : {0, 1})
      for (unsigned dim = 0; AffineExpr loop : contract.indexingMap(factor).results())
        trips[loop.position()] = shapeOf(op_.operand(factor))[dim++];
    function_.variableFor(op_.result(), function_.of(op_.operand(2)));
    function_.loops(trips, [&](Span<Expr> at) {
      auto laneAt = [&](Value* value, unsigned map) {
        return lane(value, mapToVector(contract.indexingMap(map).results(),
                                       [&](AffineExpr loop) { return at[loop.position()]; }));
      };
      Typed total = laneAt(op_.result(), 2), left = widened(laneAt(op_.operand(0), 0), total.type);
      accumulate(total, multiply(left, widened(laneAt(op_.operand(1), 1), total.type)));
    });
  }

  void writeOuterProduct(OuterProductOp product) {
    fill([&](Span<Expr> at) {
      Typed a = lane(product.lhs(), {at.front()}), b = lane(product.rhs(), {at.back()});
      if (!product.acc()) return multiply(a, b).expr;
      Typed total = lane(product.acc(), at);
      if (product.combiner() == Opcode::AddF) return combine(Opcode::Fma, {a, b, total}).expr;
      return combine(*product.combiner(), {total, multiply(a, b)}).expr;
    });
  }

  Operation& op_;
  Function& function_;
  File& file_;
};

}  // namespace

bool writeVectorOp(Operation& op, Function& function) {
  for (Value* result : op.results())
    if (op.isKnown()) declaration(function.file, result->type());
  return VectorWriter(op, function).write();
}

}  // namespace minir::native
