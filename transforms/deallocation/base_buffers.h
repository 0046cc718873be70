// Which memrefs are certainly another name for an earlier one: their *base*.
//
//   %v = memref.subview %a ...                       the base of %v is %a
//   %r = scf.for ... iter_args(%x = %v) {            and of %x and %r, as only %a ever gets there
//     scf.yield %x
//   }
//
// This is the elimination of redundant phi nodes, done optimistically: a loop is first taken to
// keep its buffer, and the search starts over without that guess if a back edge proves it wrong.
#pragma once

#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

/// The values of which a memref is always one, or a view of one. None if it may be anything else.
using MemRefSources = FunctionRef<Span<Value*>(Value*)>;

/// `memrefs` are in an order in which each follows those that dominate it. Sources that are not
/// among them cannot be reached, and do not count.
ValueMap<Value*> findBaseBuffers(Span<Value*> memrefs, MemRefSources sourcesOf);

}  // namespace minir
