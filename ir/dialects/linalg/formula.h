// The body that an op's name implies, from a formula (see named_linalg.h):
//
//   add(out, mul(cast(a), cast(b)))       ^bb0(%a: i8, %b: i8, %out: i32):
//                                           linalg.yield %out + extsi(%a) * extsi(%b)
//
// Only the generic form shows such a body.
#pragma once

#include <optional>
#include <string_view>

#include "ir/op_parser.h"
#include "ir/verifier.h"

namespace minir {

/// How many operands the function of that name takes; nothing if there is no such function.
std::optional<unsigned> formulaFunctionArity(std::string_view name);

/// Adds the region to an op whose operands and properties have been read. Throws `Error` if the
/// formula makes no sense for their types.
void addImpliedBody(OpState& state, std::string_view formula);
/// The generic form can give any body, but the custom syntax would silently lose another one.
void verifyImpliedBody(Operation& op, std::string_view formula, const OpVerifier& check);
/// The property `cast`, which may be null.
void verifyCastProperty(Attr cast, const OpVerifier& check);

}  // namespace minir
