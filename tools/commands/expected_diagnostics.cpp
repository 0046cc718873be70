#include "tools/commands/expected_diagnostics.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "ir/platform/posix.h"

namespace minir {
namespace {

/// The first three in the order of `Severity`.
constexpr std::array<std::string_view, 4> kExpectedKinds = {"error", "warning", "remark", "note"};

/// Takes `prefix` off `text`, with the blanks that follow it.
bool takePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(std::min(text.find_first_not_of(" \t", prefix.size()), text.size()));
  return true;
}

/// From plain text with regular expressions between `{{` and `}}`.
std::string patternOfExpectation(std::string_view text, Location loc) {
  std::string pattern;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("{{")) {
      size_t end = text.find("}}", at);
      if (end == std::string_view::npos) fail(loc, "a `{{{{` in this expectation is not closed");
      pattern += fmt::format("({})", text.substr(at + 2, end - at - 2));
      at = end + 1;
      continue;
    }
    if (contains(std::string_view(".[\\()*+?{|^$"), text[at])) pattern += '\\';
    pattern += text[at];
  }
  if (!platform::searchRegex(pattern, "").has_value())
    fail(loc, "this expectation has a malformed regular expression");
  return pattern;
}

}  // namespace

ExpectedDiagnostics::ExpectedDiagnostics(Console& console, const SourceFile& file,
                                         std::string_view mode)
    : console_(console), file_(file), mode_(mode) {
  std::vector<size_t> waitingForNext;
  unsigned line = 0;
  unsigned lastPlainLine = 0;
  for (std::string_view rest = file.text; !rest.empty();) {
    std::string_view text = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(text.size() + 1, rest.size()));
    auto found = readLine(text, ++line);
    if (!found) {
      for (size_t index : std::exchange(waitingForNext, {})) expectations_[index].line = line;
      lastPlainLine = line;
      continue;
    }
    auto& [expectation, direction] = *found;
    if (direction == "above") expectation.line = lastPlainLine;
    if (direction == "below") waitingForNext.push_back(expectations_.size());
    expectations_.push_back(std::move(expectation));
  }
  std::ranges::stable_sort(expectations_, {}, &Expectation::line);
}

auto ExpectedDiagnostics::readLine(std::string_view text, unsigned line) const
    -> std::optional<std::pair<Expectation, std::string_view>> {
  size_t start = text.find("expected-", std::min(text.find("//"), text.size()));
  if (start == std::string_view::npos) return std::nullopt;
  text.remove_prefix(start);
  Expectation expectation{.loc = file_.locationOf(text.data()), .line = line};
  takePrefix(text, "expected-");
  for (std::string_view kind : kExpectedKinds)
    if (expectation.kind.empty() && takePrefix(text, kind)) expectation.kind = kind;
  // Without braces, the comment only speaks of expectations.
  if (expectation.kind.empty() || text.find("{{") == std::string_view::npos) return std::nullopt;
  bool isPattern = takePrefix(text, "-re");

  std::string_view direction;
  if (takePrefix(text, "@above")) {
    direction = "above";
  } else if (takePrefix(text, "@below")) {
    direction = "below";
  } else if (takePrefix(text, "@unknown")) {
    expectation.line = 0;
  } else if (bool isBefore = takePrefix(text, "@-"); isBefore || takePrefix(text, "@+")) {
    unsigned distance = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), distance).ptr;
    takePrefix(text, text.substr(0, end - text.data()));
    expectation.line = isBefore ? line - distance : line + distance;
  }
  size_t end = text.rfind("}}");
  if (!text.starts_with("{{") || end == std::string_view::npos)
    fail(expectation.loc, "write an expectation as `expected-{} @+1 {{{{text}}}}`",
         expectation.kind);
  expectation.text = text.substr(2, end - 2);
  if (isPattern) expectation.pattern = patternOfExpectation(expectation.text, expectation.loc);
  return std::pair(std::move(expectation), direction);
}

bool ExpectedDiagnostics::meets(std::string_view kind, unsigned line, const std::string& message) {
  bool isExpected = false;
  for (Expectation& expected :
       std::ranges::equal_range(expectations_, line, {}, &Expectation::line)) {
    bool hasText = expected.pattern ? platform::searchRegex(*expected.pattern, message) == true
                                    : message.find(expected.text) != std::string::npos;
    if (expected.kind == kind && (hasText || mode_ == "any-text"))
      isExpected = expected.isMet = true;
  }
  return isExpected;
}

void ExpectedDiagnostics::report(const Sources& sources, const Diagnostic& diagnostic) {
  std::string_view kind = kExpectedKinds[static_cast<size_t>(diagnostic.severity)];
  unsigned line = sources.line(diagnostic.loc);
  for (const Note& note : diagnostic.notes) meets("note", sources.line(note.loc), note.message);
  if (meets(kind, line, diagnostic.message)) return;
  if (diagnostic.severity == Severity::Remark || mode_ == "only-expected")
    return console_.report(sources, diagnostic);

  hasFailed_ = true;
  Diagnostic surprise = diagnostic;
  surprise.severity = Severity::Error;
  surprise.message = fmt::format("unexpected {}: {}", kind, diagnostic.message);
  if (contains(mapToVector(std::ranges::equal_range(expectations_, line, {}, &Expectation::line),
                           [](const Expectation& expected) { return expected.kind; }),
               kind))
    surprise.help =
        "minir's words are not MLIR's; --verify-diagnostics=any-text compares only lines";
  console_.report(sources, surprise);
}

bool ExpectedDiagnostics::finish(const Sources& sources) {
  for (const Expectation& expected : expectations_) {
    // MLIR's notes have no counterpart where its words have none.
    if (expected.isMet || (mode_ == "any-text" && expected.kind == "note")) continue;
    hasFailed_ = true;
    console_.report(sources, error(expected.loc, "expected {} \"{}\" was not produced",
                                   expected.kind, expected.text));
  }
  return !hasFailed_;
}

}  // namespace minir
