#include "ir/dialects/shaped/definitions.h"

#include <algorithm>
#include <bit>

#include "ir/checked.h"
#include "ir/dialects/all.h"

namespace minir {

ShapedType ShapedKind::parseColonType(OpParser& parser) const {
  if (isMemRef()) return parser.parseColonType<MemRefType>("a memref");
  return parser.parseColonType<TensorType>("a tensor");
}

ShapedType ShapedKind::typeOf(const Value* value, const OpVerifier& check) const {
  check.that(value->type().kind() == node, "needs a {}, not `{}`", noun, value->type());
  return shapedTypeOf(value);
}

ShapedType ShapedKind::rankedTypeOf(const Value* value, const OpVerifier& check) const {
  ShapedType type = typeOf(value, check);
  check.that(type.hasRank(), "needs a {} of known rank, not `{}`", noun, type);
  return type;
}

UntypedOperand::UntypedOperand(OpParser& parser, OpState& state)
    : parser_(parser),
      state_(state),
      name_(parser.parseOperand()),
      position_(state.operands.size()) {
  state.operands.push_back(nullptr);
}

void parseIndices(OpParser& parser, OpState& state, std::string_view open, std::string_view close) {
  Type index = parser.context().indexType();
  parser.parseList(open, close, [&] { parser.resolve(parser.parseOperand(), index, state); });
}

void parseFlag(OpParser& parser, OpState& state, std::string_view keyword, unsigned slot) {
  if (parser.accept(keyword)) state.properties[slot] = UnitAttr::get(parser.context());
}

void parseConversion(OpParser& parser, OpState& state, UntypedOperand source,
                     std::string_view keyword) {
  parser.parseOptionalAttrDict(state);
  source.resolve(parser.parseColonType());
  parser.expect(keyword);
  state.resultTypes.push_back(parser.parseType());
}

void printConversion(const Operation& op, OpPrinter& printer, Span<std::string_view> elided,
                     std::string_view keyword) {
  printer.printAttrDict(op, elided);
  printer << " : " << op.operand(0)->type() << ' ' << keyword << ' ' << op.result()->type();
}

std::vector<MixedIndex> mixedList(Attr numbers, ValueRange values) {
  size_t next = 0;
  return mapToVector(numbers.as<DenseArrayAttr>().values(), [&](int64_t number) {
    return number == kDynamic ? MixedIndex(values[next++]) : MixedIndex(number);
  });
}

Attr storeMixedList(Context& context, Span<MixedIndex> list, std::vector<Value*>& operands) {
  for (const MixedIndex& entry : list)
    if (entry.value) operands.push_back(entry.value);
  return DenseArrayAttr::getI64(context,
                                mapToVector(list, [](MixedIndex entry) { return entry.number; }));
}

Attr parseMixedList(OpParser& parser, OpState& state) {
  std::vector<MixedIndex> list;
  parser.parseList("[", "]", [&] {
    if (parser.at(OpParser::Start::Operand))
      list.emplace_back(parser.resolve(parser.parseOperand(), parser.context().indexType()));
    else if (parser.at(OpParser::Start::Integer))
      list.emplace_back(parser.parseInteger());
    else
      parser.failExpected("a value or an integer");
  });
  return storeMixedList(parser.context(), list, state.operands);
}

void printMixedList(OpPrinter& printer, Span<MixedIndex> list) {
  printer << '[';
  printer.printList(list, [&](MixedIndex entry) {
    if (entry.value)
      printer << entry.value;
    else
      printer << entry.number;
  });
  printer << ']';
}

void verifyMixedList(Attr numbers, ValueRange values, unsigned rank, std::string_view what,
                     const OpVerifier& check) {
  auto array = numbers.as<DenseArrayAttr>();
  check.that(array.elementType().isSignlessInteger(64), "needs each {} as an `i64`, not `{}`", what,
             array.elementType());
  if (array.values().size() != rank)
    check.fail("needs {}, one for each dimension, but has {}", counted(rank, what),
               array.values().size());
  int64_t dynamic = std::ranges::count(array.values(), kDynamic);
  if (dynamic != std::ssize(values))
    check.fail("leaves {} to operands, but has {} for that", counted(dynamic, what), values.size());
  check.areIndices(values);
}

void verifySubscripts(ShapedType type, ValueRange indices, const OpVerifier& check) {
  if (indices.size() != type.rank())
    check.fail("needs {} for `{}`, but has {}", counted(type.rank(), "index", "indices"), type,
               indices.size());
  check.areIndices(indices);
}

void verifyDynamicSizes(ShapedType type, ValueRange sizes, const OpVerifier& check) {
  if (sizes.size() != type.numDynamicDims())
    check.fail("needs {}, one for each `?` in `{}`, but has {}",
               counted(type.numDynamicDims(), "size"), type, sizes.size());
  check.areIndices(sizes);
}

void verifySameElementType(ShapedType a, ShapedType b, const OpVerifier& check) {
  check.that(a.elementType() == b.elementType(), "cannot change the element type from `{}` to `{}`",
             a.elementType(), b.elementType());
}

void verifyCompatibleContents(ShapedType a, ShapedType b, const OpVerifier& check) {
  verifySameElementType(a, b, check);
  check.that(areCompatibleShapes(a, b), "needs one shape, but has `{}` and `{}`", a, b);
}

void verifyAlignment(Attr alignment, const OpVerifier& check) {
  if (!alignment) return;
  int64_t bytes = alignment.as<IntegerAttr>().value();
  check.that(alignment.type().isSignlessInteger(64) && bytes > 0 &&
                 std::has_single_bit(static_cast<uint64_t>(bytes)),
             "needs an alignment that is an `i64` and a power of two, not `{}`", alignment);
}

void verifyType(const Value* value, Type type, std::string_view what, const OpVerifier& check) {
  check.that(value->type() == type, "needs its {} to be `{}`, not `{}`", what, type, value->type());
}

int64_t staticSum(int64_t a, int64_t b) {
  if (a == kDynamic || b == kDynamic) return kDynamic;
  return (CheckedInt(a) + b).get().value_or(kDynamic);
}

int64_t staticProduct(int64_t a, int64_t b) {
  if (a == 0 || b == 0) return 0;
  if (a == kDynamic || b == kDynamic) return kDynamic;
  return (CheckedInt(a) * b).get().value_or(kDynamic);
}

void registerShapedDialects(OpRegistry& registry) {
  registerAllocationOps(registry);
  registerGlobalOps(registry);
  registerAccessOps(registry);
  registerTransferOps(registry);
  registerSizeOps(registry);
  registerShapedCastOps(registry);
  registerSliceOps(registry);
  registerReshapeOps(registry);
  registerNewTensorOps(registry);
  registerBufferizationOps(registry);
  registerGenericLinalgOps(registry);
  registerNamedLinalgOps(registry);
}

}  // namespace minir
