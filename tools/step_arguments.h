// The words that follow a step's name, read from left to right.
//
//   // tile %i,%j 4,4
//   std::vector<Operation*> loops = arguments.loops();
//   std::vector<int64_t> sizes = arguments.integers("tile size", 1);
//   arguments.finish();
//
// A missing or malformed word throws `UsageError`; a name that the program lacks throws `Error`.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "ir/operation.h"

namespace minir {

class StepArguments {
 public:
  /// Names are looked up under `scope`. `usage` is the step's name and usage, for messages.
  StepArguments(Operation& scope, std::vector<std::string> words, std::string usage)
      : scope_(&scope), words_(std::move(words)), usage_(std::move(usage)) {}

  bool atEnd() const { return next_ == words_.size(); }
  /// Whether the next word names a value.
  bool atValue() const { return !atEnd() && words_[next_].starts_with('%'); }
  /// Consumes the next word if it is this one.
  bool accept(std::string_view word);

  /// `%x`, or `%x,%y`.
  Value* value();
  std::vector<Value*> values();
  /// Loops of any kind, each named by an induction variable.
  Operation* loop();
  std::vector<Operation*> loops();
  /// `4`, or `4,8`. `what` names one in a message.
  int64_t integer(std::string_view what, int64_t least,
                  int64_t most = std::numeric_limits<int64_t>::max());
  std::vector<int64_t> integers(std::string_view what, int64_t least,
                                int64_t most = std::numeric_limits<int64_t>::max());
  /// Rejects words that are left over. Call it before changing anything.
  void finish() const;

 private:
  std::string_view take(std::string_view what);
  std::vector<std::string_view> takeList(std::string_view what);

  Operation* scope_;
  std::vector<std::string> words_;
  std::string usage_;
  size_t next_ = 0;
};

}  // namespace minir
