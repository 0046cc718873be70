#include "tools/native/c/body.h"

#include <algorithm>

#include "ir/types.h"
#include "tools/native/c/names.h"
#include "tools/native/c/types.h"

namespace minir::native {

void Body::noteReads(std::string_view text) {
  forEachIdentifier(text, [&](std::string_view word, bool) {
    if (const size_t* index = byName_.find(std::string(word))) variables_[*index].isRead = true;
  });
}

void Body::line(const std::string& text) {
  noteReads(text);
  lines_.push_back({depth_, text});
}

void Body::assign(const Expr& target, const Expr& value) {
  if (target.text == value.text) return;
  size_t headLength = std::min(target.text.find_first_of("[."), target.text.size());
  const size_t* head = byName_.find(target.text.substr(0, headLength));
  bool isOnlyWritten = head && (headLength == target.text.size() || !variables_[*head].isIndirect);
  noteReads(std::string_view(target.text).substr(isOnlyWritten ? headLength : 0));
  noteReads(value.text);
  lines_.push_back({depth_, fmt::format("{} = {};", target, value)});
}

void Body::open(const std::string& head) {
  line(head.empty() ? "{" : head + " {");
  ++depth_;
  beginScope();
}

void Body::reopen(const std::string& head) {
  endScope();
  --depth_;
  open("} " + head);
}

void Body::close() {
  endScope();
  --depth_;
  line("}");
}

void Body::endScope() {
  for (; visible_.size() > scopes_.back(); visible_.pop_back())
    byName_.erase(variables_[visible_.back()].name);
  scopes_.pop_back();
}

std::string Body::newName(std::string_view wanted) {
  std::string stem = toIdentifier(wanted), name = stem;
  while (byName_.contains(name) || labels_.contains(name) || !file.mayNameLocal(name))
    name = toIdentifier(fmt::format("{}_{}", stem, ++lastSuffixes_[stem]));
  byName_[name] = variables_.size();
  visible_.push_back(variables_.size());
  variables_.push_back({name});
  return name;
}

std::string Body::newLabel(std::string_view wanted) {
  std::string stem = toIdentifier(wanted), name = stem;
  // C would allow the name of a variable, but a jump must not pass for a read of that.
  while (byName_.contains(name) || !labels_.insert(name).second)
    name = toIdentifier(fmt::format("{}_{}", stem, ++lastSuffixes_[stem]));
  return name;
}

void Body::declare(const std::string& name, const std::string& text, bool isIndirect) {
  if (!text.empty()) line(text);
  size_t index = *byName_.find(name);
  variables_[index] = {name, false, isIndirect};
  lines_.back().declared.push_back(index);
}

Expr Body::variable(Type type, std::string_view wanted, const Expr& value) {
  std::string name = newName(wanted), declarator = declaration(file, type, name);
  declare(name, value.text.empty() ? declarator + ';' : fmt::format("{} = {};", declarator, value),
          type.is<MemRefType>());
  return Expr(name);
}

void Body::loops(Span<Expr> sizes, FunctionRef<void(Span<Expr>)> writeBody) {
  std::vector<Expr> indices;
  beginScope();
  for (const Expr& size : sizes) {
    if (size.number == 1) {
      indices.emplace_back(0);
      continue;
    }
    indices.emplace_back(newName(sizes.size() == 1 ? "k" : fmt::format("k{}", indices.size())));
    open(fmt::format("for (int64_t {0} = 0; {1}; ++{0})", indices.back(),
                     infix(indices.back(), "<", size)));
  }
  writeBody(indices);
  for (const Expr& size : sizes)
    if (size.number != 1) close();
  endScope();
}

std::string Body::text() const {
  std::string text;
  for (const Line& line : lines_) {
    std::string indent(2 * line.depth, ' ');
    if (!line.text.empty()) text += indent + line.text + '\n';
    for (size_t index : line.declared)
      if (!variables_[index].isRead)
        text += fmt::format("{}(void){};\n", indent, variables_[index].name);
  }
  return text;
}

}  // namespace minir::native
