#include "ir/op_registry.h"

#include <typeinfo>

#include "ir/diagnostic.h"
#include "ir/op_parser.h"
#include "ir/op_printer.h"

namespace minir {

int OpKind::propertyIndex(std::string_view property) const {
  if (!definition) return -1;
  for (size_t slot = 0; slot < spec.properties.size(); ++slot)
    if (spec.properties[slot].name == property) return static_cast<int>(slot);
  return -1;
}

void OpDefinition::parse(OpParser&, OpState& state) const {
  fail(state.loc, "`{0}` has no custom syntax; write it as \"{0}\"(...)", name());
}

void OpDefinition::printOp(Operation& op, OpPrinter& printer) const {
  printer.printGenericForm(op);
}

void OpRegistry::declare(unsigned slot, BaseFinder finder) {
  if (finders_[slot] && finders_[slot] != finder)
    fail({}, "two interfaces are declared with the slot {}", slot);
  finders_[slot] = finder;
  for (size_t index = 0; index < kinds_.size(); ++index) findInterface(index, slot);
}

// A cast that fails is slow. So in a family, only the first op is asked for what it lacks.
void OpRegistry::findInterface(size_t index, unsigned slot) {
  const void*& interface = kinds_[index].interfaces[slot];
  if (interface || !finders_[slot]) return;
  const OpDefinition& definition = *kinds_[index].definition;
  if (index > 0 && !kinds_[index - 1].interfaces[slot]) {
    const OpDefinition& previous = *kinds_[index - 1].definition;
    if (&typeid(previous) == &typeid(definition)) return;
  }
  interface = finders_[slot](definition);
}

void OpRegistry::add(std::unique_ptr<OpDefinition> definition) {
  OpKind kind{definition->name(), definition->spec(), definition.get(), definition->handleTag()};
  if (!indexByName_.insert(kind.name, kinds_.size()).second)
    fail({}, "the op `{}` is registered twice", kind.name);
  if (kind.spec.segments > 0)
    kind.spec.properties.push_back(
        requiredProperty("operandSegmentSizes", NodeKind::DenseArrayAttr));
  constexpr size_t kUsualKinds = 512;  // A kind is large, and moving them all slows every start.
  kinds_.reserve(kUsualKinds);
  kinds_.push_back(std::move(kind));
  for (unsigned slot = 0; slot < kInterfaceSlots; ++slot) findInterface(kinds_.size() - 1, slot);
  owned_.emplace_back(std::move(definition));
}

void OpRegistry::attach(std::string_view opName, unsigned slot, std::shared_ptr<const void> model) {
  const size_t* index = indexByName_.find(opName);
  if (!index) fail({}, "a model is attached to `{}`, which is not registered", opName);
  kinds_[*index].interfaces[slot] = model.get();
  if (kinds_[*index].allowsThreads) withLateModels_.push_back(*index);
  owned_.push_back(std::move(model));
}

void OpRegistry::allowThreads(std::string_view opName) {
  const size_t* index = indexByName_.find(opName);
  if (!index) fail({}, "threads are allowed for `{}`, which is not registered", opName);
  kinds_[*index].allowsThreads = true;
  std::erase(withLateModels_, *index);
}

const OpKind* OpRegistry::find(std::string_view name) const {
  const size_t* index = indexByName_.find(name);
  return index ? &kinds_[*index] : nullptr;
}

}  // namespace minir
