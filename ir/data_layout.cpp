#include "ir/data_layout.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "ir/walk.h"

namespace minir {
namespace {

constexpr int64_t kDefaultIndexWidth = 64;

/// Another dialect's attribute is only text here. An entry is `index = 32` or `dl_entry<index,
/// 32>`.
std::optional<int64_t> indexWidthStatedBy(const Operation& op) {
  auto layout = op.attrs() ? op.attrs().lookup("dlti.dl_spec").as<DialectAttr>() : DialectAttr();
  if (!layout) return std::nullopt;
  std::string text(layout.spelling());
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  for (std::string_view key : {"<index=", ",index=", "dl_entry<index,"}) {
    size_t at = text.find(key);
    if (at == std::string::npos) continue;
    bool isHex = text.compare(at + key.size(), 2, "0x") == 0;
    int64_t width = 0;
    std::from_chars(text.data() + at + key.size() + (isHex ? 2 : 0), text.data() + text.size(),
                    width, isHex ? 16 : 10);
    return width;
  }
  return std::nullopt;
}

bool computesWithIndices(Operation& root) {
  auto isIndex = [](Value* value) {
    return !value->type().is<MemRefType>() && value->type().elementTypeOrSelf().isIndex();
  };
  return !walk(root, [&](Operation& op) {
    bool isFound =
        std::ranges::any_of(op.operands(), isIndex) || std::ranges::any_of(op.results(), isIndex);
    for (Region& region : op.regions()) isFound |= std::ranges::any_of(region.arguments(), isIndex);
    return isFound ? WalkAction::Stop : WalkAction::Continue;
  });
}

/// `owner` may state a layout, which then holds in `scope`.
std::optional<Diagnostic> refuseLayoutOf(const Operation& owner, Operation& scope) {
  int64_t width = indexWidthStatedBy(owner).value_or(kDefaultIndexWidth);
  if (width == kDefaultIndexWidth || !computesWithIndices(scope)) return std::nullopt;
  Diagnostic refusal =
      error(owner.loc(),
            "the data layout `dlti.dl_spec` gives `index` {} bits, and minir computes with {}",
            width, kDefaultIndexWidth);
  refusal.help = "if no index wraps around, remove that entry from the layout";
  return refusal;
}

}  // namespace

std::optional<Diagnostic> refuseOtherIndexWidth(Operation& root) {
  std::optional<Diagnostic> refusal;
  for (Operation* outer = root.parentOp(); outer && !refusal; outer = outer->parentOp())
    refusal = refuseLayoutOf(*outer, root);
  walk(root, [&](Operation& op) {
    if (!refusal) refusal = refuseLayoutOf(op, op);
    // A layout belongs to a module or to something like one, so function bodies are not searched.
    bool isFunction = op.has(Trait::IsolatedFromAbove) && !op.has(Trait::SymbolTable);
    return isFunction ? WalkAction::Skip : WalkAction::Continue;
  });
  return refusal;
}

void requireDefaultIndexWidth(Operation& root) {
  if (std::optional<Diagnostic> refusal = refuseOtherIndexWidth(root))
    throw Error(std::move(*refusal));
}

}  // namespace minir
