#include "tools/render/table.h"

#include <algorithm>

namespace minir {

std::string Table::render(unsigned indent) const {
  // A row's last cell is not padded, so a long one does not widen its column. Nor does one that
  // no terminal has room for, such as the successors of a large `cf.switch`.
  constexpr size_t kWidestColumn = 400;
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t column = 0; column + 1 < row.size(); ++column)
      if (row[column].size() <= kWidestColumn)
        widths[column] = std::max(widths[column], row[column].size());
  }
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    std::string line(indent, ' ');
    for (size_t column = 0; column < row.size(); ++column) {
      line += row[column];
      if (column + 1 < row.size())
        line.append(widths[column] - std::min(widths[column], row[column].size()) + 2, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

}  // namespace minir
