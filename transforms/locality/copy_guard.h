// Copying only where the program uses the buffer. A caller may pass a freed buffer if no element is
// touched, and a read-only one if none is written:
//
//                                          affine.if (%n - 1 >= 0) { copy %A to %A_fast }
//   affine.for %t = 0 to %n {       =>     affine.for %t = 0 to %n {
//     affine.load %A[3]                      affine.load %A_fast[0]
//
// The condition is the domain of the accesses, projected onto the values that are known before it.
#pragma once

#include <optional>
#include <vector>

#include "analysis/dependence/access.h"
#include "ir/builder.h"
#include "ir/containers/function_ref.h"
#include "transforms/locality/copy_nest.h"

namespace minir {

/// The copy runs if, in one of these maps, no result is negative. With no map it always runs.
using CopyGuard = std::vector<AppliedMap>;

/// Whether `memref` may be a buffer of a caller outside the module.
bool mayComeFromOutside(Value* memref, MemoryModel& memory);

/// A guard under which a copy of `box`, before `first`, touches an element only if one of
/// `accesses` runs, and which holds whenever one does. Nothing if no affine condition says that.
std::optional<CopyGuard> planCopyGuard(Span<const Access*> accesses, const SubscriptBox& box,
                                       Operation& first, const Budget& budget);

/// Calls `write` for each place where the copy has to stand.
void writeUnderGuard(Builder& builder, const CopyGuard& guard, FunctionRef<void(Builder&)> write);

}  // namespace minir
