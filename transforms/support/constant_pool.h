// Constants for a transform to use anywhere: each is made once, at the top of its function.
#pragma once

#include <cstdint>

#include "ir/constants.h"
#include "ir/containers/hash_map.h"
#include "ir/containers/id_map.h"
#include "ir/operation.h"

namespace minir {

/// Lives for one transform or pass, during which its constants must not be erased unannounced.
class ConstantPool {
 public:
  /// Constants go to `top` if it is given, and else to the region of the nearest op that is, or may
  /// be, isolated from above.
  explicit ConstantPool(Region* top = nullptr) : top_(top) {}

  /// A constant that `user` can see.
  Value* get(Operation& user, Attr value);
  Value* integer(Operation& user, Type type, int64_t value);
  Value* index(Operation& user, int64_t value);
  /// The value that `index` has, or else a constant for its number.
  Value* valueOf(Operation& user, MixedIndex index);

  /// The pool's equal of an `arith.constant`. If it has none, that op is moved in.
  Value* adopt(Operation& constant);
  /// Announces that an op, which may be one of the pool's, is about to be erased.
  void forget(const Operation& op);

 private:
  /// The constants that a block starts with.
  struct Shelf {
    HashMap<Attr, Value*> constants;
    Block* block = nullptr;
    Operation* last = nullptr;

    Value* add(Operation& constant);
  };

  Shelf& shelfFor(Operation& user);

  Region* top_;
  BlockMap<Shelf> shelves_;
};

}  // namespace minir
