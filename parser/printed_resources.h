// The section `{-# ... #-}` that ends a printed text: the blobs that the text has named, in the
// order of their first mention, and the source's external resources.
#pragma once

#include <string_view>
#include <vector>

#include "ir/containers/function_ref.h"
#include "ir/containers/hash_map.h"
#include "ir/elements.h"
#include "parser/printer.h"

namespace minir {

class PrintedResources {
 public:
  explicit PrintedResources(const PrintOptions& options) : options_(options) {}

  /// Notes a constant that is being printed. False if it is too large to be shown.
  bool shows(ElementsAttr elements);
  /// Writes nothing if there are no resources.
  void writeSection(FunctionRef<void(std::string_view)> write) const;

 private:
  const PrintOptions& options_;
  std::vector<DenseResourceAttr> blobs_;
  HashMap<std::string_view, bool> names_;
};

}  // namespace minir
