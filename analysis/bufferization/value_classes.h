// A partition of values into classes that only ever merge: union-find, by size with path halving.
#pragma once

#include <cstdint>
#include <utility>

#include "ir/containers/id_map.h"
#include "ir/value.h"

namespace minir {

/// Each value starts in a class of its own.
class ValueClasses {
 public:
  /// The member that stands for the class of `value`, until that class is merged.
  Value* leader(Value* value) const {
    for (Member* member = members_.find(value); member && member->parent;
         member = members_.find(value)) {
      if (Value* grandparent = members_.find(member->parent)->parent) member->parent = grandparent;
      value = member->parent;
    }
    return value;
  }
  bool areTogether(Value* a, Value* b) const { return leader(a) == leader(b); }

  void unite(Value* a, Value* b) {
    a = leader(a);
    b = leader(b);
    if (a == b) return;
    if (members_[a].size < members_[b].size) std::swap(a, b);
    members_[a].size += members_[b].size;
    members_[b].parent = a;
  }

 private:
  struct Member {
    Value* parent = nullptr;
    uint32_t size = 1;
  };
  mutable ValueMap<Member> members_;
};

}  // namespace minir
