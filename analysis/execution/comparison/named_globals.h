// The globals that code outside the module can name: the public ones, and those that are defined
// there. An external function may read and write them, so they are operands of every event:
//
//   memref.store %x, %g[]          is no dead store, since @outside may read it
//   call @outside()
//   %y = memref.load %g[]          need not be %x, since @outside may write it
//
// A public global is also part of what a program offers, even if no function in it uses it.
#pragma once

#include <vector>

#include "analysis/execution/equivalence.h"
#include "analysis/execution/machine.h"
#include "ir/dialects/memref.h"

namespace minir::execution {

/// Whether code outside the module can name it, and it is no constant.
bool isOpenToOutside(GlobalOp global);

/// Decodes `function`, unless that has been done. Each of its events then keeps what `globals` hold
/// after its other operands, and overwrites them in the runs in which events write buffers. The
/// list is read anew at each event, and has to outlive the program.
void decodeWithGlobals(Program& program, Operation& function, const std::vector<Datum>& globals);

/// For a public global that the first program defines. `after` may be null. Gives the verdict and
/// returns false, unless the second program offers the same.
bool judgeDefinition(GlobalOp before, Operation* after, const ComparisonOptions& options,
                     FunctionComparison& result);

}  // namespace minir::execution
