#include "analysis/execution/inputs.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <string_view>

#include "analysis/execution/memory.h"
#include "ir/containers/hash_map.h"
#include "ir/dialects/memref.h"
#include "ir/elements.h"

namespace minir::execution {
namespace {

std::vector<int64_t> shapeOfInput(ShapedType type, const Input& input) {
  if (!input.shape.empty()) return input.shape;
  return mapToVector(type.shape(),
                     [](int64_t size) { return size == kDynamic ? Input::kDefaultSize : size; });
}

int64_t randomNumber(NumberType type, const Input& input, RandomBits& random) {
  if (!input.favourites.empty() && random.between(1, 100) <= input.favouredPercent)
    return type.wrap(random.pick<int64_t>(input.favourites));
  if (input.hasExtremes && random.oneIn(4)) return extremeNumber(type, input, random);
  if (!type.isFloat()) return type.wrap(random.between(input.least, input.most));
  // With 8 or 11 bits of precision, sums of products stay exact only for small whole numbers.
  if (input.hasRoundFloats && type.width == 16)
    return type.fromInteger(random.between(input.least > 0 ? 1 : -2, 2));
  int64_t steps = input.hasRoundFloats ? 4 : 1'000'003;
  int64_t numerator = random.between(input.least > 0 ? 1 : -4 * steps, 4 * steps);
  return type.fromDouble(static_cast<double>(numerator) / static_cast<double>(steps));
}

int64_t numberOfInput(NumberType type, const Input& input, const View& view, int64_t ordinal,
                      RandomBits& random) {
  switch (input.pattern) {
    case Pattern::Random:
      if (input.hasHeavyDiagonal && type.isFloat() && view.rank() == 2 &&
          ordinal / view.sizes[1] == ordinal % view.sizes[1])
        return type.fromInteger(random.between(8, 16) * view.sizes[1]);
      return randomNumber(type, input, random);
    case Pattern::Literal: return type.wrap(input.literal[ordinal % input.literal.size()]);
    case Pattern::Zeros: return 0;
    case Pattern::Ones: return type.fromInteger(1);
    case Pattern::Iota: return type.fromInteger(ordinal);
    case Pattern::Identity: break;
  }
  std::vector<int64_t> subscripts = view.subscriptsOf(ordinal);
  bool isDiagonal = std::ranges::adjacent_find(subscripts, std::not_equal_to()) == subscripts.end();
  return type.fromInteger(isDiagonal ? 1 : 0);
}

Datum scalarOfInput(Type type, const Input& input) {
  RandomBits random(input.seed);
  return Datum::ofBits(numberOfInput(NumberType::of(type), input, View(), 0, random));
}

/// Sets each element of a new buffer, which is no access by the program.
void initialise(const View& view, Memory& memory, FunctionRef<Datum(int64_t)> elementAt) {
  int64_t count = view.numElements();
  memory.meter().countElements(count);
  Cursor cursor(view);
  for (int64_t ordinal = 0; ordinal < count; ++ordinal)
    view.buffer->set(cursor.next(), elementAt(ordinal));
}

void initialise(const View& view, Memory& memory, const Input& input) {
  Type element = view.buffer->elementType;
  NumberType number = NumberType::of(element);
  RandomBits random(input.seed);
  initialise(view, memory, [&](int64_t ordinal) {
    if (!element.is<ShapedType>())
      return Datum::ofBits(numberOfInput(number, input, view, ordinal, random));
    Input inner = input;
    inner.shape.clear();
    inner.seed = random.next();
    return instantiate(element, inner, memory, view.buffer->origin);
  });
}

void initialise(const View& view, Memory& memory, DenseElementsAttr elements) {
  NumberType number = NumberType::of(elements.type());
  if (number.isToken)
    stop(StopKind::NotExecutable, "a constant of type `{}` cannot be executed", elements.type());
  initialise(view, memory,
             [&](int64_t ordinal) { return Datum::ofBits(number.wrap(elements.bitsAt(ordinal))); });
}

}  // namespace

int64_t extremeNumber(NumberType type, const Input& input, RandomBits& random) {
  uint64_t signBit = uint64_t{1} << (type.width - 1);
  if (!type.isFloat()) return type.wrap(random.pick<uint64_t>({signBit, signBit - 1, input.seed}));
  using Double = std::numeric_limits<double>;
  return type.fromDouble(
      input.hasRoundFloats
          ? random.pick<double>({0, 1, -1})
          : random.pick<double>({0, -0.0, 1, -1, Double::infinity(), Double::quiet_NaN()}));
}

Datum instantiate(Type type, const Input& input, Memory& memory, Value* origin) {
  auto shaped = type.as<ShapedType>();
  if (!shaped) return scalarOfInput(type, input);
  View view = memory.allocate(shaped, shapeOfInput(shaped, input),
                              type.is<MemRefType>() ? Storage::Outside : Storage::Value, origin,
                              {.leavesGaps = input.leavesGaps});
  // With `strided<[8, 1]>`, nobody means rows of more than 8.
  if (!shaped.hasStaticShape() && mayOverlapItself(view))
    trap("the shape {} is too large for the strides of `{}`", formatShape(view.sizes), type);
  initialise(view, memory, input);
  return toDatum(std::move(view));
}

void overwrite(const View& view, const Input& input, Memory& memory) {
  initialise(view, memory, input);
  view.buffer->wasWritten = true;
}

Datum instantiate(DenseElementsAttr elements, Memory& memory, Value* origin) {
  View view =
      memory.allocate(elements.type(), toVector(elements.type().shape()), Storage::Value, origin);
  initialise(view, memory, elements);
  return toDatum(std::move(view));
}

Datum instantiateGlobal(Operation& op, Memory& memory, const RunOptions& options) {
  auto global = op.as<GlobalOp>();
  View view =
      memory.allocate(global.type(), toVector(global.type().shape()), Storage::Global, nullptr);
  Input random{.seed = hashCombine(options.seed, hashText(global.name()))};
  if (!global.isConstant() && contains(options.variedGlobals, global.name())) {
    // Every other time, small enough to serve as a count or a subscript.
    if (random.seed % 2 == 0) random = {.seed = random.seed, .least = 0, .most = 3};
    if (options.restyle) options.restyle(global.type(), random);
    initialise(view, memory, random);
  } else if (!global.initialValue()) {
    initialise(view, memory, random);
  } else if (auto written = global.initialValue().as<ElementsAttr>()) {
    Expected<DenseElementsAttr, std::string> elements = written.dense();
    if (!elements) stop(StopKind::NotExecutable, "{}", elements.failure());
    initialise(view, memory, *elements);
  }
  view.buffer->global = &op;
  view.buffer->isConstant = global.isConstant();
  return toDatum(std::move(view));
}

std::string formatInput(Type type, const Input& input) {
  auto shaped = type.as<ShapedType>();
  if (!shaped) return formatNumber(type, scalarOfInput(type, input));
  std::vector<int64_t> shape = shapeOfInput(shaped, input);
  return fmt::format("{}{}{}", kPatternNames[static_cast<size_t>(input.pattern)],
                     shape.empty() ? "" : ":", joined(shape, "x"));
}

std::string formatInputs(Operation& function, Span<Input> inputs) {
  std::vector<std::string> parts;
  ValueRange arguments = function.region().arguments();
  for (Value* argument : arguments) {
    const Input& input = inputs[argument->index()];
    parts.push_back(fmt::format(
        "{} = {}", argument->label(),
        input.sameAs ? arguments[*input.sameAs]->label() : formatInput(argument->type(), input)));
  }
  return joined(parts);
}

uint64_t hashText(std::string_view text) {
  uint64_t hash = text.size();
  for (char character : text) hash = hashCombine(hash, static_cast<unsigned char>(character));
  return hash;
}

}  // namespace minir::execution
