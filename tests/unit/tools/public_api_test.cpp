// What the pages about the library say, against the code and the list of installed headers.
#include <doctest/doctest.h>

#include <cctype>
#include <set>

#include "tests/support/test_module.h"
#include "tools/files.h"
#include "tools/names.h"

namespace minir {
namespace {

/// The texts between each `open` and the next `close`.
std::vector<std::string> textsBetween(std::string_view text, std::string_view open,
                                      std::string_view close) {
  std::vector<std::string> found;
  for (size_t at = text.find(open); at < text.size(); at = text.find(open, at)) {
    size_t start = at + open.size(), end = text.find(close, start);
    REQUIRE(end != std::string_view::npos);
    found.emplace_back(text.substr(start, end - start));
    at = end + close.size();
  }
  return found;
}

struct DocumentedHeader {
  std::string path;
  std::vector<std::string> names;
};

/// Each cell of a table that names a header, with the names in the cell before it.
std::vector<DocumentedHeader> documentedHeaders() {
  std::vector<DocumentedHeader> headers;
  std::string pages = readFile("docs/coming-from-mlir.md") + readFile("docs/extending.md");
  for (std::string_view line : split(pages, "\n")) {
    std::vector<std::string_view> cells = split(line, "|");
    for (size_t i = 1; i < cells.size(); ++i)
      if (cells[i].ends_with(".h`"))
        headers.push_back(
            {textsBetween(cells[i], "`", "`").at(0), textsBetween(cells[i - 1], "`", "`")});
  }
  return headers;
}

bool codeMentions(std::string_view source, std::string_view name) {
  for (std::string_view line : split(source, "\n"))
    if (contains(split(line.substr(0, line.find("//")), " *&(<>;:"), name)) return true;
  return false;
}

std::string withoutSpaces(std::string text) {
  std::erase_if(text, [](unsigned char c) { return std::isspace(c); });
  return text;
}

/// Each block of C++ on the page has to be in one of the sources. A `...` stands for any code.
void checkExcerpts(const std::string& page, Span<std::string> sources) {
  std::string code = withoutSpaces(joined(mapToVector(sources, readFile)));
  std::vector<std::string> excerpts = textsBetween(readFile(page), "```cpp", "```");
  CHECK(!excerpts.empty());
  for (const std::string& excerpt : excerpts)
    for (const std::string& part : textsBetween(excerpt + "...", "", "..."))
      CHECK_MESSAGE(code.find(withoutSpaces(part)) != std::string::npos, page, ": ", part);
}

}  // namespace

TEST_CASE("each name that the docs put beside a header is in that header") {
  for (const DocumentedHeader& header : documentedHeaders()) {
    std::string source = readFile(header.path);
    CHECK_MESSAGE(!header.names.empty(), header.path);
    for (const std::string& name : header.names)
      CHECK_MESSAGE(codeMentions(source, name), header.path, " lacks ", name);
  }
}

TEST_CASE("the public headers are the documented ones and those that they include") {
  std::set<std::string> needed;
  auto pending = mapToVector(documentedHeaders(), [](const auto& header) { return header.path; });
  while (!pending.empty()) {
    auto [header, isNew] = needed.insert(pending.back());
    pending.pop_back();
    if (isNew) append(pending, textsBetween(readFile(*header), "#include \"", "\""));
  }
  std::string list = readFile("cmake/public_headers.txt");
  for (std::string_view line : split(list, "\n"))
    if (!line.starts_with('#'))
      CHECK_MESSAGE(needed.erase(std::string(line)) == 1, line, " need not be public");
  CHECK_MESSAGE(needed.empty(), "cmake/public_headers.txt lacks ", joined(needed));
}

TEST_CASE("Coming from MLIR names all passes, and no others") {
  std::vector<std::string> named = textsBetween(readFile("docs/coming-from-mlir.md"), "`--", "`");
  for (const Pass& pass : testRegistry().passes)
    CHECK_MESSAGE(contains(named, pass.name), pass.name);
  for (const std::string& name : named)
    CHECK_MESSAGE((findRow(testRegistry().passes, name) || name == "force" || name == "renumber"),
                  name);
}

TEST_CASE("the worked example is short, and could be written against the installed package") {
  std::string source = readFile("transforms/simplify/sccp.cpp");
  CHECK(linesOf(source).size() < 150);
  std::string installed = readFile("cmake/public_headers.txt") + "transforms/simplify/sccp.h\n";
  for (const std::string& header : textsBetween(source, "#include \"", "\""))
    CHECK_MESSAGE(contains(linesOf(installed), header), header);
}

TEST_CASE("the C++ in the docs and lessons is excerpts of code that is compiled and run") {
  checkExcerpts("docs/extending.md",
                {"examples/extension/toy.cpp", "tests/unit/tools/extending_test.cpp",
                 "tests/unit/tools/homework_test.cpp", "tests/unit/tools/new_ops_test.cpp",
                 "transforms/simplify/sccp.cpp"});
  checkExcerpts("docs/lessons/12-pass.md", {"examples/extension/toy.cpp"});
  checkExcerpts("docs/running.md", {"examples/extension/toy.cpp"});
  checkExcerpts("docs/cleanup.md", {"tests/unit/transforms/cleanup_test.cpp"});
}

}  // namespace minir
