#include "analysis/execution/comparison/differences.h"

#include <string_view>
#include <utility>
#include <vector>

#include "analysis/execution/inputs.h"
#include "analysis/execution/memory.h"
#include "ir/dialects/bufferization.h"
#include "ir/dialects/memref.h"
#include "ir/interfaces/function_like.h"
#include "ir/symbol_table.h"

namespace minir::execution {
namespace {

bool isUntouched(const Datum& memref) {
  const Buffer& buffer = *memref.view->buffer;
  return buffer.isLive && !buffer.wasWritten && buffer.boxes.empty();
}

bool isWritableArgument(Operation& function, unsigned index) {
  DictionaryAttr attrs = function.as<FunctionLike>()->argumentAttrs(function, index);
  auto writable = attrs ? attrs.lookup("bufferization.writable").as<IntegerAttr>() : IntegerAttr();
  return !writable || writable.value() != 0;
}

/// Compares what `pick` takes from each run.
void compareOutput(const TracePair& runs, FunctionRef<std::string()> name, Type type,
                   FunctionRef<Datum(const Trace&)> pick, ValueComparison& values) {
  values.compare(name, type, pick(runs.before), pick(runs.after), mapToVector(runs.jittered, pick));
}

void compareArguments(const TracePair& runs, ValueComparison& values) {
  for (Value* argument : runs.before.function.region().arguments()) {
    auto pick = [&](const Trace& run) { return run.arguments[argument->index()]; };
    Datum old = pick(runs.before), changed = pick(runs.after);
    if (!old.view || !changed.view || (isUntouched(old) && isUntouched(changed))) continue;
    if (!argument->type().is<MemRefType>() &&
        isWritableArgument(runs.before.function, argument->index()))
      continue;
    compareOutput(runs, [&] { return argument->label(); }, argument->type(), pick, values);
  }
}

/// What the run left in the mutable global of that name and type; nothing if there is none.
Datum finalContents(const Trace& run, GlobalOp like, const RunOptions& options) {
  Operation* found =
      run.symbols.lookup(run.function, SymbolRefAttr::get(run.function.context(), like.name()));
  GlobalOp global = found ? found->as<GlobalOp>() : GlobalOp();
  if (!global || global.type().elementType().str() != like.type().elementType().str()) return {};
  for (const GlobalState& state : run.globals)
    if (state.global == found) return state.contents;
  Meter meter({}, nullptr);
  Memory memory(meter);
  try {
    return instantiateGlobal(*found, memory, options);
  } catch (const Stop&) {
    return {};
  }
}

/// One that only the second program has is its own affair: in the first it counts as uninitialised.
void compareGlobals(const TracePair& runs, ValueComparison& values) {
  HashMap<std::string_view, bool> isCompared;
  for (const Trace* side : {&runs.before, &runs.after}) {
    for (const GlobalState& state : side->globals) {
      auto global = state.global->as<GlobalOp>();
      if (isUntouched(state.contents) || !isCompared.insert(global.name()).second) continue;
      compareOutput(
          runs, [&] { return fmt::format("@{}", global.name()); }, global.type(),
          [&](const Trace& run) { return finalContents(run, global, runs.options); }, values);
    }
  }
}

std::string nameOfResult(const Trace& run, size_t index) {
  return run.results.size() == 1 ? "result" : fmt::format("result#{}", index);
}

/// Through what else the caller can reach the buffer of a result; "" if through nothing. Arguments
/// go by the names that they have in `named`.
std::string aliasOfResult(const Trace& run, size_t index, const Trace& named) {
  const View& view = *run.results[index].view;
  auto partOf = [&](const View& whole, const std::string& name) {
    int64_t last = view.numElements() - 1;
    if (view.sizes == whole.sizes && view.positionOf(0) == whole.positionOf(0) &&
        view.positionOf(last) == whole.positionOf(last))
      return name;
    return fmt::format("elements {} to {} of {}", view.positionOf(0) - whole.offset,
                       view.positionOf(last) - whole.offset, name);
  };
  for (Value* argument : named.function.region().arguments())
    if (const auto& whole = run.arguments[argument->index()].view;
        argument->type().is<MemRefType>() && whole && whole->buffer == view.buffer)
      return partOf(*whole, argument->label());
  for (const GlobalState& state : run.globals) {
    if (state.contents.view->buffer != view.buffer) continue;
    // No caller can name a private constant, nor tell it from another with the same elements.
    if (view.buffer->isConstant && !isPublicSymbol(*state.global)) return "a private constant";
    return partOf(*state.contents.view, view.buffer->name());
  }
  for (size_t earlier = 0; earlier < index; ++earlier)
    if (const auto& other = run.results[earlier].view;
        other && other->buffer == view.buffer && named.results[earlier].view &&
        named.results[earlier].view->buffer->storage != Storage::Value)
      return partOf(*other, nameOfResult(run, earlier));
  return "";
}

std::optional<std::string> findAliasDifference(const Trace& before, const Trace& after) {
  for (size_t index = 0; index < before.results.size(); ++index) {
    const View *old = before.results[index].view.get(), *changed = after.results[index].view.get();
    if (!old || !changed || !old->buffer->isLive || old->numElements() == 0) continue;
    // A tensor has no identity, and so neither has the buffer that is made of one.
    Value* origin = old->buffer->origin;
    if (old->buffer->storage == Storage::Value || (origin && origin->definedBy<ToBufferOp>()))
      continue;
    std::string was = aliasOfResult(before, index, before),
                is = aliasOfResult(after, index, before);
    auto orOwn = [](const std::string& alias) { return alias.empty() ? "a new buffer" : alias; };
    if (was != is)
      return fmt::format("in what aliases what; {}: {} vs {}", nameOfResult(before, index),
                         orOwn(was), orOwn(is));
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> findDifference(const TracePair& runs) {
  // Made-up results follow from the events, so a difference among those is the earlier one.
  if (auto difference = findEventDifference(runs)) return difference;
  if (auto difference = findPrintedDifference(runs)) return difference;
  ValueComparison values(runs.leeway);
  Operation& function = runs.before.function;
  Span<Type> types = function.as<FunctionLike>()->functionType(function).results();
  for (size_t index = 0; index < types.size(); ++index)
    compareOutput(
        runs, [&] { return nameOfResult(runs.before, index); }, types[index],
        [&](const Trace& run) { return run.results[index]; }, values);
  compareArguments(runs, values);
  compareGlobals(runs, values);
  if (values.hasDifference()) return values.summary();
  return findAliasDifference(runs.before, runs.after);
}

}  // namespace minir::execution
