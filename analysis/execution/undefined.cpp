// Uninitialised values and poison, which are one thing here. Computing with one is no fault, as the
// outcome may never be used: it gives another, element by element. That one remembers its
// *culprit*, the first op that computed with it, which is where the user has to look:
//
//   %x = memref.load %fresh[%i]        uninitialised, with no culprit
//   %y = arith.addi %x, %c1            error: `arith.addi` needs %x, which is uninitialised ...
//   %z = arith.muli %y, %y
//   return %z                          note: what is computed from it is returned here
//
// The error comes only when the value reaches a branch, a subscript, a divisor or a result.
#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "analysis/execution/machine.h"

namespace minir::execution {
namespace {

/// So many culprits keep their loop indices and calls. After that, each instruction has one entry
/// without them, so that a long run over an uninitialised buffer takes no more memory.
constexpr size_t kCulpritsKeptInFull = 256;

}  // namespace

Diagnostic Machine::describeUndefined(Register index) const {
  Diagnostic diagnostic = error(op().loc(), "`{}` needs {}, which is uninitialised or poison",
                                op().name(), nameOf(index));
  if (Value* value = code().registers[index].value)
    diagnostic.notes.push_back({value->loc(), "it comes from here"});
  return diagnostic;
}

Datum Machine::computeWithUndefined(Span<Register> operands) {
  Register fresh = 0;
  int64_t earliest = INT64_MAX;
  for (Register index : operands) {
    const Datum& operand = registers_[index];
    if (!operand.isDefined && operand.bits != 0) earliest = std::min(earliest, operand.bits);
    if (!operand.isDefined && fresh == 0) fresh = index;
  }
  if (earliest != INT64_MAX) return {.bits = earliest};

  bool isKeptInFull = culprits_.size() < kCulpritsKeptInFull;
  if (!isKeptInFull) {
    auto [known, isNew] = lastingCulprits_.insert(current_, std::ssize(culprits_) + 1);
    if (!isNew) return {.bits = *known};
  }
  culprits_.push_back(describeUndefined(fresh));
  if (isKeptInFull) locate(culprits_.back());
  return {.bits = std::ssize(culprits_)};
}

void Machine::requireNoCulprit(const Datum& value, std::string_view use) const {
  if (culprits_.empty()) return;
  if (value.view && (value.view->buffer->culprits || !value.view->buffer->boxes.empty()))
    for (int64_t ordinal = 0, count = value.view->numElements(); ordinal < count; ++ordinal)
      requireNoCulprit(value.element(ordinal), use);
  if (value.isDefined || value.bits == 0) return;
  Diagnostic diagnostic = culprits_[value.bits - 1];
  throw Stop{
      .diagnostic = std::move(diagnostic).note(op().loc(), "what is computed from it {}", use),
      .isLocated = true};
}

void Machine::trapOnUndefined(Register index) const {
  requireNoCulprit(registers_[index], fmt::format("is needed here, by `{}`", op().name()));
  throw Stop{StopKind::Trap, describeUndefined(index)};
}

}  // namespace minir::execution
