#include "analysis/dependence/conflict.h"

namespace minir {
namespace {

/// "i=1, j=5"
std::string describeValuation(const Valuation& valuation) {
  return joined(mapToVector(valuation, [](const std::pair<Value*, int64_t>& entry) {
    std::string label = entry.first->label();
    return fmt::format("{}={}", label.starts_with('%') ? label.substr(1) : label, entry.second);
  }));
}

/// " at i=1, j=5, in tile (0, 1)"
std::string describeInstance(const OpInstance& execution, std::string_view timeName) {
  std::string text;
  if (!execution.iteration.empty()) text += " at " + describeValuation(execution.iteration);
  if (!timeName.empty() && !execution.time.empty())
    text += fmt::format(", in {} ({})", timeName, joined(execution.time));
  return execution.isConditional ? text + ", if this is reached" : text;
}

std::string_view describeFinding(Conflict::Finding finding, bool isCertain) {
  switch (finding) {
    case Conflict::Finding::IsCarried: return isCertain ? "the loop carries" : "the loop may carry";
    case Conflict::Finding::IsReversed: return isCertain ? "it would reverse" : "it may reverse";
    default: return isCertain ? "there is" : "there may be";
  }
}

}  // namespace

std::string_view nameOf(DependenceKind kind) {
  return kind == DependenceKind::Flow ? "flow" : kind == DependenceKind::Anti ? "anti" : "output";
}

Refusal Conflict::toRefusal(Location loc, std::string_view timeName) const {
  if (carriedValue)
    return illegal(loc, "each iteration needs the {} of the one before it", carriedValue->label())
        .note(source.op->loc(), "its next value is yielded here");
  if (!source.op) return unknown(loc, "{}", doubt->message);

  std::string claim = fmt::format("{} {} {} dependence on {}", describeFinding(finding, !doubt),
                                  kind == DependenceKind::Flow ? "a" : "an", nameOf(kind), buffer);
  std::string_view first = kind == DependenceKind::Anti ? "read" : "written";
  std::string_view second = kind == DependenceKind::Flow ? "read" : "written";
  if (doubt) {
    Refusal refusal = unknown(loc, "{}", claim).note(doubt->loc, "{}", doubt->message);
    if (source.op == target.op && source.op->loc() == doubt->loc) return refusal;
    return std::move(refusal)
        .note(source.op->loc(), "{} may be {} here", buffer, first)
        .note(target.op->loc(), "and {} here", second);
  }
  if (!distance.empty()) claim += fmt::format(", distance ({})", joined(distance));
  return illegal(loc, "{}", claim)
      .note(source.op->loc(), "{}{}[{}] is {} here{}",
            parameters.empty() ? "" : "with " + describeValuation(parameters) + ", ", buffer,
            joined(element), first, describeInstance(source, timeName))
      .note(target.op->loc(), "and {} here{}{}", second, describeInstance(target, timeName),
            finding == Finding::IsReversed ? ", which would run first" : "");
}

}  // namespace minir
