#include "parser/unknown_op.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace minir {
namespace {

struct RenamedOp {
  std::string_view before;  ///< Without its dialect.
  std::string_view now;
};

/// Ops that changed more than their dialect.
constexpr auto kRenamedOps = std::to_array<RenamedOp>({
    {"and", "arith.andi"},
    {"or", "arith.ori"},
    {"xor", "arith.xori"},
    {"divi_signed", "arith.divsi"},
    {"divi_unsigned", "arith.divui"},
    {"remi_signed", "arith.remsi"},
    {"remi_unsigned", "arith.remui"},
    {"shift_left", "arith.shli"},
    {"shift_right_signed", "arith.shrsi"},
    {"shift_right_unsigned", "arith.shrui"},
    {"sexti", "arith.extsi"},
    {"zexti", "arith.extui"},
    {"fpext", "arith.extf"},
    {"fptrunc", "arith.truncf"},
    {"maxf", "arith.maximumf"},
    {"minf", "arith.minimumf"},
    {"abs", "math.absf"},
    {"terminator", "affine.yield"},
    {"memref_cast", "memref.cast"},
    {"global_memref", "memref.global"},
    {"get_global_memref", "memref.get_global"},
    {"tensor_cast", "tensor.cast"},
    {"extract_element", "tensor.extract"},
    {"subtensor", "tensor.extract_slice"},
    {"subtensor_insert", "tensor.insert_slice"},
    {"init_tensor", "tensor.empty"},
    {"pad_tensor", "tensor.pad"},
    {"tensor_load", "bufferization.to_tensor"},
    {"tensor_to_memref", "bufferization.to_buffer"},
    {"buffer_cast", "bufferization.to_buffer"},
    {"to_memref", "bufferization.to_buffer"},
});

struct OpNameParts {
  std::string_view dialect;  ///< Empty if there is none.
  std::string_view rest;
};

OpNameParts splitOpName(std::string_view name) {
  size_t dot = name.find('.');
  if (dot == std::string_view::npos) return {"", name};
  return {name.substr(0, dot), name.substr(dot + 1)};
}

/// The known ops that `name` is an old or a short spelling of.
std::vector<std::string> presentNames(OpNameParts name, const OpRegistry& registry) {
  const auto* renamed = std::ranges::find(kRenamedOps, name.rest, &RenamedOp::before);
  if (renamed != kRenamedOps.end()) return {std::string(renamed->now)};
  std::vector<std::string> names;
  for (const OpKind& kind : registry.kinds()) {
    OpNameParts known = splitOpName(kind.name);
    if (known.rest == name.rest && (name.dialect != "loop" || known.dialect == "scf"))
      names.emplace_back(kind.name);
  }
  return names;
}

std::vector<std::string> likelyOps(std::string_view name, const OpRegistry& registry) {
  OpNameParts parts = splitOpName(name);
  bool isBare = parts.dialect.empty() || parts.dialect == "std";
  bool isKnownDialect = false;
  std::vector<std::string> candidates;
  for (const OpKind& kind : registry.kinds()) {
    OpNameParts known = splitOpName(kind.name);
    isKnownDialect |= known.dialect == parts.dialect;
    candidates.emplace_back(isBare ? known.rest : kind.name);
  }
  // `vector.load` is an op of its own, not a slip for `memref.load`.
  if (isBare || isKnownDialect || parts.dialect == "loop") {
    std::vector<std::string> names = presentNames(parts, registry);
    if (!names.empty()) return names;
  }
  std::vector<std::string> misses = nearMisses(isBare ? parts.rest : name, candidates);
  if (isBare && !misses.empty()) return presentNames({"", misses.front()}, registry);
  return misses;
}

}  // namespace

Diagnostic unknownOpError(std::string_view name, Location loc, const OpRegistry& registry) {
  Diagnostic unknown = error(loc, "unknown op `{}`", name);
  std::vector<std::string> likely = likelyOps(name, registry);
  if (!likely.empty())
    unknown.message += fmt::format("; did you mean `{}`?", joined(likely, "` or `"));
  if (likely.empty() || name.find('.') != std::string_view::npos)
    unknown.help =
        "the custom syntax of other ops is left out of minir; it reads any op in generic form, "
        "which `mlir-opt --mlir-print-op-generic` writes";
  return unknown;
}

}  // namespace minir
