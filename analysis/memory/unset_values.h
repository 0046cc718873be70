// Which integers may be unfit to bound a loop: never set, poison, or "no limit". That is harmless
// as long as nothing looks at them, so a transform must not do that where the old program did not.
//
//   %columns = memref.load %header[%c1]        may be: the element may never have been written
//   %width = arith.addi %columns, %c2          may be, since its operand may
//   %rows = memref.dim %A, %c0                 is not
//
// An argument may be if some call in the module passes such a value. As C does, minir takes it that
// callers outside the module pass none.
#pragma once

#include <vector>

#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

class CallGraph;

/// Get one from `CallGraph::unsetValues`.
class UnsetValues {
 public:
  explicit UnsetValues(CallGraph& calls) : calls_(calls) {}

  bool mayBeUnset(Value* value);

 private:
  void analyseCalls(Operation& top);

  CallGraph& calls_;
  OpSet analysed_;
  ValueSet unsetArguments_;
};

}  // namespace minir
