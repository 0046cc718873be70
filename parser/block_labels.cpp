#include "parser/block_labels.h"

#include <string>

#include "ir/diagnostic.h"

namespace minir {

BlockLabels::Label& BlockLabels::mention(std::string_view label, Location loc) {
  auto [position, isNew] = positions_.insert(label, labels_.size());
  if (isNew) {
    labels_.push_back({label, Block::create(context_), loc});
    labels_.back().block->setName(Name::inPlace(label.data() + 1));
  }
  return labels_[*position];
}

Block* BlockLabels::define(std::string_view label, Location loc, Region& region) {
  Label& entry = mention(label, loc);
  if (entry.block->region())
    throw Error(
        error(loc, "block `{}` is defined twice", label).note(entry.loc, "first defined here"));
  entry.loc = loc;
  entry.block->moveTo(region);
  return entry.block;
}

void BlockLabels::checkAllDefined() const {
  for (const Label& label : labels_) {
    if (label.block->region()) continue;
    std::vector<std::string> defined;
    for (const Label& other : labels_)
      if (other.block->region()) defined.emplace_back(other.text);
    fail(label.loc, "this region has no block `{}`{}", label.text, didYouMean(label.text, defined));
  }
}

}  // namespace minir
