// Runs a function, and stops at anything that is undefined. It is the judge of every transform, so
// it shares no logic with the analyses or the folders.
//
//   Execution run = Interpreter().run(function, {Input::ofInteger(8), Input{.seed = 1}});
//   if (run.stop) report(run.stop->diagnostic); else use(run.results[0].bits);
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ir/diagnostic.h"
#include "ir/operation.h"

namespace minir::execution {

struct Program;
struct View;

/// A value of a running program. By default uninitialised, which is also what MLIR calls poison.
struct Datum {
  static Datum ofBits(int64_t bits) { return {bits, true, nullptr}; }

  /// Of a memref, tensor or vector. `ordinal` counts in row-major order. The elements of a buffer
  /// that has been freed are uninitialised.
  Span<int64_t> sizes() const;
  Datum element(int64_t ordinal) const;

  /// Of a number, sign-extended whatever its type: `true` is -1, as is an f32 with all bits set.
  /// Of an uninitialised value: 0, or a number for the first op that computed with it.
  int64_t bits = 0;
  bool isDefined = false;
  std::shared_ptr<const View> view;  ///< Null for a number.
};

/// An integer in decimal, a float in the fewest digits that identify it, `?` if uninitialised.
std::string formatNumber(Type type, const Datum& number);

enum class Pattern { Random, Literal, Zeros, Ones, Iota, Identity };

/// An argument, as a recipe. One recipe gives the same elements as a tensor and as a memref of any
/// layout, so a function and its bufferized form can be run on equal inputs.
struct Input {
  /// For an integer or index argument.
  static Input ofInteger(int64_t value) {
    return {.pattern = Pattern::Literal, .literal = {value}};
  }

  Pattern pattern = Pattern::Random;
  /// All dimensions. If it is empty, the type's own, with `kDefaultSize` for each `?`.
  std::vector<int64_t> shape;
  /// The bits of the elements in row-major order, or of one that stands for all.
  std::vector<int64_t> literal;
  uint64_t seed = 0;
  /// The range of random integers. Random floats lie between -4 and 4, or above 0 if `least` does.
  int64_t least = -50;
  int64_t most = 50;
  bool hasRoundFloats = false;  ///< Only floats whose sums are exact in any order.
  bool leavesGaps = false;      ///< Dynamic strides and offsets are not the most compact.
  bool hasExtremes = false;     ///< Some elements are the ends of a range, -0.0, infinite or NaN.
  /// A matrix of floats has a dominant diagonal, so that factoring it gives no NaN.
  bool hasHeavyDiagonal = false;
  /// The bits of numbers that this share of the random elements is drawn from.
  std::vector<int64_t> favourites;
  int64_t favouredPercent = 0;
  /// For a memref: the position of another argument of its type, whose buffer it is.
  std::optional<unsigned> sameAs;

  static constexpr int64_t kDefaultSize = 8;
};

struct Limits {
  /// A step is an op, or one element of an op that handles many.
  int64_t steps = 10'000'000'000;
  int64_t heapBytes = int64_t{2} << 30;
  int64_t stackBytes = int64_t{8} << 20;
  int64_t callDepth = 10'000;
};

/// A trap is something undefined that the program did.
enum class StopKind { Trap, StackLimit, StepLimit, HeapLimit, CallDepthLimit, NotExecutable };

/// Why a run ended early, and what might have avoided it.
struct Stop {
  /// For one dimension of the buffer that `origin` made.
  struct WantedSize {
    const Value* origin = nullptr;
    unsigned dim = 0;
    int64_t size = 0;
  };

  StopKind kind = StopKind::Trap;
  Diagnostic diagnostic;   ///< At the op, with notes for the loop indices and the calls.
  bool isLocated = false;  ///< Whether it had its place when it was thrown, not the running op's.
  /// For an access out of bounds: the size that the dimension has, and the one that it would need.
  int64_t actualSize = -1;
  int64_t neededSize = -1;
  /// For shapes that do not match: each is one way to make them.
  std::vector<WantedSize> wantedSizes;
};

struct Statistics {
  int64_t steps = 0;
  int64_t ops = 0;
  int64_t loads = 0;  ///< Of single elements, from memrefs and tensors alike.
  int64_t stores = 0;
  int64_t allocations = 0;
  int64_t copiedBytes = 0;
  int64_t peakHeapBytes = 0;  ///< Tensors included, arguments and globals too.
  int64_t peakStackBytes = 0;
  /// Heap buffers that were not freed, and that no result, argument or global leads to.
  int64_t leaks = 0;
  int64_t leakedBytes = 0;
  /// Those of the leaks that were stored in memory or given to an unknown op, which may keep them.
  int64_t escapedLeaks = 0;
  int64_t frees = 0;
  int64_t events = 0;  ///< Calls to external functions, and unknown ops.
};

/// The memory behind a memref, tensor or vector, and behind all views of it.
struct ObservedBuffer {
  /// "%A" or "@table".
  std::string name() const;

  Type elementType;
  int64_t size = 0;             ///< In elements.
  int64_t elementBytes = 0;     ///< As compiled code would have it.
  int64_t id = 0;               ///< Counts the buffers of a run, from 0.
  Value* origin = nullptr;      ///< The argument or result as which it first appeared, if any.
  Operation* global = nullptr;  ///< Or the global that it is.
};

struct LoopIndex {
  Operation* loop = nullptr;
  Value* variable = nullptr;  ///< Null for a loop that is implied, as in `linalg.generic`.
  int64_t value = 0;
};

/// What an observer may ask about the moment at which it is called.
class RunState {
 public:
  /// The op that is running.
  virtual Operation& op() const = 0;
  /// The counted loops around it in its function, outermost first.
  virtual std::vector<LoopIndex> loopIndices() const = 0;
  /// What a value of the running function was last given; uninitialised if nothing yet.
  virtual Datum datumOf(const Value* value) const = 0;

 protected:
  ~RunState() = default;
};

class Observer {
 public:
  virtual ~Observer() = default;
  /// One element is about to be read or written. `position` counts from the start of the buffer,
  /// whatever view it is reached through. Copies and tensors are reported too.
  virtual void accessed(const ObservedBuffer&, int64_t /*position*/, bool /*isWrite*/,
                        const RunState&) {}
  /// Whether `defined` is to be called, which makes the run slower.
  virtual bool wantsValues() const { return false; }
  /// A result or block argument has been given its value.
  virtual void defined(Value*, const Datum&, const RunState&) {}
};

struct RunOptions {
  Limits limits;
  uint64_t seed = 0;  ///< For what unknown code returns.
  std::vector<Observer*> observers;
  /// Is told the number of steps, every 16 million or so.
  std::function<void(int64_t)> progress;
  /// Gets what the program prints, as it does so. Without it, that goes to `Execution::output`.
  std::function<void(std::string_view)> print;
  /// Gets what it prints to standard error, which is no part of its outcome.
  std::function<void(std::string_view)> printToError;
  /// The names of globals that start with random elements, as if earlier calls had written them.
  std::vector<std::string> variedGlobals;
  /// May change the recipe of such a global, and of what unknown code returns or writes.
  std::function<void(Type, Input&)> restyle;
};

struct GlobalState {
  Operation* global = nullptr;
  Datum contents;
};

struct Execution {
  std::optional<Stop> stop;  ///< Nothing if the function returned.
  std::vector<Datum> results;
  std::vector<Datum> arguments;      ///< The memrefs as they are at the end; others are left empty.
  std::vector<GlobalState> globals;  ///< Those that were referred to.
  std::string output;                ///< What the program printed.
  Statistics statistics;
};

/// A way to run functions: the interpreter, or compiled code in its place. One may keep what it has
/// made of a program, so the IR must not change while it lives.
class Executor {
 public:
  virtual ~Executor() = default;
  /// `function` is `FunctionLike` and has a body. There is an input for each of its arguments.
  virtual Execution run(Operation& function, Span<Input> inputs, const RunOptions& options) = 0;
};

/// Decodes each function when it is first called.
class Interpreter final : public Executor {
 public:
  Execution run(Operation& function, Span<Input> inputs, const RunOptions& options) override;
  Execution run(Operation& function, Span<Input> inputs = {}) { return run(function, inputs, {}); }

 private:
  std::shared_ptr<Program> program_;
};

}  // namespace minir::execution
