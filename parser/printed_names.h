// The names under which values are printed.
//
// By default a value keeps the name that it had in the source. Where that would clash with a name
// in scope, `%x` becomes `%x_1` and `%5` a fresh number. With `renumber` the names are mlir-opt's.
//
// One table covers one op. It leaves out the isolated ops in it that see no names, such as the
// functions of a module: each gets a table of its own, for as long as it is being printed.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"
#include "ir/operation.h"
#include "parser/printer.h"

namespace minir {

class PrintedNames {
 public:
  /// Names the results of `root`, and the values in it.
  PrintedNames(Operation& root, const PrintOptions& options);

  bool leavesOut(const Operation& op) const { return leftOut_.contains(&op); }
  /// `%name`, or `%name#1` for one of several results that share it.
  void appendUse(std::string& out, const Value* value) const;
  /// `%name`, or `%name:2`, for the results from `first` that share a name. Returns their number.
  unsigned appendDefinition(std::string& out, ValueRange results, unsigned first) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  static constexpr uint32_t kNumberStem = 0;
  static constexpr uint32_t kArgumentStem = 1;

  /// A name as a stem and the number that ends it: `%7`, `%arg7`, `%x_7`. A large function has many
  /// names but few stems, so the names in use are a few rows of bits.
  struct Label {
    uint32_t stem = kNumberStem;
    uint32_t number = kNone;
    uint32_t member = kNone;  // What follows the `#`.
  };
  struct Stem {
    std::string spelling;  // With the `%`.
    uint32_t lastSuffix = 0;
  };
  /// For 64 numbers of one stem.
  struct Usage {
    uint64_t inScope = 0;
    uint64_t ever = 0;
  };
  struct Counters {
    uint32_t number = 0;
    uint32_t argument = 0;
    uint32_t suffix = 0;
  };

  void nameRegionsOf(Operation& op);
  void nameInTextOrder(const Region& region);
  void nameOutsideIn(const Region& region);
  void nameOwnValues(const Region& region);
  void nameResults(Operation& op);
  void nameGroup(ValueRange group);
  void keepName(ValueRange group);
  void renumber(ValueRange group);
  void renameClashes();

  std::string suggestionFor(const Value* value) const;
  uint32_t stemFor(std::string_view text);
  Label labelFor(std::string_view name);
  Usage& usageOf(Label label) { return usage_[uint64_t{label.stem} << 32 | label.number / 64]; }
  static uint64_t bitOf(Label label) { return uint64_t{1} << label.number % 64; }
  bool claimUnused(Label label);
  Label claimNextSuffix(uint32_t stem);
  bool enterScope(Label label);
  void leaveScope(size_t remaining);
  void assign(ValueRange group, Label label);
  void appendLabel(std::string& out, Label label) const;

  const PrintOptions& options_;
  Operation& root_;
  ValueMap<Label> labels_;
  OpSet leftOut_;
  std::deque<Stem> stems_;
  HashMap<std::string_view, uint32_t> stemsByText_;
  HashMap<uint64_t, Usage> usage_;
  std::vector<Label> scope_;  // One for each visible name, outermost first.
  std::vector<ValueRange> clashes_;
  Counters next_;
};

}  // namespace minir
