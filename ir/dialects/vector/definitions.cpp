#include "ir/dialects/vector/definitions.h"

#include "ir/dialects/scalar/definitions.h"

namespace minir {

bool isScalable(Type type) {
  auto vector = type.as<VectorType>();
  for (unsigned dim = 0; vector && dim < vector.rank(); ++dim)
    if (vector.isScalableDim(dim)) return true;
  return false;
}

VectorType withDims(VectorType vector, Span<unsigned> dims, Type element) {
  SmallVector<int64_t> shape;
  std::string scalable;
  for (unsigned dim : dims) {
    shape.push_back(vector.shape()[dim]);
    scalable += vector.isScalableDim(dim) ? '1' : '0';
  }
  return VectorType::get(shape, element, scalable);
}

Type withDimsOrScalar(VectorType vector, Span<unsigned> dims) {
  if (dims.empty()) return vector.elementType();
  return withDims(vector, dims, vector.elementType());
}

VectorType maskTypeOf(VectorType vector, Span<unsigned> maskAxes) {
  Type flag = vector.context().boolType();
  return maskAxes.empty() ? VectorType::get({1}, flag) : withDims(vector, maskAxes, flag);
}

Attr VectorEnum::attrOf(Context& context, size_t index) const {
  return DialectAttr::get(context, fmt::format("vector.{}<{}>", name, words[index]));
}

std::optional<size_t> VectorEnum::indexOf(Attr attr) const {
  if (!attr.is<DialectAttr>()) return std::nullopt;
  std::string_view text = attr.as<DialectAttr>().spelling();
  std::string opening = fmt::format("vector.{}<", name);
  if (!text.starts_with(opening) || !text.ends_with('>')) return std::nullopt;
  auto word =
      std::ranges::find(words, text.substr(opening.size(), text.size() - opening.size() - 1));
  return word == words.end() ? std::nullopt : std::optional<size_t>(word - words.begin());
}

Attr VectorEnum::parse(OpParser& parser) const {
  if (!parser.accept("<")) return parser.parseAttr();
  int64_t index = parseOneOf(parser, words, fmt::format("a {}", name));
  parser.expect(">");
  return attrOf(parser.context(), index);
}

void VectorAccessDef::appendEffects(Operation& op, std::vector<Effect>& effects) const {
  Lanes moved = lanes(op);
  if (moved.start.buffer->type().is<MemRefType>())
    effects.push_back({moved.isWrite ? EffectKind::Write : EffectKind::Read, moved.start.buffer});
}

std::optional<MixedList> VectorAccessDef::maskSizes(Operation& op) const {
  Value* mask = lanes(op).mask;
  return mask ? leadingMaskSizes(mask) : std::nullopt;
}

void registerVectorOps(OpRegistry& registry) {
  registry.declare<VectorAccess>();
  registerVectorValueOps(registry);
  registerVectorArithmeticOps(registry);
  registerVectorAccessOps(registry);
  registerVectorTransferOps(registry);
  registerVectorPrintOp(registry);
}

}  // namespace minir
