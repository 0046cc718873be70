// No command line loses a file, and a file is written as the shell would write it.
#include "tools/files.h"

#include <doctest/doctest.h>

#include <cstdio>
#include <filesystem>
#include <string>

#include "ir/platform/posix.h"
#include "tests/support/test_module.h"

namespace minir {
namespace {

constexpr std::string_view kOneLoop = "affine.for %i = 0 to 4 {\n}\n";

/// A folder of its own, with `a.mlir` in it.
struct FolderWithSource {
  FolderWithSource() {
    std::filesystem::create_directory(path);
    writeFile(source, kOneLoop);
  }
  FolderWithSource(const FolderWithSource&) = delete;
  FolderWithSource& operator=(const FolderWithSource&) = delete;
  ~FolderWithSource() { std::filesystem::remove_all(path); }

  std::string path = fmt::format(
      "{}/minir-files-{}", std::filesystem::temp_directory_path().string(), platform::processId());
  std::string source = path + "/a.mlir";
};

}  // namespace

TEST_CASE("a page, picture or script never replaces the source, by whatever name") {
  FolderWithSource folder;
  std::filesystem::create_symlink("a.mlir", folder.path + "/soft");
  std::filesystem::create_hard_link(folder.source, folder.path + "/hard");
  for (const char* name : {"/a.mlir", "/./a.mlir", "/soft", "/hard"}) {
    std::string other = folder.path + name;
    CHECK(runCommand({"opt", folder.source, "--html", other}).status == 2);
    CHECK(runCommand({"opt", folder.source, "--save-script", other}).status == 2);
    CHECK(runCommand({"opt", "-", "--script", folder.source, "-o", other}).status == 2);
    CHECK(runCommand({"show", "deps", folder.source, "--svg", other}).status == 2);
  }
  CHECK(readFile(folder.source) == kOneLoop);
}

TEST_CASE("two outputs cannot be one file, even one that does not exist yet") {
  FolderWithSource folder;
  std::string out = folder.path + "/x";
  std::filesystem::create_symlink("x", folder.path + "/link");
  for (const char* name : {"/x", "/./x", "/link"})
    CHECK(runCommand({"opt", folder.source, "-o", out, "--html", folder.path + name}).status == 2);
  CHECK_FALSE(std::filesystem::exists(out));
  CHECK(runCommand({"opt", folder.source, "-o", "/dev/null", "--html", "/dev/null"}).status == 0);
}

TEST_CASE("a dangling link stays a link, and its target is made") {
  FolderWithSource folder;
  std::filesystem::create_symlink("target", folder.path + "/link");
  writeFile(folder.path + "/link", "text");
  CHECK(std::filesystem::is_symlink(folder.path + "/link"));
  CHECK(readFile(folder.path + "/target") == "text");

  std::filesystem::create_symlink("loop", folder.path + "/loop");
  CHECK_THROWS_AS(writeFile(folder.path + "/loop", "text"), Error);
}

TEST_CASE("every hard link sees the new text, be it shorter or longer") {
  FolderWithSource folder;
  std::filesystem::create_hard_link(folder.source, folder.path + "/hard");
  for (const std::string& text : {std::string("short"), std::string(1000, 'x')}) {
    writeFile(folder.source, text);
    CHECK(readFile(folder.path + "/hard") == text);
  }
}

TEST_CASE("a stream that is open for appending keeps what it has") {
  FolderWithSource folder;
  std::FILE* log = std::fopen(folder.source.c_str(), "ab");
  REQUIRE(log != nullptr);
  writeFile(fmt::format("/dev/fd/{}", fileno(log)), "more");
  std::fclose(log);
  CHECK(readFile(folder.source) == std::string(kOneLoop) + "more");
}

TEST_CASE("a saved script gives the same program, and a fault in a script has its line") {
  FolderWithSource folder;
  std::string script = folder.path + "/steps";
  CommandResult first = runCommand(
      {"opt", folder.source, "-e", "unroll %i 3 // why; not\r\n--cse", "--save-script", script});
  CHECK(readFile(script) == "unroll %i 3  // why; not\n--cse\n");
  CHECK(runCommand({"opt", folder.source, "--script", script}).out == first.out);

  writeFile(script, "// é\runroll %i 3\r");
  CHECK(runCommand({"opt", folder.source, "--script", script}).out ==
        runCommand({"opt", folder.source, "-e", "unroll %i 3"}).out);
  writeFile(script,
            "unroll %i\xC2\xA0"
            "3");
  CHECK(runCommand({"opt", folder.source, "--script", script})
            .err.starts_with(script + ":1:1: error: unexpected byte 0xC2"));

  writeFile(script, "// nothing\n\n  unrol %i 2");
  CHECK(runCommand({"opt", folder.source, "--script", script})
            .err.starts_with(script + ":3:3: error: unknown step"));
}

}  // namespace minir
