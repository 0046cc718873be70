// The constraints behind one question about bounds, and the interface through which ops add them.
//
//   scf.for %i = %c0 to %n step %c1 {       asking about %size brings in   size = i + 2
//     %size = arith.addi %i, %c2            which brings in                0 <= i < n
//
// Each quantity that is mentioned gets a variable, and its op is then asked to constrain it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/dependence/affine_system.h"
#include "ir/op_registry.h"

namespace minir {

/// A number, a value of type `index`, or one dimension of a memref or tensor.
struct Quantity {
  Quantity(std::signed_integral auto number) : number(number) {}
  Quantity(Value* value) : value(value) {}
  Quantity(MixedIndex index) : value(index.value), number(index.value ? 0 : index.number) {}
  Quantity(Value* shaped, unsigned dim) : value(shaped), dim(dim) {}

  /// The number, if a constant op or a type says it.
  std::optional<int64_t> constant() const;
  /// The same quantity of a value that `value` is a copy of.
  Quantity in(Value* other) const { return dim ? Quantity(other, *dim) : Quantity(other); }
  /// `%n`, `dim(%A, 1)` or `4`.
  std::string label() const;
  bool operator==(const Quantity&) const = default;

  Value* value = nullptr;
  std::optional<unsigned> dim;
  int64_t number = 0;
};

class BoundsSystem;

/// An op that knows something about its results, or about the arguments of its regions. One that
/// only has `SizedResult` needs no more for its dimensions.
class ValueBounds {
 public:
  static constexpr unsigned kSlot = 22;
  virtual ~ValueBounds() = default;

  /// Relates `self`, the variable of `quantity`, to other quantities. The op may lie in a branch
  /// that was not taken, so whatever restricts those others has to go through `assume`.
  virtual void constrain(Operation& op, Quantity quantity, const LinearExpr& self,
                         BoundsSystem& bounds) const = 0;
};

/// Declares the interface, and attaches its models to the built-in ops.
void registerValueBounds(OpRegistry& registry);

/// The op's own model, or else the one that its other interfaces give it; or null.
const ValueBounds* boundsModelOf(Operation& op);
/// Whether an op has something to say about the quantity.
bool hasBoundsModel(Quantity quantity);

/// What earlier queries have found about a quantity, at its definition.
using KnownRanges = FunctionRef<Interval(Quantity)>;

class BoundsSystem {
 public:
  struct Entry {
    Quantity quantity = 0;
    Variable variable = 0;
  };

  /// Holds what is true whenever `place` runs.
  explicit BoundsSystem(const Operation& place, KnownRanges known = {});

  AffineSystem system;
  Budget budget;  ///< For the whole question, with the separate ones that it asks.

  // For models.

  LinearExpr of(Quantity quantity);
  std::vector<LinearExpr> of(const AppliedMap& applied);
  /// The place, if the quantity that is being constrained has been computed when that runs; or else
  /// `op`, which computes it. The loops and conditions around the answer hold for its operands.
  Operation& innermostPlace(Operation& op) const {
    return isComputed_ ? const_cast<Operation&>(place_) : op;
  }
  /// Adds `a <= b`, if the quantity that is being constrained has certainly been computed.
  void assume(const LinearExpr& a, const LinearExpr& b);
  /// These two split the system into cases. Only the first few do: past those, the first says
  /// nothing, and the second bounds its result on one side.
  void requireOneOf(const LinearExpr& expr, Span<LinearExpr> options);
  LinearExpr extremum(Span<LinearExpr> exprs, bool isMax);
  /// A separate question: the range of `a - b` whenever `place` runs, with nothing known about the
  /// values in `opaque`, except that `near`, if it is given, is not far from 0.
  Interval rangeAt(const Operation& place, Quantity a, Quantity b = 0, ValueRange opaque = {},
                   Value* near = nullptr);
  /// The values that are known not to be far from 0, in the sense of index_range.h: the sizes of
  /// buffers that exist, for example. A model may add to them.
  std::vector<Value*> nearValues;

  // For queries.

  /// Constrains all that has been mentioned, and what that mentions, up to the quantities that
  /// `stopsAt` accepts. Returns those; they have all been computed when the place runs.
  std::vector<Entry> populate(FunctionRef<bool(Quantity)> stopsAt);
  void populate();
  /// Adds the conditions of the branches around the place. Call it last.
  void addGuards();

 private:
  void constrain(Entry entry);
  void assumeKnownRange(Entry entry);
  bool isOpaque(Value* value) const;
  bool maySplit();

  const Operation& place_;
  KnownRanges known_;
  std::vector<Entry> entries_;
  unsigned splits_ = 0;
  bool isComputed_ = true;  // Of the entry that is being constrained.
  // In a separate question: who asked it, and about what it must know nothing.
  BoundsSystem* asker_ = nullptr;
  ValueRange opaque_;
  unsigned questionsAsked_ = 0;
};

}  // namespace minir
