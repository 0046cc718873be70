#include "ir/module_parts.h"

#include <algorithm>
#include <string_view>

#include "ir/containers/hash_map.h"
#include "ir/symbol_table.h"
#include "ir/symbol_uses.h"
#include "ir/walk.h"

namespace minir {
namespace {

/// A part still fits the second cache when a pass has made it five times as large.
constexpr size_t kOpsInPart = 1024;
constexpr size_t kLeastParts = 4;

struct ModuleMember {
  Operation* symbol = nullptr;
  size_t numOps = 0;
  size_t lastTied = 0;  ///< The last member that it refers to, or that refers to it.
};

/// None unless the module holds only functions, globals and their like: any other op has
/// a place among its neighbours.
std::vector<ModuleMember> surveyMembers(const Block& body) {
  std::vector<ModuleMember> members;
  HashMap<std::string_view, size_t> placeOfName;
  for (Operation& op : body.ops()) {
    StringAttr name = symbolName(op);
    bool isSealed = op.numRegions() == 0 || op.has(Trait::IsolatedFromAbove);
    if (!name || !isSealed || op.numResults() > 0) return {};
    placeOfName[name.value()] = members.size();
    members.push_back({&op});
  }
  if (members.size() < kLeastParts) return {};

  for (size_t place = 0; place < members.size(); ++place) {
    SymbolUses uses;
    walk(*members[place].symbol, [&](Operation& op) {
      uses.add(op);
      ++members[place].numOps;
    });
    auto tieTo = [&](std::string_view name) {
      const size_t* other = placeOfName.find(name);
      if (!other) return;
      size_t& lastTied = members[std::min(place, *other)].lastTied;
      lastTied = std::max({lastTied, place, *other});
    };
    for (SymbolRefAttr reference : uses.references()) {
      tieTo(reference.root());
      for (Attr name : reference.nested()) tieTo(name.as<StringAttr>().value());
    }
  }
  return members;
}

/// The last symbol of each part.
std::vector<Operation*> findEndsOfParts(const Block& body) {
  std::vector<ModuleMember> members = surveyMembers(body);
  std::vector<Operation*> ends;
  size_t numOps = 0, lastTied = 0;
  for (size_t place = 0; place < members.size(); ++place) {
    numOps += members[place].numOps;
    lastTied = std::max(lastTied, members[place].lastTied);
    if (place + 1 < members.size() && (numOps < kOpsInPart || lastTied > place)) continue;
    ends.push_back(members[place].symbol);
    numOps = 0;
  }
  return ends;
}

}  // namespace

ModuleParts::ModuleParts(Operation& module) : module_(module) {
  if (module.block() || !module.has(Trait::SymbolTable)) return;
  Block& body = module.region().front();
  std::vector<Operation*> ends = findEndsOfParts(body);
  if (ends.size() < kLeastParts) return;
  // Whatever can fail comes before the first symbol moves.
  while (parts_.size() < ends.size()) {
    Operation* part = Operation::create(module.kind(), module.loc(),
                                        {.properties = module.properties(), .numRegions = 1});
    part->setAttrs(module.attrs());
    part->region().addBlock();
    parts_.push_back(part);
  }
  size_t next = 0;
  for (Operation& symbol : body.ops()) {
    symbol.moveTo(parts_[next]->region().front());
    if (&symbol == ends[next]) ++next;
  }
}

ModuleParts::~ModuleParts() {
  for (Operation* part : parts_) {
    for (Operation& symbol : part->region().front().ops()) symbol.moveTo(module_.region().front());
    part->erase();
  }
}

}  // namespace minir
