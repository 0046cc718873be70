// A copy of a program in which the symbols of one loop nest are numbers, so that its iterations
// can be listed.
//
//   affine.for %i = 0 to %n {                affine.for %i = 0 to 100 {
//     affine.load %A[%i * %n]         =>       affine.load %A[%i * 100]
//
// The nest is known by the places of its ops in the source, which transforms keep. So it is found
// again in a transformed program, whatever has become of its loops.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/dependence/access.h"
#include "ir/builder.h"

namespace minir {

/// Whether two values, of any two versions of a program, stem from the same one in the source.
bool haveSameOrigin(const Value* a, const Value* b);

/// Whether an access is to one element, which the variables of its loops determine.
bool isTraceable(const Access& access);
/// The same, or to one such element in each lane of a vector.
bool isTraceableByLane(const Access& access);

class ConcreteNest {
 public:
  /// The outermost loops around these loop variables, which are in one function.
  explicit ConcreteNest(Span<Value*> indices);
  /// What has become of `original` in `module`. Symbols get the numbers that they have there.
  ConcreteNest(const ConcreteNest& original, Operation& module);

  /// The copy of a value of the program that was given.
  Value* copyOf(Value* value) const { return copies_.lookup(value); }
  /// A call or an unknown op also counts as a read, with no `base`, whose subscripts are its index
  /// operands. That has no dependences, but shows when an iteration runs.
  Span<Access> accesses() const { return accesses_; }
  Span<std::pair<Value*, int64_t>> symbols() const { return symbols_; }
  Operation& function() const { return *function_; }

 private:
  using Numbering = FunctionRef<std::optional<int64_t>(Value*)>;
  /// Collects the accesses, once their symbols have been fixed.
  void collect(Numbering numberFor);
  /// Replaces the symbols of `system` that have a number, and the minima and maxima of numbers.
  /// Returns whether there were any.
  bool fixSymbols(const AffineSystem& system, Numbering numberFor);

  struct Erase {
    void operator()(Operation* op) const { op->erase(); }
  };
  CloneMap copies_;
  std::unique_ptr<Operation, Erase> module_;
  Operation* function_ = nullptr;   // The module, for a nest outside functions.
  HashMap<uint32_t, bool> places_;  // Of the nest's ops.
  std::vector<Access> accesses_;
  std::vector<std::pair<Value*, int64_t>> symbols_;
};

/// The loop that has `index` as a variable, or the outermost one around that.
Operation& outermostLoopAround(Value* index);

}  // namespace minir
