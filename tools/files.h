// Reading a file, and replacing one only when its new contents are complete.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace minir {

/// Throws `Error`, naming the cause.
std::string readFile(const std::string& path);
std::string readStream(std::FILE* stream, const std::string& name);

/// Writes beside `path` and renames on `commit`. Without a commit, what was there stays as it was.
/// Each method throws `Error`, naming the cause.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  void commit();

 private:
  [[noreturn]] void failToWrite() const;

  std::string path_;
  std::string target_;     // `path_` with links followed.
  std::string temporary_;  // Empty when writing straight to a device or pipe.
  std::FILE* stream_ = nullptr;
};

/// The same in one call.
void writeFile(const std::string& path, std::string_view text);

}  // namespace minir
