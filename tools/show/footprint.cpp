// `minir show footprint`: the box of each buffer that a whole run of each loop reads and writes.
//
//   loop             access  region                elements  bytes
//   affine.for %i    reads   %A[0 .. 7, 0 .. 7]    64        256    bounding box
//     affine.for %j  reads   %A[i, 0 .. i]         <=8       <=32   exact

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "analysis/dependence/memref_region.h"
#include "ir/diagnostic.h"
#include "tools/render/linear_text.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

/// Whether the bounds are as far apart as the window is wide, whatever the parameters are.
bool fillsWindow(const BoundingBox::Dimension& dimension) {
  const LinearBounds& bounds = dimension.bounds;
  return bounds.lower.size() == 1 && bounds.upper.size() == 1 && bounds.lower[0].divisor == 1 &&
         bounds.upper[0].divisor == 1 &&
         (bounds.upper[0].numerator - bounds.lower[0].numerator).asConstant();
}

/// The cells from "region" on.
std::vector<std::string> regionCells(const MemRefRegion& region, const std::string& buffer) {
  BoundingBox box = region.boundingBox();
  if (box.numElements == 0) return {"nothing of " + buffer, "0", "0"};
  std::string_view atMost = std::ranges::all_of(box.dimensions, fillsWindow) ? "" : "<=";
  auto size = [&](std::optional<int64_t> count) {
    return count ? fmt::format("{}{}", atMost, *count) : "?";
  };
  auto subscripts = mapToVector(box.dimensions, [&](const BoundingBox::Dimension& dimension) {
    return describeLinear(box.space, dimension.bounds);
  });
  return {fmt::format("{}[{}]", buffer, joined(subscripts)), size(box.numElements),
          size(box.sizeInBytes), box.isExact ? "exact" : "bounding box"};
}

void addFootprintRows(Table& table, MemoryModel& memory, Operation& loop, std::string label) {
  std::string line = lineOf(loop);
  auto addRow = [&](std::string_view verb, const std::vector<std::string>& cells) {
    std::vector<std::string> row = {std::exchange(label, ""), std::exchange(line, ""),
                                    std::string(verb)};
    append(row, cells);
    table.addRow(std::move(row));
  };
  std::vector<Access> accesses = collectAccesses(memory, loop, loop);
  for (const Footprint& footprint : computeFootprints(accesses, loop)) {
    std::string buffer = footprint.accesses.front()->bufferLabel();
    if (footprint.read.hasAccesses()) addRow("reads", regionCells(footprint.read, buffer));
    if (footprint.written.hasAccesses()) addRow("writes", regionCells(footprint.written, buffer));
  }
  for (const Access& access : accesses)
    if (!access.base || !access.base->type().as<ShapedType>().hasRank())
      addRow(access.isWrite ? "writes" : "reads",
             {access.bufferLabel(), "?", "?",
              fmt::format("through `{}`, {}", access.op->name(), lineOf(*access.op))});
  if (accesses.empty()) addRow("nothing", {});
}

}  // namespace

std::string describeFootprints(Operation& function, ModuleFacts& facts) {
  Table table;
  forEachLoopWithLabel(function, [&](Operation& loop, const std::string& label) {
    if (table.empty()) table.addRow({"loop", "", "access", "region", "elements", "bytes"});
    addFootprintRows(table, facts.memory, loop, label);
  });
  return table.render(2);
}

}  // namespace minir
