#include "tools/native/messages.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "analysis/execution/inputs.h"
#include "ir/interfaces/function_like.h"
#include "tools/native/c/types.h"
#include "tools/native/harness.h"

namespace minir::native {
namespace {

using execution::Buffer;
using execution::Datum;
using execution::NumberType;
using execution::Storage;
using execution::View;

void putWord(std::string& bytes, int64_t word) {
  bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

/// A buffer of numbers holds them as C does, but that `true` is -1.
void putElements(std::string& bytes, const Buffer& buffer) {
  if (auto vector = buffer.elementType.as<VectorType>()) {
    size_t each = *vector.numElements() *
                  (NumberType::of(vector).isToken ? 0 : heldWidth(vector.elementType()) / 8);
    for (const std::shared_ptr<const View>& box : buffer.boxes)
      box ? putElements(bytes, *box->buffer) : static_cast<void>(bytes.append(each, '\0'));
    return;
  }
  if (buffer.storedBytes == 0) return;  // The harness stops at such a type.
  size_t start = bytes.size();
  bytes.append(&buffer.bytes[0], buffer.size * buffer.storedBytes);
  if (isBool(buffer.elementType))
    for (size_t index = start; index < bytes.size(); ++index) bytes[index] &= 1;
}

/// A number as the one element of a buffer.
void putNumber(std::string& bytes, Type type, const Datum& number) {
  if (NumberType::of(type).isToken) return;
  Buffer buffer;
  buffer.elementType = type;
  buffer.size = 1;
  buffer.storedBytes = heldWidth(type) / 8;
  buffer.bytes = execution::ZeroedArray<char>(buffer.storedBytes);
  buffer.states = execution::ZeroedArray<execution::ElementState>(1);
  buffer.set(0, number);
  putElements(bytes, buffer);
}

bool hasBuffer(Type type) { return type.is<MemRefType>() || type.is<TensorType>(); }

}  // namespace

Call::Call(Operation& function, Span<execution::Input> inputs, Span<Operation*> globals,
           const execution::RunOptions& options)
    : function_(function), meter_(options.limits, nullptr) {
  for (Operation* global : globals) {
    globals_.push_back({global, execution::instantiateGlobal(*global, memory_, options)});
    buffers_.push_back(globals_.back().contents.view->buffer);
  }
  ValueRange arguments = function.region().arguments();
  arguments_.resize(arguments.size());
  for (Value* argument : arguments) {
    if (inputs[argument->index()].sameAs) continue;
    Datum& datum = arguments_[argument->index()];
    datum = execution::instantiate(argument->type(), inputs[argument->index()], memory_, argument);
    if (hasBuffer(argument->type())) buffers_.push_back(datum.view->buffer);
  }
  for (size_t index = 0; index < inputs.size(); ++index)
    if (inputs[index].sameAs) arguments_[index] = arguments_[*inputs[index].sameAs];
}

std::string Call::encodeArguments() const {
  std::string bytes;
  putWord(bytes, std::ssize(buffers_));
  for (const std::shared_ptr<Buffer>& buffer : buffers_) {
    std::string elements;
    putElements(elements, *buffer);
    putWord(bytes, std::ssize(elements));
    bytes += elements;
  }
  for (Value* argument : function_.region().arguments()) {
    const Datum& datum = arguments_[argument->index()];
    if (!datum.view) {
      putNumber(bytes, argument->type(), datum);
    } else if (!hasBuffer(argument->type())) {
      putElements(bytes, *datum.view->buffer);
    } else {
      const View& view = *datum.view;
      if (!argument->type().as<ShapedType>().hasRank() && view.rank() > File::kLeastRoomForDims)
        execution::stop(execution::StopKind::NotExecutable,
                        "compiled code takes an unranked argument of at most {} dimensions",
                        File::kLeastRoomForDims);
      putWord(bytes, std::ranges::find(buffers_, view.buffer) - buffers_.begin());
      putWord(bytes, view.offset);
      putWord(bytes, view.rank());
      for (Span<int64_t> numbers : {Span<int64_t>(view.sizes), Span<int64_t>(view.strides)})
        for (int64_t number : numbers) putWord(bytes, number);
    }
  }
  return bytes;
}

std::string_view Call::take(size_t bytes) {
  if (bytes > unread_.size())
    execution::trap("the compiled program ended before it gave its results");
  return std::exchange(unread_, unread_.substr(bytes)).substr(0, bytes);
}

int64_t Call::takeWord() {
  int64_t word = 0;
  std::memcpy(&word, take(sizeof word).data(), sizeof word);
  return word;
}

void Call::takeElements(Buffer& buffer) {
  if (buffer.elementType.is<VectorType>()) {
    for (int64_t position = 0; position < buffer.size; ++position)
      buffer.set(position, takeValue(buffer.elementType));
    return;
  }
  std::string_view bytes = take(buffer.size * buffer.storedBytes);
  std::ranges::copy(bytes, &buffer.bytes[0]);
  std::fill_n(&buffer.states[0], buffer.size, execution::ElementState::Defined);
  if (isBool(buffer.elementType))
    for (int64_t position = 0; position < buffer.size; ++position)
      buffer.bytes[position] = bytes[position] != 0 ? -1 : 0;
}

Datum Call::takeValue(Type type) {
  auto shaped = type.as<ShapedType>();
  std::vector<int64_t> sizes = shaped ? toVector(shaped.shape()) : std::vector<int64_t>();
  if (hasBuffer(type)) {
    sizes.clear();
    for (int64_t rank = takeWord(); rank > 0; --rank) sizes.push_back(takeWord());
  }
  View view = memory_.allocate(TensorType::get({}, type.elementTypeOrSelf()), sizes,
                               type.is<MemRefType>() ? Storage::Outside : Storage::Value, nullptr);
  takeElements(*view.buffer);
  Datum whole = toDatum(std::move(view));
  return shaped ? whole : whole.element(0);
}

std::vector<double> Call::decodeOutcome(std::string_view outcome, execution::Execution& execution) {
  unread_ = outcome;
  for (Type type : function_.as<FunctionLike>()->functionType(function_).results())
    execution.results.push_back(takeValue(type));
  for (const std::shared_ptr<Buffer>& buffer : buffers_) {
    int64_t fate = takeWord();
    if (fate == kWritten) takeElements(*buffer);
    buffer->wasWritten = (fate & kWritten) != 0;
    buffer->isLive = (fate & kFreed) == 0;
    buffer->isPlain &= buffer->isLive;
  }
  // The buffer of a tensor is the function's to overwrite.
  for (Value* argument : function_.region().arguments())
    execution.arguments.push_back(argument->type().is<MemRefType>() ? arguments_[argument->index()]
                                                                    : Datum());
  execution.globals = globals_;
  std::vector<double> seconds;
  while (!unread_.empty()) seconds.push_back(static_cast<double>(takeWord()) / 1e9);
  return seconds;
}

}  // namespace minir::native
