// `minir show bounds`
//
//   line 4  %i          0 .. ?   0 .. %n - 1
//   line 5  %size       1 .. 8   1 .. min(8, %n)
//   line 6  dim(%m, 0)  1 .. 8   1 .. min(8, %n)
//
// Both ends are included. The second range is in terms of what no op explains, such as arguments.
#include "analysis/bounds/value_bounds.h"
#include "ir/walk.h"
#include "tools/show/topic.h"

namespace minir {
namespace {

std::string describeEnds(const std::string& lower, const std::string& upper) {
  return lower == upper && lower != "?" ? lower : lower + " .. " + upper;
}

void addBoundsRow(Quantity quantity, Interval range, const Operation& owner, Table& table) {
  if (range.isEmpty()) return table.addRow({lineOf(owner), quantity.label(), "never computed"});

  auto constantEnd = [](std::optional<int64_t> end) { return end ? std::to_string(*end) : "?"; };
  auto symbolicEnd = [&](BoundType type, std::optional<int64_t> constant) {
    auto isGiven = [&](Quantity term) { return term != quantity && !hasBoundsModel(term); };
    std::optional<Bound> bound = computeBound(type, quantity, isGiven);
    return bound && !bound->operands.empty() ? bound->str() : constantEnd(constant);
  };
  std::string constant = describeEnds(constantEnd(range.lower), constantEnd(range.upper));
  std::string symbolic = describeEnds(symbolicEnd(BoundType::Lower, range.lower),
                                      symbolicEnd(BoundType::Upper, range.upper));
  std::vector<std::string> row = {lineOf(owner), quantity.label(), constant};
  if (symbolic != constant) row.push_back(symbolic);
  table.addRow(std::move(row));
}

}  // namespace

std::string describeBounds(Operation& function, ModuleFacts&) {
  Table table;
  ValueMap<Interval> found;  // Each query builds on those before it.
  auto known = [&](Quantity each) { return each.dim ? Interval() : found.lookup(each.value); };
  auto addRow = [&](Quantity quantity, const Operation& owner) {
    if (quantity.constant()) return;
    Interval range = computeConstantRange(quantity, nullptr, known);
    if (!quantity.dim && !range.isEmpty()) found[quantity.value] = range;
    addBoundsRow(quantity, range, owner, table);
  };
  auto addRows = [&](ValueRange values, const Operation& owner) {
    for (Value* value : values) {
      if (value->type().isIndex()) addRow(value, owner);
      if (auto shaped = value->type().as<ShapedType>())
        for (unsigned dim = 0; dim < shaped.rank(); ++dim) addRow({value, dim}, owner);
    }
  };
  walk(function, [&](Operation& op) {
    addRows(op.results(), op);
    for (Region& region : op.regions())
      for (Block& block : region.blocks()) addRows(block.arguments(), op);
  });
  return table.render(2);
}

}  // namespace minir
