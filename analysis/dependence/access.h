// What an op reads or writes, as an element of a buffer at each point of the op's domain.
//
//   %row = memref.subview %A[%i, 2] [1, 8] [1, 1]
//   affine.load %row[%j]                    reads   %A[i, j + 2]
//   memref.copy %row, %B                    reads   %A[i, e + 2]  for each 0 <= e < 8
//   func.call @f(%row)                      writes  somewhere in %A, if @f writes its argument
//
// The model of memory says which ops touch which buffers; this adds where.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/dependence/domain.h"
#include "analysis/memory/memory_model.h"

namespace minir {

struct Access {
  Operation* op = nullptr;
  /// Freeing counts as writing. An op that reads and writes has an access for each.
  bool isWrite = false;
  /// The operand that leads to the buffer. Null if there is none, as for a callee's global.
  Value* memref = nullptr;
  /// What `memref` is a view of, or else itself.
  Value* base = nullptr;
  BufferSet buffers;
  /// Its loops are those inside the ops that were analysed; outer ones are parameters.
  Domain domain;
  /// The subscripts in `base`, over the variables of the domain. Nothing if they are not known.
  std::optional<std::vector<LinearExpr>> element;
  /// Whether it touches only some of those elements.
  bool isPartial = false;
  /// Whether different subscripts in `base` may mean one address.
  bool baseMayOverlapItself = false;

  /// Whether `base` is the same memref for both, or a handle to the same global.
  bool hasSameBase(const Access& other) const;
  /// How many loops are around both.
  unsigned numCommonLoops(const Access& other) const;
  /// For messages: `%A`, `@table` or "any memory".
  std::string bufferLabel() const;
};

/// Whether the model of memory lets the two touch one buffer.
bool mayShareBuffer(MemoryModel& memory, const BufferSet& a, const BufferSet& b);

enum class Views { SeeThrough, Keep };

/// The accesses of the ops from `first` to `last` of one block, and of the ops in them, in the
/// order of the text. With `Views::Keep`, each `base` is the memref as written.
std::vector<Access> collectAccesses(MemoryModel& memory, Operation& first, Operation& last,
                                    Views views = Views::SeeThrough);
/// Those of them that belong to `op`, which is nested in `nest`, without a look at the rest.
std::vector<Access> collectAccessesIn(MemoryModel& memory, Operation& nest, Operation& op);

}  // namespace minir
