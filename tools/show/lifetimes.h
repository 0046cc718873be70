// `minir show lifetimes`: when each buffer is allocated, last used and freed.
//
//   buffer  size      allocated  last use  freed
//   %a      16 bytes  line 2     line 4    line 5
//   peak: 16 bytes on the heap, from line 2
#pragma once

#include <string>

#include "ir/operation.h"

namespace minir {

struct Invocation;
struct ModuleFacts;

std::string describeLifetimes(Operation& function, ModuleFacts& facts);
/// The same as an SVG chart: a bar for each buffer, and below them the memory in use. It is "" if
/// no function under `scope` allocates.
std::string drawLifetimes(Operation& scope);
void writeLifetimesChart(const Invocation& invocation, Operation& original, Operation& transformed);

}  // namespace minir
