#include "transforms/support/unused_buffers.h"

#include <vector>

#include "ir/dialects/memref.h"
#include "ir/interfaces/buffer_origin.h"

namespace minir {

bool eraseIfOnlyFreed(Value* buffer) {
  if (!buffer->definedBy<Allocation>()) return false;
  std::vector<Operation*> deallocs;
  for (Use& use : buffer->uses()) {
    if (!use.owner()->is<DeallocOp>()) return false;
    deallocs.push_back(use.owner());
  }
  for (Operation* dealloc : deallocs) dealloc->erase();
  buffer->definingOp()->erase();
  return true;
}

}  // namespace minir
