// The structured op that spells everything out, and the two ops that belong in its body.
//
//   linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
//       outs(%m : memref<4xindex>) {
//   ^bb0(%out: index):
//     %i = linalg.index 0 : index
//     linalg.yield %i : index
//   }
#include <array>

#include "ir/dialects/shaped/structured_def.h"
#include "ir/dialects/syntax.h"

namespace minir {
namespace {

/// The custom syntax has the string "parallel" where the property has the dialect's attribute.
struct IteratorSpelling {
  IteratorType type;
  std::string_view word;
  std::string_view attribute;
};
constexpr std::array<IteratorSpelling, 2> kIteratorSpellings = {{
    {IteratorType::Parallel, "parallel", "linalg.iterator_type<parallel>"},
    {IteratorType::Reduction, "reduction", "linalg.iterator_type<reduction>"},
}};

/// Null if the attribute names no iterator type.
const IteratorSpelling* findIteratorSpelling(Attr attr) {
  auto dialectAttr = attr.as<DialectAttr>();
  for (const IteratorSpelling& spelling : kIteratorSpellings)
    if (dialectAttr && dialectAttr.spelling() == spelling.attribute) return &spelling;
  return nullptr;
}

Attr iteratorsAsWords(Attr iterators) {
  auto asWord = [](Attr iterator) -> Attr {
    return StringAttr::get(iterator.context(), findIteratorSpelling(iterator)->word);
  };
  return ArrayAttr::get(iterators.context(),
                        mapToVector(iterators.as<ArrayAttr>().elements(), asWord));
}

struct GenericDef : StructuredDef {
  /// In the order in which they are printed.
  static constexpr std::array<std::string_view, 4> kProperties = {"doc", "indexing_maps",
                                                                  "iterator_types", "library_call"};

  OpSpec spec() const override {
    return structuredSpec("A loop nest given by indexing maps and a body.",
                          {requiredProperty("indexing_maps", NodeKind::ArrayAttr),
                           requiredProperty("iterator_types", NodeKind::ArrayAttr),
                           optionalProperty("doc", NodeKind::StringAttr),
                           optionalProperty("library_call", NodeKind::StringAttr)});
  }
  std::string suggestName(Operation& op, const Value& value) const override {
    if (!value.isBlockArgument()) return {};
    return value.index() < inputs(op).size() ? "in" : "out";
  }

  void parse(OpParser& parser, OpState& state) const override {
    parseLoopNestDictionary(parser, state, "linalg");
    parseOperandLists(parser, state);
    if (parser.accept("attrs")) {
      parser.expect("=");
      parser.parseOptionalAttrDict(state);
    }
    parser.parseRegion(state.addRegion());
    state.resultTypes = parser.parseOptionalArrowTypes();
  }
  void printOp(Operation& op, OpPrinter& printer) const override {
    std::vector<NamedAttr> entries;
    for (std::string_view name : kProperties)
      if (Attr value = op.attr(name))
        entries.push_back({StringAttr::get(op.context(), name),
                           name == "iterator_types" ? iteratorsAsWords(value) : value});
    (printer << ' ').printAttrEntries(entries);
    printOperandLists(op, printer);
    if (op.attrs()) (printer << " attrs = ").printAttrDict(op, kProperties);
    (printer << ' ').printRegion(op.region());
    printer.printOptionalArrowTypes(op.results().types());
  }
  void verifyForm(Operation& op, OpVerifier& check) const override {
    verifyIndexingMapList(op.property(GenericOp::kIndexingMaps), check);
    for (Attr iterator : op.property(GenericOp::kIteratorTypes).as<ArrayAttr>().elements())
      check.that(findIteratorSpelling(iterator) != nullptr,
                 "needs iterator types that are `parallel` or `reduction`, not `{}`", iterator);
  }

  std::vector<AffineMap> indexingMaps(Operation& op) const override {
    return loadIndexingMaps(op.property(GenericOp::kIndexingMaps));
  }
  std::vector<IteratorType> iteratorTypes(Operation& op) const override {
    return mapToVector(op.property(GenericOp::kIteratorTypes).as<ArrayAttr>().elements(),
                       [](Attr iterator) { return findIteratorSpelling(iterator)->type; });
  }
};

/// Null if the parent is an unknown op, which may be structured for all that minir can tell.
const Structured* verifyStructuredParent(Operation& op, const OpVerifier& check) {
  Operation* parent = op.parentOp();
  if (!parent || (parent->isKnown() && !parent->is<Structured>()))
    check.fail("must be directly inside a structured op such as `linalg.generic`");
  return parent->as<Structured>();
}

struct LinalgYieldDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    verifyStructuredParent(op, check);
  }
};

struct LinalgIndexDef final : RowDef {
  void verify(Operation& op, OpVerifier& check) const override {
    auto index = op.as<LinalgIndexOp>();
    check.areIndices(op.results());
    check.that(index.loop() >= 0, "asks for the negative loop {}", index.loop());
    const Structured* parent = verifyStructuredParent(*index, check);
    if (!parent) return;
    int64_t numLoops = std::ssize(parent->iteratorTypes(*index->parentOp()));
    if (index.loop() >= numLoops)
      check.fail("asks for loop {}, but the op around it has {}", index.loop(),
                 counted(numLoops, "loop"));
  }
};

}  // namespace

GenericOp GenericOp::create(Builder& builder, ValueRange inputs, ValueRange outputs,
                            Span<AffineMap> maps, Span<IteratorType> iterators) {
  Context& context = builder.context();
  auto asAttr = [&](IteratorType type) -> Attr {
    return DialectAttr::get(context, kIteratorSpellings[static_cast<size_t>(type)].attribute);
  };
  return createStructured(builder, kName, inputs, outputs,
                          {storeIndexingMaps(context, maps),
                           ArrayAttr::get(context, mapToVector(iterators, asAttr))})
      ->as<GenericOp>();
}

LinalgYieldOp LinalgYieldOp::create(Builder& builder, ValueRange elements) {
  return builder.create<LinalgYieldOp>({.operands = elements});
}

LinalgIndexOp LinalgIndexOp::create(Builder& builder, int64_t loop) {
  Context& context = builder.context();
  return builder.create<LinalgIndexOp>(
      {.resultTypes = {context.indexType()}, .properties = {i64Attr(context, loop)}});
}

void registerGenericLinalgOps(OpRegistry& registry) {
  registry.add<StructuredDefOf<GenericOp, GenericDef>>();
  addRow<LinalgYieldOp, LinalgYieldDef>(
      registry, {.summary = "Gives a structured op a new element for each output.",
                 .pattern = "op{ %values}<attrs>{ : <type>}",
                 .traits = Trait::Terminator | Trait::Pure});
  // Not `NeverTraps`, which would allow it anywhere: it has a meaning only inside its op.
  addRow<LinalgIndexOp, LinalgIndexDef>(
      registry, {.summary = "The index of one loop of the structured op around it.",
                 .pattern = "%value = op $dim<attrs> : <type>",
                 .traits = Trait::NoMemoryEffects,
                 .properties = {requiredProperty("dim", NodeKind::IntegerAttr)}});
}

}  // namespace minir
