// Removing a buffer whose last access a transform has taken away.
#pragma once

#include "ir/value.h"

namespace minir {

/// If `buffer` is an allocation that only deallocs use, erases them all. Returns whether it did.
bool eraseIfOnlyFreed(Value* buffer);

}  // namespace minir
