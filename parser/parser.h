// Text in: reads MLIR's custom and generic forms.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ir/context.h"
#include "ir/diagnostic.h"
#include "ir/operation.h"

namespace minir {

/// An alias that the source defined, such as `#tile = affine_map<...>`.
struct SourceAlias {
  std::string_view name;  ///< With its `#` or `!`.
  Interned value;
};

/// An entry of `external_resources`, in the `{-# ... #-}` of a file. minir only carries these
/// along.
struct ExternalResource {
  StringAttr group;
  StringAttr key;
  std::string_view value;  ///< As it is written.
};

struct ParsedModule {
  /// The one `builtin.module` of the text, or a new one around its ops.
  Operation* module = nullptr;
  std::vector<SourceAlias> aliases;
  std::vector<ExternalResource> externalResources;
};

/// Reads and verifies `text`, which is all or a part of `file.text`.
OrError<ParsedModule> parseModule(Context& context, const SourceFile& file, std::string_view text);
/// Adds `text` to the context's sources, then reads and verifies it.
OrError<ParsedModule> parseSource(Context& context, std::string fileName, std::string text);

}  // namespace minir
