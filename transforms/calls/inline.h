// Inlining: replaces a call by a copy of the callee's body.
//
//   func.func private @twice(%x: i32) -> i32 {
//     %sum = arith.addi %x, %x : i32
//     return %sum : i32
//   }
//   %r = call @twice(%a) : (i32) -> i32         =>     %r = arith.addi %a, %a : i32
//
// Two things were true of the callee only because it was a function. Its return released its
// allocas: see `InlinedStack`. And its arguments were affine symbols: where one no longer is, the
// ops that needed that are lowered (lost_symbols.h).
#pragma once

#include <cstdint>
#include <optional>

#include "ir/operation.h"
#include "ir/refusal.h"
#include "transforms/pass_context.h"

namespace minir {

/// What becomes of the callee's stack buffers.
enum class InlinedStack {
  InPlace,  ///< There are none; or the call runs at most once, and they take little room.
  Hoisted,  ///< They are small, and move to the start of the caller, out of the loop around the
            ///< call.
  Scoped,   ///< A `memref.alloca_scope` around the body releases them.
};

/// The step `inline`. The callee stays, and so do the calls in it.
std::optional<Refusal> inlineCall(Operation& call, PassContext& context);

/// `--inline`: inlines all calls in `root` but those to recursive functions, and erases the private
/// functions that are then unused. With `mostPercent`, it leaves a callee that has more than that
/// percentage of its caller's ops.
void inlineAllCalls(Operation& root, PassContext& context, std::optional<int64_t> mostPercent = {});

}  // namespace minir
