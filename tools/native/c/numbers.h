// The ops of `arith` and `math` as C expressions. Where C's operator means the same it is used, and
// otherwise a small function that has no undefined behaviour:
//
//   arith.mulf %a, %b : f32     =>     a * b
//   arith.muli %a, %b : i32     =>     mul_i32(a, b), which is (int32_t)((uint32_t)a * (uint32_t)b)
#pragma once

#include <string_view>

#include "ir/interfaces/scalar_op.h"
#include "tools/native/c/types.h"

namespace minir::native {

/// On scalars. `flags` is the op that has the predicate or the rounding mode, if there is one.
Expr compute(File& file, Opcode opcode, Span<Typed> operands, Type result,
             const Operation* flags = nullptr);
/// The second result of an op of arith_extended.h.
Expr computeExtension(File& file, const Operation& op, const Typed& a, const Typed& b);

/// An integer as a signed number, so that `true` is -1; and as an unsigned one.
Expr asSigned(const Typed& integer);
Expr asUnsigned(const Typed& integer);
/// The integer of `type` that has the low bits of `bits`.
Expr wrapTo(File& file, Type type, const Expr& bits);
/// A float as a `float` or a `double`.
Expr asReal(File& file, const Typed& real);

/// Whether the last digit of this library function depends on who computes it.
bool isInexactFunction(std::string_view name);

}  // namespace minir::native
