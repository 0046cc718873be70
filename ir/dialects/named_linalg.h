// A named `linalg` op is one row, from which its syntax, verifier, indexing maps and body follow:
//
//   addNamedLinalgOp(registry, {.name = "linalg.conv_1d_nwc_wcf",
//                               .summary = "A convolution.",
//                               .maps = "nwfWc: n w+W c, Wcf -> nwf",
//                               .formula = "add(out, mul(cast(a), cast(b)))",
//                               .options = NamedOptions::Strides});
//
// The maps are written as for einsum. Each loop is a letter; they come first, outermost first. Then
// come the subscripts of each input, and of the output. A loop that the output lacks is a
// reduction.
//
//   w+W     a sliding window: `w * stride + W * dilation`
//   _       an input that is one number
//   *       a loop for each dimension of the output; "*, * -> *" needs no list of loops
//
// In the formula, `a` to `d` are the elements of the inputs and `out` is that of the output. The
// functions are the kinds of `linalg.elementwise`, and stand for the op that suits their operands'
// type. `cast` and `cast_unsigned` convert to the type of the output.
//
// A row is read only when its op is used, so a long table costs nothing at start-up.
#pragma once

#include <cstdint>
#include <string_view>

namespace minir {

class OpRegistry;

/// The properties that a named op may be given.
enum class NamedOptions : uint8_t {
  None,
  Cast,     ///< `cast`, which can make the formula's `cast` unsigned.
  Strides,  ///< `strides` and `dilations`, with an entry for each window.
};

struct NamedLinalgRow {
  std::string_view name;
  std::string_view summary;
  std::string_view maps;
  std::string_view formula;
  NamedOptions options = NamedOptions::None;
  const void* handleTag = nullptr;  ///< The address of the handle's `kName`, if it has a handle.
};

/// The row's texts must outlive the registry.
void addNamedLinalgOp(OpRegistry& registry, const NamedLinalgRow& row);

}  // namespace minir
