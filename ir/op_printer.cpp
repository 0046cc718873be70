#include "ir/op_printer.h"

#include <algorithm>
#include <vector>

#include "ir/literals.h"

namespace minir {
namespace {

/// Sorted by name.
std::vector<NamedAttr> attrsToPrint(const Operation& op, Span<std::string_view> elided) {
  std::vector<NamedAttr> entries;
  for (size_t index = 0; index < op.attrs().size(); ++index)
    if (!contains(elided, op.attrs().entry(index).name.value()))
      entries.push_back(op.attrs().entry(index));

  const OpSpec& spec = op.kind().spec;
  for (unsigned slot = 0; slot < spec.properties.size(); ++slot) {
    std::string_view name = spec.properties[slot].name;
    if (op.property(slot) && !contains(elided, name) && name != "operandSegmentSizes")
      entries.push_back({StringAttr::get(op.context(), name), op.property(slot)});
  }
  std::ranges::sort(entries, {}, [](const NamedAttr& entry) { return entry.name.value(); });
  return entries;
}

}  // namespace

OpPrinter& OpPrinter::printInteger(int64_t number) {
  appendDecimal(out_, number);
  return *this;
}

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
  std::vector<NamedAttr> entries = attrsToPrint(op, elided);
  if (entries.empty()) return;
  *this << ' ';
  printAttrEntries(entries);
}

void OpPrinter::printAttrDictWithKeyword(const Operation& op, Span<std::string_view> elided) {
  std::vector<NamedAttr> entries = attrsToPrint(op, elided);
  if (entries.empty()) return;
  *this << " attributes ";
  printAttrEntries(entries);
}

void OpPrinter::printAffineExpr(AffineExpr expr, ValueRange dims, ValueRange symbols) {
  appendAffineExpr(out_, expr, [&](AffineExpr variable) {
    if (variable.kind() == NodeKind::Dim)
      *this << dims[variable.position()];
    else
      *this << "symbol(" << symbols[variable.position()] << ')';
  });
}

void OpPrinter::printAffineMapOfOperands(AffineMap map, ValueRange operands) {
  printList(map.results(), [&](AffineExpr result) {
    printAffineExpr(result, operands.takeFront(map.numDims()), operands.dropFront(map.numDims()));
  });
}

}  // namespace minir
