#include "tools/run/values.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include "analysis/execution/inputs.h"
#include "ir/float_text.h"
#include "tools/files.h"
#include "tools/options.h"

namespace minir {
namespace {

constexpr std::string_view kValueBlanks = " \t\r\n";

/// Reads the value in one `--arg`.
class ArgumentParser {
 public:
  /// `shown` stands for the text in messages. If the text is part of a file, `file` is all of that.
  ArgumentParser(Value* argument, std::string_view text, std::string_view shown,
                 std::string_view file = {})
      : argument_(argument), text_(text), shown_(shown), file_(file) {}

  execution::Input parse() {
    std::string_view name = text_.substr(0, text_.find(':'));
    auto pattern = std::ranges::find(execution::kPatternNames, name);
    if (text_.starts_with('[')) {
      parseNestedLists();
    } else {
      if (pattern == execution::kPatternNames.end() || name == "literal") {
        input_.pattern = execution::Pattern::Literal;
        input_.literal.push_back(parseNumber(name));
      } else {
        input_.pattern =
            static_cast<execution::Pattern>(pattern - execution::kPatternNames.begin());
      }
      if (name.size() < text_.size()) parseShape(text_.substr(name.size() + 1));
    }
    if (!input_.shape.empty()) checkShape();
    return input_;
  }

 private:
  [[noreturn]] void reject(const std::string& reason) const {
    throw UsageError(fmt::format("cannot give `{}` for {} of type `{}`: {}", shown_,
                                 argument_->label(), argument_->type(), reason));
  }

  /// The same for a fault at one piece of the text. In a file, the message gives its line.
  [[noreturn]] void rejectAt(std::string_view piece, const std::string& reason) const {
    if (file_.empty()) reject(reason);
    reject(fmt::format("on line {}, {}", 1 + std::count(file_.data(), piece.data(), '\n'), reason));
  }

  int64_t parseNumber(std::string_view word) const {
    Type element = argument_->type().elementTypeOrSelf();
    execution::NumberType type = execution::NumberType::of(element);
    auto readsAs = [&](auto& number) {
      auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number);
      return fault == std::errc() && end == word.data() + word.size();
    };
    std::optional<double> real = parseDouble(word);
    int64_t integer = 0;
    uint64_t natural = 0;
    if (type.isFloat() && real) return type.fromDouble(*real);
    if (type.width == 1 && (word == "true" || word == "false")) return word == "true" ? -1 : 0;
    if (readsAs(integer) && type.wrap(integer) == integer) return integer;
    if (readsAs(natural) && type.toUnsigned(type.wrap(natural)) == natural)
      return type.wrap(natural);
    if (word == "...") rejectAt(word, "it leaves out elements, as `run` does for a large buffer");
    if (word.find_first_of(",; \t\r\n") != std::string_view::npos && !text_.starts_with('['))
      rejectAt(word, "expected one value, or a list in brackets such as `[[1, 2], [3, 4]]`");
    std::vector<std::string> patterns(execution::kPatternNames.begin(),
                                      execution::kPatternNames.end());
    std::erase(patterns, "literal");
    rejectAt(word, fmt::format("`{:.40}` is not a value of `{}`{}", word, element,
                               didYouMean(word, patterns)));
  }

  void parseShape(std::string_view text) {
    for (std::string_view size : split(text, "x"))
      input_.shape.push_back(parseInteger(size, fmt::format("a size in `{}`", text_), 0));
  }

  /// `[[1, 2], [3, 4]]`. The first list to close at each depth gives that dimension its size.
  void parseNestedLists() {
    input_.pattern = execution::Pattern::Literal;
    std::vector<int64_t> counts;  // Of the entries so far, in each open list.
    char previous = '[';
    for (size_t at = 0; at < text_.size(); ++at) {
      char next = text_[at];
      if (kValueBlanks.find(next) != std::string_view::npos) continue;
      // An empty cell of a table would move all later elements up.
      if (next == ',' && (previous == ',' || previous == '['))
        rejectAt(text_.substr(at), "an element is missing before a comma");
      previous = next;
      if (next == ',') continue;
      if (counts.empty() && at > 0)
        rejectAt(text_.substr(at), "there is text after the last bracket");
      if (next == ']') {
        int64_t& size = input_.shape[counts.size() - 1];
        if (size != kDynamic && size != counts.back())
          rejectAt(text_.substr(at), "the rows differ in length");
        size = counts.back();
        counts.pop_back();
        continue;
      }
      if (!counts.empty()) ++counts.back();
      if (next == '[') {
        counts.push_back(0);
        if (counts.size() <= input_.shape.size()) continue;
        if (!input_.literal.empty()) rejectAt(text_.substr(at), "the rows differ in depth");
        input_.shape.push_back(kDynamic);
        continue;
      }
      if (counts.size() != input_.shape.size())
        rejectAt(text_.substr(at), "the rows differ in depth");
      std::string_view word = text_.substr(at, text_.find_first_of("[], \t\r\n", at) - at);
      input_.literal.push_back(parseNumber(word));
      at += word.size() - 1;
    }
    if (!counts.empty()) reject("a bracket is not closed");
  }

  void checkShape() const {
    auto type = argument_->type().as<ShapedType>();
    if (!type) reject("it has no shape");
    auto fits = [](int64_t stated, int64_t size) { return stated == kDynamic || stated == size; };
    if (type.hasRank() && !std::ranges::equal(type.shape(), input_.shape, fits))
      reject(fmt::format("the shape {} does not fit", execution::formatShape(input_.shape)));
  }

  Value* argument_;
  std::string_view text_;
  std::string_view shown_;
  std::string_view file_;
  execution::Input input_;
};

/// The same lines, each ending in LF, with blanks for `//` comments.
std::string withoutComments(std::string text) {
  bool isComment = false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
    isComment = text[at] != '\n' && (isComment || (text[at] == '/' && text[at + 1] == '/'));
    if (isComment) text[at] = ' ';
  }
  return text;
}

/// What `run` printed may hold several buffers, each after its `%name =`. This gives the one of
/// that name, or else the only one.
std::string_view valueInFile(std::string_view text, const std::string& label,
                             std::string_view path) {
  if (std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark))
    text.remove_prefix(mark.size());
  std::vector<std::string_view> parts = split(text, "%");
  if (parts.empty()) throw UsageError(fmt::format("the file `{}` holds no value", path));
  for (std::string_view part : parts) {
    std::vector<std::string_view> sides = split(part, "=");
    if (!sides.empty() && (parts.size() == 1 || sides.front() == label.substr(1)))
      return sides.back();
  }
  throw UsageError(fmt::format("the file `{}` holds several values, and none for {}", path, label));
}

execution::Input sameBufferAs(Value* argument, std::string_view label) {
  for (Value* other : argument->parentBlock()->arguments())
    if (other != argument && other->label() == label && other->type() == argument->type() &&
        other->type().is<MemRefType>())
      return {.sameAs = other->index()};
  throw UsageError(
      fmt::format("cannot give `{}` for {}: it is no other memref argument of type `{}`", label,
                  argument->label(), argument->type()));
}

}  // namespace

execution::Input parseArgumentValue(Value* argument, std::string_view text) {
  if (text.starts_with('%')) return sameBufferAs(argument, text);
  if (!text.starts_with('@')) return ArgumentParser(argument, text, text).parse();
  std::string path(text.substr(1));
  std::string contents = withoutComments(readFile(path));
  return ArgumentParser(argument, valueInFile(contents, argument->label(), path), text, contents)
      .parse();
}

}  // namespace minir
