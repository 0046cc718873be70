#include "tools/html/places.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "ir/walk.h"
#include "tools/pipeline.h"

namespace minir {
namespace {

/// The line of the listing on which each op stands, and each block's arguments.
class PrintedLines final : public PrintObserver {
 public:
  PrintedLines(Operation& module, const PrintOptions& options) {
    std::string text = toString(module, options, *this);
    for (size_t at = 0; (at = text.find('\n', at)) != std::string::npos; ++at)
      lineEnds_.push_back(at);
  }

  /// What is not printed, such as an implied terminator, is on the line of the op around it.
  int64_t of(const Operation& op) const {
    int64_t offset = ops_.lookup(&op, -1);
    return offset < 0 ? of(*op.parentOp()) : lineAt(offset);
  }
  int64_t of(const Value& argument) const {
    int64_t offset = arguments_.lookup(&argument, -1);
    return offset < 0 ? of(*argument.parentBlock()->parentOp()) : lineAt(offset);
  }

 private:
  void opBegins(const Operation& op, size_t offset) override {
    ops_.insert(&op, static_cast<int64_t>(offset));
  }
  void valueWritten(const Value& value, size_t begin, size_t) override {
    if (value.isBlockArgument()) arguments_.insert(&value, static_cast<int64_t>(begin));
  }
  int64_t lineAt(size_t offset) const {
    return std::ranges::lower_bound(lineEnds_, offset) - lineEnds_.begin();
  }

  OpMap<int64_t> ops_;  // Offsets in the text.
  ValueMap<int64_t> arguments_;
  std::vector<size_t> lineEnds_;
};

/// Gives each line of a module a location of its own, which is reported as the old one was.
class DistinctLocations {
 public:
  DistinctLocations(Operation& module, const SourceFile& file, const PrintOptions& options)
      : sources_(module.context().sources()), file_(file) {
    PrintedLines printed(module, options);
    walk(module, [&](Operation& op) {
      // The top module is often implied, and would then take line 1 from the op that is there.
      if (&op != &module) op.setLoc(claim(op.loc(), printed.of(op)));
      for (Region& region : op.regions())
        for (Block& block : region.blocks())
          for (Value* argument : block.arguments())
            static_cast<BlockArgument*>(argument)->setLoc(
                claim(argument->loc(), printed.of(*argument)));
    });
  }

  bool wasShared(Location loc) const {
    auto found = claims_.find(keyOf(loc));
    return found != claims_.end() && found->second.size() > 1;
  }

  /// For a place at which no op starts, the line of the op before it in the source.
  int64_t lineOf(Location loc) const {
    if (auto found = claims_.find(keyOf(loc)); found != claims_.end())
      return found->second.begin()->first;
    auto following = bySourceLine_.upper_bound(sourceLineOf(loc));
    return following == bySourceLine_.begin() ? -1 : std::prev(following)->second;
  }

 private:
  using Key = std::pair<bool, uint32_t>;
  static Key keyOf(Location loc) { return {loc.isOffset(), loc.number()}; }

  /// 0 for a place in another file, such as a script.
  unsigned sourceLineOf(Location loc) const {
    std::optional<SourcePosition> place = sources_.position(loc);
    return place && place->file == file_.name ? place->line : 0;
  }

  /// The first line that asks for a location keeps it.
  Location claim(Location loc, int64_t line) {
    if (!loc.isKnown()) return loc;
    std::map<int64_t, Location>& lines = claims_[keyOf(loc)];
    auto [claimed, isNew] = lines.emplace(line, loc);
    if (isNew && lines.size() > 1) {
      claimed->second = sources_.addWritten(loc, sources_.written(loc));
      claims_[keyOf(claimed->second)].insert(*claimed);
    }
    if (unsigned sourceLine = sourceLineOf(loc)) bySourceLine_.emplace(sourceLine, line);
    return claimed->second;
  }

  Sources& sources_;
  const SourceFile& file_;
  /// For each location, the lines that had it, with the one that each has now.
  std::map<Key, std::map<int64_t, Location>> claims_;
  std::map<unsigned, int64_t> bySourceLine_;
};

class SilentConsole final : public Console {
 public:
  void out(std::string_view) override {}
  void err(std::string_view) override {}
  std::string readStandardInput() override { return {}; }
  void report(const Sources&, const Diagnostic&) override {}
};

/// The stage's remarks, or else its error.
std::vector<Diagnostic> runAgain(const Invocation& invocation, const Stage& stage,
                                 Operation& module) {
  SilentConsole console;
  Invocation silent{invocation.registry, invocation.context, console, invocation.flags};
  try {
    return Pipeline(silent, /*keepsAllRemarks=*/true).run(stage, module).remarks;
  } catch (const Error& error) {
    return {error.diagnostic()};
  } catch (const UsageError&) {
    return {};
  }
}

std::vector<Location> locationsIn(const Diagnostic& message) {
  std::vector<Location> locations{message.loc};
  for (const Note& note : message.notes) locations.push_back(note.loc);
  return locations;
}

}  // namespace

std::vector<MessageLines> placeMessages(const Invocation& invocation, const SourceFile& file,
                                        const Stage* stage, Operation& before,
                                        const PrintOptions& options, Span<Diagnostic> messages) {
  if (messages.empty()) return {};
  Operation& copy = snapshot(before);
  DistinctLocations distinct(copy, file, options);
  std::vector<std::vector<Location>> places = mapToVector(messages, locationsIn);
  auto isInDoubt = [&](Span<Location> locations) {
    return std::ranges::any_of(locations, [&](Location loc) { return distinct.wasShared(loc); });
  };
  if (stage && std::ranges::any_of(places, isInDoubt)) {
    std::vector<Diagnostic> again = runAgain(invocation, *stage, copy);
    auto sourceLine = [&](Location loc) { return invocation.context.sources().line(loc); };
    // From the end, as a difference that `--check` has found stands before the stage's remarks.
    for (size_t back = 1; back <= std::min(places.size(), again.size()); ++back) {
      std::vector<Location> exact = locationsIn(again[again.size() - back]);
      std::vector<Location>& rough = places[places.size() - back];
      if (std::ranges::equal(exact, rough, {}, sourceLine, sourceLine)) rough = std::move(exact);
    }
  }
  copy.erase();
  return mapToVector(places, [&](const std::vector<Location>& locations) {
    return mapToVector(locations, [&](Location loc) { return distinct.lineOf(loc); });
  });
}

}  // namespace minir
