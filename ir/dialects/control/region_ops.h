// What the definitions of loops, conditionals and their terminators share. `scf` and `affine`
// differ in how they write bounds and conditions; the rest of their syntax, checks and flow is
// here, and serves a user's own ops too.
#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/builder.h"
#include "ir/interfaces/control_flow.h"
#include "ir/interfaces/loop_like.h"
#include "ir/op_definition.h"
#include "ir/op_parser.h"
#include "ir/op_printer.h"
#include "ir/verifier.h"

namespace minir {

/// The traits of an op that does nothing but run its regions.
constexpr Trait kRunsRegions = Trait::NoMemoryEffects | Trait::RecursiveEffects;

/// Reads a region of one block, in which a terminator with no operands may be left out.
void parseBody(OpParser& parser, OpState& state, std::string_view terminator,
               Span<RegionArgument> arguments = {});
/// Leaves that terminator out, and the arguments, which the op's syntax has named.
void printBody(OpPrinter& printer, const Region& region);
/// Adds a block, and ends it with an op of that name if the region's op has no results.
void addBody(Builder& builder, Region& region, std::string_view terminator,
             Span<Type> argumentTypes = {});

/// A terminator that is written `{attributes} %a, %b : t, u`.
template <class Handle>
struct YieldLikeDef : OpDef<Handle> {
  static OpSpec yieldSpec(std::string_view summary, std::vector<std::string_view> parents) {
    return {.summary = summary,
            .operands = atLeast(0),
            .traits = Trait::Terminator | Trait::Pure,
            .parents = std::move(parents)};
  }
  void parse(OpParser& parser, OpState& state) const override {
    parser.parseOptionalAttrDict(state);
    parser.parseOptionalTypedOperands(state);
  }
  void print(Handle yield, OpPrinter& printer) const override {
    printer.printAttrDict(*yield);
    printer.printOptionalTypedOperands(yield->operands());
  }
};

/// A loop that may run any number of times, and whose one region has one block.
struct CountedLoop : LoopLike, RegionBranch {
  BranchPoints successors(Operation& op, BranchPoint from) const override;
  BranchPoints feasibleSuccessors(Operation& op, BranchPoint from) const override;
};

/// `scf.for` and `affine.for`. The body's arguments are the induction variable and then the carried
/// values, whose inits are the op's last operands.
struct SequentialLoop : CountedLoop {
  ValueRange inductionVariables(Operation& op) const override {
    return op.region().arguments().takeFront(1);
  }
  UseRange inits(Operation& op) const override { return op.uses().last(op.numResults()); }
  ValueRange carriedArguments(Operation& op) const override {
    return op.region().arguments().dropFront();
  }
  UseRange yields(Operation& op) const override { return op.region().front().back()->uses(); }

  ValueRange inputs(Operation& op, BranchPoint to) const override {
    return to.isParent() ? op.results() : carriedArguments(op);
  }
  UseRange entryOperands(Operation& op, BranchPoint) const override { return inits(op); }

  /// `iter_args(%a = %x) -> (t)` if it is next. Appends to `arguments`.
  static void parseCarried(OpParser& parser, OpState& state,
                           SmallVector<RegionArgument>& arguments);
  void printCarried(Operation& op, OpPrinter& printer) const;
  /// Inits, arguments, yielded values and results agree.
  static void verifyCarried(Operation& op, ValueRange inits, Type variable,
                            std::string_view terminator, OpVerifier& check);
  static void addLoopBody(Builder& builder, Operation& op, Type variable,
                          std::string_view terminator);
};

/// `scf.parallel` and `affine.parallel`. No value flows along an edge: the op itself makes its
/// induction variables, and its results by reduction.
struct ParallelLoop : CountedLoop {
  ValueRange inductionVariables(Operation& op) const override { return op.region().arguments(); }
  bool isParallel(Operation&) const override { return true; }

  ValueRange inputs(Operation&, BranchPoint) const override { return {}; }
  UseRange exitOperands(Operation&, BranchPoint) const override { return {}; }
};

/// An op that runs its only region once.
struct RunsOnce : RegionBranch {
  BranchPoints successors(Operation& op, BranchPoint from) const override {
    return {from.isParent() ? BranchPoint::of(op.region()) : BranchPoint::parent()};
  }
};

/// `scf.if` and `affine.if`: a region to run if the condition holds, and another, perhaps empty.
struct Conditional : RegionBranch {
  /// The condition's value, if constants decide it.
  virtual std::optional<bool> knownCondition(Operation& op) const = 0;

  BranchPoints successors(Operation& op, BranchPoint from) const override;
  BranchPoints feasibleSuccessors(Operation& op, BranchPoint from) const override;

  /// `-> (types) {...} else {...} {attributes}`
  static void parseBranches(OpParser& parser, OpState& state, std::string_view terminator);
  /// Only the regions of that.
  static void printBranches(Operation& op, OpPrinter& printer);
  static void verifyBranches(Operation& op, std::string_view terminator, OpVerifier& check);
  static void addBranches(Builder& builder, Operation& op, std::string_view terminator,
                          bool withElse);
};

/// The region has one block with no arguments, which yields the results of its op.
void verifyYieldsResults(const Region& region, std::string_view terminator, OpVerifier& check);

}  // namespace minir
