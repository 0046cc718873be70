#include "ir/node_writer.h"

#include <utility>
#include <vector>

#include "ir/context.h"
#include "ir/elements.h"
#include "ir/literals.h"

namespace minir {
namespace {

/// A dense constant with more elements than this is written in hexadecimal.
constexpr int64_t kMostListedElements = 100;

}  // namespace

void Interned::appendTo(std::string& out, AliasNames* aliases) const {
  NodeWriter(out, aliases).spellOut(*this);
}

std::string Interned::str() const {
  std::string text;
  appendTo(text);
  return text;
}

template <class Range, class Write>
void NodeWriter::writeList(const Range& range, Write writeElement) {
  std::string_view separator;
  for (const auto& element : range) {
    out_ += std::exchange(separator, ", ");
    writeElement(element);
  }
}

bool NodeWriter::writeAlias(Interned node) {
  std::string_view alias = aliases_ && node ? aliases_->aliasOf(node.node()) : std::string_view();
  out_ += alias;
  return !alias.empty();
}

void NodeWriter::write(Interned node, TypeElision elision) {
  if (!writeAlias(node)) spellOut(node, elision);
}

void NodeWriter::spellOut(Interned node, TypeElision elision) {
  if (!node) {
    out_ += "<null>";
  } else if (auto type = node.as<Type>()) {
    spellOutType(type);
  } else if (auto expr = node.as<AffineExpr>()) {
    appendAffineExpr(out_, expr, [&](AffineExpr variable) {
      out_ += variable.kind() == NodeKind::Dim ? 'd' : 's';
      appendDecimal(out_, variable.position());
    });
  } else if (auto attr = node.as<Attr>(); attr.is<IntegerAttr>() || attr.is<FloatAttr>()) {
    writeNumberAttr(attr, elision);
  } else {
    spellOutAttr(attr);
    if (!attr.type() || elision == TypeElision::Always) return;
    out_ += " : ";
    write(attr.type());
  }
}

void NodeWriter::writeEntry(std::string_view name, Attr value) {
  appendIdentifierOrQuoted(out_, name);
  if (value.is<UnitAttr>()) return;
  out_ += " = ";
  write(value);
}

void NodeWriter::writeTypes(Span<Type> types) {
  writeList(types, [&](Type type) { write(type); });
}

void NodeWriter::writeSize(int64_t size) {
  if (size == kDynamic)
    out_ += '?';
  else
    appendDecimal(out_, size);
}

void NodeWriter::spellOutType(Type type) {
  switch (type.kind()) {
    case NodeKind::IntegerType:
      if (Signedness sign = type.as<IntegerType>().signedness(); sign != Signedness::Signless)
        out_ += sign == Signedness::Signed ? 's' : 'u';
      out_ += 'i';
      appendDecimal(out_, type.bitWidth());
      break;
    case NodeKind::IndexType: out_ += "index"; break;
    case NodeKind::FloatType: out_ += type.textPart(); break;
    case NodeKind::NoneType: out_ += "none"; break;
    case NodeKind::FunctionType: writeFunctionType(type.as<FunctionType>()); break;
    case NodeKind::TupleType:
    case NodeKind::ComplexType:
      out_ += type.is<TupleType>() ? "tuple<" : "complex<";
      writeTypes(type.typeParts());
      out_ += '>';
      break;
    case NodeKind::DialectType:
      out_ += '!';
      out_ += type.textPart();
      break;
    default: writeShapedType(type.as<ShapedType>());
  }
}

void NodeWriter::writeFunctionType(FunctionType type) {
  bool isBare = type.results().size() == 1 && !type.results()[0].is<FunctionType>();
  out_ += '(';
  writeTypes(type.inputs());
  out_ += isBare ? ") -> " : ") -> (";
  writeTypes(type.results());
  if (!isBare) out_ += ')';
}

void NodeWriter::writeShapedType(ShapedType type) {
  auto vector = type.as<VectorType>();
  if (vector)
    out_ += "vector<";
  else
    out_ += type.is<TensorType>() ? "tensor<" : "memref<";
  if (!type.hasRank()) out_ += "*x";
  for (unsigned dim = 0; dim < type.rank(); ++dim) {
    bool isScalable = vector && vector.isScalableDim(dim);
    if (isScalable) out_ += '[';
    writeSize(type.shape()[dim]);
    out_ += isScalable ? "]x" : "x";
  }
  write(type.elementType());
  for (Attr attr : type.attrParts()) {
    if (!attr) continue;
    out_ += ", ";
    write(attr, type.is<MemRefType>() ? TypeElision::IfDefault : TypeElision::Never);
  }
  out_ += '>';
}

void NodeWriter::spellOutAttr(Attr attr) {
  switch (attr.kind()) {
    case NodeKind::UnitAttr: out_ += "unit"; break;
    case NodeKind::StringAttr: appendQuoted(out_, attr.textPart()); break;
    case NodeKind::TypeAttr: write(attr.as<TypeAttr>().value()); break;
    case NodeKind::ArrayAttr:
      out_ += '[';
      writeList(attr.attrParts(), [&](Attr element) { write(element, TypeElision::IfDefault); });
      out_ += ']';
      break;
    case NodeKind::DictionaryAttr:
      out_ += '{';
      writeList(attr.as<DictionaryAttr>().entries(),
                [&](const NamedAttr& entry) { writeEntry(entry.name.value(), entry.value); });
      out_ += '}';
      break;
    case NodeKind::SymbolRefAttr:
      out_ += '@';
      appendIdentifierOrQuoted(out_, attr.textPart());
      for (Attr nested : attr.attrParts()) {
        out_ += "::@";
        appendIdentifierOrQuoted(out_, nested.textPart());
      }
      break;
    case NodeKind::DenseArrayAttr:
      out_ += "array<";
      write(attr.typeParts()[0]);
      if (!attr.numberParts().empty()) out_ += ": ";
      writeList(attr.numberParts(), [&](int64_t bits) { writeScalar(attr.typeParts()[0], bits); });
      out_ += '>';
      break;
    case NodeKind::DenseElementsAttr:
    case NodeKind::SparseElementsAttr:
    case NodeKind::DenseResourceAttr: writeElements(attr); break;
    case NodeKind::StridedLayoutAttr: writeStridedLayout(attr.as<StridedLayoutAttr>()); break;
    case NodeKind::AffineMap:
      out_ += "affine_map<";
      writeAffineInputs(attr.as<AffineMap>().numDims(), attr.as<AffineMap>().numSymbols());
      out_ += " -> (";
      writeList(attr.exprParts(), [&](AffineExpr result) { spellOut(result); });
      out_ += ")>";
      break;
    case NodeKind::IntegerSet: writeIntegerSet(attr.as<IntegerSet>()); break;
    case NodeKind::LocationAttr:
      out_ += "loc(";
      spellOutLocation(attr.as<LocationAttr>());
      out_ += ')';
      break;
    default: out_ += '#'; out_ += attr.textPart();
  }
}

void NodeWriter::writeNumberAttr(Attr attr, TypeElision elision) {
  Type type = attr.type();
  bool isDecimal = writeScalar(type, attr.numberParts()[0]);
  if (elision == TypeElision::Always || type.isSignlessInteger(1)) return;
  // Without its type, a float in hexadecimal would read as an integer.
  bool isDefault =
      type.isSignlessInteger(64) || (type.isFloat() && type.bitWidth() == 64 && isDecimal);
  if (elision == TypeElision::IfDefault && isDefault) return;
  out_ += " : ";
  write(type);
}

/// Only the bits that `type` has count. Returns false if it wrote hexadecimal.
bool NodeWriter::writeScalar(Type type, uint64_t bits) {
  if (auto floatType = type.as<FloatType>()) return appendFloat(out_, floatType, bits);
  auto integer = type.as<IntegerType>();
  if (type.isSignlessInteger(1)) {
    out_ += bits != 0 ? "true" : "false";
  } else if (integer && integer.signedness() == Signedness::Unsigned) {
    appendDecimal(out_, bits);
  } else {
    unsigned unused = type.bitWidth() < 64 ? (64 - type.bitWidth()) % 64 : 0;
    appendDecimal(out_, static_cast<int64_t>(bits << unused) >> unused);
  }
  return true;
}

void NodeWriter::writeElements(Attr attr) {
  bool isShown = !aliases_ || aliases_->showsElements(attr.node());
  if (!isShown || attr.is<DenseResourceAttr>()) {
    out_ += "dense_resource<";
    appendIdentifierOrQuoted(out_, isShown ? attr.textPart() : DenseResourceAttr::kElided);
  } else if (auto sparse = attr.as<SparseElementsAttr>()) {
    out_ += "sparse<";
    if (int64_t count = sparse.values().type().shape()[0]; count > 0) {
      // A lone number stands for one row only.
      if (count == 1 && sparse.indices().isSplat())
        writeDenseElement(sparse.indices(), 0);
      else
        writeDenseList(sparse.indices());
      out_ += ", ";
      writeDenseElements(sparse.values());
    }
  } else {
    out_ += "dense<";
    writeDenseElements(attr.as<DenseElementsAttr>());
  }
  out_ += '>';
}

void NodeWriter::writeDenseElements(DenseElementsAttr dense) {
  if (dense.isSplat()) return writeDenseElement(dense, 0);
  if (dense.type().numElements() > kMostListedElements && dense.attrParts().empty())
    return writeDenseHex(dense);
  writeDenseList(dense);
}

void NodeWriter::writeDenseList(DenseElementsAttr dense) {
  int64_t count = dense.type().numElements().value_or(0);
  // Count through the indices like an odometer; each wheel that wraps closes a bracket.
  Span<int64_t> shape = dense.type().shape();
  std::vector<int64_t> position(shape.size());
  size_t closed = shape.size();
  for (int64_t index = 0; index < count; ++index) {
    if (index > 0) out_ += ", ";
    out_.append(closed, '[');
    writeDenseElement(dense, index);
    closed = 0;
    for (size_t dim = shape.size(); dim-- > 0 && ++position[dim] == shape[dim]; ++closed)
      position[dim] = 0;
    out_.append(closed, ']');
  }
}

void NodeWriter::writeDenseElement(DenseElementsAttr dense, int64_t index) {
  Type element = dense.type().elementType();
  if (!dense.attrParts().empty()) {
    appendQuoted(out_, dense.attrParts()[index].textPart());
  } else if (auto complex = element.as<ComplexType>()) {
    out_ += '(';
    writeScalar(complex.elementType(), dense.bitsAt(2 * index));
    out_ += ',';
    writeScalar(complex.elementType(), dense.bitsAt(2 * index + 1));
    out_ += ')';
  } else {
    // Here, unlike elsewhere, `si1` and `ui1` are truth values too.
    bool isBit = element.is<IntegerType>() && element.bitWidth() == 1;
    writeScalar(isBit ? element.context().boolType() : element, dense.bitsAt(index));
  }
}

void NodeWriter::writeDenseHex(DenseElementsAttr dense) {
  std::string_view bytes = dense.textPart();
  std::string packed;  // One-bit elements go eight to a byte.
  if (auto integer = dense.type().elementType().as<IntegerType>();
      integer && integer.width() == 1) {
    packed.resize((bytes.size() + 7) / 8);
    for (size_t index = 0; index < bytes.size(); ++index)
      packed[index / 8] = static_cast<char>(packed[index / 8] | (bytes[index] & 1) << index % 8);
    bytes = packed;
  }
  // With room for the rest of the line, so that a large constant is not copied again.
  out_.reserve(out_.size() + 2 * bytes.size() + 4096);
  out_ += "\"0x";
  appendHexBytes(out_, bytes);
  out_ += '"';
}

void NodeWriter::writeStridedLayout(StridedLayoutAttr layout) {
  out_ += "strided<[";
  writeList(layout.strides(), [&](int64_t stride) { writeSize(stride); });
  out_ += ']';
  if (layout.offset() != 0) {
    out_ += ", offset: ";
    writeSize(layout.offset());
  }
  out_ += '>';
}

void NodeWriter::writeAffineInputs(unsigned numDims, unsigned numSymbols) {
  out_ += '(';
  for (unsigned dim = 0; dim < numDims; ++dim) {
    out_ += dim > 0 ? ", d" : "d";
    appendDecimal(out_, dim);
  }
  out_ += ')';
  for (unsigned symbol = 0; symbol < numSymbols; ++symbol) {
    out_ += symbol > 0 ? ", s" : "[s";
    appendDecimal(out_, symbol);
  }
  if (numSymbols > 0) out_ += ']';
}

void NodeWriter::writeIntegerSet(IntegerSet set) {
  out_ += "affine_set<";
  writeAffineInputs(set.numDims(), set.numSymbols());
  out_ += " : (";
  unsigned index = 0;
  writeList(set.constraints(), [&](AffineExpr constraint) {
    spellOut(constraint);
    out_ += set.isEquality(index++) ? " == 0" : " >= 0";
  });
  out_ += ")>";
}

void NodeWriter::writeLocation(LocationAttr location) {
  if (!writeAlias(location)) spellOutLocation(location);
}

void NodeWriter::spellOutLocation(LocationAttr location) {
  using Form = LocationAttr::Form;
  Span<Attr> parts = location.attrParts();
  auto writePart = [&](Attr part) { writeLocation(part.as<LocationAttr>()); };
  switch (location.form()) {
    case Form::Unknown: out_ += "unknown"; break;
    case Form::File: writeFileLocation(location); break;
    case Form::Name:
      appendQuoted(out_, location.textPart());
      if (parts[0].as<LocationAttr>().form() == Form::Unknown) break;
      out_ += '(';
      writePart(parts[0]);
      out_ += ')';
      break;
    case Form::CallSite:
      out_ += "callsite(";
      writePart(parts[0]);
      out_ += " at ";
      writePart(parts[1]);
      out_ += ')';
      break;
    case Form::Fused:
      out_ += parts[0] ? "fused<" : "fused";
      if (parts[0]) write(parts[0]);
      out_ += parts[0] ? ">[" : "[";
      writeList(parts.dropFront(), writePart);
      out_ += ']';
  }
}

void NodeWriter::writeFileLocation(LocationAttr location) {
  Span<int64_t> start = location.numberParts().slice(1, 2);
  Span<int64_t> end = location.numberParts().slice(3, 2);
  appendQuoted(out_, location.textPart());
  for (int64_t number : start) {
    out_ += ':';
    appendDecimal(out_, number);
  }
  if (start == end) return;
  out_ += " to ";
  if (end[0] != start[0]) appendDecimal(out_, end[0]);
  out_ += ':';
  appendDecimal(out_, end[1]);
}

}  // namespace minir
