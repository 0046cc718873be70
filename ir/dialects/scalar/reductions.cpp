// The kinds of reduction: for each, its name, the op that performs it, and where it starts.
#include <array>
#include <limits>

#include "ir/dialects/arith.h"
#include "ir/dialects/scalar/definitions.h"

namespace minir {
namespace {

struct ReductionRow {
  std::string_view name;
  std::optional<Opcode> opcode;
};

/// In the order of `ReductionKind`.
constexpr std::array<ReductionRow, 16> kReductionRows = {{
    {"addf", Opcode::AddF},
    {"addi", Opcode::AddI},
    {"andi", Opcode::AndI},
    {"assign", std::nullopt},
    {"maximumf", Opcode::MaximumF},
    {"maxnumf", Opcode::MaxNumF},
    {"maxs", Opcode::MaxSI},
    {"maxu", Opcode::MaxUI},
    {"minimumf", Opcode::MinimumF},
    {"minnumf", Opcode::MinNumF},
    {"mins", Opcode::MinSI},
    {"minu", Opcode::MinUI},
    {"mulf", Opcode::MulF},
    {"muli", Opcode::MulI},
    {"ori", Opcode::OrI},
    {"xori", Opcode::XOrI},
}};

}  // namespace

std::string_view reductionName(ReductionKind kind) {
  return kReductionRows[static_cast<size_t>(kind)].name;
}

std::optional<ReductionKind> reductionNamed(std::string_view name) {
  for (size_t i = 0; i < kReductionRows.size(); ++i)
    if (kReductionRows[i].name == name) return static_cast<ReductionKind>(i);
  return std::nullopt;
}

std::optional<ReductionKind> reductionOf(Opcode opcode) {
  for (size_t i = 0; i < kReductionRows.size(); ++i)
    if (kReductionRows[i].opcode == opcode) return static_cast<ReductionKind>(i);
  return std::nullopt;
}

// These are MLIR 22's rules, so that it accepts what minir writes. They are narrower than the ops:
// no integer minimum or maximum of signless integers, and three kinds not at all.
bool canReduce(ReductionKind kind, Type type) {
  using enum ReductionKind;
  auto integer = type.as<IntegerType>();
  switch (kind) {
    case Assign: return true;
    case AddF:
    case MulF:
    case MaximumF:
    case MinimumF: return type.isFloat();
    case AddI:
    case MulI:
    case AndI:
    case OrI: return static_cast<bool>(integer);
    case MaxS:
    case MinS: return integer && integer.signedness() == Signedness::Signed;
    case MaxU:
    case MinU: return integer && integer.signedness() == Signedness::Unsigned;
    default: return false;
  }
}

Attr reductionIdentity(ReductionKind kind, Type type) {
  using enum ReductionKind;
  using Limits = std::numeric_limits<double>;
  bool isInteger = type.isIntegerOrIndex() && type.bitWidth() >= 1 && type.bitWidth() <= 64;
  if (!isInteger && (!type.isFloat() || type.as<FloatType>().format() == FloatFormat::Other))
    return {};
  int64_t smallest = INT64_MIN >> (64 - type.bitWidth());
  switch (kind) {
    case AddF: return FloatAttr::get(type, -0.0);  // Since 0.0 + -0.0 is 0.0.
    case MulF: return FloatAttr::get(type, 1.0);
    case MaximumF: return FloatAttr::get(type, -Limits::infinity());
    case MinimumF: return FloatAttr::get(type, Limits::infinity());
    case MaxNumF:
    case MinNumF: return FloatAttr::get(type, Limits::quiet_NaN());
    case AddI:
    case OrI:
    case XOrI:
    case MaxU: return IntegerAttr::get(type, 0);
    case MulI: return IntegerAttr::get(type, 1);
    case AndI:
    case MinU: return IntegerAttr::get(type, -1);
    case MaxS: return IntegerAttr::get(type, smallest);
    case MinS: return IntegerAttr::get(type, ~smallest);
    case Assign: break;
  }
  return {};
}

Value* createReduction(Builder& builder, ReductionKind kind, Value* lhs, Value* rhs) {
  std::optional<Opcode> opcode = kReductionRows[static_cast<size_t>(kind)].opcode;
  return opcode ? createBinary(builder, *opcode, lhs, rhs) : rhs;
}

}  // namespace minir
