// The names under which values are printed.
//
// By default a value keeps the name that it had in the source. Where that would clash with a name
// in scope, `%x` becomes `%x_1` and `%5` a fresh number. With `renumber` the names are mlir-opt's.
//
// One table covers one op. It leaves out the isolated ops in it that see no names, such as the
// functions of a module: each gets a table of its own, for as long as it is being printed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/containers/id_map.h"
#include "ir/containers/small_vector.h"
#include "ir/operation.h"
#include "parser/name_pool.h"
#include "parser/printer.h"

namespace minir {

class PrintedNames {
 public:
  /// Names the results of `root`, and the values in it. It makes `pool` start over.
  PrintedNames(Operation& root, const PrintOptions& options, NamePool& pool);

  bool leavesOut(const Operation& op) const { return leftOut_.contains(&op); }
  /// `%name`, or `%name#1` for one of several results that share it.
  void appendUse(TextBuffer& out, const Value* value) const;
  /// `%name`, or `%name:2`, for the results from `first` that share a name. Returns their number.
  unsigned appendDefinition(TextBuffer& out, const Operation& op, unsigned first) const;
  /// Makes these names the values' own, and so for the ops that the table leaves out.
  void adopt() const;

 private:
  static constexpr uint32_t kNoMember = UINT32_MAX;

  struct Label {
    NumberedName name;
    uint32_t member = kNoMember;  // What follows the `#`.
  };
  /// One argument, or neighbouring results that share a name.
  struct Group {
    const Value* first = nullptr;
    unsigned size = 1;
  };
  struct Clash {
    Group group;
    NumberedName wanted;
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
  void nameGroup(Group group);
  void keepName(Group group);
  void renumber(Group group);
  void renameClashes();

  std::string suggestionFor(const Value* value) const;
  bool enterScope(NumberedName name);
  void assign(Group group, NumberedName name);

  const PrintOptions& options_;
  Operation& root_;
  NamePool& pool_;
  ValueMap<Label> labels_;
  OpSet leftOut_;
  SmallVector<NumberedName, 64> scope_;  // One for each visible value, outermost first.
  std::vector<Clash> clashes_;
  Counters next_;
};

}  // namespace minir
