// A large module as several smaller ones, which do not refer to each other.
//
//   module {                               module { func.func @a  calls @b
//     func.func @a  calls @b                        func.func @b }
//     func.func @b                 =>
//     func.func @c                         module { func.func @c }
//   }
//
// Analyses look into callers and callees, so a function cannot be transformed while those are.
// But to one part, the others are like code outside the module, which every analysis allows for. So
// each part may have a thread of its own, and stays in the cache while a pass walks it many times.
// Where one op makes an analysis wary of the whole module, it is then wary only of that op's part.
#pragma once

#include <vector>

#include "ir/operation.h"

namespace minir {

/// While this lives, the symbols of the module are in its parts, in their order.
class ModuleParts {
 public:
  explicit ModuleParts(Operation& module);
  ModuleParts(const ModuleParts&) = delete;
  ModuleParts& operator=(const ModuleParts&) = delete;
  ~ModuleParts();

  /// None if the module is too small, or hangs together.
  const std::vector<Operation*>& all() const { return parts_; }

 private:
  Operation& module_;
  std::vector<Operation*> parts_;
};

}  // namespace minir
