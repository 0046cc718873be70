// The C around a program that lets minir call it in another process:
//
//   ./program ENTRY IS_TIMED     reads the arguments on standard input,
//                                and writes the outcome to descriptor 3
//
// A word is an `int64_t`, and numbers and vectors have the bytes of their C types.
//
//   arguments   - the number of buffers
//               - each buffer, the globals first: its size in bytes, and its bytes
//               - each argument; a memref as the words buffer, offset, rank, sizes and strides
//   outcome     - the number of the stop that ended the run, or -1
//               - each result; a memref as its rank, its sizes and its elements
//               - each buffer: its `BufferFate` and, if that is `kWritten`, its bytes
//               - the nanoseconds of each timed call
#pragma once

#include <cstdint>
#include <vector>

#include "tools/native/c/program.h"

namespace minir::native {

/// A set of these, as bits.
enum BufferFate : int64_t { kWritten = 1, kFreed = 2 };

struct Harness {
  Source source;
  /// Those globals of the module whose contents are passed in and out, in order.
  std::vector<Operation*> globals;
};

/// `entries` are functions of `module`. Throws `Error` if that cannot be lowered.
Harness writeHarness(Operation& module, Span<Operation*> entries, WriteOptions options);

}  // namespace minir::native
