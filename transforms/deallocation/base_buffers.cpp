#include "transforms/deallocation/base_buffers.h"

namespace minir {
namespace {

/// A value from within an op cannot stand for a result, or for an argument of another region.
bool isBaseInScopeOf(Value* base, Value* value) {
  bool isBranchedTo = value->isBlockArgument() && !value->parentBlock()->isEntry();
  Operation* op = value->isBlockArgument() ? value->parentBlock()->parentOp() : value->definingOp();
  return isBranchedTo || op->numRegions() == 0 || !op->encloses(base);
}

/// The base that all sources with one so far agree on, or else the value itself.
Value* commonBase(Value* value, Span<Value*> sources, const ValueMap<Value*>& bases) {
  Value* common = nullptr;
  for (Value* source : sources) {
    Value* base = bases.lookup(source);
    if (base && common && base != common) return value;
    if (base) common = base;
  }
  return common && isBaseInScopeOf(common, value) ? common : value;
}

}  // namespace

ValueMap<Value*> findBaseBuffers(Span<Value*> memrefs, MemRefSources sourcesOf) {
  ValueSet wrongGuesses;
  while (true) {
    ValueMap<Value*> bases;
    for (Value* value : memrefs) {
      Value* base =
          wrongGuesses.contains(value) ? value : commonBase(value, sourcesOf(value), bases);
      bases[value] = base;
    }
    bool allHold = true;
    for (Value* value : memrefs)
      if (bases[value] != value && commonBase(value, sourcesOf(value), bases) == value)
        allHold &= !wrongGuesses.insert(value);
    if (allHold) return bases;
  }
}

}  // namespace minir
