#include "tools/render/diagnostics.h"

#include <algorithm>
#include <array>

namespace minir {
namespace {

struct Label {
  std::string_view word;
  std::string_view colour;
};
constexpr std::array<Label, 3> kSeverityLabels{
    {{"error", "1;31"}, {"warning", "1;35"}, {"remark", "1;34"}}};
constexpr Label kNoteLabel{"note", "1;36"};
constexpr Label kHelpLabel{"help", "1;32"};

bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

/// The source line, or a window of a very long one, and under it a caret at the column.
std::string excerpt(const SourcePosition& position) {
  constexpr size_t kReach = 100;
  std::string_view line = position.lineText;
  if (line.find('\0') != std::string_view::npos) return "";  // The file is not text.
  size_t caret = std::min<size_t>(position.column - 1, line.size());
  size_t start = caret > kReach ? caret - kReach : 0;
  size_t end = std::min(line.size(), start + 2 * kReach);
  while (start < caret && continuesCharacter(line[start])) ++start;
  while (end > caret && end < line.size() && continuesCharacter(line[end])) --end;

  std::string shown = start > 0 ? "..." : "";
  std::string under(shown.size(), ' ');
  for (size_t at = start; at < end; ++at) {
    char c = line[at];
    bool isControl = (c >= 0 && c < ' ' && c != '\t') || c == '\x7f';
    shown += isControl ? '?' : c;
    if (at < caret && !continuesCharacter(c)) under += c == '\t' ? '\t' : ' ';
  }
  return fmt::format("{}{}\n{}^\n", shown, end < line.size() ? "..." : "", under);
}

}  // namespace

std::string renderDiagnostic(const Sources& sources, const Diagnostic& diagnostic, bool useColour) {
  auto paint = [&](Label label) {
    return useColour ? fmt::format("\x1b[{}m{}:\x1b[0m", label.colour, label.word)
                     : fmt::format("{}:", label.word);
  };
  auto entry = [&](Label label, Location loc, std::string_view message) {
    std::optional<SourcePosition> position = sources.position(loc);
    if (!position) return fmt::format("minir: {} {}\n", paint(label), message);
    return fmt::format("{}:{}:{}: {} {}\n{}", position->file, position->line, position->column,
                       paint(label), message, excerpt(*position));
  };
  Label severity = kSeverityLabels[static_cast<size_t>(diagnostic.severity)];
  std::string text = entry(severity, diagnostic.loc, diagnostic.message);
  for (const Note& note : diagnostic.notes) text += entry(kNoteLabel, note.loc, note.message);
  if (!diagnostic.help.empty()) text += fmt::format("{} {}\n", paint(kHelpLabel), diagnostic.help);
  return text;
}

}  // namespace minir
