// The data that a run starts with: arguments made from their recipes, constants and globals.
//
//   Input{.pattern = Pattern::Iota, .shape = {2, 3}}     =>     [[0, 1, 2], [3, 4, 5]]
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "analysis/execution/datum.h"
#include "analysis/execution/random_bits.h"

namespace minir::execution {

class Memory;

/// In the order of `Pattern`.
constexpr std::array<std::string_view, 6> kPatternNames = {"random", "literal", "zeros",
                                                           "ones",   "iota",    "identity"};

/// An integer at an end of its range or anywhere in it, or a float such as -0.0 or a NaN.
int64_t extremeNumber(NumberType type, const Input& input, RandomBits& random);

/// `origin` names the buffer, if there is one.
Datum instantiate(Type type, const Input& input, Memory& memory, Value* origin);
/// Gives new elements to a live buffer, as code outside the program would.
void overwrite(const View& view, const Input& input, Memory& memory);
/// The tensor or vector that a constant stands for.
Datum instantiate(DenseElementsAttr elements, Memory& memory, Value* origin);
/// A `memref.global` as it is at the start. One that is defined elsewhere, or is among the
/// `variedGlobals`, has random elements.
Datum instantiateGlobal(Operation& global, Memory& memory, const RunOptions& options);

/// "3", "random:4x8": as `minir run --arg` spells it.
std::string formatInput(Type type, const Input& input);
/// "%n = 3, %A = random:4x8", for a function's arguments.
std::string formatInputs(Operation& function, Span<Input> inputs);

/// A hash that is the same on every platform.
uint64_t hashText(std::string_view text);

}  // namespace minir::execution
