#include "tools/native/c/file.h"

#include <algorithm>

#include "tools/native/c/names.h"

namespace minir::native {

std::string File::define(const std::string& name, FunctionRef<std::string()> text) {
  if (defined_.contains(name)) return name;
  std::string definition = text();
  defined_.insert(name);
  ownNames_.insert(name);
  forEachIdentifier(definition, [&](std::string_view word, bool isCalled) {
    if (isCalled && (!supportFunction(word).empty() || isLibraryName(word))) use(word);
  });
  definitions_.push_back(std::move(definition));
  return name;
}

std::string File::use(std::string_view function) {
  std::string name(function);
  if (std::string_view text = supportFunction(function); !text.empty())
    return define(name, [&] { return std::string(text); });
  ownNames_.insert(name);
  include(headerOf(function));
  return name;
}

std::string File::nameSymbol(std::string_view wanted) {
  std::string stem = toIdentifier(wanted);
  if (isLibraryName(stem) || ownNames_.contains(stem)) stem += '_';
  std::string name = stem;
  for (int number = 2; ownNames_.contains(name) || !symbols_.insert(name).second; ++number)
    name = toIdentifier(fmt::format("{}_{}", stem, number));
  return name;
}

bool File::mayNameLocal(const std::string& name) {
  if (ownNames_.contains(name) || symbols_.contains(name)) return false;
  locals_.insert(name);
  return true;
}

bool File::hasClash() const {
  return std::ranges::any_of(ownNames_, [&](const std::string& name) {
    return symbols_.contains(name) || locals_.contains(name);
  });
}

std::string File::text() const {
  std::string text =
      "#define _POSIX_C_SOURCE 200809L  // So that the headers declare no extras.\n\n";
  for (const std::string& pragma : pragmas_) text += pragma + "\n\n";
  NameSet headers = headers_;
  headers.insert({"stdbool.h", "stdint.h"});
  for (const std::string& header : headers) text += fmt::format("#include <{}>\n", header);
  // Definitions of one line stand together.
  bool wasShort = false;
  for (const std::string& definition : definitions_) {
    bool isShort = definition.find('\n') == std::string::npos;
    text += (isShort && wasShort ? "" : "\n") + definition + "\n";
    wasShort = isShort;
  }
  return text;
}

}  // namespace minir::native
