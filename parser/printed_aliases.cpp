#include "parser/printed_aliases.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include "ir/literals.h"
#include "ir/op_definition.h"
#include "ir/op_printer.h"

namespace minir {
namespace {

/// The start of the alias that mlir-opt gives `node`, or "".
std::string_view aliasStemOf(Interned node) {
  constexpr size_t kLongestPlainTuple = 16;
  if (node.is<AffineMap>()) return "#map";
  if (node.is<IntegerSet>()) return "#set";
  if (node.is<LocationAttr>()) return "#loc";
  return node.is<TupleType>() && node.typeParts().size() > kLongestPlainTuple ? "!tuple" : "";
}

/// The types and attributes that a text mentions, in the order of their first mention.
class Mentions {
 public:
  struct Mention {
    Interned node;
    unsigned aliasDepth = 0;  ///< How many of mlir-opt's aliases nest in it, counting its own.
    bool onlyInOpLocations = true;
  };

  const std::vector<Mention>& all() const { return mentions_; }
  bool contains(Interned node) const { return indices_.contains(node); }

  /// Adds `node` and its parts, and returns its alias depth.
  unsigned add(Interned node, bool inOpLocation = false) {
    if (!node) return 0;
    auto [slot, isNew] = indices_.insert(node, mentions_.size());
    size_t index = *slot;
    if (isNew) mentions_.push_back({node});
    if (!isNew && (inOpLocation || !mentions_[index].onlyInOpLocations))
      return mentions_[index].aliasDepth;

    unsigned depth = 0;
    for (Type part : node.typeParts()) depth = std::max(depth, add(part, inOpLocation));
    for (Attr part : writtenAttrsOf(node)) depth = std::max(depth, add(part, inOpLocation));
    if (depth > 0 || !aliasStemOf(node).empty()) ++depth;
    mentions_[index] = {node, depth, inOpLocation};
    return depth;
  }

 private:
  /// All, except in `loc("name")`, which does not show its unknown child.
  static Span<Attr> writtenAttrsOf(Interned node) {
    auto location = node.as<LocationAttr>();
    bool isBareName = location && location.form() == LocationAttr::Form::Name &&
                      node.attrParts()[0].as<LocationAttr>().form() == LocationAttr::Form::Unknown;
    return isBareName ? Span<Attr>() : node.attrParts();
  }

  std::vector<Mention> mentions_;
  HashMap<Interned, size_t> indices_;
};

/// A printer that writes nothing, and only notes which types and attributes it is given.
///
/// Which of an op's attributes show depends on its syntax: `affine.load` spells its map out as
/// subscripts. That matters for mlir-opt's numbers, so only `renumber` runs the ops' own printers.
class MentionFinder final : public OpPrinter {
 public:
  MentionFinder(Context& context, const PrintOptions& options, Mentions& mentions)
      : context_(context), options_(options), mentions_(mentions) {}

  void visit(Operation& op) {
    if (options_.locations) mentions_.add(locationAttrOf(context_, op.loc()), true);
    if (options_.renumber && !options_.generic && op.isKnown())
      op.kind().definition->printOp(op, *this);
    else
      printGenericForm(op);
    out_.truncate(0);
  }

  OpPrinter& operator<<(const Value*) override { return *this; }
  OpPrinter& operator<<(const Block*) override { return *this; }
  OpPrinter& operator<<(Type type) override { return mention(type); }
  OpPrinter& operator<<(Attr attr) override { return mention(attr); }
  void printSymbolName(std::string_view) override {}
  void printAttrWithoutType(Attr) override {}
  void printArgumentAttrs(Span<NamedAttr>) override {}
  void newline() override {}

  void printAttrEntries(Span<NamedAttr> entries) override {
    for (const NamedAttr& entry : entries) mention(entry.value);
  }
  void printOptionalLocation(Location loc) override {
    if (options_.locations) mention(locationAttrOf(context_, loc));
  }

  void printRegion(const Region& region, RegionStyle style) override {
    for (Block& block : region.blocks()) {
      if (style.entryArguments || !block.isEntry()) {
        for (Value* argument : block.arguments()) {
          mention(argument->type());
          printOptionalLocation(argument->loc());
        }
      }
      for (Operation& op : block.ops())
        if (isWritten(op, style)) visit(op);
    }
  }

  /// In mlir-opt's order of counting, which is not that of the text.
  void printGenericForm(const Operation& op) override {
    for (Region& region : op.regions()) printRegion(region, {});
    // Each operand's type is also mentioned by its definition; only the order can differ.
    if (options_.renumber)
      for (Value* operand : op.operands())
        if (operand) mention(operand->type());
    for (Value* result : op.results()) mention(result->type());
    mention(op.attrs());
    if (op.isKnown() || !options_.renumber)
      for (Attr property : op.properties()) mention(property);
  }

 private:
  OpPrinter& mention(Interned node) {
    mentions_.add(node);
    return *this;
  }

  Context& context_;
  const PrintOptions& options_;
  Mentions& mentions_;
};

/// Shallow ones first, so that each is defined before those that contain it.
std::vector<PrintedAliases::Alias> numberedAliases(const Mentions& mentions) {
  std::vector<std::tuple<unsigned, std::string_view, size_t>> order;
  for (size_t index = 0; index < mentions.all().size(); ++index)
    if (std::string_view stem = aliasStemOf(mentions.all()[index].node); !stem.empty())
      order.emplace_back(mentions.all()[index].aliasDepth, stem, index);
  std::ranges::sort(order);

  std::vector<PrintedAliases::Alias> aliases;
  HashMap<std::string_view, unsigned> counts;
  for (auto [depth, stem, index] : order) {
    const Mentions::Mention& mention = mentions.all()[index];
    aliases.push_back({mention.node, std::string(stem),
                       mention.onlyInOpLocations && mention.node.is<LocationAttr>()});
    if (unsigned number = counts[stem]++; number > 0) appendDecimal(aliases.back().name, number);
  }
  return aliases;
}

/// Nodes do not remember how they were spelt, so `#one = 1` would rename every other 1 too.
bool isWorthAnAlias(Interned node) {
  return !node.is<UnitAttr>() && !node.is<IntegerAttr>() && !node.is<FloatAttr>() &&
         !node.is<StringAttr>() && !node.is<SymbolRefAttr>();
}

}  // namespace

LocationAttr locationAttrOf(Context& context, Location loc) {
  if (LocationAttr written = context.sources().written(loc)) return written;
  std::optional<SourcePosition> place = context.sources().position(loc);
  if (!place) return LocationAttr::getUnknown(context);
  return LocationAttr::getFile(context, place->file,
                               {int64_t{place->line}, int64_t{place->column}});
}

PrintedAliases::PrintedAliases(Operation& root, const PrintOptions& options) : resources_(options) {
  if (options.localScope || (!options.renumber && options.aliases.empty())) return;
  Mentions mentions;
  MentionFinder(root.context(), options, mentions).visit(root);
  if (options.renumber) {
    aliases_ = numberedAliases(mentions);
    return;
  }
  for (const SourceAlias& alias : options.aliases)
    if (mentions.contains(alias.value) && isWorthAnAlias(alias.value))
      aliases_.push_back({alias.value, std::string(alias.name)});
}

// An alias counts from its definition on, so that no definition uses a later one.
void PrintedAliases::defineFirst(std::string& out) {
  for (const Alias& alias : aliases_)
    if (names_.insert(alias.value.node(), alias.name).second && !alias.comesLast)
      define(out, alias);
}

void PrintedAliases::defineLast(std::string& out) {
  for (const Alias& alias : aliases_)
    if (alias.comesLast) define(out, alias);
}

void PrintedAliases::define(std::string& out, const Alias& alias) {
  out += alias.name;
  out += " = ";
  alias.value.appendTo(out, this);
  out += '\n';
}

std::string_view PrintedAliases::aliasOf(const Node* node) {
  const std::string_view* name = names_.find(node);
  return name ? *name : std::string_view();
}

}  // namespace minir
