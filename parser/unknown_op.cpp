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

/// Ops of MLIR 22, in the dialects that minir has, that it does not know. They are no misspellings.
constexpr std::string_view kOtherOpsOfMlir =
    " arith.scaling_extf arith.scaling_truncf bufferization.dealloc bufferization.dealloc_tensor"
    " func.call_indirect func.constant linalg.fill_rng_2d linalg.pack linalg.unpack"
    " linalg.winograd_filter_transform linalg.winograd_input_transform"
    " linalg.winograd_output_transform math.clampf math.sincos memref.atomic_rmw"
    " memref.atomic_yield memref.distinct_objects memref.generic_atomic_rmw"
    " memref.memory_space_cast memref.realloc memref.reshape tensor.gather tensor.scatter"
    " ub.unreachable vector.bitcast vector.compressstore vector.deinterleave vector.expandload"
    " vector.extract_strided_slice vector.gather vector.insert_strided_slice vector.interleave"
    " vector.mask vector.scalable.extract vector.scalable.insert vector.scan vector.scatter"
    " vector.shuffle vector.to_elements vector.type_cast vector.vscale vector.yield ";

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
  std::vector<std::string> names;
  for (const OpKind& kind : registry.kinds()) {
    OpNameParts known = splitOpName(kind.name);
    if (known.rest == name.rest && (name.dialect != "loop" || known.dialect == "scf"))
      names.emplace_back(kind.name);
  }
  return names;
}

std::vector<std::string> likelyOps(std::string_view name, const OpRegistry& registry,
                                   FunctionRef<bool(const OpKind&)> fits) {
  OpNameParts parts = splitOpName(name);
  bool isBare = parts.dialect.empty() || parts.dialect == "std";
  bool isKnownDialect = false;
  std::vector<std::string> candidates;
  for (const OpKind& kind : registry.kinds()) {
    OpNameParts known = splitOpName(kind.name);
    isKnownDialect |= known.dialect == parts.dialect;
    candidates.emplace_back(isBare ? known.rest : kind.name);
  }
  auto thoseThatFit = [&](std::vector<std::string> names) {
    std::erase_if(names, [&](const std::string& other) { return !fits(*registry.find(other)); });
    return names;
  };
  // `gpu.alloc` is an op of its own, not a slip for `memref.alloc`. So are most ops of `llvm`.
  if (parts.dialect == "llvm") return {};
  if (isBare || isKnownDialect || parts.dialect == "loop") {
    auto renamed = std::ranges::find(kRenamedOps, parts.rest, &RenamedOp::before);
    if (renamed != kRenamedOps.end()) return {std::string(renamed->now)};
    std::vector<std::string> names = presentNames(parts, registry);
    if (std::vector<std::string> fitting = thoseThatFit(names); !fitting.empty()) return fitting;
    // An op without its dialect is that op, whatever else has changed about it.
    if (!names.empty() && !isKnownDialect) return names;
  }
  std::vector<std::string> misses = nearMisses(isBare ? parts.rest : name, candidates);
  if (isBare && !misses.empty()) misses = presentNames({"", misses.front()}, registry);
  return thoseThatFit(misses);
}

}  // namespace

Diagnostic unknownOpError(std::string_view name, Location loc, const OpRegistry& registry,
                          FunctionRef<bool(const OpKind&)> fits) {
  Diagnostic unknown = error(loc, "unknown op `{}`", name);
  std::vector<std::string> likely;
  if (kOtherOpsOfMlir.find(fmt::format(" {} ", name)) != std::string_view::npos)
    unknown.message += ": it is an op of MLIR's that minir lacks";
  else
    likely = likelyOps(name, registry, fits);
  if (!likely.empty())
    unknown.message += fmt::format("; did you mean `{}`?", joined(likely, "` or `"));
  else
    unknown.help =
        "the custom syntax of other ops is left out of minir; it reads any op in generic form, "
        "which `mlir-opt --mlir-print-op-generic` writes";
  return unknown;
}

}  // namespace minir
