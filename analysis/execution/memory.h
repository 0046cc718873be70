// The buffers of one run, and the rules for touching them. Each rule that is broken is a trap.
//
// A freed buffer gives up its elements but stays, marked, for as long as a view refers to it. So a
// use after free is found however much has been allocated since.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "analysis/execution/datum.h"
#include "analysis/execution/meter.h"

namespace minir::execution {

/// What a type leaves open about its layout.
struct LayoutChoice {
  /// The operands that an allocation gives for the layout's symbols. Without them, any layout is
  /// chosen in which no two elements meet.
  std::vector<int64_t> symbols;
  bool leavesGaps = false;  ///< Whether that should be other than the most compact.
};

struct Placement {
  int64_t size = 0;                ///< How many elements the buffer needs.
  std::vector<int64_t> positions;  ///< See `Buffer::positions`.
};

/// Sets the offset and strides of `view`, which has its sizes.
Placement layOut(ShapedType type, View& view, const LayoutChoice& choice, Meter& meter);
/// Whether, going by the strides alone, two elements of the view could be at one position.
bool mayOverlapItself(const View& view);

class Memory {
 public:
  explicit Memory(Meter& meter) : meter_(meter) {}
  Meter& meter() { return meter_; }

  /// A buffer with uninitialised elements, for a value of `type` that has these sizes.
  View allocate(ShapedType type, std::vector<int64_t> sizes, Storage storage, Value* origin,
                const LayoutChoice& choice = {});
  void free(Buffer& buffer, Location at);
  /// Notes that a reference to the buffer has gone where the program's text cannot follow it.
  void escape(Buffer& buffer);
  /// One that is far from all others, and an odd multiple of `alignment`. They are numbered as they
  /// are asked for, so that other allocations do not change them.
  int64_t newAddress(int64_t alignment) { return (++numAddresses_ << 36) + alignment; }
  int64_t nextBufferId() const { return nextId_; }
  /// Stack buffers made after a mark end when it is released.
  size_t stackMark() const { return stack_.size(); }
  void releaseStack(size_t mark, Location at);

  void load(Buffer& buffer, int64_t position, Datum& element) {
    ++meter_.statistics.loads;
    read(buffer, position, element);
  }
  void store(Buffer& buffer, int64_t position, const Datum& element) {
    ++meter_.statistics.stores;
    write(buffer, position, element);
  }
  void fill(const View& target, const Datum& element);
  void copy(const View& source, const View& target);
  /// Checks and reports an access, without making it.
  void touch(Buffer& buffer, int64_t position, bool isWrite);

  /// Adds to the statistics the live heap buffers that `roots` do not lead to.
  void countLeaks(Span<Datum> roots);

  /// If set, it hears of each element that is read or written.
  std::function<void(Buffer&, int64_t position, bool isWrite)> watcher;

 private:
  void read(Buffer& buffer, int64_t position, Datum& element) {
    if (!buffer.isLive || buffer.host || watcher ||
        buffer.states[position] == ElementState::AwaitingDma)
      touch(buffer, position, false);
    buffer.get(position, element);
  }
  void write(Buffer& buffer, int64_t position, const Datum& element) {
    if (!buffer.isLive || buffer.host || buffer.isConstant || watcher ||
        buffer.states[position] == ElementState::AwaitingDma)
      touch(buffer, position, true);
    buffer.wasWritten = true;
    buffer.set(position, element);
  }
  void touchInHost(Buffer& overlay, int64_t position, bool isWrite);
  void reserve(Storage storage, int64_t bytes);
  std::shared_ptr<Buffer> newBuffer(Storage storage, int64_t bytes);

  Meter& meter_;
  /// Shared with the buffers of tensors, which take their bytes off it and may outlive the run.
  std::shared_ptr<int64_t> heapBytes_ = std::make_shared<int64_t>(0);
  int64_t stackBytes_ = 0;
  int64_t nextId_ = 0;
  int64_t numAddresses_ = 0;
  int64_t unfreed_ = 0;
  int64_t unfreedBytes_ = 0;
  int64_t unfreedEscaped_ = 0;
  std::vector<std::shared_ptr<Buffer>> stack_;
};

}  // namespace minir::execution
