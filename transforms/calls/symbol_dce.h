// `--symbol-dce`: erases the private functions and globals that nothing can reach.
//
//   func.func @main() { call @used() }
//   func.func private @used() { ... }
//   func.func private @unused() { call @unused() }        goes, although it has a use
//
// This is mark and sweep. The roots are the ops that are not private symbols, and a symbol is live
// if a live op names it.
#pragma once

#include <cstdint>
#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/operation.h"

namespace minir {

/// The symbols in `root`, a symbol table, that are not live. Each live op of a table is given to
/// `visit` before the symbols that it names are looked for, so `visit` may change what is in it.
std::vector<Operation*> findDeadSymbols(Operation& root, FunctionRef<void(Operation&)> visit = {});

/// Returns how many it erased.
int64_t eraseDeadSymbols(Operation& root);

}  // namespace minir
