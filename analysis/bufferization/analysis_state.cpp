#include "analysis/bufferization/analysis_state.h"

#include "analysis/bufferization/models.h"
#include "analysis/control_flow/region_graph.h"
#include "analysis/control_flow/value_flow.h"
#include "analysis/memory/memory_model.h"
#include "ir/containers/id_map.h"
#include "ir/interfaces/function_like.h"

namespace minir {
namespace {

Region* regionAroundUnlessIsolated(const Region* region) {
  return region->parentOp()->has(Trait::IsolatedFromAbove) ? nullptr : region->parentRegion();
}

bool repeatsForBufferization(Region& region) {
  const Bufferizable* model = region.parentOp()->as<Bufferizable>();
  return model ? model->isRepetitiveRegion(region) : isRepetitiveRegion(region);
}

/// A partition of values into classes that only ever merge: union-find, by size with path halving.
class ValueClasses {
 public:
  Value* leader(Value* value) {
    Member* member = members_.find(value);
    return member ? rootOf(member)->value : value;
  }
  void unite(Value* a, Value* b) {
    Member* large = rootOf(members_.insert(a, {a}).first);
    Member* small = rootOf(members_.insert(b, {b}).first);
    if (large == small) return;
    if (large->size < small->size) std::swap(large, small);
    large->size += small->size;
    small->parent = large;
  }

 private:
  struct Member {
    Value* value = nullptr;
    Member* parent = nullptr;
    uint32_t size = 1;
  };
  static Member* rootOf(Member* member) {
    for (; member->parent; member = member->parent)
      if (member->parent->parent) member->parent = member->parent->parent;
    return member;
  }

  ValueMap<Member> members_;
};

/// The operands that a tensor of the origin `Forwarded` gets its elements from.
std::vector<Use*> forwardedFrom(Value* value, ValueFlow& flow, const OneShotAnalysisState& state) {
  std::vector<Use*> operands = toVector(flow.sources(value).operands);
  Operation* op = value->definingOp();
  if (!operands.empty() || !op) return operands;
  for (Use& operand : op->uses())
    if (isTensor(operand.get()))
      for (const Alias& alias : state.modelOf(*op).aliases(operand, state))
        if (alias.value == value) operands.push_back(&operand);
  return operands;
}

}  // namespace

Region* AnalysisState::getNextEnclosingRepetitiveRegion(const Region* region) {
  return repeating(regionAroundUnlessIsolated(region));
}

Region* AnalysisState::repeating(Region* start) {
  SmallVector<Region*> passed;
  Region* answer = nullptr;
  for (Region* region = start; region && !answer; region = regionAroundUnlessIsolated(region)) {
    if (Region** known = repetitiveRegions_.find(region)) {
      answer = *known;
      break;
    }
    ++statistics_.regionVisits;
    passed.push_back(region);
    if (repeatsForBufferization(*region)) answer = region;
  }
  if (start) countQuery(passed.empty());
  if (options_.cache)
    for (Region* region : passed) repetitiveRegions_[region] = answer;
  return answer;
}

struct OneShotAnalysisState::Tables {
  explicit Tables(bool argumentsMayAlias) : memory(argumentsMayAlias) {}

  MemoryModel memory;
  OpSet opsThatKeepTensors;
  ValueMap<BufferSnapshot> snapshots;
  ValueClasses aliasSets;
  ValueClasses equivalenceClasses;
  std::deque<BufferCopy> copies;
  HashMap<const Use*, BufferCopy*> copyOfOperand;
  ValueMap<MemRefType> bufferTypes;
  // These two are caches.
  ValueMap<std::vector<Value*>> definitions;
  ValueFlow flow;
};

OneShotAnalysisState::OneShotAnalysisState(const BufferizationOptions& options)
    : AnalysisState(options), tables_(std::make_unique<Tables>(options.argumentsMayAlias)) {}
OneShotAnalysisState::~OneShotAnalysisState() = default;

MemoryModel& OneShotAnalysisState::memory() const { return tables_->memory; }

bool OneShotAnalysisState::isOpaque(Operation& op) const {
  if (!findBufferizableModel(op)) return true;
  if (op.is<FunctionLike>() || op.is<CallLike>())
    return !options().bufferizeFunctionBoundaries || tables_->opsThatKeepTensors.contains(&op);
  // What leaves a region has to suit the op around it.
  return op.has(Trait::Terminator) && op.successors().empty() && isOpaque(*op.parentOp());
}

void OneShotAnalysisState::keepTensors(Operation& op) { tables_->opsThatKeepTensors.insert(&op); }

const Bufferizable& OneShotAnalysisState::modelOf(Operation& op) const {
  return isOpaque(op) ? opaqueModel() : *findBufferizableModel(op);
}

const Bufferizable& OneShotAnalysisState::modelOf(Value* value) const {
  if (Operation* op = value->definingOp()) return modelOf(*op);
  Block* block = value->parentBlock();
  return block->isEntry() ? modelOf(*block->parentOp()) : forwardingModel();
}

std::vector<Value*> OneShotAnalysisState::findDefinitionsCached(Value* value) {
  const std::vector<Value*>* known = tables_->definitions.find(value);
  countQuery(known != nullptr);
  if (known) return *known;

  std::vector<Value*> definitions;
  std::vector<Value*> reached = {value};
  ValueSet seen;
  seen.insert(value);
  for (size_t next = 0; next < reached.size(); ++next) {
    Value* current = reached[next];
    Origin origin = modelOf(current).origin(current);
    if (origin == Origin::Forwarded) {
      for (Use* operand : forwardedFrom(current, tables_->flow, *this))
        if (seen.insert(operand->get())) reached.push_back(operand->get());
    } else if (origin != Origin::Empty) {
      definitions.push_back(current);
    }
  }
  if (options().cache) tables_->definitions[value] = definitions;
  return definitions;
}

void OneShotAnalysisState::resetCache() {
  AnalysisState::resetCache();
  tables_->definitions.clear();
  tables_->flow = ValueFlow();
  for (const std::unique_ptr<Extension>& extension : extensions_) extension->resetCache();
}

bool OneShotAnalysisState::isInPlace(const Use& operand) const {
  const BufferCopy* copy = copyAt(operand);
  return !copy || copy->reason == CopyReason::Inherent;
}

const BufferCopy* OneShotAnalysisState::copyAt(const Use& operand) const {
  BufferCopy* const* copy = tables_->copyOfOperand.find(&operand);
  return copy ? *copy : nullptr;
}

void OneShotAnalysisState::addCopy(const BufferCopy& copy) {
  BufferCopy*& entry = tables_->copyOfOperand[copy.operand];
  if (!entry) entry = &tables_->copies.emplace_back();
  *entry = copy;
}

const std::deque<BufferCopy>& OneShotAnalysisState::copies() const { return tables_->copies; }

const BufferSnapshot* OneShotAnalysisState::snapshotOf(const Value* tensor) const {
  return tables_->snapshots.find(tensor);
}
void OneShotAnalysisState::addSnapshot(const BufferSnapshot& snapshot) {
  tables_->snapshots[snapshot.tensor] = snapshot;
}

Value* OneShotAnalysisState::aliasSetOf(Value* value) const {
  return tables_->aliasSets.leader(value);
}
void OneShotAnalysisState::unionAliasSets(Value* a, Value* b) { tables_->aliasSets.unite(a, b); }
void OneShotAnalysisState::unionEquivalenceClasses(Value* a, Value* b) {
  tables_->equivalenceClasses.unite(a, b);
}
bool OneShotAnalysisState::areAliasingBufferizedValues(Value* a, Value* b) const {
  return aliasSetOf(a) == aliasSetOf(b);
}
bool OneShotAnalysisState::areEquivalentBufferizedValues(Value* a, Value* b) const {
  return tables_->equivalenceClasses.leader(a) == tables_->equivalenceClasses.leader(b);
}

MemRefType OneShotAnalysisState::bufferType(const Value* tensor) const {
  return tables_->bufferTypes.lookup(tensor);
}
void OneShotAnalysisState::setBufferType(const Value* tensor, MemRefType type) {
  tables_->bufferTypes[tensor] = type;
}

}  // namespace minir
