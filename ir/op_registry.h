// The ops and interfaces that a program may use. Nothing registers itself; all is an explicit call:
//
//   registry.declare<LoopLike>();                    // An interface, to look for in definitions.
//   registry.add<ForDef>();                          // An op.
//   registry.attach<Executable, RunFor>("scf.for");  // A model, for an op of a lower layer.
//
// An interface is a class with virtual methods and a `static constexpr unsigned kSlot`.
#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/containers/hash_map.h"
#include "ir/op_definition.h"
#include "ir/op_kind.h"

namespace minir {

class OpRegistry {
 public:
  /// Makes `op.as<Interface>()` find the definitions that derive from it, added before or after.
  template <class Interface>
  void declare() {
    static_assert(Interface::kSlot < kInterfaceSlots);
    declare(Interface::kSlot, &findBase<Interface>);
  }

  template <class Definition, class... Args>
  void add(Args&&... args) {
    add(std::make_unique<Definition>(std::forward<Args>(args)...));
  }
  void add(std::unique_ptr<OpDefinition> definition);

  /// Gives a registered op an interface that its definition does not derive from.
  template <class Interface, class Model, class... Args>
  void attach(std::string_view opName, Args&&... args) {
    attach(opName, Interface::kSlot,
           std::shared_ptr<const Interface>(new Model(std::forward<Args>(args)...)));
  }

  /// Promises that the op's definition and models keep no state of their own. A program with any op
  /// that lacks this gets one thread.
  void allowThreads(std::string_view opName);
  /// Whether a model was attached after that promise, and it has not been renewed. Then every
  /// program gets one thread, since a pass may make the op.
  bool hasLateModels() const { return !withLateModels_.empty(); }

  /// In the order of registration.
  const std::vector<OpKind>& kinds() const { return kinds_; }
  const OpKind* find(std::string_view name) const;

 private:
  using BaseFinder = const void* (*)(const OpDefinition&);
  template <class Interface>
  static const void* findBase(const OpDefinition& definition) {
    return dynamic_cast<const Interface*>(&definition);
  }

  void declare(unsigned slot, BaseFinder finder);
  void findInterface(size_t index, unsigned slot);
  void attach(std::string_view opName, unsigned slot, std::shared_ptr<const void> model);

  std::vector<OpKind> kinds_;
  HashMap<std::string_view, size_t> indexByName_;
  std::array<BaseFinder, kInterfaceSlots> finders_{};
  std::vector<std::shared_ptr<const void>> owned_;
  std::vector<size_t> withLateModels_;
};

}  // namespace minir
