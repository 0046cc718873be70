// The layout of the text: ops, regions, blocks and the generic form.
//
// Everything goes into one buffer, which is handed on whenever it has filled up. Names are chosen
// beforehand (printed_names.h, printed_labels.h, printed_aliases.h), so nothing written is ever
// revised. Threads may share a long block (ir/threads.h), each with a printer of its own.
#include "parser/printer.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/literals.h"
#include "ir/node_writer.h"
#include "ir/op_definition.h"
#include "ir/op_printer.h"
#include "ir/threads.h"
#include "parser/printed_aliases.h"
#include "parser/printed_labels.h"
#include "parser/printed_names.h"

namespace minir {
namespace {

class TextPrinter final : public OpPrinter {
 public:
  TextPrinter(Operation& root, const PrintOptions& options, PrintedAliases& aliases,
              FunctionRef<void(std::string_view)> write, PrintObserver* observer)
      : root_(root), options_(options), write_(write), observer_(observer), aliases_(aliases) {}

  void run() {
    PrintedNames names(root_, options_, namePool_);
    names_ = &names;
    RegionState outside = {.region = root_.parentRegion(), .defaultDialect = "builtin"};
    state_ = &outside;
    aliases_.defineFirst(piece_);
    takePiece();
    printOp(root_);
    aliases_.defineLast(piece_);
    takePiece();
    flush();
    aliases_.resources().writeSection(write_);
  }

  using OpPrinter::operator<<;

  OpPrinter& operator<<(const Value* value) override {
    size_t begin = offset();
    names_->appendUse(out_, value);
    if (observer_ && value) observer_->valueWritten(*value, begin, offset());
    return *this;
  }

  OpPrinter& operator<<(const Block* successor) override {
    blockLabels().appendLabel(piece_, successor);
    return takePiece();
  }

  OpPrinter& operator<<(Type type) override { return printRemembered(type); }

  OpPrinter& operator<<(Attr attr) override {
    if (attr.is<AffineMap>() || attr.is<FloatAttr>()) return printRemembered(attr);
    nodes_.write(attr);
    return takePiece();
  }

  void printAttrWithoutType(Attr attr) override {
    nodes_.spellOut(attr, TypeElision::Always);
    takePiece();
  }

  void printSymbolName(std::string_view name) override {
    appendIdentifierOrQuoted(piece_ += '@', name);
    takePiece();
  }

  void printAttrEntries(Span<NamedAttr> entries) override {
    out_ += '{';
    printList(entries,
              [&](const NamedAttr& entry) { printEntry(entry.name.value(), entry.value); });
    out_ += '}';
  }

  /// For arguments, whose locations mlir-opt spells out even if they have an alias.
  void printOptionalLocation(Location loc) override {
    if (!options_.locations) return;
    out_ += ' ';
    nodes_.spellOut(locationAttrOf(root_.context(), loc));
    takePiece();
  }

  void newline() override {
    out_ += '\n';
    out_.appendSpaces(indentation_);
  }

  void printRegion(const Region& region, RegionStyle style) override {
    RegionState inner = {.region = &region,
                         .defaultDialect = region.parentOp()->kind().spec.defaultDialect};
    RegionState* outer = std::exchange(state_, &inner);
    out_ += "{\n";
    if (style.isIndented) indentation_ += kIndentStep;
    for (Block& block : region.blocks()) {
      if (!block.isEntry() || (style.entryArguments && block.numArguments() > 0) ||
          (style.emptyBlock && block.empty()))
        printBlockHeader(block);
      indentation_ += kIndentStep;
      if (!printOnThreads(region, style))
        for (Operation& op : block.ops())
          if (isWritten(op, style)) printOp(op);
      indentation_ -= kIndentStep;
    }
    out_.appendSpaces(indentation_);
    out_ += '}';
    if (style.isIndented) indentation_ -= kIndentStep;
    state_ = outer;
  }

  void printGenericForm(const Operation& op) override {
    // An op with no syntax of its own comes here just after its bare name, which needs quotes.
    if (offset() == lastName_.end) {
      out_.truncate(lastName_.begin - flushed_);
      printQuotedName(op);
    }
    *this << '(' << op.operands() << ')';
    if (!op.successors().empty()) {
      out_ += '[';
      printList(op.successors(), [&](const Block* successor) { *this << successor; });
      out_ += ']';
    }
    printProperties(op);
    if (op.numRegions() > 0) {
      out_ += " (";
      printList(op.regions(), [&](Region& region) { printRegion(region, {.emptyBlock = true}); });
      out_ += ')';
    }
    if (op.attrs()) {
      out_ += ' ';
      nodes_.spellOut(op.attrs());
      takePiece();
    }
    printSignature(op);
  }

 private:
  static constexpr size_t kIndentStep = 2;
  static constexpr size_t kFlushBytes = size_t{1} << 16;
  /// A thread has to wait for its turn to flush, so its buffer should hold a whole run.
  static constexpr size_t kFlushBytesOfThread = size_t{1} << 20;

  struct RegionState {
    const Region* region = nullptr;
    std::string_view defaultDialect;
    std::optional<PrintedLabels> labels;  // Most regions never need them.
  };
  struct Extent {
    size_t begin = 0;
    size_t end = SIZE_MAX;
  };

  size_t offset() const { return flushed_ + out_.size(); }

  void handOn(std::string_view text) {
    write_(text);
    flushed_ += text.size();
  }

  void flush() {
    handOn(out_.text());
    out_.truncate(0);
  }

  /// Prints `piece_`. A large constant goes past the buffer, so that it is not held twice.
  OpPrinter& takePiece() {
    if (piece_.size() < kFlushBytes) {
      out_ += piece_;
    } else {
      flush();
      handOn(piece_);
    }
    piece_.clear();
    return *this;
  }

  /// For types, maps and floats, of which a program has few and mentions each often.
  OpPrinter& printRemembered(Interned node) {
    if (const std::string* text = rememberedTexts_.find(node)) return *this << *text;
    nodes_.write(node);
    rememberedTexts_[node] = piece_;
    return takePiece();
  }

  void printEntry(std::string_view name, Attr value) {
    nodes_.writeEntry(name, value);
    takePiece();
  }

  void printQuotedName(const Operation& op) {
    appendQuoted(piece_, op.name());
    takePiece();
  }

  const PrintedLabels& blockLabels() {
    if (!state_->labels) state_->labels.emplace(*state_->region, options_.renumber);
    return *state_->labels;
  }

  /// Prints the ops of the region's only block, or returns false.
  bool printOnThreads(const Region& region, RegionStyle style) {
    // These three keep notes while the text is written.
    if (observer_ || options_.locations || root_.context().sources().hasBlobs()) return false;
    auto printShare = [&](Worker& worker) {
      auto writeInTurn = [&](std::string_view text) {
        worker.awaitTurn();
        if (out_.size() > 0) flush();
        write_(text);
      };
      TextPrinter own(root_, options_, aliases_, writeInTurn, nullptr);
      RegionState state = {.region = &region, .defaultDialect = state_->defaultDialect};
      own.state_ = &state;
      own.names_ = names_;
      own.indentation_ = indentation_;
      own.flushBytes_ = kFlushBytesOfThread;
      while (worker.takeRun()) {
        while (Operation* op = worker.takeOp())
          if (isWritten(*op, style)) own.printOp(*op);
        own.flush();
      }
    };
    return shareAmongThreads(region, printShare);
  }

  void printOp(Operation& op) {
    if (out_.size() >= flushBytes_) flush();
    out_.appendSpaces(indentation_);
    if (observer_) observer_->opBegins(op, offset());
    printResults(op);
    if (op.numRegions() > 0 && names_->leavesOut(op))
      printWithOwnNames(op);
    else
      printNameAndRest(op);
    if (options_.locations) {
      out_ += " loc(";
      nodes_.writeLocation(locationAttrOf(root_.context(), op.loc()));
      takePiece() << ')';
    }
    if (observer_) observer_->opEnds(op, offset());
    out_ += '\n';
  }

  void printResults(const Operation& op) {
    for (unsigned first = 0; first < op.numResults();) {
      size_t begin = offset();
      unsigned count = names_->appendDefinition(out_, op, first);
      if (observer_)
        for (const Value* result : op.results().slice(first, count))
          observer_->valueWritten(*result, begin, offset());
      first += count;
      if (first < op.numResults())
        out_ += ", ";
      else
        out_ += " = ";
    }
  }

  void printWithOwnNames(Operation& op) {
    PrintedNames names(op, options_, namePool_);
    const PrintedNames* outer = std::exchange(names_, &names);
    printNameAndRest(op);
    names_ = outer;
  }

  void printNameAndRest(Operation& op) {
    if (options_.generic || !op.isKnown()) {
      printQuotedName(op);
      printGenericForm(op);
      return;
    }
    lastName_.begin = offset();
    out_ += withoutDefaultDialect(op.name());
    lastName_.end = offset();
    op.kind().definition->printOp(op, *this);
  }

  std::string_view withoutDefaultDialect(std::string_view name) const {
    std::string_view dialect = state_->defaultDialect;
    bool isImplied = name.size() > dialect.size() && name[dialect.size()] == '.' &&
                     !dialect.empty() && name.starts_with(dialect) &&
                     name.rfind('.') == dialect.size();
    return isImplied ? name.substr(dialect.size() + 1) : name;
  }

  void printBlockHeader(const Block& block) {
    out_.appendSpaces(indentation_);
    *this << &block;
    if (block.numArguments() > 0) {
      out_ += '(';
      printList(block.arguments(), [&](const Value* argument) {
        *this << argument << ": " << argument->type();
        printOptionalLocation(argument->loc());
      });
      out_ += ')';
    }
    out_ += ':';
    blockLabels().appendPredecessors(piece_, block);
    takePiece() << '\n';
  }

  void printProperties(const Operation& op) {
    if (!op.isKnown()) {
      if (!op.properties().empty() && op.property(0)) *this << " <" << op.property(0) << '>';
      return;
    }
    const std::vector<Property>& properties = op.kind().spec.properties;
    slots_.clear();
    for (unsigned slot = 0; slot < properties.size(); ++slot)
      if (op.property(slot) || !properties[slot].defaultSpelling.empty()) slots_.push_back(slot);
    if (slots_.empty()) return;
    std::ranges::sort(slots_, {}, [&](unsigned slot) { return properties[slot].name; });
    out_ += " <{";
    printList(slots_, [&](unsigned slot) {
      if (op.property(slot))
        printEntry(properties[slot].name, op.property(slot));
      else
        *this << properties[slot].name << " = #" << properties[slot].defaultSpelling;
    });
    out_ += "}>";
  }

  void printSignature(const Operation& op) {
    out_ += " : (";
    printList(op.operands(),
              [&](const Value* value) { *this << (value ? value->type() : Type()); });
    bool isBare = op.numResults() == 1 && !op.result()->type().is<FunctionType>();
    out_ += isBare ? ") -> " : ") -> (";
    printTypesOf(op.results());
    if (!isBare) out_ += ')';
  }

  Operation& root_;
  const PrintOptions& options_;
  FunctionRef<void(std::string_view)> write_;
  PrintObserver* observer_;
  PrintedAliases& aliases_;
  std::string piece_;  // A type, attribute or label on its way to `out_`.
  NodeWriter nodes_{piece_, &aliases_};
  NamePool namePool_;
  HashMap<Interned, std::string> rememberedTexts_;
  const PrintedNames* names_ = nullptr;
  RegionState* state_ = nullptr;
  std::vector<unsigned> slots_;  // Scratch space for `printProperties`.
  Extent lastName_;
  size_t indentation_ = 0;
  size_t flushed_ = 0;
  size_t flushBytes_ = kFlushBytes;
};

std::string printToString(Operation& root, const PrintOptions& options, PrintObserver* observer) {
  std::string text;
  auto collect = [&](std::string_view piece) { text += piece; };
  PrintedAliases aliases(root, options);
  TextPrinter(root, options, aliases, collect, observer).run();
  return text;
}

}  // namespace

void print(Operation& root, const PrintOptions& options,
           FunctionRef<void(std::string_view)> write) {
  PrintedAliases aliases(root, options);
  TextPrinter(root, options, aliases, write, nullptr).run();
}

std::string toString(Operation& root, const PrintOptions& options) {
  return printToString(root, options, nullptr);
}

std::string toString(Operation& root, const PrintOptions& options, PrintObserver& observer) {
  return printToString(root, options, &observer);
}

}  // namespace minir
