// Rows of text in aligned columns, for help and for `minir show`.
#pragma once

#include <string>
#include <vector>

namespace minir {

class Table {
 public:
  void addRow(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  bool empty() const { return rows_.empty(); }
  /// Each line starts with `indent` spaces; columns are two spaces apart.
  std::string render(unsigned indent = 0) const;

 private:
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace minir
