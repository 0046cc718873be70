#include "ir/op_printer.h"

#include <algorithm>
#include <string>

#include "ir/containers/small_vector.h"

namespace minir {
namespace {

/// Sorted by name.
SmallVector<NamedAttr> attrsToPrint(const Operation& op, Span<std::string_view> elided) {
  SmallVector<NamedAttr> entries;
  for (size_t index = 0; index < op.attrs().size(); ++index)
    if (!contains(elided, op.attrs().entry(index).name.value()))
      entries.push_back(op.attrs().entry(index));

  const OpSpec& spec = op.kind().spec;
  size_t numShown = op.properties().size() - (spec.segments > 0 ? 1 : 0);
  for (unsigned slot = 0; slot < numShown; ++slot)
    if (op.property(slot) && !contains(elided, spec.properties[slot].name))
      entries.push_back(
          {StringAttr::get(op.context(), spec.properties[slot].name), op.property(slot)});
  if (entries.size() > 1)
    std::ranges::sort(entries, {}, [](const NamedAttr& entry) { return entry.name.value(); });
  return entries;
}

}  // namespace

OpPrinter& OpPrinter::operator<<(ValueRange values) {
  printList(values, [&](const Value* value) { *this << value; });
  return *this;
}

OpPrinter& OpPrinter::operator<<(Span<Type> types) {
  printList(types, [&](Type type) { *this << type; });
  return *this;
}

void OpPrinter::printTypesOf(ValueRange values) {
  printList(values, [&](const Value* value) { *this << value->type(); });
}

void OpPrinter::printOptionalTypedOperands(ValueRange values) {
  if (values.empty()) return;
  *this << ' ' << values << " : ";
  printTypesOf(values);
}

void OpPrinter::printOptionalArrowTypes(Span<Type> types) {
  if (types.size() == 1 && !types[0].is<FunctionType>())
    *this << " -> " << types[0];
  else if (!types.empty())
    *this << " -> (" << types << ')';
}

void OpPrinter::printFunctionalType(Span<Type> inputs, Span<Type> results) {
  *this << '(' << inputs << (results.empty() ? ") -> ()" : ")");
  printOptionalArrowTypes(results);
}

void OpPrinter::printAttrDict(const Operation& op, Span<std::string_view> elided) {
  SmallVector<NamedAttr> entries = attrsToPrint(op, elided);
  if (entries.empty()) return;
  *this << ' ';
  printAttrEntries(entries);
}

void OpPrinter::printAttrDictWithKeyword(const Operation& op, Span<std::string_view> elided) {
  SmallVector<NamedAttr> entries = attrsToPrint(op, elided);
  if (entries.empty()) return;
  *this << " attributes ";
  printAttrEntries(entries);
}

void OpPrinter::printAffineExpr(AffineExpr expr, ValueRange dims, ValueRange symbols) {
  if (expr.kind() == NodeKind::Dim) {
    *this << dims[expr.position()];
    return;
  }
  std::string pending;
  appendAffineExpr(pending, expr, [&](AffineExpr variable) {
    *this << pending;
    pending.clear();
    if (variable.kind() == NodeKind::Dim)
      *this << dims[variable.position()];
    else
      *this << "symbol(" << symbols[variable.position()] << ')';
  });
  *this << pending;
}

void OpPrinter::printAffineMapOfOperands(AffineMap map, ValueRange operands) {
  ValueRange symbols = operands.dropFront(map.numDims());
  printList(map.results(), [&](AffineExpr result) { printAffineExpr(result, operands, symbols); });
}

}  // namespace minir
